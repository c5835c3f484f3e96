//! An object to check, and the way from its findings to diagnostics.

use std::borrow::Cow;

use crdsmith_diagnostic::{Diagnostic, Location};
use crdsmith_schema::{Document, Group, Gvk, Kind, Step, Version};
use serde_json::Value;

use crate::finding::Finding;
use crate::json;
use crate::object::{Gaps, Previous};
use crate::path::{self, Segment};

/// A document, and the name of its file.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// A Kubernetes object, or the output of `pulumi preview --json`.
    pub document: &'a Document,
    /// The name that diagnostics use.
    pub file: &'a str,
}

#[derive(Debug)]
pub(crate) struct Subject<'a> {
    pub input: Input<'a>,
    /// The path to the object within the input's document.
    pub prefix: Vec<Step<'static>>,
    pub object: Cow<'a, Value>,
    /// `None` for a resource of a preview that has no readable `apiVersion` and `kind`, such as a Helm release.
    pub gvk: Option<Gvk>,
    /// Present for a resource of a preview.
    pub urn: Option<&'a str>,
    pub previous: Option<Previous>,
    pub gaps: Gaps,
}

impl<'a> Subject<'a> {
    pub fn of_manifest(input: Input<'a>) -> Self {
        Self::new(input, Cow::Borrowed(&input.document.value))
    }

    pub fn new(input: Input<'a>, object: Cow<'a, Value>) -> Self {
        let text = |key: &str| json::known_text(&object[key]).unwrap_or_default();
        let gvk = gvk_of(text("apiVersion"), text("kind"));
        Self { input, prefix: Vec::new(), object, gvk, urn: None, previous: None, gaps: Gaps::None }
    }

    pub fn is_crd(&self) -> bool {
        self.gvk
            .as_ref()
            .is_some_and(|gvk| &*gvk.group == "apiextensions.k8s.io" && &*gvk.kind == "CustomResourceDefinition")
    }

    pub fn name(&self) -> Option<&str> {
        json::known_text(&self.object["metadata"]["name"])
    }

    pub fn diagnostic(&self, finding: Finding) -> Diagnostic {
        let new = if finding.is_refusal() { Diagnostic::error } else { Diagnostic::warning };
        let diagnostic = new(finding.code, finding.message, finding.help)
            .at(self.location(&finding.path))
            .at_property(Some(path::spell(&finding.path)).filter(|property| !property.is_empty()));
        match self.urn {
            Some(urn) => diagnostic.in_object(urn),
            None if self.is_crd() => diagnostic.in_crd(self.name().map(str::to_owned)),
            None => diagnostic.in_object(self.description()),
        }
    }

    /// Such as `Certificate web/tls`.
    fn description(&self) -> String {
        let kind = self.object["kind"].as_str().unwrap_or("an object");
        match (json::known_text(&self.object["metadata"]["namespace"]), self.name()) {
            (Some(namespace), Some(name)) => format!("{kind} {namespace}/{name}"),
            (None, Some(name)) => format!("{kind} {name}"),
            (_, None) => kind.to_owned(),
        }
    }

    fn location(&self, path: &[Segment]) -> Location {
        let mut steps = self.prefix.clone();
        steps.extend(path.iter().map(|segment| match segment {
            Segment::Key(key) => Step::Key(key),
            Segment::Index(index) => Step::Index(*index),
        }));
        let mut location = self.input.document.location(&steps).in_file(self.input.file);
        // A line of a Secret or of a preview may hold what must not reach a log.
        if self.urn.is_some() || self.object["kind"] == "Secret" {
            location.excerpt = None;
        }
        location
    }
}

pub(crate) fn gvk_of(api_version: &str, kind: &str) -> Option<Gvk> {
    let (group, version) = api_version.split_once('/').unwrap_or((Group::CORE, api_version));
    Some(Gvk { group: Group::new(group)?, version: Version::new(version)?, kind: Kind::new(kind)? })
}

/// Such as `apps/v1`, or `v1` for the core group.
pub(crate) fn api_version_of(gvk: &Gvk) -> String {
    if &*gvk.group == Group::CORE { gvk.version.to_string() } else { format!("{}/{}", gvk.group, gvk.version) }
}
