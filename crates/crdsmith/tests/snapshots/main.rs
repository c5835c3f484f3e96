//! Compares the generated text of two small fixtures with what is committed in `expected/`, so that a review shows
//! what a change to a back end does.
//!
//! To accept a change, run `INSTA_UPDATE=always cargo test --test snapshots` and read `git diff`.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

/// The sources and flags that a snapshot is generated from.
struct Form {
    name: &'static str,
    arguments: &'static str,
}

/// The first snapshot of each language. The others show only the files that differ from it.
const BASE: Form = Form { name: "crd", arguments: "gadgets.crd.yaml --no-patch --no-list" };
const STRICT: Form = Form { name: "strict", arguments: "gadgets.crd.yaml --no-patch --no-list --strict" };
/// Only this form has Patch and List resources, which triple the size of an SDK.
const OPENAPI: Form = Form { name: "openapi", arguments: "jobs.openapi.yaml" };

#[test]
fn nodejs() {
    let compiled = Form { name: "compiled", arguments: "gadgets.crd.yaml --no-patch --no-list --nodejs-compiled" };
    check("nodejs", &[STRICT, OPENAPI, compiled]);
}

#[test]
fn python() {
    check("python", &[STRICT, OPENAPI]);
}

#[test]
fn go() {
    let module = Form { name: "module", arguments: "gadgets.crd.yaml --no-patch --no-list --go-module" };
    check("go", &[STRICT, OPENAPI, module]);
}

#[test]
fn dotnet() {
    check("dotnet", &[STRICT, OPENAPI]);
}

#[test]
fn java() {
    let short = Form { name: "short-layout", arguments: "gadgets.crd.yaml --no-patch --no-list --java-layout short" };
    check("java", &[STRICT, OPENAPI, short]);
}

#[test]
fn pulumi_schema() {
    check("schema", &[STRICT, OPENAPI]);
}

fn check(backend: &str, other_forms: &[Form]) {
    let base = generate(backend, &BASE);
    assert_snapshot(backend, &BASE, &as_text(&base, &Files::new()));
    for form in other_forms {
        assert_snapshot(backend, form, &as_text(&generate(backend, form), &base));
    }
}

fn assert_snapshot(backend: &str, form: &Form, text: &str) {
    insta::with_settings!({ snapshot_path => "expected", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("{backend}-{}", form.name), text);
    });
}

/// The text of each generated file, by its path.
type Files = BTreeMap<String, String>;

fn generate(backend: &str, form: &Form) -> Files {
    let folder = tempfile::tempdir().unwrap();
    let target = if backend == "schema" { folder.path().join("schema.json") } else { folder.path().to_owned() };
    let output = Command::new(env!("CARGO_BIN_EXE_crdsmith"))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots"))
        .args(form.arguments.split(' '))
        .args(["--no-cache", &format!("--{backend}-path")])
        .arg(target)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");

    let mut files = Files::new();
    for entry in WalkDir::new(folder.path()) {
        let entry = entry.unwrap();
        // That file only lists the others.
        if entry.file_type().is_file() && entry.file_name() != ".crdsmith-files" {
            let path = entry.path().strip_prefix(folder.path()).unwrap().to_str().unwrap().replace('\\', "/");
            files.insert(path, fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

/// Each file under a heading with its path. A file that is the same in `base` has just the heading.
fn as_text(files: &Files, base: &Files) -> String {
    let mut text = String::new();
    for (path, content) in files {
        if base.get(path) == Some(content) {
            text += &format!("==> {path} (as in {})\n", BASE.name);
        } else {
            text += &format!("==> {path}\n{content}");
        }
    }
    text + "==> end\n"
}
