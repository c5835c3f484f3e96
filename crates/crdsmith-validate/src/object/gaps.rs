//! Where an object may lack fields that the API server will see.

use crate::finding::Finding;
use crate::path::{Path, Segment};

#[derive(Debug)]
pub(crate) enum Gaps {
    /// The object is a manifest.
    None,
    /// The object is from a preview, which leaves out a value that comes from a resource that does not exist yet. These
    /// root properties depend on other resources.
    Below(Vec<String>),
    /// The object is a Patch, which is merged into an object on the cluster.
    Everywhere,
}

impl Gaps {
    /// Whether fields may be missing at or below a root property. `None` stands for the object as a whole.
    pub fn affect(&self, root_property: Option<&str>) -> bool {
        match (self, root_property) {
            (Self::None, _) => false,
            // Pulumi supplies a name and a namespace.
            (Self::Everywhere, _) | (Self::Below(_), Some("metadata")) => true,
            (Self::Below(dependent), Some(name)) => dependent.iter().any(|property| property == name),
            (Self::Below(dependent), None) => !dependent.is_empty(),
        }
    }

    /// Drops a fault that a missing field could cure, or reports it as not checked.
    pub(super) fn soften(&self, finding: Finding) -> Option<Finding> {
        let root_property = root_property(&finding.path);
        if !finding.is_about_absence || !self.affect(root_property) {
            return Some(finding);
        }
        if matches!(self, Self::Everywhere) || root_property == Some("metadata") {
            return None;
        }
        let unchecked = Finding::unchecked(&Path::Root, "a missing value", "it may come from another resource");
        Some(Finding { path: finding.path, ..unchecked })
    }
}

pub(super) fn root_property(path: &[Segment]) -> Option<&str> {
    match path.first()? {
        Segment::Key(name) => Some(name),
        Segment::Index(_) => None,
    }
}
