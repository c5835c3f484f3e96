//! The place of a value within an object.

use serde_json::Value;

/// One step of a path: `spec.ports[0]` is `Key("spec"), Key("ports"), Index(0)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

impl Segment {
    pub fn key(name: &str) -> Self {
        Self::Key(name.to_owned())
    }

    pub fn child_of<'v>(&self, parent: &'v Value) -> Option<&'v Value> {
        match self {
            Self::Key(key) => parent.get(key),
            Self::Index(index) => parent.get(index),
        }
    }
}

/// A path that lives on the stack of a walk, so that a valid object costs no allocation.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn key<'a>(&'a self, name: &'a str) -> Path<'a> {
        Path::Key(self, name)
    }

    pub fn index(&self, index: usize) -> Path<'_> {
        Path::Index(self, index)
    }

    pub fn segments(&self) -> Vec<Segment> {
        let (parent, last) = match *self {
            Self::Root => return Vec::new(),
            Self::Key(parent, name) => (parent, Segment::key(name)),
            Self::Index(parent, index) => (parent, Segment::Index(index)),
        };
        let mut segments = parent.segments();
        segments.push(last);
        segments
    }
}

/// Spells a path as an API server does, such as `spec.ports[0].name`.
pub(crate) fn spell(segments: &[Segment]) -> String {
    let mut text = String::new();
    for segment in segments {
        match segment {
            Segment::Key(key) if text.is_empty() => text.push_str(key),
            Segment::Key(key) => text.push_str(&format!(".{key}")),
            Segment::Index(index) => text.push_str(&format!("[{index}]")),
        }
    }
    text
}
