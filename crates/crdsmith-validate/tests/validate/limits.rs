//! No rule takes unbounded time, memory or stack.

use serde_json::{Value, json};

use crate::support::{check, crd, summary, widget};

fn check_rule(rule: &str, list: Value) -> Vec<String> {
    let schema =
        json!({ "type": "array", "items": { "type": "string" }, "x-kubernetes-validations": [{ "rule": rule }] });
    let found = summary(&check(&crd(&schema), widget(&list)));
    found.into_iter().filter(|line| !line.starts_with("refused-crd")).collect()
}

#[test]
fn a_rule_that_takes_too_much_work_is_not_checked() {
    let long_text = json!(["a".repeat(100_000)]);
    let doubling = format!("self{}.size() > 0", ".map(text, text + text)".repeat(40));
    // The branch that is never taken makes each turn count as many steps, so the test needs few turns.
    let padding = ["0"; 500].join(",");
    let loops = format!("lists.range(999).all(a, lists.range(999).all(b, true || [{padding}] == [])) || true");
    for rule in [&doubling, &loops, "self[0].replace('a', self[0]) != ''", "lists.range(9999999999).size() > 0"] {
        assert_eq!(check_rule(rule, long_text.clone()), ["unchecked-rule at spec"], "{rule}");
    }
}

#[test]
fn a_deep_rule_does_not_exhaust_the_stack() {
    let sum = |terms: usize| format!("{} > 0", ["1"].repeat(terms).join("+"));
    assert_eq!(check_rule(&sum(98), json!([])), [""; 0]);
    let brackets = format!("{}true{}", "(".repeat(5000), ")".repeat(5000));
    for rule in [sum(2000), sum(20_000), brackets] {
        assert_eq!(check_rule(&rule, json!([])), ["unchecked-rule at spec"]);
    }
}

#[test]
fn an_object_has_at_most_a_hundred_diagnostics() {
    let verdict = check(&crd(&json!({ "type": "array", "items": { "type": "string" } })), widget(&json!(vec![1; 150])));
    assert_eq!(verdict.diagnostics.len(), 100);
    assert!(verdict.diagnostics[99].message.contains("50 more faults"));
}
