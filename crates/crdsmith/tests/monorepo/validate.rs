//! `crdsmith validate` as a command. The verdicts themselves are tested in `crdsmith-validate`.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Repo, crd};

/// The CRD of `Car`, whose `spec.plate` has a pattern and a rule.
fn cars() -> String {
    let indent = " ".repeat(16);
    let rules = "x-kubernetes-validations: [{rule: self != 'NONE', message: a car needs a plate}]";
    format!("{}{indent}pattern: '^[A-Z]+$'\n{indent}{rules}\n", crd("Car", "plate"))
}

fn car(plate: &str) -> String {
    format!("apiVersion: car.example.com/v1\nkind: Car\nmetadata:\n  name: mine\nspec:\n  plate: {plate}\n")
}

fn repo() -> Repo {
    let repo = Repo::new();
    repo.write("crds/cars.yaml", &cars());
    repo.write("good.yaml", &car("ABC"));
    repo.write("my cars/bad.yaml", &car("NONE"));
    repo
}

#[test]
fn objects_are_held_against_crds_a_config_or_each_other() {
    let repo = repo();
    assert!(repo.ok("crdsmith validate good.yaml --crds crds").starts_with("1 object: 1 valid ("));
    let phrases = ["error[failed-rule]: a car needs a plate", "my cars/bad.yaml:6:3", "in Car mine, at spec.plate"];
    repo.fails("crdsmith validate 'my cars' --crds crds", &phrases);
    repo.fails("crdsmith validate .", &["3 objects: 2 valid, 1 invalid"]);
    repo.fails("crdsmith validate good.yaml", &["--crds SOURCE"]);
    repo.fails("crdsmith validate crds --config missing.toml", &["missing.toml"]);

    repo.configure("'crds'");
    repo.fails("crdsmith validate 'my cars'", &phrases);
}

#[test]
fn a_crd_is_checked_itself() {
    let repo = repo();
    repo.write("crds/cars.yaml", &cars().replace("self != ", "self.size != "));
    repo.fails("crdsmith validate crds", &["error[refused-crd]", "a string has no field `size`", "crds/cars.yaml:23"]);
    repo.fails("crdsmith validate good.yaml --crds crds", &["error[refused-crd]", "crds/cars.yaml:23"]);
}

#[test]
fn what_is_not_checked_is_named_and_fails_only_on_request() {
    let repo = repo();
    repo.write("other.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n");
    let text = repo.ok("crdsmith validate good.yaml other.yaml --crds crds");
    assert!(text.contains("Deployment of apps/v1 is not checked") && text.contains("1 valid, 1 not checked"), "{text}");
    repo.fails("crdsmith validate other.yaml --crds crds --deny-unchecked", &["error[unchecked-kind]"]);

    let many: String = (0..20).map(|number| format!("---\n{{apiVersion: v1, kind: Other{number}}}\n")).collect();
    repo.write("many.yaml", &many);
    assert_eq!(repo.ok("crdsmith validate many.yaml --crds crds").matches("is not checked").count(), 20);
}

#[test]
fn an_excluded_version_is_not_checked_and_a_missing_version_is_refused() {
    let repo = repo();
    repo.write("crds/second.yaml", &cars().replace("- name: v1", "- name: v2"));
    let text = repo.ok("crdsmith validate good.yaml --crds crds --exclude car.example.com/v1");
    assert!(text.contains("1 not checked"), "{text}");
    repo.write("third.yaml", &car("ABC").replace("/v1", "/v3"));
    repo.fails("crdsmith validate third.yaml --crds crds", &["error[unserved-version]", "v1, v2"]);
}

