//! The place of a value in its object.

use std::fmt;
use std::rc::Rc;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::Step;

/// The keys and indexes that lead from the root of an object to a value. The default path is the root.
#[derive(Clone, Debug, Default)]
pub struct Path(Option<Rc<(Path, Segment)>>);

#[derive(Debug)]
enum Segment {
    Key(Box<str>),
    Index(usize),
}

/// A diagnostic about one value, which does not know its file and line yet.
pub(crate) struct Finding {
    pub path: Path,
    pub diagnostic: Diagnostic,
}

impl Path {
    pub(crate) fn key(&self, key: &str) -> Self {
        Self(Some(Rc::new((self.clone(), Segment::Key(key.into())))))
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        Self(Some(Rc::new((self.clone(), Segment::Index(index)))))
    }

    pub(crate) fn is_root(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn steps(&self) -> Vec<Step<'_>> {
        let links = std::iter::successors(self.0.as_deref(), |(parent, _)| parent.0.as_deref());
        let mut steps: Vec<_> = links
            .map(|(_, segment)| match segment {
                Segment::Key(key) => Step::Key(key),
                Segment::Index(index) => Step::Index(*index),
            })
            .collect();
        steps.reverse();
        steps
    }

    pub(crate) fn finding(&self, diagnostic: Diagnostic) -> Finding {
        Finding { path: self.clone(), diagnostic }
    }
}

/// As in `spec.ports[0].name`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => f.write_str(key),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
