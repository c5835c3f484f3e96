//! How diagnostics are rendered and stored.

use std::collections::BTreeSet;

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use serde_json::json;

fn example() -> Diagnostic {
    Diagnostic::error(codes::INVALID_DEFINITION, "`text` is not a type", "pass `--exclude`")
        .at(Location::position(12, 19, "a\u{1b}: {type: text}", 11))
        .in_file("widget.yaml")
        .with_related(Location::position(3, 1, "kind: Widget", 0).in_file("other.yaml"))
        .in_crd("widgets.example.com".to_owned())
        .at_property("spec.size".to_owned())
        .with_config_help("set `exclude`")
}

#[test]
fn the_caret_is_under_the_place_even_after_an_escaped_character() {
    let rendered = example().to_string();
    let lines: Vec<_> = rendered.lines().collect();
    let at = lines.iter().position(|line| line.contains("a\\u{1b}: {type: text}")).expect(&rendered);
    assert_eq!(lines[0], "error[invalid-definition]: `text` is not a type");
    assert_eq!(lines[1].trim(), "--> widget.yaml:12:19");
    assert_eq!(lines[at + 1].find('^'), lines[at].find("text"), "{rendered}");
    assert!(rendered.contains("other.yaml:3:1"), "{rendered}");
    assert!(rendered.contains("in the CRD widgets.example.com, at spec.size"), "{rendered}");
    assert_eq!(rendered.matches(":::").count(), 1, "{rendered}");
    assert_eq!(anstream::adapter::strip_str(&format!("{:#}", example())).to_string(), rendered);
}

#[test]
fn a_caret_anywhere_renders() {
    for excerpt in ["", "é", &"é".repeat(3000)] {
        for caret in [0, 1, 2, 2500, usize::MAX] {
            let diagnostic = example().at(Location::position(1, 1, excerpt, caret));
            assert!(diagnostic.to_string().contains("help: pass"));
        }
    }
}

#[test]
fn json_has_the_public_fields_and_the_cache_has_all() {
    let json = serde_json::to_value(example()).unwrap();
    let keys: Vec<_> = json.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["severity", "location", "message", "crd", "property", "related", "help", "code"]);
    assert_eq!(json["code"], "invalid-definition");
    assert_eq!(json["related"], json!({"file": "other.yaml", "line": 3, "column": 1, "excerpt": "kind: Widget"}));

    let cached: Diagnostic = postcard::from_bytes(&postcard::to_stdvec(&example()).unwrap()).unwrap();
    assert_eq!(cached, example());
    assert_eq!(cached.for_config().help, "set `exclude`");
}

#[test]
fn no_two_kinds_of_diagnostic_share_a_code() {
    let all: Vec<_> = codes::AREAS.iter().flat_map(|(_, codes)| *codes).map(|it| it.code.as_str()).collect();
    assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len());
}
