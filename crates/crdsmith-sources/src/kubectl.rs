//! `kustomize:` and `cluster:` sources.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use crdsmith_diagnostic::codes;
use serde_json::{Value, json};

use crate::error::{Result, error, read_error};
use crate::tool::{self, Deadline};

pub(crate) fn kustomize(folder: &Path, deadline: Deadline) -> Result<Vec<u8>> {
    // kubectl would take a missing folder for a git repository, and try to clone it.
    folder.metadata().map_err(|cause| read_error(&cause))?;
    let help = "check the folder with `kubectl kustomize`";
    tool::run(Command::new("kubectl").args(["kustomize", "--"]).arg(folder), b"", deadline)?
        .stdout_or(codes::KUSTOMIZE_FAILED, help)
}

const HELP: &str = "check the context and your access, for example with `kubectl get crd`";

/// Returns a stream of two documents: the list of a cluster's CRDs, and the cluster's OpenAPI document.
pub(crate) fn definitions(context: &str, only_crds: bool, deadline: Deadline) -> Result<Vec<u8>> {
    let get = |path: &str, key: &str, what: &str| {
        let mut kubectl = Command::new("kubectl");
        kubectl.args((!context.is_empty()).then(|| format!("--context={context}")));
        let answer = tool::run(kubectl.arg("get").arg(format!("--raw={path}")), b"", deadline)?
            .stdout_or(codes::CLUSTER_UNREADABLE, HELP)?;
        let unreadable = |cause: String| {
            error(codes::CLUSTER_UNREADABLE, format!("the cluster's answer is not {what}: {cause}"), HELP)
        };
        let mut answer: Value = serde_json::from_slice(&answer).map_err(|error| unreadable(error.to_string()))?;
        answer.sort_all_objects();
        if answer[key].is_null() { Err(unreadable(format!("it has no {key}"))) } else { Ok(answer) }
    };
    let crds = without_volatile_fields(get(
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
        "items",
        "a list of CRDs",
    )?);
    let list =
        json!({ "apiVersion": "apiextensions.k8s.io/v1", "items": crds, "kind": "CustomResourceDefinitionList" });
    let mut text = format!("{list:#}\n");
    if !only_crds {
        text += &format!(
            "---\n{:#}\n",
            without_custom_kinds(&crds, get("/openapi/v2", "definitions", "an OpenAPI document")?)
        );
    }
    Ok(text.into_bytes())
}

/// Drops what changes while a schema stays the same, and would move the pin: status, metadata and webhook certificates.
fn without_volatile_fields(mut list: Value) -> Vec<Value> {
    let mut items = list["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
    items.sort_by_cached_key(|item| item["metadata"]["name"].to_string());
    let trim = |mut item: Value| {
        let mut spec = item.get_mut("spec").map(Value::take).unwrap_or_default();
        spec.as_object_mut().map(|spec| spec.shift_remove("conversion"));
        json!({ "metadata": { "name": item["metadata"]["name"] }, "spec": spec })
    };
    items.into_iter().map(trim).collect()
}

/// Drops the custom Kinds from an OpenAPI document. Its copy of a CRD's schema has less detail, and is updated late.
fn without_custom_kinds(crds: &[Value], mut document: Value) -> Value {
    const GVK: &str = "x-kubernetes-group-version-kind";
    let specs = crds.iter().map(|crd| &crd["spec"]);
    let kinds: HashSet<_> =
        specs.flat_map(|spec| ["kind", "listKind"].map(|key| (&spec["group"], &spec["names"][key]))).collect();
    let is_custom = |gvk: &Value| kinds.contains(&(&gvk["group"], &gvk["kind"])) && !gvk.is_null();
    if let Some(definitions) = document.get_mut("definitions").and_then(Value::as_object_mut) {
        definitions.retain(|_, definition| !is_custom(&definition[GVK][0]));
    }
    // Only the Kind of each path is kept. The path shows whether the Kind is namespaced.
    let paths = document["paths"].as_object().into_iter().flatten().filter_map(|(path, operations)| {
        let gvk = operations.as_object()?.values().map(|operation| &operation[GVK]).find(|gvk| !gvk.is_null())?;
        (!is_custom(gvk) && gvk["kind"] != "Scale").then(|| (path.clone(), json!({ "get": { GVK: gvk } })))
    });
    let (info, paths) = (json!({ "version": document["info"]["version"] }), Value::from_iter(paths));
    json!({ "swagger": "2.0", "info": info, "paths": paths, "definitions": document["definitions"] })
}
