//! `kustomize:` and `cluster:` sources.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::Trouble;
use crate::tool::{self, Deadline};

pub(crate) fn kustomize(folder: &Path, deadline: Deadline) -> Result<Vec<u8>, Trouble> {
    // kubectl would try a folder that is missing as a repository.
    folder.metadata().map_err(|error| Trouble::unreadable(&error))?;
    let help = "check the folder with `kubectl kustomize`";
    tool::run(Command::new("kubectl").args(["kustomize", "--"]).arg(folder), b"", deadline, help)
}

const HELP: &str = "check the context and your access, for example with `kubectl get crd`";

/// A cluster's CRDs, and then its OpenAPI document.
pub(crate) fn definitions(context: &str, only_crds: bool, deadline: Deadline) -> Result<Vec<u8>, Trouble> {
    let get = |path: &str, key: &str, what: &str| {
        let mut kubectl = Command::new("kubectl");
        kubectl.args((!context.is_empty()).then(|| format!("--context={context}")));
        let answer = tool::run(kubectl.arg("get").arg(format!("--raw={path}")), b"", deadline, HELP)?;
        let unreadable = |cause: String| Trouble::new(format!("the cluster's answer is not {what}: {cause}"), HELP);
        let mut answer: Value = serde_json::from_slice(&answer).map_err(|error| unreadable(error.to_string()))?;
        answer.sort_all_objects();
        if answer[key].is_null() { Err(unreadable(format!("it has no {key}"))) } else { Ok(answer) }
    };
    let crds = steady(get("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", "items", "a list of CRDs")?);
    let list =
        json!({ "apiVersion": "apiextensions.k8s.io/v1", "items": crds, "kind": "CustomResourceDefinitionList" });
    let mut text = format!("{list:#}\n");
    if !only_crds {
        text += &format!("---\n{:#}\n", without(&crds, get("/openapi/v2", "definitions", "an OpenAPI document")?));
    }
    Ok(text.into_bytes())
}

/// The CRDs without what changes while their schemas do not: status, metadata and webhook certificates.
fn steady(mut list: Value) -> Vec<Value> {
    let mut items = list["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
    items.sort_by_cached_key(|item| item["metadata"]["name"].to_string());
    let trim = |mut item: Value| {
        let mut spec = item.get_mut("spec").map(Value::take).unwrap_or_default();
        spec.as_object_mut().map(|spec| spec.shift_remove("conversion"));
        json!({ "metadata": { "name": item["metadata"]["name"] }, "spec": spec })
    };
    items.into_iter().map(trim).collect()
}

/// The document without its rendering of the CRDs, which says less than they do and follows them with a delay.
fn without(crds: &[Value], mut document: Value) -> Value {
    const GVK: &str = "x-kubernetes-group-version-kind";
    let specs = crds.iter().map(|crd| &crd["spec"]);
    let kinds: HashSet<_> =
        specs.flat_map(|spec| ["kind", "listKind"].map(|key| (&spec["group"], &spec["names"][key]))).collect();
    let is_custom = |gvk: &Value| kinds.contains(&(&gvk["group"], &gvk["kind"])) && !gvk.is_null();
    if let Some(definitions) = document.get_mut("definitions").and_then(Value::as_object_mut) {
        definitions.retain(|_, definition| !is_custom(&definition[GVK][0]));
    }
    // Of a path, only the Kind counts: it shows whether that is namespaced.
    let paths = document["paths"].as_object().into_iter().flatten().filter_map(|(path, operations)| {
        let gvk = operations.as_object()?.values().map(|operation| &operation[GVK]).find(|gvk| !gvk.is_null())?;
        (!is_custom(gvk) && gvk["kind"] != "Scale").then(|| (path.clone(), json!({ "get": { GVK: gvk } })))
    });
    let (info, paths) = (json!({ "version": document["info"]["version"] }), Value::from_iter(paths));
    json!({ "swagger": "2.0", "info": info, "paths": paths, "definitions": document["definitions"] })
}
