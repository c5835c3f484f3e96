//! `kustomize:` and `cluster:` sources.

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

/// A cluster's CRDs, without what changes while their schemas do not: status, metadata and webhook certificates.
pub(crate) fn definitions(context: &str, deadline: Deadline) -> Result<Vec<u8>, Trouble> {
    let help = "check the context and your access, for example with `kubectl get crd`";
    let mut kubectl = Command::new("kubectl");
    kubectl.args((!context.is_empty()).then(|| format!("--context={context}")));
    kubectl.args(["get", "--raw=/apis/apiextensions.k8s.io/v1/customresourcedefinitions"]);
    let answer = tool::run(&mut kubectl, b"", deadline, help)?;
    let unreadable = |cause: &dyn ToString| {
        Trouble::new(format!("the cluster's answer is not a list of CRDs: {}", cause.to_string()), help)
    };
    let mut list: Value = serde_json::from_slice(&answer).map_err(|error| unreadable(&error))?;
    let items = list.get_mut("items").and_then(Value::as_array_mut).ok_or_else(|| unreadable(&"it has no items"))?;
    items.sort_by_cached_key(|item| item["metadata"]["name"].to_string());
    for item in items.iter_mut() {
        let mut spec = item.get_mut("spec").map(Value::take).unwrap_or_default();
        spec.as_object_mut().map(|spec| spec.shift_remove("conversion"));
        *item = json!({ "metadata": { "name": item["metadata"]["name"] }, "spec": spec });
    }
    let mut list =
        json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinitionList", "items": items });
    list.sort_all_objects();
    Ok(format!("{list:#}\n").into_bytes())
}
