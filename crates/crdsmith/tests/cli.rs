//! The command line as a script sees it: flags, streams and exit codes.
#![cfg(test)]

use std::fs::{self, File};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const WIDGETS: &str = include_str!("../../../fixtures/widgets.crd.yaml");

struct Shell(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("w.yaml", WIDGETS);
        shell
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.0.path().join(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap_or_default()
    }

    /// Runs with `w.yaml` on standard input.
    fn run(&self, line: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crdsmith"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("HOME", self.0.path())
            .env_remove("XDG_CACHE_HOME");
        let output = command.stdin(Stdio::from(File::open(self.0.path().join("w.yaml")).unwrap())).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!((ran.code, &*ran.stderr), (0, ""), "{line}");
        ran.stdout
    }
}

fn objects(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn crd2pulumis_command_lines_work() {
    let lines = [
        ("-n --nodejsPath= w.yaml", "crds/nodejs", "@pulumi/crds", "0.0.0-dev"),
        ("-fn -v v1.2.3 -", "crds/nodejs", "@pulumi/crds", "1.2.3"),
        ("w.yaml --nodejs=true --force=false --nodejsName certs", "certs/nodejs", "@pulumi/certs", "0.0.0-dev"),
        ("--nodejsPath=x --nodejsPath a --nodejsNamespace acme --version 2.0.0 w.yaml", "a", "@acme/crds", "2.0.0"),
        ("--nodejs-path b --nodejs-name @acme/certs *.yaml", "b", "@acme/certs", "0.0.0-dev"),
    ];
    for (line, folder, name, version) in lines {
        let shell = Shell::new();
        assert!(shell.ok(line).starts_with("Generated 1 of 1 unit: "));
        let manifest: Value = serde_json::from_str(&shell.read(&format!("{folder}/package.json"))).unwrap();
        assert_eq!((&manifest["name"], &manifest["version"]), (&json!(name), &json!(version)), "{line}");
    }
}

#[test]
fn bad_usage_exits_2_and_says_why() {
    let lines = [
        ("w.yaml", "no language"),
        ("-n", "SOURCE"),
        ("-n -v 1.2 w.yaml", "semantic version"),
        ("-n --provider-version latest w.yaml", "semantic version"),
        ("-n --module x w.yaml", "GROUP=NAME"),
        ("-n --module a.io=../x w.yaml", "cannot name a module"),
        ("-n --nodejsName a\"b w.yaml", "npm package"),
        ("-n --include [ w.yaml", "glob"),
        ("-n --jobs 0 w.yaml", "--jobs"),
    ];
    let shell = Shell::new();
    for (line, reason) in lines {
        let ran = shell.run(line);
        assert!(ran.code == 2 && ran.stderr.contains(reason), "{line}: {}", ran.stderr);
    }
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 1);
}

