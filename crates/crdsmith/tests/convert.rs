//! `crdsmith convert` as a user sees it. `cargo xtask convert` compiles and runs the programs.
#![cfg(test)]

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ORDERS: &str = include_str!("../../../fixtures/orders.crd.yaml");
const ORDER: &str = "apiVersion: shop.example.com/v1\nkind: Order\nmetadata: {name: lamp, namespace: shop}\n\
                     spec:\n  speed: express\n  item: lamp\n";
const CONFIG: &str = "[package.shop]\nsources = [\"crd.yaml\"]\nstrict = true\nnodejs.path = \"sdk/nodejs\"\n\
                      python.path = \"sdk/python\"\ngo.path = \"sdk/go\"\n";

struct Folder(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("crd.yaml", ORDERS);
        folder.write("crdsmith.toml", CONFIG);
        folder.write("order.yaml", ORDER);
        folder
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// Runs with `order.yaml` on standard input.
    fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crdsmith"));
        command.args(["convert", "--cache-dir", "cache"]).args(arguments.split_whitespace()).current_dir(&self.0);
        let output = command.stdin(fs::File::open(self.0.path().join("order.yaml")).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        ran.stdout
    }

    /// The code, line and advice of each diagnostic for a manifest.
    fn diagnostics(&self, language: &str, manifest: &str) -> Vec<(String, u64, String)> {
        self.write("objects.yaml", manifest);
        let lines = self.run(&format!("--language {language} --format json objects.yaml")).stdout;
        let objects = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let summary = |it: Value| (text(&it["code"]), it["location"]["line"].as_u64().unwrap(), text(&it["help"]));
        objects.filter(|object| object["type"] == "diagnostic").map(summary).collect()
    }
}

#[test]
fn a_program_keeps_the_order_of_the_fields() {
    let expected = "import * as shopV1 from \"./sdk/nodejs/shop/v1\";\n\n\
                    export const lampOrder = new shopV1.Order(\"lamp\", {\n    \
                    metadata: { name: \"lamp\", namespace: \"shop\" },\n    \
                    spec: { speed: \"express\", item: \"lamp\" },\n});\n";
    let folder = Folder::new();
    assert_eq!(folder.ok("--language nodejs order.yaml"), expected);
    assert_eq!(folder.ok("-l typescript --crds crd.yaml --nodejsPath sdk/nodejs -"), expected);
}

