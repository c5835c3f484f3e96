//! Reads the objects that `pulumi preview --json` says a program would send.

use std::borrow::Cow;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Document, Step};
use foldhash::HashSet;
use serde_json::Value;

use crate::json::{self, UNKNOWN};
use crate::object::{Gaps, Previous};
use crate::subject::{Input, Subject};

/// What a preview has in the place of a secret of any type.
const SECRET: &str = "[secret]";
/// A mapping with this key is a secret, an asset or a reference to a resource.
const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";

/// Whether a document is the output of `pulumi preview --json`.
pub fn is_preview(document: &Document) -> bool {
    let preview = &document.value;
    let has_steps = json::items(&preview["steps"]).first().is_some_and(|step| step["urn"].is_string());
    let has_diagnostics =
        json::items(&preview["diagnostics"]).first().is_some_and(|first| first["severity"].is_string());
    preview.get("kind").is_none() && (has_steps || has_diagnostics || preview["changeSummary"].is_object())
}

/// The Kubernetes objects of a preview. A replacement has several steps, but gives one object.
pub(crate) fn subjects(input: Input<'_>) -> Vec<Subject<'_>> {
    let mut urns_seen = HashSet::default();
    let mut subjects = Vec::new();
    for (index, step) in json::items(&input.document.value["steps"]).iter().enumerate() {
        let (operation, urn) = (step["op"].as_str().unwrap_or_default(), step["urn"].as_str().unwrap_or_default());
        let is_sent = matches!(operation, "create" | "create-replacement" | "import" | "replace" | "same" | "update");
        let state = &step["newState"];
        let token = state["type"].as_str().unwrap_or_default();
        if !is_sent
            || state["custom"] != true
            || state["external"] == true
            || !token.starts_with("kubernetes:")
            || !urns_seen.insert(urn)
        {
            continue;
        }
        let prefix = vec![Step::Key("steps"), Step::Index(index), Step::Key("newState"), Step::Key("inputs")];
        let inputs = readable(&state["inputs"]);
        let is_patch = token.ends_with("Patch")
            && !inputs["kind"].as_str().is_some_and(|kind| token.ends_with(&format!(":{kind}")));
        let gaps = |property: Option<&str>| match property {
            _ if is_patch => Gaps::Everywhere,
            None => Gaps::Below(dependent_properties(state)),
            Some(list) if dependent_properties(state).iter().any(|name| name == list) => Gaps::Everywhere,
            Some(_) => Gaps::Below(Vec::new()),
        };
        let subject = |object: Value| Subject { urn: Some(urn), ..Subject::new(input, Cow::Owned(object)) };
        match inputs["kind"].as_str().and_then(|kind| kind.strip_suffix("List")).filter(|_| inputs["items"].is_array())
        {
            Some(item_kind) => {
                for (position, item) in json::items(&inputs["items"]).iter().enumerate() {
                    let prefix = [&prefix[..], &[Step::Key("items"), Step::Index(position)]].concat();
                    let item = with_kind(item, &inputs["apiVersion"], item_kind);
                    subjects.push(Subject { prefix, gaps: gaps(Some("items")), ..subject(item) });
                }
            }
            None => {
                let previous = previous(step, &inputs);
                subjects.push(Subject { prefix, previous, gaps: gaps(None), ..subject(inputs) });
            }
        }
    }
    subjects
}

/// A failed preview lists only the steps before the failure, so its objects cannot vouch for the program.
pub(crate) fn failures(input: Input<'_>) -> Vec<Diagnostic> {
    let messages = json::items(&input.document.value["diagnostics"]).iter();
    let errors = messages.filter(|message| message["severity"] == "error").map(|error| {
        let text = error["message"].as_str().unwrap_or_default().trim();
        let first_line = text.trim_start_matches("error: ").lines().next().unwrap_or_default();
        let help = "run `pulumi preview` to see the whole error; the resources after it are not checked";
        let diagnostic = Diagnostic::error(codes::FAILED_PREVIEW, format!("the preview failed: {first_line}"), help);
        error["urn"].as_str().into_iter().fold(diagnostic.in_file(input.file), Diagnostic::in_object)
    });
    errors.collect()
}

/// The warning for a preview that counts more unchanged resources than it lists.
pub(crate) fn missing_sames(input: Input<'_>) -> Option<Diagnostic> {
    let preview = &input.document.value;
    let listed = json::items(&preview["steps"]).iter().filter(|step| step["op"] == "same").count() as u64;
    let missing = preview["changeSummary"]["same"].as_u64()?.checked_sub(listed).filter(|&missing| missing > 0)?;
    let message = format!("the preview leaves out {missing} of its unchanged resources, so those are not checked");
    let help = "add `--show-sames` to `pulumi preview --json`";
    Some(Diagnostic::warning(codes::UNCHECKED_KIND, message, help).in_file(input.file))
}

/// The state that an update starts from. A replacement is a new object.
fn previous(step: &Value, inputs: &Value) -> Option<Previous> {
    let operation = step["op"].as_str().filter(|operation| matches!(*operation, "same" | "update"))?;
    let stored = readable(&step["oldState"]["outputs"]);
    let is_comparable = stored["apiVersion"] == inputs["apiVersion"];
    is_comparable.then(|| Previous {
        stored,
        sent: readable(&step["oldState"]["inputs"]),
        is_unchanged: operation == "same",
    })
}

fn dependent_properties(state: &Value) -> Vec<String> {
    let dependent = json::entries(&state["propertyDependencies"]).filter(|(_, urns)| !json::items(urns).is_empty());
    dependent.map(|(name, _)| name.to_owned()).collect()
}

/// The items of a List such as `ConfigMapList` may leave out what the List says.
fn with_kind(item: &Value, api_version: &Value, kind: &str) -> Value {
    let mut item = item.clone();
    if let Some(fields) = item.as_object_mut() {
        fields.entry("apiVersion").or_insert_with(|| api_version.clone());
        fields.entry("kind").or_insert_with(|| kind.into());
    }
    item
}

/// A resource's properties without Pulumi's own, such as `__defaults`, and with each secret marked as unknown.
fn readable(properties: &Value) -> Value {
    let mut object = properties.clone();
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|name, _| !name.starts_with("__"));
    }
    let is_crd = object["kind"] == "CustomResourceDefinition";
    normalise(&mut object, is_crd);
    object
}

/// The official SDKs spell `x-kubernetes-list-type` in a CRD as `x_kubernetes_list_type`.
fn normalise(value: &mut Value, is_crd: bool) {
    if value == SECRET || value.get(SIGNATURE).is_some() {
        *value = UNKNOWN.into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| normalise(item, is_crd)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|child| normalise(child, is_crd));
            if is_crd {
                let respell = |key: String| if key.starts_with("x_kubernetes_") { key.replace('_', "-") } else { key };
                *fields = std::mem::take(fields).into_iter().map(|(key, child)| (respell(key), child)).collect();
            }
        }
        _ => {}
    }
}