#[test]
fn json_has_diagnostics_and_a_summary() {
    let ran = repo().run_in("", "crdsmith validate good.yaml 'my cars' --crds crds --format json");
    let lines: Vec<Value> = ran.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [diagnostic, summary] = &lines[..] else { panic!("{}", ran.text) };
    for (key, value) in [("type", "diagnostic"), ("object", "Car mine"), ("crd", "cars.car.example.com")] {
        assert_eq!(diagnostic[key], value);
    }
    let expected = json!({
        "type": "summary", "success": false,
        "objects": 2, "valid": 1, "invalid": 1, "unchecked_objects": 0, "unchecked_rules": 0,
    });
    assert_eq!((ran.code, summary), (1, &expected));
}

#[test]
fn sarif_points_at_the_line_and_explains_the_rule() {
    let repo = repo();
    let ran = repo.run_in("", "crdsmith validate 'my cars' --crds crds --format sarif");
    let log: Value = serde_json::from_str(&ran.text).unwrap();
    let result = &log["runs"][0]["results"][0];
    assert_eq!((ran.code, &result["level"], &result["ruleId"]), (1, &json!("error"), &json!("failed-rule")));
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], "failed-rule");
    let place = json!({ "artifactLocation": { "uri": "my%20cars/bad.yaml" }, "region": { "startLine": 6 } });
    assert_eq!(result["locations"][0]["physicalLocation"], place);

    let clean: Value = serde_json::from_str(&repo.ok("crdsmith validate crds --format sarif")).unwrap();
    assert_eq!(clean["runs"][0]["results"], json!([]));
    assert_eq!(repo.run_in("", "crdsmith list crds --format sarif").code, 2);
}

#[test]
fn a_preview_is_read_from_standard_input() {
    let repo = repo();
    let urn = "urn:pulumi:dev::garage::kubernetes:car.example.com/v1:Car::mine";
    let inputs = json!({ "apiVersion": "car.example.com/v1", "kind": "Car", "spec": { "plate": "abc" } });
    let state = json!({ "custom": true, "type": "kubernetes:car.example.com/v1:Car", "inputs": inputs });
    let piped = |preview: String| {
        repo.write("../preview.json", &preview);
        let mut command = repo.command("crdsmith", "");
        let stdin = File::open(repo.path("../preview.json")).unwrap();
        let output = command.args(["validate", "-", "--crds", "crds"]).stdin(stdin).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (code, text) = piped(json!({ "steps": [{ "op": "create", "urn": urn, "newState": state }] }).to_string());
    assert!(code == Some(1) && text.contains(urn) && text.contains("does not match"), "{text}");
    assert_eq!(piped(json!({ "changeSummary": { "same": 1 } }).to_string()).0, Some(0));
    // Pulumi prints nothing if it cannot start.
    assert_eq!(piped(String::new()).0, Some(1));
}

#[test]
fn a_rules_message_is_in_the_comment_on_its_field() {
    let repo = repo();
    repo.configure("'crds'");
    for message in ["a car needs a plate", "a plate is required"] {
        repo.write("crds/cars.yaml", &cars().replace("a car needs a plate", message));
        repo.ok("crdsmith regen");
        assert!(repo.read("sdk/p/nodejs/types/car/v1/input.ts").contains(&format!("Rule: {message}.")));
    }
}

#[test]
fn no_line_of_a_file_with_a_secret_is_shown() {
    let repo = repo();
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData:\n";
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [
        {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login"}, "stringData": {"p": "hunter2"}},
        {"kind": "Gadget", "apiVersion": "a.io/v1", "metadata": {"name": "next"}},
    ]});
    for text in [
        format!("{secret}  p: hunter1\n  p: hunter2\n"),
        format!("{secret}  p: *hunter2\n"),
        format!("{secret}  p: @hunter2: x\n"),
        list.to_string(),
    ] {
        repo.write("secret.yaml", &text);
        for command in [&["validate"][..], &["convert", "--language", "python", "--force", "--out", "main.py"]] {
            let output = repo.command("crdsmith", "").args(command).args(["secret.yaml", "--crds", "crds"]).output();
            let shown = String::from_utf8(output.unwrap().stderr).unwrap();
            assert!(shown.contains("secret.yaml:") && !shown.contains("hunter"), "{shown}");
        }
    }
}
