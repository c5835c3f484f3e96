//! Any Kubernetes object, as JSON with the position of each part.

use std::collections::HashMap;
use std::sync::Arc;

use crdsmith_diagnostic::{Diagnostic, Location};
use saphyr_parser::{Event, Parser};
use serde_json::{Map, Value};

use crate::yaml::{self, Node, Position, Text, Tree};

/// What [`read_documents`] found in a source.
#[derive(Debug, Default)]
pub struct Documents {
    /// In the source's order.
    pub documents: Vec<Document>,
    /// Errors and warnings. Their locations lack the file's name.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads objects of any Kind, with the same rules and limits as [`crate::parse`].
///
/// A List gives its items, as it does for kubectl, and an empty document gives nothing.
pub fn read_documents(bytes: &[u8]) -> Documents {
    let visit = |tree: &Tree<'_>| {
        let mut documents = Vec::new();
        collect(tree.root, tree.list, tree.text, &mut documents);
        let diagnostics = tree.repeated_keys.iter().map(|repeated| repeated.warning(tree.text)).collect();
        (!documents.is_empty()).then_some(Documents { documents, diagnostics })
    };
    yaml::read_bytes(bytes, &visit, |batch| {
        let mut all = Documents::default();
        for mut part in batch.results {
            all.documents.append(&mut part.documents);
            all.diagnostics.append(&mut part.diagnostics);
        }
        all.diagnostics.extend(batch.diagnostic);
        all
    })
}

fn collect(node: &Node<'_>, list: Option<&Node<'_>>, text: &Text<'_>, documents: &mut Vec<Document>) {
    let is_list = node.text_at("kind").is_some_and(|kind| kind.ends_with("List"))
        && node.entries().iter().any(|entry| entry.key == "items" && matches!(entry.value, Node::List(_) | Node::Null));
    match node {
        Node::Null => {}
        Node::List(items) => items.iter().for_each(|item| collect(item, list, text, documents)),
        _ if is_list => collect(node.get("items"), Some(node), text, documents),
        _ => documents.push(Document::new(node, list, text)),
    }
}

/// One object of a source.
#[derive(Clone, Debug)]
pub struct Document {
    /// The object, with its keys in the order written and its aliases and merge keys resolved.
    pub value: Value,
    positions: Positions,
    text: Arc<Text<'static>>,
}

/// One step of a path into a [`Document`]: `spec.ports[0]` is `Key("spec"), Key("ports"), Index(0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// A key of a mapping.
    Key(&'a str),
    /// An item of a list, counted from 0.
    Index(usize),
}

/// A tree of the same shape as a document's value.
#[derive(Clone, Debug)]
struct Positions {
    own: Position,
    keys: HashMap<Box<str>, Positions>,
    items: Box<[Positions]>,
}

impl Document {
    /// `list` is the List around the object. An API server omits `apiVersion` and `kind` from the items of a List such
    /// as `PodList`, so they are filled in from there.
    pub(crate) fn new(node: &Node<'_>, list: Option<&Node<'_>>, text: &Text<'_>) -> Self {
        let (mut value, positions) = convert(node, node.position(text), text);
        if let (Some(object), Some(list)) = (value.as_object_mut(), list) {
            let item_kind = list.text_at("kind").and_then(|kind| kind.strip_suffix("List")).unwrap_or_default();
            for (key, implied) in [("kind", item_kind), ("apiVersion", list.text_at("apiVersion").unwrap_or_default())]
            {
                if !item_kind.is_empty() && node.entry(key).is_none() {
                    object.shift_insert(0, key.to_owned(), implied.into());
                }
            }
        }
        Self { value, positions, text: text.to_shared() }
    }

    /// Where the key or item at the end of a path is written. If the path leads to nothing, as it does for a missing
    /// field, this is the last step that exists. The location lacks the file's name.
    pub fn location(&self, path: &[Step<'_>]) -> Location {
        let (mut positions, mut nearest) = (&self.positions, self.positions.own);
        for step in path {
            let child = match *step {
                Step::Key(key) => positions.keys.get(key),
                Step::Index(index) => positions.items.get(index),
            };
            let Some(child) = child else { break };
            nearest = match *step {
                Step::Index(index) if child.own == Position::UNKNOWN => {
                    item_position(&self.text, positions.own, index).unwrap_or(nearest)
                }
                _ => child.own.or(nearest),
            };
            positions = child;
        }
        self.text.location(nearest.offset().unwrap_or(0))
    }
}

fn convert(node: &Node<'_>, own: Position, text: &Text<'_>) -> (Value, Positions) {
    let mut positions = Positions { own, keys: HashMap::new(), items: Box::default() };
    let value = match node {
        Node::Null => Value::Null,
        Node::Bool(value) => Value::Bool(*value),
        Node::Number(number) => Value::Number(number.clone()),
        Node::Text(string) => Value::String(string.to_string()),
        Node::List(items) => {
            let (values, item_positions): (Vec<_>, Vec<_>) =
                items.iter().map(|item| convert(item, item.position(text), text)).unzip();
            positions.items = item_positions.into();
            Value::Array(values)
        }
        Node::Map(entries) => {
            let mut as_written: Vec<_> = entries.iter().collect();
            as_written.sort_by_key(|entry| entry.order);
            let mut object = Map::with_capacity(entries.len());
            for entry in as_written {
                let (value, child) = convert(&entry.value, entry.position, text);
                object.insert(entry.key.to_string(), value);
                positions.keys.insert((*entry.key).into(), child);
            }
            Value::Object(object)
        }
    };
    (value, positions)
}

/// Finds an item that has no position of its own, such as a number, by parsing again from the key of its list.
fn item_position(text: &Text<'_>, key: Position, index: usize) -> Option<Position> {
    let opening_quote = usize::from(!text.is_plain_scalar(key));
    let start = key.offset()?.checked_sub(opening_quote)?;
    let rest = text.body().get(start..)?;
    // Depth 1 is the mapping that holds the key, and depth 2 is the list.
    let (mut depth, mut items_passed) = (0, 0);
    for (event, span) in Parser::new_from_str(rest).map_while(Result::ok) {
        let opens = matches!(event, Event::MappingStart(..) | Event::SequenceStart(..));
        if depth == 2 && (opens || matches!(event, Event::Scalar(..) | Event::Alias(..))) {
            if items_passed == index {
                let (offset, _) = rest.char_indices().nth(span.start.index())?;
                return Some(Position::at(start + offset));
            }
            items_passed += 1;
        }
        match event {
            _ if opens => depth += 1,
            Event::Alias(..) if depth == 1 => return None,
            Event::MappingEnd | Event::SequenceEnd if depth <= 2 => return None,
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            _ => {}
        }
    }
    None
}
