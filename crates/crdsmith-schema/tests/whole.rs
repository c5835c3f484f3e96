//! The lossless form of a CRD, the two digests, and documents that are not CRDs.
#![cfg(test)]

use crdsmith_schema::Step::{Index, Key};
use crdsmith_schema::{ListType, Located, Scope, Step, parse, parse_whole, read_documents};
use serde_json::{Value, json};

const CRD: &str = r#"apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.example.com
  annotations: {owner: shop}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Thing, plural: things, shortNames: [th]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}, scale: {specReplicasPath: .spec.size}}
      selectableFields: [{jsonPath: .spec.size}]
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              description: The wish.
              required: [size, ports]
              oneOf: [{required: [size]}, {required: [ports]}]
              x-kubernetes-validations:
                - {rule: self.size > 0, message: Too small.}
              properties:
                size: {type: integer}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, properties: {name: {type: string}}}
"#;

fn whole(text: &str) -> Located {
    let mut parsed = parse_whole(text.as_bytes());
    assert_eq!(parsed.problems, []);
    parsed.definitions.remove(0)
}

#[test]
fn the_whole_form_loses_nothing_and_projects_to_what_parse_gives() {
    let located = whole(CRD);
    let crd = located.whole.unwrap().crd.unwrap();
    let expected: Value = serde_yaml::from_str(CRD).unwrap();
    assert_eq!(crd.document.value.to_string(), expected.to_string());

    let projected = parse(CRD.as_bytes()).definitions.remove(0);
    assert!(projected.whole.is_none());
    assert_eq!(projected.definition, located.definition);
    assert_eq!((projected.digest, projected.enforced_digest), (located.digest, located.enforced_digest));
}

#[test]
fn the_views_of_a_crd_give_its_settings_rules_and_positions() {
    let crd = whole(CRD).whole.unwrap().crd.unwrap();
    assert_eq!((crd.names().plural, crd.names().short_names), (Some("things"), vec!["th"]));
    assert_eq!((crd.scope(), crd.conversion()), (Some(Scope::Cluster), Some(&json!({"strategy": "None"}))));
    let version = crd.version("v1").unwrap();
    assert!(version.is_storage() && version.has_status_subresource() && version.scale_subresource().is_some());
    assert_eq!((version.selectable_fields(), version.printer_columns().len()), (vec![".spec.size"], 1));
    let spec = version.schema().unwrap().property("spec").unwrap();
    assert_eq!((spec.rules()[0].rule, spec.rules()[0].message), ("self.size > 0", Some("Too small.")));
    assert_eq!(spec.branches("oneOf")[1].required(), ["ports"]);
    assert_eq!(spec.property("ports").unwrap().list_type(), ListType::Map(vec!["name"]));
    assert_eq!(crd.document.location(&version.schema_path()).line, Some(19));
}

#[test]
fn a_v1beta1_crd_shares_its_settings_between_versions() {
    let text = "apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nspec:\n  group: a.io\n  \
        names: {kind: A}\n  version: v2\n  subresources: {status: {}}\n  validation:\n    openAPIV3Schema: {type: object}";
    let crd = whole(text).whole.unwrap().crd.unwrap();
    let version = crd.version("v2").unwrap();
    assert!(crd.is_v1beta1() && !crd.prunes_unknown_fields());
    assert!(version.is_storage() && version.has_status_subresource() && version.schema().is_some());
    assert_eq!(crd.document.location(&version.schema_path()).line, Some(9));
}

#[test]
fn each_digest_changes_only_with_what_it_covers() {
    // The text before, the text after, whether the SDK's digest changes, and whether the enforced digest does.
    let edits = [
        ("owner: shop", "owner: bank", false, false),
        ("Too small.", "Tiny.", true, false),
        ("[size, ports]", "[ports, size]", false, false),
        ("name: Size", "name: Big", false, false),
        ("plural: things", "plural: things, singular: thing, listKind: ThingList", false, false),
        ("{type: integer}", "{type: integer, nullable: false, title: Size}", false, false),
        ("The wish.", "The desired state.", true, false),
        ("scope: Cluster", "scope: Namespaced", false, true),
        ("plural: things", "plural: thingies", false, true),
        ("size > 0", "size > 1", false, true),
        ("status: {}, ", "", true, true),
        ("oneOf", "anyOf", false, true),
        ("keys: [name]", "keys: [port]", false, true),
        ("Path: .spec.size}}", "Path: .spec.count}}", false, true),
        ("[{jsonPath: .spec.size}]", "[]", false, true),
        ("{type: integer}", "{type: integer, default: 0}", true, true),
        ("size: {type: integer}", "size: {type: integer}\n                description: {}", true, true),
    ];
    let before = whole(CRD);
    for (old, new, changes_sdk, changes_enforced) in edits {
        assert!(CRD.contains(old), "{old}");
        let after = whole(&CRD.replace(old, new));
        let changed = (after.digest != before.digest, after.enforced_digest != before.enforced_digest);
        assert_eq!(changed, (changes_sdk, changes_enforced), "{new}");
    }
}

