//! Prints what belongs to no module: `go.mod`, and aliases for what crd2pulumi copies from the official SDK.

use crdsmith_emit::{MARK, Sink, fill};

use crate::Sdk;
use crate::names::META;

pub(crate) fn write(sdk: &Sdk, sink: &mut dyn Sink) {
    let import_path = sdk.import_path.as_deref().unwrap_or("<path of the folder above>");
    let values = [("mark", MARK), ("import_path", import_path)];
    sink.file("kubernetes/provider.go".into(), fill(include_str!("templates/provider.go"), &values));
    sink.file(format!("kubernetes/{META}/v1/pulumiTypes.go"), fill(include_str!("templates/meta.go"), &values));
    if sdk.module {
        sink.file("go.mod".into(), fill(include_str!("templates/go.mod.txt"), &values));
    }
}
