use serde_json::{Value, json};

use crate::support::{Repo, crd};

fn repo() -> Repo {
    let repo = Repo::new();
    repo.write("old.yaml", &crd("Car", "fuel"));
    repo.write("new.yaml", &crd("Car", "charge"));
    repo.write("more.yaml", &format!("{}---\n{}", crd("Car", "fuel"), crd("Bus", "fuel")));
    repo
}

#[test]
fn only_a_breaking_change_or_bad_input_fails() {
    let repo = repo();
    let report = "breaking: Car car.example.com/v1 spec.fuel: field removed: string\n\
                  compatible: Car car.example.com/v1 spec.charge: field added: string\n\
                  2 changes: 1 breaking, 0 to review, 1 compatible\n";
    assert_eq!(repo.fails("crdsmith diff old.yaml new.yaml --no-cache", &[]), report);
    assert_eq!(repo.fails("crdsmith diff old.yaml new.yaml --quiet", &[]).lines().count(), 1);
    assert!(repo.ok("crdsmith diff old.yaml more.yaml").starts_with("compatible: Bus bus.example.com/v1: kind added"));
    assert_eq!(
        repo.ok("crdsmith diff more.yaml old.yaml --exclude */Bus --format human").lines().last(),
        Some("No changes")
    );
    assert!(!repo.fails("crdsmith diff old.yaml gone.yaml", &["gone.yaml"]).contains("removed"));
    assert_eq!(repo.run_in("", "crdsmith diff - -").code, 2);
}

#[test]
fn a_rule_alone_is_a_change() {
    let repo = repo();
    repo.write("new.yaml", &(crd("Car", "fuel") + "                x-kubernetes-validations: [{rule: self != ''}]\n"));
    assert!(
        repo.ok("crdsmith diff old.yaml new.yaml").starts_with("review: Car car.example.com/v1 spec.fuel: rule added")
    );
}

#[test]
fn json_has_an_object_for_each_change() {
    let text = repo().fails("crdsmith diff old.yaml new.yaml --message-format json", &[]);
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = json!({
        "type": "change", "impact": "breaking", "group": "car.example.com", "kind": "Car", "version": "v1",
        "path": "spec.fuel", "aspect": "field", "old": "string", "new": null,
    });
    let last = json!({ "type": "summary", "success": false, "breaking": 1, "review": 0, "compatible": 1 });
    assert_eq!((&lines[0], &lines[2]), (&first, &last));
}

#[test]
fn text_of_a_crd_stays_text_in_markdown_and_on_a_terminal() {
    let repo = repo();
    repo.write("new.yaml", &crd("Car", r#""`a|b\e[2J\u009b\n""#));
    let text =
        repo.fails("crdsmith diff old.yaml new.yaml --message-format markdown", &["### Breaking (1)\n\n| Kind |"]);
    let row = r#"| Car | `car.example.com/v1` | `` spec["`a\|b\u001b[2J\u{9b}\n"] `` | field added |  | `string` |"#;
    assert!(text.lines().any(|line| line == row), "{text}");
    assert!(!repo.fails("crdsmith diff old.yaml new.yaml", &[]).contains(['\x1b', '\u{9b}']));
}

#[test]
#[ignore = "needs git"]
fn update_reports_what_it_moved() {
    let repo = repo();
    let publish = |field| {
        repo.write("../upstream/car.yaml", &crd("Car", field));
        repo.commit("../upstream");
    };
    publish("fuel");
    repo.configure("'git+../upstream#main'");
    repo.ok("crdsmith regen");
    publish("charge");
    repo.forget_cache();
    assert!(repo.ok("crdsmith update").contains("breaking: Car car.example.com/v1 spec.fuel: field removed"));
    assert!(repo.has("Car", "charge") && !repo.ok("crdsmith update").contains("breaking"));
}

#[test]
fn one_side_may_have_nothing_that_is_chosen() {
    let repo = repo();
    assert!(repo.ok("crdsmith diff old.yaml more.yaml --include */Bus").contains("kind added"));
    repo.fails("crdsmith diff old.yaml new.yaml --include */Bus", &["neither side"]);
}

#[test]
#[ignore = "needs git"]
fn update_moves_no_pin_to_broken_content() {
    let repo = repo();
    repo.write("../upstream/bus.yaml", &crd("Bus", "seats"));
    repo.ok_in("../upstream", "git init --quiet --object-format=sha256");
    repo.commit("../upstream");
    repo.configure("'git+../upstream#main', 'old.yaml'");
    repo.ok("crdsmith regen");
    repo.write("../upstream/bus.yaml", "kind: CustomResourceDefinition\nspec: [");
    repo.commit("../upstream");
    assert!(!repo.fails("crdsmith update --keep-going", &["bus.yaml"]).contains("kind removed"));
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
}
