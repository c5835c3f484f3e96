//! What real repositories hold: repeated keys, patches, broken neighbours, copies, and names that a server refuses.
#![cfg(test)]

mod support;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Keyword, Located, Rank, Schema, first_difference, parse, parse_whole};
use support::crd;

fn only_warning(text: &str) -> Diagnostic {
    let mut problems = parse(text.as_bytes()).problems;
    assert!(problems.len() == 1 && !problems[0].diagnostic.is_error(), "{problems:#?}");
    problems.remove(0).diagnostic
}

fn located(text: &str) -> Located {
    parse_whole(text.as_bytes()).definitions.remove(0)
}

fn spec(schema: &str) -> Schema {
    located(&crd("Thing", schema)).definition.schema.property("spec").unwrap().schema.clone()
}

#[test]
fn the_last_of_two_equal_keys_wins_with_a_warning() {
    let schema = "{description: early,\n              description: late}";
    assert_eq!(&*spec(schema).description, "late");
    let warning = only_warning(&crd("Thing", schema));
    assert_eq!((warning.code, warning.location.unwrap().line), (codes::REPEATED_KEY, Some(15)));
    assert!(warning.message.contains("`description` is given twice, first on line 14"));
}

#[test]
fn a_crd_that_the_next_object_replaces_for_want_of_a_separator_is_warned_of() {
    let warning = only_warning(&format!("{}kind: ConfigMap\n", crd("Thing", "{}")));
    assert!(warning.help.contains("`---`"));
}

#[test]
fn names_that_a_server_refuses_are_warned_of() {
    for (old, new, line) in [("group: example.com", "group: shop", 6), ("plural:", "listKind: Thing, plural:", 7)] {
        let text = crd("Thing", "{}").replace(old, new);
        let warning = only_warning(&text);
        assert_eq!((warning.code, warning.location.unwrap().line), (codes::REFUSED_NAME, Some(line)));
        assert_eq!(parse(text.as_bytes()).definitions.len(), 1);
    }
}

#[test]
fn a_broken_file_says_whether_it_declares_a_definition() {
    let broken_crd = crd("Thing", "[");
    let declaring = [
        broken_crd.clone(),
        format!("{{{{- if .Values.crds }}}}\n{broken_crd}"),
        format!("a: [\n---\n{}", crd("Thing", "{}")),
        format!("items:\n- {}", broken_crd.replace('\n', "\n  ")),
        format!("apiVersion: v1\nitems:\n- {}", crd("Thing", "{}").replace('\n', "\n  ")),
        r#"{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spe"#.into(),
        r#"{"definitions": {"a": {"x-kubernetes-group-version-kind": ["#.into(),
        "kind: \"ConstraintTemplate\"\nspec: [".into(),
        "apiVersion: kro.run/v1alpha1\nkind: ResourceGr".into(),
    ];
    let others = [
        "{\n  /* checks */\n  \"strict\": true\n}",
        "kind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n",
        "$ANSIBLE_VAULT;1.1;AES256\n6231336539\n",
        "patches:\n- target:\n    group: apiextensions.k8s.io\n    kind: CustomResourceDefinition\n  path: [",
        "# kind: CustomResourceDefinition\na: [",
        "\0\u{1}",
    ];
    let cases = declaring.iter().map(|text| (text.as_str(), true)).chain(others.map(|text| (text, false)));
    for (text, declares) in cases {
        let parsed = parse(text.as_bytes());
        assert!(parsed.problems.iter().any(|problem| problem.diagnostic.is_error()), "{text}");
        assert_eq!(parsed.declares_definitions, declares, "{text}");
    }
}

#[test]
fn a_patch_names_the_crd_that_it_is_for() {
    let whole = crd("Thing", "{}");
    let head = whole.split("spec:").next().unwrap();
    for rest in ["", "spec: {conversion: {strategy: None}}", "spec: {group: example.com, names: {shortNames: [th]}}"] {
        let parsed = parse(format!("{head}{rest}").as_bytes());
        assert_eq!(parsed.problems[0].possible_patch_of(), Some(located(&whole).origin.crd.as_str()), "{rest}");
    }
    assert_eq!(parse(format!("{head}$patch: delete").as_bytes()).problems, []);
    assert_eq!(parse(crd("Thing", "[]").as_bytes()).problems[0].possible_patch_of(), None);
}

