//! Fits a checked object to one language, and the obstacles that several languages share.

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::path::{Finding, Path};
use crate::program::Printer;
use crate::value::{Class, Data, Entry, Shape, Value};

const NOTHING_IS_LOST: &str = "the program still sends the whole object, but the compiler cannot check it";

/// Why a language cannot write a value with its type.
pub struct Obstacle {
    path: Path,
    /// Completes "the Java SDK ...".
    reason: &'static str,
    help: &'static str,
}

impl Obstacle {
    fn at(value: &Value<'_>, reason: &'static str) -> Self {
        Self { path: value.path.clone(), reason, help: NOTHING_IS_LOST }
    }

    /// The class cannot take this undeclared key.
    pub fn of_key(entry: &Entry<'_>) -> Self {
        Self::at(&entry.value, "has no place for this key")
    }
}

/// For a language without union types: a `null` in a typed list, or the other form of an int-or-string.
pub fn needs_union_type(value: &Value<'_>) -> Option<Obstacle> {
    match (&value.shape, &value.data) {
        (Shape::Any, _) => None,
        (_, Data::Null) => Some(Obstacle::at(value, "cannot hold null in this list")),
        (Shape::Integer { .. } | Shape::Number, Data::Text(_)) => Some(Obstacle::at(value, "takes only a number here")),
        (Shape::String, Data::Integer(_)) => Some(Obstacle::at(value, "takes only a string here")),
        _ => None,
    }
}

/// For a language whose integers have 32 bits.
pub fn exceeds_32_bits(value: &Value<'_>) -> Option<Obstacle> {
    let is_narrow = matches!(value.shape, Shape::Integer { is_wide: false } | Shape::IntOrString { is_wide: false });
    let is_large = matches!(value.data, Data::Integer(whole) if i32::try_from(whole).is_err());
    let help = "an SDK that is generated with `strict` has wider integers";
    (is_narrow && is_large).then(|| Obstacle { help, ..Obstacle::at(value, "has only 32 bits for this integer") })
}

/// For a language whose classes take only the keys that they declare.
pub fn lacks_member(value: &Value<'_>) -> Option<Obstacle> {
    let Shape::Object(Class::Generated(class)) = value.shape else { return None };
    value.entries().iter().find(|entry| class.member(&entry.key).is_none()).map(Obstacle::of_key)
}

/// The warning that the object must be written without types, if it must.
pub(crate) fn obstacle_in(body: &Value<'_>, printer: &Printer) -> Option<Finding> {
    let Obstacle { path, reason, help } = first_obstacle(body, printer)?;
    Some(path.finding(kept_untyped(&format!("the {} SDK {reason}", printer.title), help)))
}

pub(crate) fn kept_untyped(reason: &str, help: &str) -> Diagnostic {
    Diagnostic::warning(codes::KEPT_UNTYPED, format!("{reason}, so this object is kept untyped"), help)
}

fn first_obstacle(value: &Value<'_>, printer: &Printer) -> Option<Obstacle> {
    (printer.obstacle)(value).or_else(|| value.children().find_map(|child| first_obstacle(child, printer)))
}

pub(crate) fn remove_unsendable(value: &mut Value<'_>, printer: &Printer, findings: &mut Vec<Finding>) {
    let is_root = value.is_root();
    match &mut value.data {
        Data::List(items) => items.iter_mut().for_each(|item| remove_unsendable(item, printer, findings)),
        Data::Entries(entries) => {
            for Entry { key, value } in entries.extract_if(.., |entry| (printer.cannot_send)(entry, is_root)) {
                let (what, help) = if matches!(value.data, Data::Null) {
                    (
                        "null for",
                        "if the field must be there, give it a value such as `{}`, or apply the object with kubectl",
                    )
                } else {
                    ("the key", "if the field matters, use another language for this object, or apply it with kubectl")
                };
                let message = format!("Pulumi for {} cannot send {what} `{key}`, so it is left out", printer.title);
                findings.push(value.path.finding(Diagnostic::warning(codes::FIELD_LEFT_OUT, message, help)));
            }
            entries.iter_mut().for_each(|entry| remove_unsendable(&mut entry.value, printer, findings));
        }
        _ => {}
    }
}
