//! The values that a schema's `enum` allows.

use crdsmith_schema::{Keyword, Schema};
use foldhash::{HashSet, HashSetExt};
use serde_json::Value;

use crate::{Type, TypeId};

/// Pulumi carries every number as a double, which holds whole ones exactly up to this.
const LARGEST_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;
/// Compilers limit the constants of one type, and the length of each.
const MOST_CONSTANTS: usize = 2_000;
const LONGEST_CONSTANT: usize = 10_000;

/// A scalar type that has only some of its values.
#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    /// The type without that limit.
    pub base: Type,
    /// In the CRD's order, each once. Never empty.
    pub values: Vec<Literal>,
    /// The row that holds its name, if it can be a set of named constants: they are all strings or all numbers, and
    /// not too many.
    pub id: Option<TypeId>,
}

/// One value of an [`Enum`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Literal {
    /// A boolean.
    Boolean(bool),
    /// Decimal digits, with `-` and `.` only where they are needed.
    Number(Box<str>),
    /// A string.
    Text(Box<str>),
}

impl Enum {
    /// The enum of a schema whose type is `base`. There is none if a value has another type, since what the API server
    /// then accepts is not what the CRD lists.
    pub(crate) fn of(base: &Type, schema: &Schema) -> Option<Self> {
        let listed: Vec<Value> = serde_json::from_str(schema.fact(Keyword::Enum)?).ok()?;
        let literals = listed.into_iter().filter(|value| !value.is_null()).map(|value| literal(base, value));
        let mut values: Vec<_> = literals.collect::<Option<_>>()?;
        let mut seen = HashSet::with_capacity(values.len());
        values.retain(|value| seen.insert(value.clone()));
        let is_narrow = |value: &Literal| matches!(value, Literal::Number(digits) if digits.parse::<i32>().is_ok());
        let base = match base {
            Type::Integer { .. } if values.iter().all(is_narrow) => Type::Integer { wide: false },
            other => other.clone(),
        };
        (!values.is_empty()).then_some(Self { base, values, id: None })
    }

    pub(crate) fn can_be_named(&self) -> bool {
        matches!(self.base, Type::String | Type::Integer { .. } | Type::Number)
            && self.values.len() <= MOST_CONSTANTS
            && self.values.iter().all(|value| !matches!(value, Literal::Text(text) if text.len() > LONGEST_CONSTANT))
    }
}

/// Whether the schema has an `enum` that lacks `null`. The API server then refuses `null`, even if it is `nullable`.
pub(crate) fn refuses_null(schema: &Schema) -> bool {
    let listed: Option<Vec<Value>> = schema.fact(Keyword::Enum).and_then(|json| serde_json::from_str(json).ok());
    listed.is_some_and(|values| !values.is_empty() && !values.contains(&Value::Null))
}

fn literal(base: &Type, value: Value) -> Option<Literal> {
    match (base, value) {
        (Type::Boolean, Value::Bool(value)) => Some(Literal::Boolean(value)),
        (Type::String | Type::IntOrString, Value::String(text)) => Some(Literal::Text(text.into())),
        (Type::Integer { .. } | Type::IntOrString | Type::Number, Value::Number(number)) => {
            // Adding zero takes the sign from a negative zero.
            let number = number.as_f64()? + 0.0;
            let fits = *base == Type::Number || (number.fract() == 0.0 && number.abs() <= LARGEST_INTEGER);
            fits.then(|| Literal::Number(number.to_string().into()))
        }
        _ => None,
    }
}
