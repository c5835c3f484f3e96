//! Parses one piece of a source, as JSON or as YAML.

use std::borrow::Cow;

use crdsmith_diagnostic::{Diagnostic, codes};
use serde::de::DeserializeSeed;

use super::limits::{Limits, Permit};
use super::reader::Reader;
use super::split::Content;
use super::text::Start;
use super::{Node, RepeatedKey, Text, anchors, hints, json_cuts, nesting, separators};
use crate::fields::Checked;

/// A parsed document, or a run of the items of a long List.
pub(crate) struct Tree<'a> {
    pub root: &'a Node<'a>,
    /// For a run of items, the `apiVersion` and `kind` of their List, as far as those stand before the items.
    pub list: Option<&'a Node<'a>>,
    pub text: &'a Text<'a>,
    pub repeated_keys: Vec<RepeatedKey>,
}

pub(crate) type Visit<'v, T> = &'v (dyn Fn(&Tree<'_>) -> Option<T> + Sync);

pub(super) struct Piece<'a> {
    pub bytes: &'a [u8],
    pub start: Start,
    pub content: Content,
}

impl Piece<'_> {
    /// Adds what `visit` gives for each document to `results`, up to the first error.
    pub fn parse<T>(&self, limits: &Limits, visit: Visit<'_, T>, results: &mut Vec<T>) -> Checked<()> {
        let header = match &self.content {
            Content::Documents => None,
            Content::JsonItems(header) | Content::YamlItems(header) => Some(Node::from(&**header)),
            Content::Skipped => return Ok(()),
            Content::Broken { complaint, offset } => {
                let text = Text::new(String::from_utf8_lossy(self.bytes), self.start);
                return Err(hints::unreadable(&text, complaint, Some(*offset)));
            }
        };
        let mut body = self.decode()?;
        let permit = limits.admit(self.bytes).map_err(|error| {
            Box::new(error.at(Text::new(&body[..body.floor_char_boundary(200)], self.start).location(0)))
        })?;
        if let Content::JsonItems(_) = self.content {
            // The `,` before the first item becomes `[`, so that no column moves.
            body = (body.replacen(|c: char| !c.is_ascii_whitespace(), "[", 1) + "]").into();
        }
        let mut parser = Parser { start: self.start, list: header.as_ref(), permit, visit, results };
        if !body.trim_start().starts_with(['{', '[']) {
            return parser.yaml(&body);
        }
        let Err(as_json) = parser.json(&body) else { return Ok(()) };
        // Flow-style YAML begins as JSON does, and so does a stream of JSON objects with `---` between them.
        parser.results.clear();
        let Err(as_yaml) = parser.yaml(&body) else { return Ok(()) };
        // The parser that got further has the better idea of what is wrong.
        let reach = |error: &Diagnostic| error.location.as_ref().map(|location| (location.line, location.column));
        Err(if reach(&as_yaml) > reach(&as_json) { as_yaml } else { as_json })
    }

    fn decode(&self) -> Checked<Cow<'_, str>> {
        if memchr::memchr(0, self.bytes).is_some() {
            let help = "name a YAML or JSON file, saved as UTF-8 or as UTF-16 with a byte order mark, or a chart as \
                `helm:FILE`";
            return Err(Box::new(Diagnostic::error(codes::NOT_A_MANIFEST, "this is binary data, not text", help)));
        }
        let valid_length = encoding_rs::Encoding::utf8_valid_up_to(self.bytes);
        let shown = &self.bytes[..self.bytes.len().min(valid_length + 200)];
        let (body, _) = encoding_rs::UTF_8.decode_without_bom_handling(shown);
        if valid_length == self.bytes.len() {
            return Ok(body);
        }
        let error =
            Diagnostic::error(codes::INVALID_ENCODING, "this text is not valid UTF-8", "save the file as UTF-8");
        Err(Box::new(error.at(Text::new(body, self.start).location(valid_length))))
    }
}

struct Parser<'p, T> {
    start: Start,
    list: Option<&'p Node<'p>>,
    permit: Permit<'p>,
    visit: Visit<'p, T>,
    results: &'p mut Vec<T>,
}

impl<T> Parser<'_, T> {
    fn json(&mut self, body: &str) -> Checked<()> {
        let text = Text::new(body, self.start);
        let mut reader = Reader::new(&text, usize::MAX);
        let mut values = serde_json::Deserializer::from_str(body);
        while values.end().is_err() {
            let root = (&mut reader).deserialize(&mut values).map_err(|error| {
                let complaint = format!("invalid JSON: {}", hints::without_positions(&error.to_string()));
                hints::unreadable(&text, &complaint, Some(json_cuts::error_offset(body.as_bytes(), &error)))
            })?;
            self.accept(&root, &text, reader.take_repeated_keys())?;
        }
        Ok(())
    }

    /// Stops at the first error, after which serde_yaml's iterator never ends.
    fn yaml(&mut self, body: &str) -> Checked<()> {
        let written = Text::new(separators::normalize(body), self.start);
        if let Some(line) = nesting::too_deep(written.body()) {
            return Err(Box::new(hints::too_deep().at(written.location(written.line_start(line)))));
        }
        let text = anchors::rename_repeated(&written)?.map_or(written, |renamed| Text::new(renamed, self.start));
        let mut reader = Reader::new(&text, self.permit.budget);
        for document in serde_yaml::Deserializer::from_str(text.body()) {
            let root = (&mut reader).deserialize(document).map_err(|error| {
                let complaint = format!("invalid YAML: {}", hints::without_positions(&error.to_string()));
                hints::unreadable(&text, &complaint, error.location().map(|at| at.index()))
            })?;
            self.accept(&root, &text, reader.take_repeated_keys())?;
        }
        self.permit.record_unspent(reader.budget());
        Ok(())
    }

    fn accept(&mut self, root: &Node<'_>, text: &Text<'_>, repeated_keys: Vec<RepeatedKey>) -> Checked<()> {
        // Almost any prose is a valid YAML string, so this is where an error page or a wrong file shows up.
        if let Node::Text(prose) = root {
            let first_word = prose.split_whitespace().next().unwrap_or_default();
            let offset = text.position_of(prose).offset().or_else(|| text.body().find(first_word));
            return Err(hints::unreadable(text, "this is plain text, not a Kubernetes object", offset));
        }
        self.results.extend((self.visit)(&Tree { root, list: self.list, text, repeated_keys }));
        Ok(())
    }
}
