//! The path from the root of a schema to a node, such as `spec.rules[].name`.

use std::fmt;

/// Each step links to its parent on the stack, so no string is built unless there is something to report.
pub(super) enum Path<'p> {
    Root,
    Key(&'p Path<'p>, &'p str),
    Item(&'p Path<'p>),
    Value(&'p Path<'p>),
}

impl Path<'_> {
    /// How many lists lie between the nearest property and here, if nothing else does.
    pub fn lists(&self) -> Option<usize> {
        match self {
            Self::Key(..) => Some(0),
            Self::Item(parent) => Some(parent.lists()? + 1),
            Self::Root | Self::Value(_) => None,
        }
    }

    /// The path as a diagnostic shows it. The root has no such path.
    pub fn for_diagnostic(&self) -> Option<String> {
        (!matches!(self, Self::Root)).then(|| self.to_string())
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent) => write!(f, "{parent}[]"),
            Self::Value(parent) => write!(f, "{parent}.*"),
        }
    }
}
