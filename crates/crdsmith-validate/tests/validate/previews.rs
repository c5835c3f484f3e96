//! The output of `pulumi preview --json`.

use crdsmith_validate::Verdict;
use serde_json::{Value, json};

use crate::support::{check, crd, merge, summary, widget, yaml};

const URN: &str = "urn:pulumi:dev::shop::kubernetes:example.com/v1:Widget::first";
const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const NOTHING: [&str; 0] = [];

const SCHEMA: &str = "
type: object
required: [size]
properties:
  size: { type: integer, minimum: 1 }
  limit: { type: integer }
  host: { type: string, pattern: '^[a-z]+$' }
  engine: { type: string, default: postgres, x-kubernetes-validations: [{ rule: self == oldSelf }] }
  zone: { type: string }
  disks:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name]
      properties:
        name: { type: string }
        size: { type: integer, x-kubernetes-validations: [{ rule: self >= oldSelf }] }
x-kubernetes-validations:
  - rule: '!has(self.limit) || self.size <= self.limit'
  - rule: '!has(oldSelf.zone) || has(self.zone)'
";

fn step(operation: &str, spec: Value, changes: Value) -> Value {
    let state = json!({ "custom": true, "type": "kubernetes:example.com/v1:Widget", "inputs": widget(&spec) });
    let mut step = json!({ "op": operation, "urn": URN, "newState": state });
    merge(&mut step, &changes);
    step
}

fn preview(steps: &[Value]) -> Verdict {
    check(&crd(&yaml(SCHEMA)), json!({ "steps": steps }))
}

fn create(spec: Value, changes: Value) -> Vec<String> {
    summary(&preview(&[step("create", spec, changes)]))
}

fn change(operation: &str, sent: &Value, stored: &Value, spec: Value) -> Vec<String> {
    let old_state = json!({ "oldState": { "inputs": widget(sent), "outputs": widget(stored) } });
    summary(&preview(&[step(operation, spec, old_state)]))
}

#[test]
fn a_fault_names_the_urn_once_and_shows_no_line() {
    let steps =
        ["create-replacement", "replace", "delete-replaced"].map(|op| step(op, json!({ "size": 0 }), json!({})));
    let verdict = preview(&steps);
    assert_eq!(summary(&verdict), ["invalid-value at spec.size"]);
    assert_eq!(verdict.diagnostics[0].object.as_deref(), Some(URN));
    assert_eq!(verdict.diagnostics[0].location.as_ref().unwrap().excerpt, None);
    assert_eq!(preview(&[step("delete", json!({}), json!({})), step("read", json!({}), json!({}))]).counts.objects, 0);
}

#[test]
fn unknown_and_secret_values_fail_no_rule() {
    let wrapped = json!({ "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "plaintext": "0" });
    for hidden in [json!(UNKNOWN), json!("[secret]"), wrapped] {
        let verdict = preview(&[step("create", json!({ "size": hidden, "limit": 1, "host": hidden }), json!({}))]);
        assert_eq!((verdict.counts.valid, verdict.counts.unchecked_rules), (1, 3));
        assert_eq!(preview(&[step("create", hidden.clone(), json!({}))]).counts.valid, 1);

        // A rule that reads only known values still applies.
        let found = create(json!({ "size": 2, "limit": 1, "zone": hidden }), json!({}));
        assert_eq!(found, ["failed-rule at spec"]);
    }
}

#[test]
fn a_missing_field_is_not_checked_if_it_may_come_from_another_resource() {
    let depending_on = |urns: &[&str]| json!({ "newState": { "propertyDependencies": { "spec": urns } } });
    assert_eq!(create(json!({}), depending_on(&[])), ["required-field at spec.size"]);
    assert_eq!(
        create(json!({ "limit": 1 }), depending_on(&["other"])),
        ["unchecked-rule at spec.size", "unchecked-rule at spec"]
    );
    assert_eq!(create(json!({ "size": 2, "limit": 1 }), depending_on(&["other"])), ["failed-rule at spec"]);
}

#[test]
fn a_patch_is_partial() {
    let as_patch = || json!({ "newState": { "type": "kubernetes:example.com/v1:WidgetPatch" } });
    assert_eq!(create(json!({ "host": "a" }), as_patch()), NOTHING);
    assert_eq!(create(json!({ "host": "A" }), as_patch()), ["invalid-value at spec.host"]);
}

#[test]
fn an_update_is_held_against_the_old_state() {
    let sent = json!({ "size": 1, "disks": [{ "name": "a", "size": 5 }] });
    let mut stored = sent.clone();
    merge(&mut stored, &json!({ "engine": "postgres", "zone": "set by a controller" }));
    let update = |spec| change("update", &sent, &stored, spec);

    assert_eq!(
        update(json!({ "size": 2, "disks": [{ "name": "b", "size": 1 }, { "name": "a", "size": 5 }] })),
        NOTHING
    );
    assert_eq!(
        update(json!({ "size": 1, "disks": [{ "name": "a", "size": 4 }] })),
        ["failed-rule at spec.disks[0].size"]
    );
    assert_eq!(update(json!({ "size": 1, "engine": "mysql" })), ["failed-rule at spec.engine"]);
    assert_eq!(change("update", &stored, &stored, json!({ "size": 1 })), ["failed-rule at spec"]);
    assert_eq!(change("replace", &sent, &stored, json!({ "size": 1, "engine": "mysql" })), NOTHING);

    let secret = json!({ "size": 1, "engine": "[secret]" });
    assert_eq!(
        change("update", &secret, &secret, json!({ "size": 1, "engine": "mysql" })),
        ["unchecked-rule at spec.engine"]
    );
}

#[test]
fn an_update_may_keep_an_old_fault() {
    let old = json!({ "size": 1, "host": "A" });
    assert_eq!(change("update", &old, &old, json!({ "size": 2, "host": "A" })), NOTHING);
    assert_eq!(change("update", &old, &old, json!({ "size": 2, "host": "B" })), ["invalid-value at spec.host"]);
    assert_eq!(change("same", &old, &old, old.clone()), ["invalid-value at spec.host"]);
}

#[test]
fn a_failed_preview_is_an_error() {
    let messages = json!([
        { "severity": "warning", "message": "the cluster is unreachable" },
        { "severity": "error", "message": "error: the program ended\nwith a long trace", "urn": URN },
    ]);
    let verdict = check(&crd(&yaml(SCHEMA)), json!({ "diagnostics": messages }));
    assert_eq!(summary(&verdict), ["failed-preview at the root"]);
    assert_eq!(verdict.diagnostics[0].message, "the preview failed: the program ended");
}

#[test]
fn a_list_gives_its_items() {
    let list = json!({ "apiVersion": "example.com/v1", "kind": "WidgetList", "items": [{ "spec": { "size": 0 } }] });
    let state = json!({ "custom": true, "type": "kubernetes:example.com/v1:WidgetList", "inputs": list });
    assert_eq!(
        summary(&preview(&[json!({ "op": "create", "urn": URN, "newState": state })])),
        ["invalid-value at spec.size"]
    );
}

#[test]
fn a_preview_without_its_unchanged_resources_gets_a_warning() {
    let steps = [step("same", json!({ "size": 1 }), json!({}))];
    for (same, warnings) in [(1, 0), (3, 1)] {
        let verdict = check(&crd(&yaml(SCHEMA)), json!({ "steps": steps, "changeSummary": { "same": same } }));
        assert_eq!(verdict.diagnostics.iter().filter(|it| it.help.contains("--show-sames")).count(), warnings);
    }
}
