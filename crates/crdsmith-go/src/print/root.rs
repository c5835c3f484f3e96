//! Prints the files that belong to no module: `go.mod`, and aliases for what crd2pulumi copies from the official SDK.

use crdsmith_emit::{MARK, Sink, fill};

use crate::lowered::META_FOLDER;

/// `import_path` is the import path that the user gave for the output folder.
pub(crate) fn write(import_path: Option<&str>, with_go_mod: bool, sink: &mut dyn Sink) {
    let values = [("mark", MARK), ("import_path", import_path.unwrap_or("<path of the folder above>"))];
    sink.file("kubernetes/provider.go".into(), fill(include_str!("../templates/provider.go"), &values));
    let meta_types = fill(include_str!("../templates/meta.go"), &values);
    sink.file(format!("kubernetes/{META_FOLDER}/v1/pulumiTypes.go"), meta_types);
    if with_go_mod {
        sink.file("go.mod".into(), fill(include_str!("../templates/go.mod.txt"), &values));
    }
}
