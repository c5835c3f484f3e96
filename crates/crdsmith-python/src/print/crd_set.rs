//! Prints the component that installs the package's CRDs, and each module's CRDs.

use crdsmith_emit::{MARK, Sink, fill};

use super::syntax;

/// `name` is the top-level package, and `groups` are the folders of its API groups.
pub(super) fn component(name: &str, groups: &[&str], sink: &mut dyn Sink) {
    let values = [("mark", MARK), ("groups", &groups.join(" "))];
    sink.file(format!("{name}/crd_set.py"), fill(include_str!("../templates/crd_set.py"), &values));
}

/// JSON never has three unescaped quotes in a row, so a raw string holds it as it is.
pub(crate) fn data(folder: &str, json: &str, sink: &mut dyn Sink) {
    let mut code = syntax::start_module("This group's CRDs, for `CrdSet`.");
    code.join(&["JSON: str = r\"\"\"", json, "\"\"\""]);
    sink.file(format!("{folder}/_crds.py"), code.finish());
}
