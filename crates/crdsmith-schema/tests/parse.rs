//! What `parse` makes of sound input in its many forms, and of bad input.
#![cfg(test)]

use crdsmith_diagnostic::{Diagnostic, Severity};
use crdsmith_schema::{Definition, JsonType, Keyword, Schema, parse};

const CLEAN: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.example.com
spec:
  group: example.com
  names:
    kind: Thing
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: integer
                  default: 8
";

fn definitions(bytes: impl AsRef<[u8]>) -> Vec<Definition> {
    let parsed = parse(bytes.as_ref());
    assert_eq!(parsed.problems, []);
    parsed.definitions.into_iter().map(|located| located.definition).collect()
}

fn problem(bytes: impl AsRef<[u8]>) -> Diagnostic {
    let mut problems = parse(bytes.as_ref()).problems;
    assert_eq!(problems.len(), 1, "{problems:#?}");
    problems.remove(0).diagnostic
}

/// The schema of `spec.size`, given in flow style.
fn size(schema: &str) -> Schema {
    let text = format!("{} {schema}\n", CLEAN.split_inclusive("size:").next().unwrap());
    definitions(text)[0].schema.property("spec").unwrap().schema.property("size").unwrap().schema.clone()
}

fn keys(schema: &Schema) -> Vec<&str> {
    schema.properties.iter().map(|property| &*property.name).collect()
}

fn indented(text: &str) -> String {
    format!("- {}", text.trim_end().replace('\n', "\n  "))
}

