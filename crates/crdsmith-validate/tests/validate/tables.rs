//! Runs the cases of `objects.yaml`, `rules.yaml` and `crds.yaml`.

use crdsmith_validate::Verdict;
use serde_json::{Value, json};

use crate::support::{check, check_against, crd, merge, summary, widget, yaml};

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Gathers every wrong verdict, so that one run shows them all.
#[derive(Default)]
struct Mismatches {
    found: Vec<String>,
    cases: usize,
}

impl Mismatches {
    /// `expected` is the end of the only line of the verdict's summary, or `None` for a verdict without diagnostics.
    fn expect(&mut self, case: &Value, verdict: &Verdict, expected: Option<&str>) {
        self.cases += 1;
        let is_right = match (summary(verdict).as_slice(), expected) {
            ([], None) => true,
            ([line], Some(expected)) => line.ends_with(expected),
            _ => false,
        };
        if !is_right {
            let messages: Vec<_> = verdict.diagnostics.iter().map(|found| &found.message).collect();
            self.found.push(format!("{case}: expected {expected:?}, found {:?} {messages:?}", summary(verdict)));
        }
    }

    fn assert_none(self) {
        assert!(self.cases > 20, "only {} cases were read", self.cases);
        assert!(self.found.is_empty(), "{}", self.found.join("\n"));
    }
}

#[test]
fn objects_get_the_servers_verdict() {
    let mut mismatches = Mismatches::default();
    for group in list(&yaml(include_str!("objects.yaml"))["groups"]) {
        let mut crd = crd(&group["schema"]);
        if group["version"].is_object() {
            merge(&mut crd["spec"]["versions"][0], &group["version"]);
        }
        let object = |case: &Value| {
            if group["cases_are_objects"] != true {
                return widget(case);
            }
            let mut object = widget(&json!({}));
            merge(&mut object, case);
            object
        };
        mismatches.expect(&group["schema"], &check_against(b"", std::slice::from_ref(&crd)), None);
        for case in list(&group["accepted"]) {
            mismatches.expect(case, &check(&crd, object(case)), None);
        }
        for case in list(&group["refused"]) {
            mismatches.expect(case, &check(&crd, object(&case[1])), case[0].as_str());
        }
    }
    mismatches.assert_none();
}

#[test]
fn rules_get_the_servers_verdict() {
    let table = yaml(include_str!("rules.yaml"));
    let with_rule = |rule: &Value| {
        let mut schema = table["schema"].clone();
        schema["x-kubernetes-validations"] = json!([{ "rule": rule, "message": "it fails" }]);
        crd(&schema)
    };
    let mut mismatches = Mismatches::default();
    for (key, expected) in
        [("hold", None), ("fail", Some("failed-rule at spec")), ("unchecked", Some("unchecked-rule at spec"))]
    {
        for rule in list(&table[key]) {
            let verdict = check_against(b"", &[with_rule(rule), widget(&table["value"])]);
            mismatches.expect(rule, &verdict, expected);
        }
    }
    for rule in list(&table["do_not_compile"]) {
        let verdict = check_against(b"", &[with_rule(rule)]);
        assert_eq!(verdict.counts.invalid, 1, "{rule}: {:?}", verdict.diagnostics);
        mismatches.expect(rule, &verdict, Some("x-kubernetes-validations[0].rule"));
    }
    mismatches.assert_none();
}

#[test]
fn crds_get_the_servers_verdict() {
    let table = yaml(include_str!("crds.yaml"));
    let changed = |part: &str, change: &Value| {
        let mut crd = crd(if part == "spec_schema" { change } else { &table["plain"] });
        match part {
            "document" => merge(&mut crd, change),
            "version" => merge(&mut crd["spec"]["versions"][0], change),
            "root_schema" => merge(&mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"], change),
            _ => {}
        }
        check_against(b"", &[crd])
    };
    let mut mismatches = Mismatches::default();
    for part in ["document", "version", "root_schema", "spec_schema"] {
        for case in list(&table[part]["accepted"]) {
            mismatches.expect(case, &changed(part, case), None);
        }
        for (key, invalid) in [("refused", 1), ("doubtful", 0)] {
            for case in list(&table[part][key]) {
                let verdict = changed(part, &case[1]);
                mismatches.expect(case, &verdict, case[0].as_str());
                assert_eq!(verdict.counts.invalid, invalid, "{case}");
            }
        }
    }
    mismatches.assert_none();
}

#[test]
fn the_pieces_of_a_crd_share_a_storage_version() {
    let stored = crd(&json!({ "type": "object" }));
    let mut other = stored.clone();
    merge(&mut other["spec"]["versions"][0], &json!({ "name": "v2", "storage": false }));
    let patch = json!({ "apiVersion": stored["apiVersion"], "kind": stored["kind"], "metadata": stored["metadata"] });

    assert_eq!(summary(&check_against(b"", &[other.clone()])), ["refused-crd at spec.versions"]);
    assert_eq!(summary(&check_against(b"", &[other, stored, patch])), ["unchecked-kind at the root"]);
}

#[test]
fn a_version_must_be_served_and_a_kind_known() {
    let mut crd = crd(&json!({ "type": "object" }));
    let changed = |change: Value| {
        let mut object = widget(&json!({}));
        merge(&mut object, &change);
        object
    };
    assert_eq!(
        summary(&check(&crd, changed(json!({ "apiVersion": "example.com/v2" })))),
        ["unserved-version at apiVersion"]
    );

    let misspelt = changed(json!({ "kind": "Widgit" }));
    let mut verdict = check_against(crd.to_string().as_bytes(), &[misspelt.clone(), misspelt]);
    assert_eq!((verdict.counts.unchecked_objects, verdict.counts.valid), (2, 0));
    assert_eq!(verdict.diagnostics[0].help, "did you mean `Widget`?");
    assert!(verdict.diagnostics.len() == 1 && !verdict.diagnostics[0].is_error());
    verdict.deny_unchecked();
    assert!(verdict.diagnostics[0].is_error());

    crd["spec"]["versions"][0]["served"] = false.into();
    assert_eq!(summary(&check(&crd, widget(&json!({})))), ["unserved-version at apiVersion"]);
}

#[test]
fn a_failed_rule_has_its_own_message_at_its_own_line() {
    let schema = yaml(
        "
        type: object
        properties: { low: { type: integer }, high: { type: integer } }
        x-kubernetes-validations:
          - { rule: self.low < self.high, messageExpression: \"'high is only ' + string(self.high)\", fieldPath: .high }
          - { rule: self.low < 0, message: low must be negative }
          - { rule: self.low < 1 }
        ",
    );
    let verdict = check(&crd(&schema), widget(&json!({ "low": 2, "high": 1 })));
    let found: Vec<_> = verdict
        .diagnostics
        .iter()
        .map(|found| (&*found.message, found.location.as_ref().and_then(|at| at.line)))
        .collect();
    assert_eq!(
        found,
        [("high is only 1", Some(9)), ("low must be negative", Some(7)), ("failed rule: self.low < 1", Some(7))]
    );
    assert_eq!(verdict.diagnostics[0].object.as_deref(), Some("Widget first"));
}
