//! An object as a manifest has it.

use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::Gvk;
use crdsmith_schema::Document;
use serde_json::{Map, Value as Json};

use crate::path::Finding;

/// The fields of `metadata` that only the API server writes.
const SERVER_METADATA: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// The annotations in which kubectl and the controllers keep their records. The first holds a copy of a Secret's data.
const SERVER_ANNOTATIONS: [&str; 3] = [
    "kubectl.kubernetes.io/last-applied-configuration",
    "deployment.kubernetes.io/revision",
    "deprecated.daemonset.template.generation",
];

/// One object to convert.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    /// Its group, version and Kind.
    pub gvk: &'a Gvk,
    /// Its content, with positions.
    pub document: &'a Document,
    /// The name of its file in messages.
    pub file: &'a str,
}

impl<'a> Object<'a> {
    /// A field of `metadata` that holds text and is not empty.
    pub(crate) fn metadata(&self, key: &str) -> Option<&'a str> {
        self.document.value["metadata"][key].as_str().filter(|text| !text.is_empty())
    }

    /// Generated SDKs also treat a custom Kind of this name as secret.
    pub(crate) fn is_secret(&self) -> bool {
        &*self.gvk.kind == "Secret"
    }

    /// The root fields, without `apiVersion`, `kind` and what the server added.
    pub(crate) fn written_fields(&self, keeps_status: bool) -> Map<String, Json> {
        let mut fields = self.document.value.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| !matches!(key.as_str(), "apiVersion" | "kind") && (keeps_status || key != "status"));
        if let Some(Json::Object(metadata)) = fields.get_mut("metadata") {
            metadata.retain(|key, value| match (key.as_str(), value) {
                ("annotations", Json::Object(annotations)) if !annotations.is_empty() => {
                    annotations.retain(|key, _| !SERVER_ANNOTATIONS.contains(&key.as_str()));
                    !annotations.is_empty()
                }
                (key, _) => !SERVER_METADATA.contains(&key),
            });
        }
        fields
    }

    /// Points a finding at its line. A line of a Secret is not shown.
    pub(crate) fn locate(&self, Finding { path, diagnostic }: Finding) -> Diagnostic {
        let mut location = self.document.location(&path.steps()).in_file(self.file);
        location.excerpt.take_if(|_| self.is_secret());
        diagnostic.at(location).at_property((!path.is_root()).then(|| path.to_string()))
    }
}