#[test]
fn any_object_is_read_with_its_key_order_and_positions() {
    let text = "---\nkind: Pod\nspec:\n  on: yes\n  ports:\n  - 80\n  - 443\n  - name: é\n    sizes: [é, 1, 2]\n---\n";
    let read = read_documents(text.as_bytes());
    assert_eq!((read.documents.len(), read.diagnostics), (1, vec![]));
    let pod = &read.documents[0];
    let expected = r#"{"kind":"Pod","spec":{"true":true,"ports":[80,443,{"name":"é","sizes":["é",1,2]}]}}"#;
    assert_eq!(pod.value.to_string(), expected);
    let place = |path: &[Step<'_>]| {
        let location = pod.location(path);
        (location.line.unwrap(), location.column.unwrap())
    };
    assert_eq!(place(&[]), (2, 1));
    assert_eq!(place(&[Key("spec"), Key("true")]), (4, 3));
    assert_eq!(place(&[Key("spec"), Key("ports"), Index(1)]), (7, 5));
    assert_eq!(place(&[Key("spec"), Key("ports"), Index(2), Key("sizes"), Index(2)]), (9, 20));
    assert_eq!(place(&[Key("spec"), Key("missing"), Key("deeper")]), (3, 1));
}

#[test]
fn the_items_of_a_list_are_documents_with_the_kind_that_the_list_implies() {
    let text = "{\"apiVersion\": \"v1\", \"kind\": \"PodList\", \"items\": [\n{\"ports\": [1,\n 2]}]}";
    let pod = read_documents(text.as_bytes()).documents.remove(0);
    assert_eq!(pod.value.to_string(), r#"{"apiVersion":"v1","kind":"Pod","ports":[1,2]}"#);
    assert_eq!(pod.location(&[Key("ports"), Index(1)]).line, Some(3));
    assert_eq!(read_documents(b"a: [").diagnostics.len(), 1);
}

#[test]
fn written_yaml_reads_back_as_the_same_value() {
    let long = "k".repeat(2000);
    let texts = [
        "",
        " ",
        "on",
        "y",
        "No",
        "null",
        "~",
        "1_000",
        "1e3",
        "12:30",
        "2001-01-01",
        "<<",
        "=",
        "- a",
        "a: b",
        "a:",
        "a #b",
        "a\n",
        "a\nb",
        "a\n\n",
        "\na",
        " a\nb",
        "a\n b\n\nc",
        "a \nb",
        "a\r\nb",
        "a\n\tb",
        "a\n---\nb",
        "é😀",
        "\"'\\",
        "\0\u{1b}\u{7f}\u{85}\u{2028}\u{202e}\u{feff}",
        &long,
    ];
    for text in texts {
        let value = serde_json::json!({
            "kind": "A",
            "text": text,
            "nested": [[text, [text]], { text: { text: [text] }, "b": [] }, {}],
            "scalars": [null, true, -1, 0.5, 1e300, 1e-9, u64::MAX],
        });
        let yaml = crdsmith_schema::to_yaml(&value);
        let read = crdsmith_schema::read_documents(yaml.as_bytes());
        assert_eq!(read.documents.first().map(|document| &document.value), Some(&value), "{yaml}");
        assert!(!yaml.contains(|character: char| character.is_control() && character != '\n'), "{yaml:?}");
    }
}

#[test]
fn a_number_is_read_exactly_from_json_and_from_yaml() {
    for text in ["9.223372036854775e18", "0.9998476951563913", "2.2250738585072011e-308", "1.7976931348623157e308"] {
        for document in [format!(r#"{{"maximum": {text}}}"#), format!("maximum: {text}\n")] {
            let read = read_documents(document.as_bytes()).documents[0].value["maximum"].as_f64();
            assert_eq!(read, text.parse().ok(), "{document}");
        }
    }
}
