//! Finds the common mistakes for which an API server's compiler refuses a rule: an unknown field, variable or function,
//! and operands of the wrong type. A type that cannot be worked out here fits everything.

use std::mem::discriminant;

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, Expr, LiteralValue, operators};

use super::{Expression, OLD_SELF, SELF, library, tree};
use crate::finding::closest;
use crate::go::pattern;
use crate::node::{Node, ValueType};

const STRING_METHODS: &str =
    "charAt contains endsWith find findAll lowerAscii matches replace split startsWith substring trim upperAscii";

#[derive(Clone, Debug)]
pub(crate) enum Type<'n> {
    Dyn,
    Bool,
    Bytes,
    Double,
    Duration,
    Int,
    String,
    Timestamp,
    Uint,
    List(Box<Type<'n>>),
    /// The keys are strings.
    Map(Box<Type<'n>>),
    Object(&'n Node),
    /// Of an object's `metadata`, a rule sees only `name` and `generateName`.
    Metadata,
}

/// Why the expression does not compile at a node of a schema, where it must give a value of the type `expected`.
pub(crate) fn type_error(
    expression: &Expression,
    node: &Node,
    has_optional_old_self: bool,
    expected: &Type<'_>,
) -> Option<String> {
    let old_self = if has_optional_old_self { Type::Dyn } else { Type::of(node) };
    let mut checker = Checker { variables: vec![(SELF, Type::of(node)), (OLD_SELF, old_self)] };
    match checker.infer(&expression.tree) {
        Ok(found) if found.fits(expected) => None,
        Ok(found) => Some(format!("it gives {}, not {}", found.in_words(), expected.in_words())),
        Err(error) => Some(error),
    }
}

impl<'n> Type<'n> {
    fn of(node: &'n Node) -> Self {
        match (node.value_type, node.format.as_deref()) {
            (None | Some(ValueType::IntOrString), _) => Self::Dyn,
            (Some(ValueType::Boolean), _) => Self::Bool,
            (Some(ValueType::Integer), _) => Self::Int,
            (Some(ValueType::Number), _) => Self::Double,
            (Some(ValueType::String), Some("byte")) => Self::Bytes,
            (Some(ValueType::String), Some("duration")) => Self::Duration,
            (Some(ValueType::String), Some("date" | "date-time")) => Self::Timestamp,
            (Some(ValueType::String), _) => Self::String,
            (Some(ValueType::Array), _) => Self::List(Box::new(node.items.as_deref().map_or(Self::Dyn, Self::of))),
            (Some(ValueType::Object), _) => match node.map_values() {
                Some(values) => Self::Map(Box::new(Self::of(values))),
                None => Self::Object(node),
            },
        }
    }

    fn fits(&self, other: &Type<'_>) -> bool {
        matches!(self, Self::Dyn) || matches!(other, Type::Dyn) || self.in_words() == other.in_words()
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Uint | Self::Double)
    }

    fn in_words(&self) -> &'static str {
        match self {
            Self::Dyn => "any value",
            Self::Bool => "a bool",
            Self::Bytes => "bytes",
            Self::Double => "a double",
            Self::Duration => "a duration",
            Self::Int => "an int",
            Self::String => "a string",
            Self::Timestamp => "a timestamp",
            Self::Uint => "a uint",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Object(_) | Self::Metadata => "an object",
        }
    }

    fn field(self, name: &str) -> Result<Self, String> {
        match self {
            Self::Dyn => Ok(Self::Dyn),
            Self::Map(values) => Ok(*values),
            Self::Metadata if matches!(name, "name" | "generateName") => Ok(Self::String),
            Self::Metadata => Err(format!("a rule can read `name` and `generateName` of `metadata`, but not `{name}`")),
            Self::Object(node) if node.is_resource && name == "metadata" => {
                // An embedded resource may declare more of its metadata.
                let declared = node.properties.get(name).map_or(0, |metadata| metadata.properties.len());
                Ok(if declared > 2 { Self::Dyn } else { Self::Metadata })
            }
            Self::Object(node) if node.is_resource_field(name) => Ok(Self::String),
            Self::Object(node) => node.properties.get(name).map(Self::of).ok_or_else(|| {
                let suggestion = closest(name, node.property_names()).map(|meant| format!(", but there is `{meant}`"));
                format!("there is no field `{name}`{}", suggestion.unwrap_or_default())
            }),
            other => Err(format!("{} has no field `{name}`", other.in_words())),
        }
    }
}

struct Checker<'t, 'n> {
    /// The variables in scope, innermost last.
    variables: Vec<(&'t str, Type<'n>)>,
}