#[test]
fn a_diagnostic_shows_where_and_what_to_do_without_control_codes() {
    let shell = Shell::new();
    shell.write("w.yaml", &WIDGETS.replace("port: {x-kubernetes-int-or-string: true}", r#""po\ert": 80"#));
    let ran = shell.run("-n w.yaml --exclude */v1beta1/*");
    assert_eq!(ran.code, 1);
    assert!(ran.stdout.starts_with("Failed with 1 error: 0 files written"));
    assert!(
        ran.stderr
            .starts_with("error[invalid-definition]: `po\\u{1b}rt` must hold a mapping, not a number\n  --> w.yaml:"),
        "{}",
        ran.stderr
    );
    assert!(ran.stderr.contains("= in the CRD widgets.factory.example.com, at spec.po\\u{1b}rt\n   = help: write"));
}

#[test]
fn json_is_one_object_a_line_and_ends_with_the_counts() {
    let shell = Shell::new();
    shell.ok("-n w.yaml");
    let expected = json!({
        "type": "summary", "success": true, "units_total": 1, "units_regenerated": 0,
        "files_parsed": 0, "files_written": 0, "files_removed": 0, "skipped": 0,
    });
    assert_eq!(objects(&shell.ok("-n w.yaml --message-format json")), [expected]);
    assert_eq!(objects(&shell.ok("-n w.yaml --message-format json --no-cache"))[0]["files_parsed"], 1);

    shell.write("bad.yaml", "a: 1\nb: *c\n");
    let ran = shell.run("-n w.yaml bad.yaml --keep-going --message-format json");
    let [warning, summary] = &objects(&ran.stdout)[..] else { panic!("{}", ran.stdout) };
    assert_eq!((ran.code, &warning["severity"], &summary["skipped"]), (1, &json!("warning"), &json!(1)));
    assert_eq!(warning["location"], json!({ "file": "bad.yaml", "line": 2, "column": 4, "excerpt": "b: *c" }));
}

#[test]
fn check_lists_drift_and_exits_1() {
    let shell = Shell::new();
    assert_eq!(shell.ok("--nodejsPath sdk --quiet w.yaml"), "");
    assert!(shell.ok("--nodejsPath sdk --check w.yaml").starts_with("Up to date"));
    let ran = shell.run("--nodejsPath sdk --check --no-list w.yaml");
    assert_eq!(ran.code, 1);
    assert!(
        ran.stdout.contains("left over: sdk/factory/v1/widgetList.ts\n")
            && ran.stdout.contains("stale: sdk/factory/v1/index.ts\n")
    );
}

#[test]
fn flags_shape_the_sdk() {
    let shell = Shell::new();
    shell.ok(
        "--nodejsPath sdk w.yaml --no-patch --no-list --no-share --include */v1/* --module factory.example.com=my-shop",
    );
    let list = shell.read("sdk/.crdsmith-files");
    let module: Vec<_> = list.lines().filter(|path| path.starts_with("my_shop")).collect();
    assert_eq!(module, ["my_shop/index.ts", "my_shop/v1/index.ts", "my_shop/v1/widget.ts"]);
    let types = shell.read("sdk/types/my_shop/v1/input.ts");
    assert!(!types.contains("export type") && !types.contains("Patch") && !types.contains("WidgetStatus"), "{types}");
    assert!(shell.read("sdk/my_shop/v1/widget.ts").contains("kubernetes:factory.example.com/v1beta1:Widget"));
}

#[test]
fn list_version_and_completions_print() {
    let shell = Shell::new();
    let listing = "factory.example.com/v1/Widget       w.yaml:11:7\nfactory.example.com/v1beta1/Widget  w.yaml:47:7\n";
    assert_eq!(shell.ok("list w.yaml"), listing);
    let first = objects(&shell.ok("list - --exclude */v1/* --message-format json")).remove(0);
    assert_eq!((&first["version"], &first["location"]["file"]), (&json!("v1beta1"), &json!("<stdin>")));
    assert_eq!(shell.ok("version"), format!("crdsmith {}\n", env!("CARGO_PKG_VERSION")));
    assert_eq!(shell.ok("--version"), shell.ok("version"));
    assert!(shell.ok("completions bash").contains("--nodejsPath"));
    assert_eq!(shell.ok("completion zsh"), shell.ok("completions zsh"));
}

#[test]
fn a_folder_named_like_a_newer_command_is_still_a_source() {
    for name in ["convert", "export", "link", "outdated", "remove", "validate"] {
        let shell = Shell::new();
        fs::create_dir(shell.0.path().join(name)).unwrap();
        shell.write(&format!("{name}/w.yaml"), WIDGETS);
        shell.ok(&format!("{name} --nodejs"));
        assert!(shell.read("crds/nodejs/factory/v1/index.ts").contains("Widget"), "{name}");
        shell.ok(&format!("{name} --schema-path schema.json"));
        assert!(shell.read("schema.json").contains("Widget"), "{name}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    let shell = Shell::new();
    shell.ok("man pages");
    assert!(
        shell.read("pages/crdsmith.1").contains("nodejsPath") && shell.read("pages/crdsmith-diff.1").contains("OLD")
    );
}
