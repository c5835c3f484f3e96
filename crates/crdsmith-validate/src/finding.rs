//! What a check finds, before it is given a file and a line.

use crdsmith_diagnostic::{Code, codes};

use crate::path::{Path, Segment};

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub path: Vec<Segment>,
    pub code: Code,
    pub message: String,
    pub help: String,
    /// Whether an API server skips all CEL rules after this fault.
    pub blocks_rules: bool,
    /// Whether a field that the object lacks could cure the fault. See [`crate::object::Gaps`].
    pub is_about_absence: bool,
    /// An update may keep an old fault if the value at this many segments of `path` has not changed. Kubernetes calls
    /// this ratcheting.
    pub ratchet_depth: Option<usize>,
}

impl Finding {
    pub fn new(code: Code, path: &Path<'_>, message: impl Into<String>, help: impl Into<String>) -> Self {
        let path = path.segments();
        let (message, help) = (message.into(), help.into());
        Self {
            ratchet_depth: Some(path.len()),
            path,
            code,
            message,
            help,
            blocks_rules: false,
            is_about_absence: false,
        }
    }

    pub fn invalid(path: &Path<'_>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(codes::INVALID_VALUE, path, message, help)
    }

    pub fn missing(parent: &Path<'_>, name: &str) -> Self {
        let message = format!("the required field `{name}` is missing");
        let finding = Self::new(codes::REQUIRED_FIELD, parent, message, format!("add `{name}`"));
        Self { path: parent.key(name).segments(), ..finding }.blocking().about_absence()
    }

    /// `declared` are the fields that the schema has at this place.
    pub fn unknown_field<'a>(parent: &Path<'_>, name: &str, declared: impl Iterator<Item = &'a str>) -> Self {
        let help = match closest(name, declared) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "remove the field, or check its indentation".to_owned(),
        };
        let finding = Self::new(codes::UNKNOWN_FIELD, &parent.key(name), format!("unknown field `{name}`"), help);
        Self { ratchet_depth: None, ..finding }.blocking()
    }

    pub fn unchecked(path: &Path<'_>, what: &str, reason: &str) -> Self {
        let message = format!("{what} is not checked, because {reason}");
        Self { ratchet_depth: None, ..Self::new(codes::UNCHECKED_RULE, path, message, "only a cluster can check this") }
    }

    pub fn blocking(self) -> Self {
        Self { blocks_rules: true, ..self }
    }

    pub fn about_absence(self) -> Self {
        Self { is_about_absence: true, ..self }
    }

    pub fn is_unchecked(&self) -> bool {
        self.code == codes::UNCHECKED_RULE || self.code == codes::UNCHECKED_KIND
    }

    /// Whether an API server would refuse the object.
    pub fn is_refusal(&self) -> bool {
        !self.is_unchecked() && self.code != codes::DOUBTFUL_CRD
    }
}

/// The candidate that a misspelt name most likely stands for.
pub(crate) fn closest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let distances = candidates.map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate));
    distances.min().filter(|(distance, _)| *distance <= name.len().div_ceil(4)).map(|(_, candidate)| candidate)
}
