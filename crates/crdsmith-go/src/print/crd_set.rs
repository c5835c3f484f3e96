//! Prints the package that installs the CRDs. It embeds a `.json` file for each module, so it imports no other
//! generated package, and needs no import path.

use crdsmith_emit::{MARK, Sink, crd_set, fill};

/// The package's folder, with a slash at its end.
pub(crate) const FOLDER: &str = "kubernetes/crdset/";

pub(crate) fn component(provider_version: Option<&str>, sink: &mut dyn Sink) {
    let values = [("mark", MARK), ("provider_version", provider_version.unwrap_or_default())];
    sink.file(format!("{FOLDER}crdset.go"), fill(include_str!("../templates/crdset.go"), &values));
}

pub(crate) fn data(module: &str, json: &str, sink: &mut dyn Sink) {
    sink.file(format!("{FOLDER}{module}.json"), crd_set::json_file(json));
}
