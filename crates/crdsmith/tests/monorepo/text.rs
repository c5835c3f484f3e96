//! Names from a config or a file system stay text. Those from a CRD are in `fixtures/hostile.crd.yaml`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Repo, crd};

const NAMES: [&str; 17] = [
    "version = {}",
    "provider-version = {}",
    "alias-package = [{}]",
    "module.'ant.example.com' = {}",
    "nodejs.name = {}",
    "nodejs.namespace = {}",
    "python.name = {}",
    "python.package-prefix = {}",
    "go.name = {}\ngo.module = true",
    "go.import-path = {}",
    "dotnet.name = {}",
    "dotnet.namespace = {}",
    "java.name = {}",
    "java.base-package = {}",
    "java.group-id = {}",
    "java.artifact-id = {}",
    "[package.{}]\nsources = ['ant.yaml']",
];

const HOSTILE: [&str; 9] = [
    "../../../up",
    "..",
    "a\\..\\b",
    "a\", \"scripts\": {\"postinstall\": \"x\"}, \"b\": \"",
    "a</id><build/>",
    "a\nreplace x => y",
    "a*/b",
    "$(a)",
    "a\u{1b}[2J",
];

#[test]
fn a_name_that_would_leave_its_place_is_refused_in_every_language() {
    let repo = Repo::new();
    repo.write("ant.yaml", &crd("Ant", "size"));
    let configure = |key: &str, name: &str| {
        let start = "[defaults]\nnodejs = true\npython = true\ngo = true\ndotnet = true\njava = true\n\
                     [package.p]\nsources = ['ant.yaml']\n";
        repo.write("crdsmith.toml", &format!("{start}{}\n", key.replace("{}", &json!(name).to_string())));
    };
    for key in NAMES {
        configure(key, if key.contains("version") { "1.0.0" } else { "sound" });
        repo.ok("crdsmith regen");
        fs::remove_dir_all(repo.path("sdk")).unwrap();
        for name in HOSTILE {
            configure(key, name);
            assert!(!repo.fails("crdsmith regen", &["crdsmith.toml"]).contains('\u{1b}'), "{key}");
        }
    }
}

#[test]
fn no_part_of_a_source_becomes_an_option() {
    let mut repo = Repo::new();
    for program in ["git", "helm", "kubectl"] {
        // Notes each argument that the real program would look at for options.
        let script = "#!/bin/sh\nfor word; do [ \"$word\" = -- ] && break; echo \"$word\"; done >> \"$HOME/options\"\n";
        repo.write(&format!("../bin/{program}"), script);
        fs::set_permissions(repo.path(&format!("../bin/{program}")), Permissions::from_mode(0o755)).unwrap();
    }
    repo.env.push(("PATH", repo.path("../bin").display().to_string()));
    repo.chart("--evil", "1.0.0", "size");
    let sources = [
        "'git+--evil'",
        "'git+zoo#--evil'",
        "'git+zoo#v1:--evil'",
        "'github:acme/zoo@--evil'",
        "'helm:--evil'",
        "'helm:acme/zoo@--evil'",
        "'helm:http://127.0.0.1/--evil'",
        "{ source = 'helm:./--evil', helm-set = ['--evil=1'], helm-values = ['--evil/Chart.yaml'] }",
        "'kustomize:--evil'",
        "'cluster:--evil'",
    ];
    for source in sources {
        repo.configure(source);
        repo.fails("crdsmith regen", &[]);
    }
    let options = repo.read("../home/options");
    for carried in ["--version=--evil", "--set=--evil=1", "--context=--evil", "kustomize", "ls-tree"] {
        assert!(options.lines().any(|word| word == carried), "{carried}\n{options}");
    }
    assert!(!options.lines().any(|word| word.starts_with("--evil")), "{options}");
}

#[test]
fn a_files_name_sends_no_escape_code_to_the_terminal() {
    let mut repo = Repo::new();
    // Without this, codes would be stripped from standard error, which is no terminal here.
    repo.env.push(("CLICOLOR_FORCE", "1".into()));
    repo.write("crds/a\u{1b}[2J.yaml", &crd("Ant", "size"));
    repo.write("bad/a\u{1b}[2J.yaml", "a: \u{9b}2J *b\n");
    for line in ["list crds", "list bad", "--nodejsPath a\u{1b}[2J --check crds"] {
        let text = repo.run_in("", &format!("crdsmith {line}")).text;
        assert!(text.contains("a\\u{1b}[2J") && !text.contains("\u{1b}[2J") && !text.contains('\u{9b}'), "{text:?}");
    }
}