#[test]
fn of_copies_that_differ_in_descriptions_the_longer_is_fuller_and_none_tie() {
    let [bare, long, other] =
        ["{}", "{description: In metres.}", "{description: In meters.}"].map(|schema| located(&crd("Thing", schema)));
    assert_eq!((bare.enforced_digest, first_difference(&bare, &long)), (long.enforced_digest, None));
    assert!(bare.fullness() < long.fullness() && bare.fullness() < other.fullness());
    assert_ne!(long.fullness(), other.fullness());
}

#[test]
fn copies_that_really_differ_say_where() {
    let base = crd("Thing", "{properties: {ports: {type: array, items: {properties: {name: {type: string}}}}}}");
    let edits = [
        ("{ports:", "{colour: {}, ports:", "`spec.colour`, which only one of them has"),
        ("type: string", "type: integer", "`type` of `spec.ports[].name`"),
        (
            "type: array",
            "type: array, x-kubernetes-validations: [{rule: a}]",
            "`x-kubernetes-validations` of `spec.ports`",
        ),
        ("Namespaced", "Cluster", "`scope`"),
        ("- name: v1", "- name: v1\n    subresources: {status: {}}", "`subresources`"),
    ];
    for (old, new, expected) in edits {
        let (first, second) = (located(&base), located(&base.replace(old, new)));
        assert_ne!(first.enforced_digest, second.enforced_digest);
        assert_eq!(first_difference(&first, &second).unwrap().to_string(), expected);
        assert_eq!(first_difference(&second, &first), first_difference(&first, &second));
    }
}

#[test]
fn required_and_enum_count_under_all_of_but_not_under_any_of() {
    let schema = "{type: object, properties: {a: {enum: [p, q, r]}, b: {items: {nullable: true}}}, \
        allOf: [{required: [a]}, {allOf: [{properties: {a: {enum: [r, q, s]}, b: {items: {enum: [1]}}}}]}]}";
    let facts = |schema: &Schema| {
        let [a, b] = ["a", "b"].map(|name| schema.property(name).unwrap());
        let enums =
            [&a.schema, b.schema.items.as_ref().unwrap()].map(|schema| schema.fact(Keyword::Enum).unwrap_or("-"));
        (a.required, b.required, enums.join(" "))
    };
    assert_eq!(facts(&spec(schema)), (true, false, r#"["q", "r"] [1, null]"#.into()));
    assert_eq!(facts(&spec(&schema.replacen("allOf", "anyOf", 1))), (false, false, r#"["p", "q", "r"] -"#.into()));
}

#[test]
fn a_custom_kind_is_taken_from_openapi_3_and_a_shared_type_from_the_release() {
    let schemas = r#"{
        "com.example.v1.Thing": {"x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Thing"}]},
        "io.k8s.apimachinery.pkg.apis.meta.v1.Status": {"properties": {"code": {"type": "integer"}}}}"#;
    let ranks = |document: String| -> Vec<Rank> {
        parse(document.as_bytes()).definitions.iter().map(|located| located.rank).collect()
    };
    let swagger = ranks(format!(r#"{{"swagger": "2.0", "info": {{"version": "v1.33.0"}}, "definitions": {schemas}}}"#));
    let info = r#"{"title": "Kubernetes CRD Swagger", "version": "v0.1.0"}"#;
    let openapi = ranks(format!(r#"{{"openapi": "3.0.0", "info": {info}, "components": {{"schemas": {schemas}}}}}"#));
    assert!(Rank::Derived < swagger[0] && swagger[0] < openapi[0] && openapi[0] < Rank::Crd);
    assert!(openapi[1] < swagger[1]);
}
