//! Evaluates an expression within a budget.
//!
//! The `cel` crate passes no state of ours to a function, so the state of the running evaluation is thread-local.

use std::cell::RefCell;
use std::mem::take;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use kube_cel::cel::{Context, ExecutionError, Value};
use serde_json::Value as Json;

use super::operators::{as_optional, optional};
use super::values::Converter;
use super::{Expression, OLD_SELF, SELF, library};
use crate::node::{Node, ValueType};

/// A step is one node of the syntax tree in one turn of a loop, or one value that is passed to a function. An API
/// server allows a rule 1,000,000 of its own units, and one object ten times as many.
const STEPS_PER_RULE: usize = 5_000_000;
const STEPS_PER_OBJECT: usize = 20_000_000;
const BYTES_PER_STEP: usize = 16;

/// A failure of one of these functions comes from the value, so an API server fails in the same way.
const FALLIBLE_FUNCTIONS: &str = "asInteger bool charAt cidr containsCIDR containsIP double duration int ip ip.isCanonical matches max min \
     quantity semver slice substring timestamp uint url value";

thread_local! {
    static RUNNING: RefCell<Running> = RefCell::default();
}

#[derive(Default)]
struct Running {
    steps_left: usize,
    /// Once set, the result means nothing, even if `||` has swallowed the error.
    reason_to_give_up: Option<&'static str>,
    unordered_lists: Arc<Vec<Arc<Vec<Value>>>>,
}

/// The work that one object's rules may still do.
pub(crate) struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(STEPS_PER_OBJECT)
    }
}

/// Why an expression has no result.
pub(crate) enum Failure {
    /// It would fail on an API server too, as when it reads a missing field.
    Error(String),
    /// Completes "the rule is not checked, because ...".
    Unsupported(String),
}

/// The values of `self` and `oldSelf` at one place in an object.
pub(crate) struct Bindings<'n> {
    scope: Context<'static>,
    old_self: Option<Value>,
    unordered_lists: Arc<Vec<Arc<Vec<Value>>>>,
    node: &'n Node,
}

impl<'n> Bindings<'n> {
    pub fn new(node: &'n Node, value: &Json, old_value: Option<&Json>) -> Self {
        let mut converter = Converter::default();
        let mut scope = library::CONTEXT.new_inner_scope();
        scope.add_variable_from_value(SELF, converter.convert(value, Some(node)));
        let old_self = old_value.map(|old_value| converter.convert(old_value, Some(node)));
        Self { scope, old_self, unordered_lists: Arc::new(converter.unordered_lists), node }
    }

    pub fn holds(&self, rule: &Expression, has_optional_old_self: bool, budget: &mut Budget) -> Result<bool, Failure> {
        match self.evaluate(rule, has_optional_old_self, budget)? {
            Value::Bool(holds) => Ok(holds),
            _ => Err(Failure::Unsupported("its result is not a boolean".to_owned())),
        }
    }

    /// The result of a `messageExpression`, if an API server would use it.
    pub fn message(&self, expression: &Expression, budget: &mut Budget) -> Option<String> {
        let Ok(Value::String(text)) = self.evaluate(expression, false, budget) else { return None };
        Some(text.trim().to_owned()).filter(|text| !text.is_empty() && !text.contains('\n'))
    }

    fn evaluate(
        &self,
        expression: &Expression,
        has_optional_old_self: bool,
        budget: &mut Budget,
    ) -> Result<Value, Failure> {
        let program = expression.program.as_ref().map_err(|reason| Failure::Unsupported(reason.clone()))?;
        let mut scope = self.scope.new_inner_scope();
        if expression.uses_old_self() {
            let old_self =
                if has_optional_old_self { Some(optional(self.old_self.clone())) } else { self.old_self.clone() };
            old_self.into_iter().for_each(|old_self| scope.add_variable_from_value(OLD_SELF, old_self));
        }
        let allowance = budget.0.min(STEPS_PER_RULE);
        let unordered_lists = Arc::clone(&self.unordered_lists);
        RUNNING.set(Running { steps_left: allowance, reason_to_give_up: None, unordered_lists });
        let result = panic::catch_unwind(AssertUnwindSafe(|| scope.resolve(program)));
        let finished = RUNNING.with_borrow_mut(take);
        budget.0 -= allowance - finished.steps_left;
        match (finished.reason_to_give_up, result) {
            (Some(reason), _) => Err(Failure::Unsupported(reason.to_owned())),
            (None, Ok(result)) => result.map_err(|error| self.classify(error, expression)),
            (None, Err(_)) => Err(Failure::Unsupported("the CEL interpreter failed".to_owned())),
        }
    }

    fn classify(&self, error: ExecutionError, expression: &Expression) -> Failure {
        // The server's compiler rules out a mismatch of types, except with a value that may have several.
        let reads_int_or_string = || {
            let mut nodes = expression.reads.iter().filter_map(|read| read.end_in(self.node));
            nodes.any(|node| node.value_type == Some(ValueType::IntOrString))
        };
        let is_fallible = |function: &str| FALLIBLE_FUNCTIONS.split(' ').any(|name| name == function);
        Failure::Error(match error {
            ExecutionError::NoSuchKey(key) => format!("the field `{key}` is missing"),
            ExecutionError::IndexOutOfBounds(_) => "an index is out of range".to_owned(),
            ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_) => "it divides by zero".to_owned(),
            ExecutionError::Overflow(..) => "a number overflows".to_owned(),
            ExecutionError::FunctionError { function, message } if is_fallible(&function) => {
                format!("`{function}()` failed: {message}")
            }
            ExecutionError::NoSuchOverload | ExecutionError::UnexpectedType { .. } if reads_int_or_string() => {
                "it does not apply to a value of this type".to_owned()
            }
            _ => return Failure::Unsupported("crdsmith cannot apply it to values of these types".to_owned()),
        })
    }
}

/// Ends the running evaluation, and has its rule reported as not checked.
pub(super) fn give_up(reason: &'static str) -> ExecutionError {
    RUNNING.with_borrow_mut(|running| running.reason_to_give_up = Some(reason));
    ExecutionError::function_error("crdsmith", reason)
}

pub(super) fn charge(steps: usize) -> Result<(), ExecutionError> {
    let is_exhausted = RUNNING.with_borrow_mut(|running| {
        running.steps_left = running.steps_left.saturating_sub(steps);
        running.steps_left == 0
    });
    if is_exhausted { Err(give_up("it takes too much work")) } else { Ok(()) }
}

pub(super) fn charge_for(value: &Value) -> Result<(), ExecutionError> {
    charge(weight(value))
}

fn weight(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / BYTES_PER_STEP,
        Value::Bytes(bytes) => bytes.len() / BYTES_PER_STEP,
        Value::List(items) => items.iter().map(weight).sum(),
        Value::Map(map) => map.map.values().map(weight).sum(),
        other => as_optional(other).flatten().map_or(0, weight),
    }
}

/// Whether the list is one of type `set` or `map` in `self` or `oldSelf`. A CEL value has no room for a mark, so the
/// list is recognised by its items.
pub(super) fn is_unordered(list: &Arc<Vec<Value>>) -> bool {
    RUNNING.with_borrow(|running| running.unordered_lists.contains(list))
}