#[test]
fn every_way_of_saving_a_crd_gives_the_same_definition() {
    let value: serde_json::Value = serde_yaml::from_str(CLEAN).unwrap();
    let mut item = value.clone();
    item.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(to_bytes).collect();
    let texts = [
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        format!("%YAML 1.1\n---\n{CLEAN}...\n"),
        format!("---\n---\n# only a comment\n---\n{CLEAN}---\n"),
        format!("kind: ConfigMap\ndata: {{a: !Ref 1, a: 2}}\nspec: 5\n---\n- op: add\n---\n{CLEAN}"),
        format!("{CLEAN}status:\n  conditions: null\n"),
        format!("apiVersion: v1\nkind: List\nitems:\n{}\n", indented(CLEAN)),
        format!("a: &x 1\nb: x &y or &y\n---\nc: &x 2\nd: &z\n  e: 1\n---\n{CLEAN}"),
        CLEAN.replace("served: true", "served: yes"),
        CLEAN.replace("default: 8", "default: 010"),
        CLEAN.replace("default: 8", "default: 8.0"),
        value.to_string(),
        format!("{value:#}").replace("  ", "\t"),
        format!("{{\"kind\": \"Pod\"}}{value}\n"),
        format!("{{\"kind\": \"Pod\"}}\n---\n{value}\n"),
        format!("[{value}]"),
        value.to_string().replace('"', "").replace(':', ": "),
        format!(
            r#"{{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinitionList", "items": [{item}]}}"#
        ),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(definitions(&bytes), definitions(CLEAN), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn keys_are_read_as_kubernetes_reads_them() {
    let schema = size(r#"{properties: {"off": {}, 'n': {}, 404: {}, "<<": {}, <<: [{a: {}}, {b: {}}]}}"#);
    assert_eq!(keys(&schema), ["404", "<<", "a", "b", "n", "off"]);
}

#[test]
fn a_property_that_is_read_as_a_boolean_is_a_warning() {
    let text = CLEAN.replace("size:", "y:");
    let found = problem(&text);
    assert_eq!((found.severity, &*found.message), (Severity::Warning, "Kubernetes names this property `true`"));
    assert_eq!(found.location.unwrap().line, Some(19));
    assert_eq!(keys(&parse(text.as_bytes()).definitions[0].definition.schema.properties[0].schema), ["true"]);
    assert_eq!(definitions(CLEAN.replace("size:", "'true':")).len(), 1);
}

#[test]
fn a_merge_overwrites_the_keys_above_it_and_its_first_mapping_wins() {
    let schema = size("{type: string, <<: [{type: integer, default: 1}, {default: 2, minimum: 0}]}");
    assert_eq!(schema.json_type, Some(JsonType::Integer));
    assert_eq!((schema.fact(Keyword::Default), schema.fact(Keyword::Minimum)), (Some("1"), Some("0")));
}

#[test]
fn properties_declared_only_in_branches_become_optional_ones() {
    let schema = size(
        "{type: object, properties: {a: {type: string}}, oneOf: [\
           {required: [a], properties: {a: {}, b: {type: string}, c: {type: string}}},\
           {required: [b], properties: {b: {type: string}, c: {type: integer}}}]}",
    );
    let found: Vec<_> = schema.properties.iter().map(|it| (&*it.name, it.schema.json_type, it.required)).collect();
    let string = Some(JsonType::String);
    assert_eq!(found, [("a", string, false), ("b", string, false), ("c", None, false)]);
    assert_eq!(keys(&size("{anyOf: [{pattern: a}, {properties: {a: {}}}]}")), [""; 0]);
    assert_eq!(keys(&size("{anyOf: [{type: string}, {type: object, properties: {a: {}}}]}")), [""; 0]);
}

#[test]
fn a_fault_in_a_schema_names_its_line_crd_and_property() {
    let found = problem(CLEAN.replace("type: integer", "type: [integer]"));
    assert_eq!(found.message, "`type` must hold a string, not a list");
    assert_eq!((found.crd.unwrap(), found.property.unwrap()), ("things.example.com".into(), "spec.size".into()));
    let location = found.location.unwrap();
    assert_eq!((location.line, location.column), (Some(20), Some(19)));
    assert_eq!(location.excerpt.unwrap(), "type: [integer]");
}

#[test]
fn bad_input_is_refused_with_its_cause_and_line() {
    let bomb: String = (1..9).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(30))).collect();
    let cases = [
        (CLEAN.replace("  group", "\tgroup"), "indented with a tab", 6),
        (CLEAN.replace("Thing", "*thing"), "has no anchor", 8),
        (format!("{{{{- if .Values.crds }}}}\n{CLEAN}"), "Helm template", 1),
        (CLEAN.replace("example.com\n  names", "{{ .Values.group }}\n  names"), "Helm template", 6),
        ("<!DOCTYPE html>\n<html></html>\n".into(), "HTML", 1),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n".into(), "Git LFS", 1),
        ("Not Found\n".into(), "plain text", 1),
        (format!("{CLEAN}                  description: \"cut sh"), "ends too soon", 22),
        ("{\"kind\": \"CustomResourceDefinition\",\n \"spec\": {".into(), "ends too soon", 2),
        (CLEAN.replace("  group: example.com\n", ""), "`spec` has no `group`", 5),
        (CLEAN.replace("kind: Thing", "plural: things"), "`names` has no `kind`", 7),
        (CLEAN.split("  versions").next().unwrap().into(), "no `versions`", 5),
        (CLEAN.replace("kind: CustomResourceDefinition\n", ""), "no `kind`", 1),
        (CLEAN.replace("group: example.com", "group: ../up"), "not a valid `group`", 6),
        (CLEAN.replace("name: v1", "name: 1"), "must hold a string", 10),
        (CLEAN.replace("io/v1", "io/v9"), "not an apiVersion", 1),
        (CLEAN.replace("default: 8", "minimum: '8'"), "must hold a number", 21),
        (format!("```yaml\n{CLEAN}```\n"), "Markdown", 1),
        (CLEAN.replace("group: ", "group:\u{A0}"), "no-break space", 7),
        (CLEAN.replace("                  default", "\u{A0}\u{A0}default"), "no-break space", 21),
        (format!("a: {}", "[".repeat(100_000)), "nested more than 128", 1),
        (format!("a: {}", "[\"]\",".repeat(100_000)), "nested more than 128", 1),
        ("[".repeat(100_000), "nested more than 128", 1),
        (format!("a0: &a0 {}\n{bomb}", "x".repeat(10_000)), "aliases expand", 1),
    ];
    for (text, cause, line) in cases {
        let found = problem(&text);
        assert!(found.message.contains(cause) && !found.help.is_empty(), "{cause}: {found:?}");
        assert_eq!((found.severity, found.location.and_then(|at| at.line)), (Severity::Error, Some(line)), "{cause}");
    }
    assert!(problem("- ".repeat(4_000_001)).message.contains("limit of 4 million values"));
    assert!(problem(b"\x7fELF\0\0").message.contains("binary"));
    assert_eq!(problem(b"a: 1\nb: caf\xe9\n").location.unwrap().line, Some(2));
}

#[test]
fn an_unknown_type_is_one_warning_however_often_it_stands() {
    let text = format!("{}                other: {{type: Odd}}\n", CLEAN.replace("integer", "Odd"));
    assert_eq!(problem(&text).severity, Severity::Warning);
    assert_eq!(parse(text.as_bytes()).definitions.len(), 1);
}

#[test]
fn a_property_outside_properties_is_a_warning() {
    let found = problem(format!("{CLEAN}              colour: {{type: string}}\n              title: Spec\n"));
    assert_eq!(
        (found.severity, &*found.message),
        (Severity::Warning, "`colour` is no keyword of a schema, and is ignored")
    );
}

#[test]
fn a_stream_that_is_read_in_pieces_keeps_its_order_and_line_numbers() {
    let count = 3000;
    let stream: String = (0..count).map(|n| format!("{}---\n", CLEAN.replace("Thing", &format!("Thing{n}")))).collect();
    let parsed = parse(format!("{stream}a: *missing\n").as_bytes());
    let lines = CLEAN.lines().count() + 1;
    assert_eq!(parsed.definitions.len(), count);
    for (n, located) in parsed.definitions.iter().enumerate() {
        assert_eq!(*located.definition.gvk.kind, format!("Thing{n}"));
        assert_eq!(located.origin.location.as_ref().unwrap().line, Some(n * lines + 10));
    }
    assert_eq!(parsed.problems[0].diagnostic.location.as_ref().unwrap().line, Some(count * lines + 1));
}

#[test]
fn a_file_cut_anywhere_is_refused_or_holds_part_of_the_crd() {
    let text = CLEAN.replace("default: 8", "description: \"größe 日本\"");
    for end in "apiVersion: apiextensions.k8s.io/".len()..text.len() {
        let parsed = parse(&text.as_bytes()[..end]);
        assert!(parsed.declares_definitions, "{end}");
        assert!(parsed.problems.len() + parsed.definitions.len() > 0, "{end}");
    }
}
