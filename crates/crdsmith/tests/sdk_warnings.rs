//! Warnings about what a generated SDK will do when a program runs.

#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// A CRD whose `spec` has these properties, in flow style.
fn crd(group: &str, version: &str, kind: &str, properties: &str) -> String {
    let schema = format!("{{type: object, properties: {{spec: {{type: object, properties: {{{properties}}}}}}}}}");
    format!(
        "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec: {{group: {group}, names: {{kind: {kind}}}, \
         versions: [{{name: {version}, schema: {{openAPIV3Schema: {schema}}}}}]}}\n"
    )
}

fn folder_with(crds: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("crds.yaml"), crds).unwrap();
    folder
}

/// The code of each diagnostic of a run that succeeds. The runs in one folder share a cache.
fn codes(folder: &Path, flags: &str) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdsmith"));
    command.current_dir(folder).args(["crds.yaml", "--cache-dir=cache", "--format=json"]).args(flags.split(' '));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let records = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    records.filter_map(|record| Some(record.unwrap()["code"].as_str()?.to_owned())).collect()
}

#[test]
fn a_provider_that_deletes_patched_objects_is_warned_of_once() {
    let folder = folder_with(&crd("shop.example.com", "v1", "Widget", "size: {type: string}"));
    for version in ["3.30.2", "4.9.0", "v4.15.1"] {
        assert_eq!(codes(folder.path(), &format!("-njp --provider-version={version}")), ["provider-too-old"]);
    }
    for flags in
        ["-j --provider-version=4.16.0", "-j --provider-version=5.0.0", "-j --provider-version=4.9.0 --no-patch"]
    {
        assert!(codes(folder.path(), flags).is_empty(), "{flags}");
    }
}

#[test]
fn int64_outputs_in_csharp_are_warned_of_once_in_every_run() {
    let crds = [
        crd("a.example.com", "v1", "Disk", "bytes: {type: integer, format: int64}"),
        crd("b.example.com", "v1", "Tape", "blocks: {type: array, items: {type: integer, format: int64}}"),
    ];
    let folder = folder_with(&crds.concat());
    for flags in ["-d", "-d", "-d --include=b.example.com/*/*"] {
        assert_eq!(codes(folder.path(), flags), ["int64-output"], "{flags}");
    }
    for flags in ["-d --strict", "-n"] {
        assert!(codes(folder.path(), flags).is_empty(), "{flags}");
    }
    let narrow = folder_with(&crd("a.example.com", "v1", "Disk", "count: {type: integer, format: int32}"));
    assert!(codes(narrow.path(), "-d").is_empty());
}

#[test]
fn a_kind_named_like_a_newer_official_one_is_warned_of_and_keeps_its_package() {
    let folder = folder_with(&crd("scheduling.x-k8s.io", "v1alpha1", "PodGroup", "size: {type: string}"));
    for flags in ["-d", "--java-layout=short"] {
        assert_eq!(codes(folder.path(), flags), ["official-type-clash"], "{flags}");
    }
    let class = "crds/java/src/main/java/com/pulumi/kubernetes/scheduling/v1alpha1/inputs/PodGroupSpecArgs.java";
    assert!(folder.path().join(class).exists());

    for flags in ["-d --dotnetNamespace=acme", "-j", "-d --java-layout=short --module=scheduling.x-k8s.io=plugins"] {
        assert!(!codes(folder.path(), flags).contains(&"official-type-clash".to_owned()), "{flags}");
    }
}
