//! A key that a mapping has twice. The last value wins, as it does for kubectl, and the user gets a warning.

use crdsmith_diagnostic::{Diagnostic, codes};

use super::hints::BOOLEAN_KEY_HELP;
use super::{Entry, Position, Text};

#[derive(PartialEq)]
pub(crate) struct RepeatedKey {
    key: String,
    first: Position,
    second: Position,
    /// The value that lost, if the key is `kind`.
    pub lost_kind: Option<String>,
}

impl RepeatedKey {
    pub(super) fn new(first: &Entry<'_>, second: &Entry<'_>) -> Self {
        let lost_kind = first.value.as_text().filter(|_| first.key == "kind").map(str::to_owned);
        Self { key: first.key.to_string(), first: first.position, second: second.position, lost_kind }
    }

    pub fn warning(&self, text: &Text<'_>) -> Diagnostic {
        let (first, second) = (text.locate(self.first), text.locate(self.second));
        let is_plain = text.is_plain_scalar(self.first) || text.is_plain_scalar(self.second);
        let is_unindented = second.as_ref().is_some_and(|location| location.column == Some(1));
        let help = match self.key.as_str() {
            "true" | "false" if is_plain => BOOLEAN_KEY_HELP,
            _ if is_unindented => "put a `---` line between two objects",
            _ => "remove or rename one of the two",
        };
        let earlier = first.and_then(|first| first.line).map(|line| format!(", first on line {line}"));
        let message = format!(
            "the key `{}` is given twice{}, and the last value is taken",
            self.key,
            earlier.unwrap_or_default()
        );
        Diagnostic::warning(codes::REPEATED_KEY, message, help).at(second)
    }
}