impl<'t, 'n> Checker<'t, 'n> {
    fn infer(&mut self, tree: &'t IdedExpr) -> Result<Type<'n>, String> {
        Ok(match &tree.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Type::Bool,
            Expr::Literal(LiteralValue::Bytes(_)) => Type::Bytes,
            Expr::Literal(LiteralValue::Double(_)) => Type::Double,
            Expr::Literal(LiteralValue::Int(_)) => Type::Int,
            Expr::Literal(LiteralValue::String(_)) => Type::String,
            Expr::Literal(LiteralValue::UInt(_)) => Type::Uint,
            Expr::Literal(LiteralValue::Null) | Expr::Struct(_) | Expr::Unspecified => Type::Dyn,
            Expr::Ident(name) => match self.variables.iter().rfind(|(known, _)| *known == name.as_str()) {
                Some((_, found)) => found.clone(),
                None if library::TYPE_NAMES.split(' ').any(|known| known == name) => Type::Dyn,
                // The start of a type's name, such as `net.IP`.
                None if matches!(name.as_str(), "kubernetes" | "net") => Type::Dyn,
                None => return Err(format!("there is no variable `{name}`; a field is written as `self.{name}`")),
            },
            Expr::Select(select) => {
                let field = self.infer(&select.operand)?.field(&select.field)?;
                if select.test { Type::Bool } else { field }
            }
            Expr::Call(call) => self.infer_call(call)?,
            Expr::Comprehension(comprehension) => self.infer_loop(comprehension)?,
            Expr::List(list) => {
                self.infer_all(&list.elements)?;
                Type::List(Box::new(Type::Dyn))
            }
            Expr::Map(map) => {
                self.infer_all(map.entries.iter().flat_map(|entry| tree::entry_parts(&entry.expr)))?;
                Type::Dyn
            }
        })
    }

    fn infer_all(&mut self, trees: impl IntoIterator<Item = &'t IdedExpr>) -> Result<Vec<Type<'n>>, String> {
        trees.into_iter().map(|tree| self.infer(tree)).collect()
    }

    fn infer_loop(&mut self, comprehension: &'t ComprehensionExpr) -> Result<Type<'n>, String> {
        let item = match self.infer(&comprehension.iter_range)? {
            Type::List(item) => *item,
            Type::Map(_) => Type::String,
            Type::Dyn => Type::Dyn,
            other => return Err(format!("a macro such as `all` needs a list or a map, not {}", other.in_words())),
        };
        let start = self.infer(&comprehension.accu_init)?;
        self.variables.push((&comprehension.accu_var, start));
        self.variables.push((&comprehension.iter_var, item));
        self.infer(&comprehension.loop_step)?;
        self.variables.pop();
        let result = self.infer(&comprehension.result);
        self.variables.pop();
        result
    }

    fn infer_call(&mut self, call: &'t CallExpr) -> Result<Type<'n>, String> {
        let name = call.func_name.as_str();
        // These bind variables of their own.
        if library::UNSUPPORTED.contains(&name) {
            return Ok(Type::Dyn);
        }
        if library::is_operator(name) {
            let operands = self.infer_all(&call.args)?;
            return infer_operator(call, &operands);
        }
        let result = library::result_of(name).ok_or_else(|| format!("Kubernetes has no function `{name}`"))?;
        let operands = self.infer_all(tree::operands(call))?;
        let is_misapplied = match (name, operands.first()) {
            ("size", Some(operand)) => operand.is_number() || matches!(operand, Type::Bool | Type::Object(_)),
            (_, Some(operand)) => {
                STRING_METHODS.split(' ').any(|method| method == name) && !operand.fits(&Type::String)
            }
            (_, None) => false,
        };
        if let Some(operand) = operands.first().filter(|_| is_misapplied) {
            return Err(format!("`{name}` does not apply to {}", operand.in_words()));
        }
        let literal_pattern = call.args.last().and_then(tree::string_value).filter(|_| name == "matches");
        match literal_pattern.and_then(pattern::syntax_error) {
            Some(reason) => Err(format!("a regular expression is not valid: {reason}")),
            None => Ok(result),
        }
    }
}

fn infer_operator<'n>(call: &CallExpr, operands: &[Type<'n>]) -> Result<Type<'n>, String> {
    let name = call.func_name.as_str();
    let mismatch = || {
        let types: Vec<_> = operands.iter().map(Type::in_words).collect();
        Err(format!("`{}` does not apply to {}", name.trim_matches(['_', '@']), types.join(" and ")))
    };
    let bool_if = |is_valid: bool| if is_valid { Ok(Type::Bool) } else { mismatch() };
    match (name, operands) {
        (operators::LOGICAL_AND | operators::LOGICAL_OR | operators::LOGICAL_NOT, _) => {
            bool_if(operands.iter().all(|operand| operand.fits(&Type::Bool)))
        }
        (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => bool_if(left.fits(right)),
        (operators::LESS | operators::LESS_EQUALS | operators::GREATER | operators::GREATER_EQUALS, [left, right]) => {
            bool_if(left.fits(right) || (left.is_number() && right.is_number()))
        }
        (operators::IN, [_, container]) => bool_if(matches!(container, Type::Dyn | Type::List(_) | Type::Map(_))),
        (operators::CONDITIONAL, [condition, first, second]) if condition.fits(&Type::Bool) && first.fits(second) => {
            let is_plain =
                discriminant(first) == discriminant(second) && matches!(first, Type::Bool | Type::Int | Type::String);
            Ok(if is_plain { first.clone() } else { Type::Dyn })
        }
        (operators::CONDITIONAL, _) => mismatch(),
        (operators::INDEX, [Type::List(item) | Type::Map(item), _]) => Ok((**item).clone()),
        (operators::OPT_SELECT, [container, _]) => {
            let field = call.args.last().and_then(tree::string_value).unwrap_or_default();
            container.clone().field(field).map(|_| Type::Dyn)
        }
        (operators::ADD | operators::SUBSTRACT | operators::MULTIPLY | operators::DIVIDE, [left, right]) => {
            match (left, right) {
                (Type::Dyn | Type::Timestamp | Type::List(_), _) | (_, Type::Dyn | Type::Timestamp) => Ok(Type::Dyn),
                _ if left.fits(right) => Ok(left.clone()),
                _ => mismatch(),
            }
        }
        _ => Ok(Type::Dyn),
    }
}
