//! Takes a value of an expected type from an entry, or says what stands there instead.

use crdsmith_diagnostic::{Diagnostic, Location, codes};

use crate::schema::Keyword;
use crate::yaml::hints;
use crate::yaml::{Entry, Node, Text};

pub(crate) type Checked<T> = Result<T, Box<Diagnostic>>;

pub(crate) const MISSING_HELP: &str = "add it, or check the indentation and that the file is not cut short";

/// Reads the fields of documents from one text, and points into that text when a field is wrong.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'t>(pub &'t Text<'t>);

impl Fields<'_> {
    /// A key that is written with escapes has no position, so the start of its value stands in.
    pub fn locate(self, entry: &Entry<'_>) -> Option<Location> {
        self.0.locate(entry.position.or(entry.value.position(self.0)))
    }

    pub fn invalid(self, message: impl Into<String>, help: impl Into<String>, at: &Entry<'_>) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(codes::INVALID_DEFINITION, message, help).at(self.locate(at)))
    }

    /// Whether a key is an unquoted word, such as `on`, that YAML takes for a boolean.
    pub fn is_boolean_key(self, entry: &Entry<'_>) -> bool {
        matches!(&*entry.key, "true" | "false") && self.0.is_plain_scalar(entry.position)
    }

    /// A required entry of the mapping that is the value of `parent`.
    pub fn required<'n, 'a>(self, parent: &'n Entry<'a>, key: &str) -> Checked<&'n Entry<'a>> {
        self.required_in(parent, &parent.value, key)
    }

    /// A required entry of `node`, which is the value of `parent` or an item of that value.
    pub fn required_in<'n, 'a>(self, parent: &Entry<'_>, node: &'n Node<'a>, key: &str) -> Checked<&'n Entry<'a>> {
        self.mapping_in(parent, node)?;
        node.entry(key).ok_or_else(|| {
            let message = format!("`{}` has no `{key}`", parent.key);
            Box::new(Diagnostic::error(codes::MISSING_FIELD, message, MISSING_HELP).at(self.locate(parent)))
        })
    }

    /// An entry without which an object defines nothing. A kustomize patch may lack it, so the error has its own code.
    /// `node` is the value of `parent`, or the object itself.
    pub fn essential<'n, 'a>(
        self,
        parent: Option<&Entry<'_>>,
        node: &'n Node<'a>,
        key: &str,
    ) -> Checked<&'n Entry<'a>> {
        if let Some(parent) = parent {
            self.mapping_in(parent, node)?;
        }
        node.entry(key).ok_or_else(|| {
            let holder = parent.map_or_else(|| "the definition".to_owned(), |parent| format!("`{}`", parent.key));
            let error =
                Diagnostic::error(codes::INCOMPLETE_DEFINITION, format!("{holder} has no `{key}`"), MISSING_HELP);
            Box::new(error.at(parent.and_then(|parent| self.locate(parent))))
        })
    }

    pub fn mapping<'n, 'a>(self, entry: &'n Entry<'a>) -> Checked<&'n [Entry<'a>]> {
        self.mapping_in(entry, &entry.value)
    }

    /// The entries of `node`, which is the value of `parent` or an item of that value. Null is an empty mapping.
    pub fn mapping_in<'n, 'a>(self, parent: &Entry<'_>, node: &'n Node<'a>) -> Checked<&'n [Entry<'a>]> {
        match node {
            Node::Map(_) | Node::Null => self.check_keys(node.entries()),
            _ => Err(self.mismatch(parent, node, "a mapping")),
        }
    }

    /// Refuses a key that is indented with a no-break space. To YAML such a space is part of the key, so the line lands
    /// in the wrong mapping without any syntax error.
    pub fn check_keys<'n, 'a>(self, entries: &'n [Entry<'a>]) -> Checked<&'n [Entry<'a>]> {
        match entries.iter().rfind(|entry| entry.key.starts_with('\u{A0}')) {
            Some(entry) => Err(Box::new(hints::no_break_space().at(self.locate(entry)))),
            None => Ok(entries),
        }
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

    /// Text for people, such as a description. A number or a boolean is taken as its spelling.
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

    /// The flag under a key of `node`, or `default` if the key is unset.
    pub fn flag_or(self, node: &Node<'_>, key: &str, default: bool) -> Checked<bool> {
        node.entry(key).map_or(Ok(default), |entry| self.flag(entry))
    }

    /// The value of a schema's keyword, as one line of JSON.
    pub fn json(self, keyword: Keyword, entry: &Entry<'_>) -> Checked<Box<str>> {
        let wanted = match (keyword, &entry.value) {
            (Keyword::Default, _)
            | (Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum, Node::Bool(_))
            | (Keyword::Enum, Node::List(_))
            | (Keyword::Format | Keyword::Pattern, Node::Text(_)) => None,
            (Keyword::Enum, _) => Some("a list"),
            (Keyword::Format | Keyword::Pattern, _) => Some("a string"),
            (_, Node::Number(_)) => None,
            _ => Some("a number"),
        };
        match wanted {
            None => Ok(entry.value.to_string().into()),
            Some(wanted) => Err(self.mismatch(entry, &entry.value, wanted)),
        }
    }

    fn mismatch(self, entry: &Entry<'_>, found: &Node<'_>, wanted: &str) -> Box<Diagnostic> {
        let help = match (found, wanted) {
            (Node::Bool(_) | Node::Number(_), "a string") => "put the value in quotes".into(),
            (Node::Text(_), "a number" | "true or false") => format!("write {wanted}, without quotes"),
            _ => format!("write {wanted} here, and check the indentation"),
        };
        self.invalid(format!("`{}` must hold {wanted}, not {}", entry.key, found.type_name()), help, entry)
    }
}