#[test]
fn the_project_gives_the_language_and_the_name_of_the_sdk() {
    let folder = Folder::new();
    assert_eq!(folder.run("order.yaml").code, 2);
    folder.write("web/Pulumi.yaml", "name: web\nruntime: nodejs\n");
    folder.ok("order.yaml --out web/src/index.ts");
    assert!(folder.read("web/src/index.ts").contains("from \"../../sdk/nodejs/shop/v1\""));
    folder.write("web/package.json", r#"{"dependencies": {"our-crds": "file:../sdk/nodejs"}}"#);
    folder.ok("order.yaml --out web/index.ts");
    assert!(folder.read("web/index.ts").contains("from \"our-crds/shop/v1\""));

    assert!(folder.ok("-l python order.yaml").contains("os.path.dirname(__file__), \"sdk/python\""));
    folder.write("requirements.txt", "pulumi\n-e ./sdk/python\n");
    assert!(folder.ok("-l python order.yaml").starts_with("from pulumi_shop.shop import v1 as shop_v1\n"));

    assert!(folder.run("-l go order.yaml").stderr.contains("no go.mod"));
    folder.write("go.mod", "module example.com/infra\n");
    let go = folder.ok("-l go order.yaml");
    assert!(
        go.contains("\"example.com/infra/sdk/go/kubernetes/shop/v1\"") && go.contains("shopv1.OrderSpecSpeedExpress")
    );
}

#[test]
fn a_file_is_replaced_only_with_force_and_never_after_an_error() {
    let folder = Folder::new();
    folder.write("index.ts", "mine");
    folder.write("bad.yaml", &ORDER.replace("item", "itme"));
    assert_eq!(folder.run("-l nodejs order.yaml --out index.ts").code, 1);
    assert_eq!(folder.run("-l nodejs bad.yaml --out index.ts --force").code, 1);
    assert_eq!(folder.read("index.ts"), "mine");
    folder.ok("-l nodejs order.yaml --out index.ts --force");
    assert!(folder.read("index.ts").contains("lampOrder"));
}

#[test]
fn each_fault_has_its_line_and_advice() {
    let folder = Folder::new();
    for (language, manifest, code, line, advice) in [
        ("nodejs", format!("{ORDER}  prioirty: 1\n"), "field-not-in-schema", 7, "did you mean `priority`?"),
        ("nodejs", ORDER.replace("express", "expres"), "value-not-in-schema", 5, "did you mean `\"express\"`?"),
        ("nodejs", ORDER.replace("item: lamp", "item: 1.10"), "value-not-in-schema", 6, "in quotes"),
        ("nodejs", ORDER.replace("  item: lamp\n", ""), "required-field-missing", 4, "add the field"),
        ("nodejs", ORDER.replace("Order", "Ordre"), "kind-without-sdk", 2, "did you mean shop.example.com/v1/Order?"),
        ("nodejs", format!("{ORDER}  currency:\n"), "field-left-out", 7, "give the field a value"),
        ("nodejs", format!("{ORDER}  cents: 9007199254740993\n"), "inexact-number", 7, "as a string"),
        ("nodejs", format!("{ORDER}---\n{ORDER}"), "object-repeated", 10, "rename"),
        ("python", "apiVersion: v1\nkind: ConfigMap\ndate: {}\n".into(), "kept-untyped", 3, "did you mean `data`?"),
        ("nodejs", ORDER.replace("name: lamp", "generateName: lamp-"), "generated-name", 3, "remove `generateName`"),
        ("java", ORDER.into(), "kind-without-sdk", 2, "an SDK in Java"),
    ] {
        let found = folder.diagnostics(language, &manifest);
        assert!(matches!(&found[..], [(a, b, help)] if a == code && *b == line && help.contains(advice)), "{found:?}");
    }
}

#[test]
fn a_secret_is_marked_and_its_lines_are_never_shown() {
    let folder = Folder::new();
    folder.write(
        "secret.yaml",
        "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: hunter2}\n",
    );
    let ran = folder.run("-l nodejs secret.yaml");
    assert!(ran.stdout.contains("stringData: pulumi.secret({ password: \"hunter2\" })"), "{}", ran.stdout);
    assert!(ran.stderr.contains("source code") && !ran.stderr.contains("hunter2"), "{}", ran.stderr);
}

#[test]
fn a_java_class_is_public_only_in_a_file_of_its_name() {
    let folder = Folder::new();
    for (file, declaration) in [("Shop.java", "\npublic class Shop {"), ("db-stack.java", "\nclass dbstack {")] {
        folder.ok(&format!("-l java order.yaml --out {file}"));
        assert!(folder.read(file).contains(declaration), "{}", folder.read(file));
    }
}

#[test]
fn a_namespace_comes_first_and_import_needs_a_name() {
    let folder = Folder::new();
    folder.write("namespace.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, namespace: ignored}\n");
    let program = folder.ok("-l nodejs --import order.yaml namespace.yaml");
    let (before, after) = program.split_once("lampOrder").unwrap();
    assert!(before.contains("{ import: \"shop\" }"), "{program}");
    assert!(after.contains("{ import: \"shop/lamp\", dependsOn: [shopNamespace] }"), "{program}");

    folder.write("order.yaml", &ORDER.replace("name: lamp", "generateName: lamp-"));
    assert!(folder.ok("-l nodejs order.yaml").contains("Order(\"lamp\", {"));
    assert_eq!(folder.run("-l nodejs --import order.yaml").code, 1);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_gives_all_that_it_renders_and_none_of_that_is_cached() {
    let folder = Folder::new();
    folder.write("chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
    folder.write(
        "chart/templates/order.yaml",
        &ORDER.replace("item: lamp", "item: {{ required \"item\" .Values.item }}"),
    );
    assert!(folder.ok("-l nodejs helm:chart --helm-set item=hunter2").contains("item: \"hunter2\""));
    assert_eq!(folder.run("-l nodejs chart").code, 1);
    for entry in walkdir::WalkDir::new(folder.0.path().join("cache")).into_iter().flatten() {
        assert!(!String::from_utf8_lossy(&fs::read(entry.path()).unwrap_or_default()).contains("hunter2"));
    }
}

#[test]
fn a_large_go_program_has_a_function_for_each_resources_arguments() {
    let folder = Folder::new();
    assert!(!folder.ok("--language go order.yaml").contains("Args()"));

    let entries: String = (0..6000).map(|number| format!("  key{number}: value\n")).collect();
    let large = format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: prices}}\ndata:\n{entries}");
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n";
    folder.write("objects.yaml", &[namespace, ORDER, &large].join("---\n"));
    let program = folder.ok("--language go objects.yaml");
    for expected in [
        "NewOrder(ctx, \"lamp\", lampOrderArgs(), pulumi.DependsOn([]pulumi.Resource{shopNamespace}))\n",
        "\nfunc lampOrderArgs() *shopv1.OrderArgs {\n\treturn &shopv1.OrderArgs{\n\t\tMetadata: ",
        "\nfunc pricesConfigMapArgs() *corev1.ConfigMapArgs {\n",
    ] {
        assert!(program.contains(expected), "{expected} is not in {}", &program[..2000]);
    }
}
