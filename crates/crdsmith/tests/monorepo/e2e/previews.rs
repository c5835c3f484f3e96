//! Pipes real previews into `crdsmith validate`. Each preview runs with an empty kubeconfig.

use std::fs::File;

use serde_json::{Value, json};

use super::{Stack, TOKEN};

pub(super) fn faults_are_caught_without_a_cluster(stack: &Stack<'_>, crd: &str) {
    let validate = |spec: Value| {
        let words = shlex::split(&stack.program.replace("{sdk}", "plain")).unwrap();
        stack.repo.write("../empty-kubeconfig", "");
        let mut preview = stack.repo.command(&words[0], "");
        preview.args(&words[1..]).args(["preview-json", stack.name, "spec", &spec.to_string()]);
        let preview = preview.env("KUBECONFIG", stack.repo.path("../empty-kubeconfig")).output().unwrap();
        assert!(preview.status.success(), "{}", String::from_utf8_lossy(&preview.stderr));
        stack.repo.write("../preview.json", &String::from_utf8(preview.stdout).unwrap());

        let mut crdsmith = stack.repo.command("crdsmith", "");
        crdsmith.args(["validate", "-", "--format", "json", "--crds", crd]);
        let output = crdsmith.stdin(File::open(stack.repo.path("../preview.json")).unwrap()).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let mut lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(lines.pop().unwrap()["objects"], 1, "{text}");
        assert!(lines.iter().all(|line| line["object"].as_str().unwrap().contains(TOKEN)), "{text}");
        assert!(!text.contains("hunter2"), "{text}");
        let found: Vec<_> = lines.iter().map(|line| json!([line["code"], line["property"]])).collect();
        (output.status.success(), Value::from(found))
    };

    assert_eq!(validate(json!({"size": 1, "serial": "AB-1"})), (true, json!([])));
    assert_eq!(validate(json!({"size": 1, "serial": "ab"})), (false, json!([["invalid-value", "spec.serial"]])));
    assert_eq!(validate(json!({"size": 11})), (false, json!([["failed-rule", "spec"]])));
    let secret = validate(json!({"size": 1, "serial": "secret:hunter2"}));
    assert_eq!(secret, (true, json!([["unchecked-rule", "spec.serial"]])));

    // The server gives `mode` its default, which only the old outputs have.
    stack.up("plain", &format!("spec '{}'", json!({"size": 1})));
    assert_eq!(validate(json!({"size": 1})), (true, json!([])));
    assert_eq!(validate(json!({"size": 2, "mode": "quiet"})), (true, json!([])));
    assert_eq!(validate(json!({"size": 1, "mode": "loud"})), (false, json!([["failed-rule", "spec.mode"]])));
}
