//! The functions that `rewrite` puts in the place of operators. Their names cannot be written in a rule.

use std::sync::Arc;

use kube_cel::cel::objects::{Key, Opaque, OptionalValue};
use kube_cel::cel::{Context, ExecutionError, FunctionContext, ResolveResult, Value};

use super::evaluation::{charge, is_unordered};
use super::library::evaluate_operands;

pub(super) const EQUALS: &str = "@equals";
pub(super) const NOT_EQUALS: &str = "@not_equals";
pub(super) const IN: &str = "@is_in";
/// `a[b]`, where `a` may be an optional.
pub(super) const INDEX: &str = "@index";
/// `a[?b]` and `a.?b`.
pub(super) const OPTIONAL_INDEX: &str = "@optional_index";
/// `has(a.b)`, where `a` may be an optional.
pub(super) const HAS: &str = "@has";
/// The indexes and items of a list, or the keys and values of a map, as a list of pairs.
pub(super) const PAIRS: &str = "@pairs";
/// Gives its argument, and charges its size to the budget.
pub(super) const WEIGH: &str = "@weigh";
/// Charges its first argument to the budget, and gives the second.
pub(super) const TURN: &str = "@turn";
/// Takes a loop's result so far and its next step. Turns an error of the step into a value.
pub(super) const DEFER_ERROR: &str = "@defer_error";
/// Turns such a value back into the error.
pub(super) const RAISE_ERROR: &str = "@raise_error";

/// The crate's own optionals lose their wrapper when they are copied, and equal nothing.
#[derive(Debug, PartialEq, Eq)]
struct Optional(Option<Value>);

impl Opaque for Optional {
    fn runtime_type_name(&self) -> &str {
        "crdsmith.Optional"
    }
}

#[derive(Debug, PartialEq)]
struct DeferredError(ExecutionError);

impl Eq for DeferredError {}

impl Opaque for DeferredError {
    fn runtime_type_name(&self) -> &str {
        "crdsmith.DeferredError"
    }
}

pub(super) fn register(context: &mut Context<'_>) {
    for name in [EQUALS, NOT_EQUALS, IN, INDEX, OPTIONAL_INDEX, HAS, PAIRS, WEIGH, TURN, RAISE_ERROR] {
        context.add_function(name, call_operator);
    }
    context.add_function(DEFER_ERROR, defer_error);
}

pub(super) fn optional(content: Option<Value>) -> Value {
    Value::Opaque(Arc::new(Optional(content)))
}

/// The content of an optional, whether it was made here or by a function of `kube-cel`.
pub(super) fn as_optional(value: &Value) -> Option<Option<&Value>> {
    let own = downcast::<Optional>(value).map(|optional| optional.0.as_ref());
    own.or_else(|| downcast::<OptionalValue>(value).map(OptionalValue::value))
}

pub(super) fn downcast<T: Opaque>(value: &Value) -> Option<&T> {
    match value {
        Value::Opaque(opaque) => opaque.downcast_ref(),
        _ => None,
    }
}

fn call_operator(call: &FunctionContext) -> ResolveResult {
    Ok(match (call.name, evaluate_operands(call)?.as_slice()) {
        (EQUALS, [left, right]) => Value::Bool(equal(left, right)?),
        (NOT_EQUALS, [left, right]) => Value::Bool(!equal(left, right)?),
        (IN, [item, Value::List(items)]) => Value::Bool(contains(items, item)?),
        (IN, [key, map @ Value::Map(_)]) | (HAS, [map, key]) => Value::Bool(look_up(map, key).is_some()),
        (INDEX, [container, key]) if as_optional(container).is_none() => match (look_up(container, key), key) {
            (Some(found), _) => found.clone(),
            (None, Value::String(key)) => return Err(ExecutionError::no_such_key(key)),
            (None, index) => return Err(ExecutionError::IndexOutOfBounds(index.clone())),
        },
        (INDEX | OPTIONAL_INDEX, [container, key]) => optional(look_up(container, key).cloned()),
        (PAIRS, [Value::List(items)]) => pairs((0..).map(Value::Int).zip(items.iter())),
        (PAIRS, [Value::Map(map)]) => pairs(map.map.iter().map(|(key, value)| (Value::from(key), value))),
        (TURN, [Value::Int(cost), condition]) => charge(cost.unsigned_abs() as usize).map(|()| condition.clone())?,
        (WEIGH | RAISE_ERROR, [value]) => match downcast::<DeferredError>(value) {
            Some(DeferredError(error)) => return Err(error.clone()),
            None => value.clone(),
        },
        _ => return Err(ExecutionError::NoSuchOverload),
    })
}

fn defer_error(call: &FunctionContext) -> ResolveResult {
    let [so_far, step] = call.args else { return Err(ExecutionError::NoSuchOverload) };
    call.ptx.resolve(step).or_else(|error| match call.ptx.resolve(so_far)? {
        Value::Bool(_) => Ok(Value::Opaque(Arc::new(DeferredError(error)))),
        first_error => Ok(first_error),
    })
}

fn pairs<'v>(entries: impl Iterator<Item = (Value, &'v Value)>) -> Value {
    Value::from(entries.map(|(key, value)| Value::from(vec![key, value.clone()])).collect::<Vec<_>>())
}

fn look_up<'v>(container: &'v Value, key: &Value) -> Option<&'v Value> {
    match (as_optional(container).unwrap_or(Some(container))?, key) {
        (Value::List(items), Value::Int(index)) => items.get(usize::try_from(*index).ok()?),
        (Value::Map(map), key) => map.map.get(&TryInto::<Key>::try_into(key.clone()).ok()?),
        _ => None,
    }
}

fn contains(items: &[Value], wanted: &Value) -> Result<bool, ExecutionError> {
    for item in items {
        if equal(item, wanted)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Unlike the crate's `==`, this compares integers with doubles, and ignores the order of a list of type `set` or `map`.
fn equal(left: &Value, right: &Value) -> Result<bool, ExecutionError> {
    charge(1)?;
    match (left, right) {
        (Value::List(left), Value::List(right)) if left.len() == right.len() && left != right => {
            let ignores_order = is_unordered(left);
            for (item, counterpart) in left.iter().zip(right.iter()) {
                let is_matched = equal(item, counterpart)? || (ignores_order && contains(right, item)?);
                if !is_matched {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        (Value::Map(left), Value::Map(right)) if left.map.len() == right.map.len() => {
            for (key, value) in left.map.iter() {
                if !right.map.get(key).map_or(Ok(false), |counterpart| equal(value, counterpart))? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        _ => match (as_optional(left), as_optional(right)) {
            (Some(Some(left)), Some(Some(right))) => equal(left, right),
            (Some(None), Some(None)) => Ok(true),
            _ => Ok(left == right),
        },
    }
}
