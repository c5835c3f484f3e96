//! Takes a value of an expected sort from an entry, or says what stands there instead.

use crate::hints::{BOOLEAN_KEY, NO_BREAK_SPACE};
use crate::node::{Entry, Node, repeated};
use crate::problem::{Problem, Text};
use crate::schema::Keyword;

pub(crate) type Checked<T> = Result<T, Box<Problem>>;

#[derive(Clone, Copy)]
pub(crate) struct Typed<'t>(pub &'t Text<'t>);

impl Typed<'_> {
    pub fn error(self, message: impl Into<String>, help: impl Into<String>, at: &Entry<'_>) -> Box<Problem> {
        // A key that was not read as it is written has no position, so the first one inside it stands in.
        let inside = || at.value.entries().iter().filter_map(|entry| self.0.offset_of(&entry.key)).min();
        Problem::error(message, help, self.0.offset_of(&at.key).or_else(inside).map(|offset| self.0.place(offset)))
    }

    /// Whether a key was a bare word that YAML takes for a boolean.
    pub fn was_boolean(self, entry: &Entry<'_>) -> bool {
        matches!(&*entry.key, "true" | "false") && self.0.offset_of(&entry.key).is_none()
    }

    pub fn mapping<'n, 'a>(self, entry: &'n Entry<'a>) -> Checked<&'n [Entry<'a>]> {
        self.mapping_in(entry, &entry.value)
    }

    /// The entries of `node`, which is the value of `holder` or an item of it. Null is an empty mapping.
    pub fn mapping_in<'n, 'a>(self, holder: &Entry<'_>, node: &'n Node<'a>) -> Checked<&'n [Entry<'a>]> {
        match node {
            Node::Map(_) | Node::Null => self.distinct(node.entries(), "remove or rename one of the two"),
            _ => Err(self.mismatch(holder, node, "a mapping")),
        }
    }

    pub fn distinct<'n, 'a>(self, entries: &'n [Entry<'a>], help: &str) -> Checked<&'n [Entry<'a>]> {
        // To YAML such a space is part of the key, so the line lands in the wrong mapping without any syntax error.
        if let Some(entry) = entries.iter().rfind(|entry| entry.key.starts_with('\u{A0}')) {
            return Err(self.error(NO_BREAK_SPACE.0, NO_BREAK_SPACE.1, entry));
        }
        let Some([first, second]) = repeated(entries) else { return Ok(entries) };
        let help = if self.was_boolean(first) || self.was_boolean(second) { BOOLEAN_KEY } else { help };
        let earlier = self.0.place_of(&first.key).map(|place| format!(", first on line {}", place.line));
        let message = format!("the key `{}` is given twice{}", second.key, earlier.unwrap_or_default());
        Err(self.error(message, help, second))
    }

    pub fn list<'n, 'a>(self, entry: &'n Entry<'a>) -> Checked<&'n [Node<'a>]> {
        match &entry.value {
            Node::List(items) => Ok(items),
            other => Err(self.mismatch(entry, other, "a list")),
        }
    }

    pub fn text<'n>(self, entry: &'n Entry<'_>) -> Checked<&'n str> {
        entry.value.as_text().ok_or_else(|| self.mismatch(entry, &entry.value, "a string"))
    }

    /// Text for people, which may as well be a number.
    pub fn prose(self, entry: &Entry<'_>) -> Checked<Box<str>> {
        match entry.value {
            Node::Bool(_) | Node::Number(_) => Ok(entry.value.to_string().into()),
            _ => Ok(self.text(entry)?.trim().into()),
        }
    }

    pub fn flag(self, entry: &Entry<'_>) -> Checked<bool> {
        match &entry.value {
            Node::Bool(value) => Ok(*value),
            other => Err(self.mismatch(entry, other, "true or false")),
        }
    }

    pub fn json(self, keyword: Keyword, entry: &Entry<'_>) -> Checked<Box<str>> {
        let (fits, wanted) = match (keyword, &entry.value) {
            (Keyword::Default, _) | (Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum, Node::Bool(_)) => {
                (true, "")
            }
            (Keyword::Enum, found) => (matches!(found, Node::List(_)), "a list"),
            (Keyword::Format | Keyword::Pattern, found) => (matches!(found, Node::Text(_)), "a string"),
            (_, found) => (matches!(found, Node::Number(_)), "a number"),
        };
        if fits { Ok(entry.value.to_string().into()) } else { Err(self.mismatch(entry, &entry.value, wanted)) }
    }

    fn mismatch(self, entry: &Entry<'_>, found: &Node<'_>, wanted: &str) -> Box<Problem> {
        let help = match (found, wanted) {
            (Node::Bool(_) | Node::Number(_), "a string") => "put the value in quotes".into(),
            (Node::Text(_), "a number" | "true or false") => format!("write {wanted}, without quotes"),
            _ => format!("write {wanted} here, and check the indentation"),
        };
        let mut problem = self.error(format!("`{}` must hold {wanted}, not {}", entry.key, found.sort()), help, entry);
        problem.place = problem.place.take().or_else(|| self.0.place_of(found.as_text()?));
        problem
    }
}
