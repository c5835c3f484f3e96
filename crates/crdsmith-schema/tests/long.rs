//! Sources that are too long to parse whole: streams, Lists, and readers.
#![cfg(test)]

mod support;

use std::cell::Cell;
use std::io::{self, Read};

use crdsmith_diagnostic::codes;
use crdsmith_schema::{Keep, Parsed, parse, parse_stream, read_documents};
use serde_json::Value;
use support::crd;

/// Together these have more values than one document may have.
const COUNT: usize = 45;

fn yaml_crds() -> Vec<String> {
    let spec = format!("{{description: '{}'}}", ",".repeat(100_000));
    (0..COUNT).map(|index| crd(&format!("Thing{index}"), &spec)).collect()
}

fn json_crds() -> Vec<String> {
    yaml_crds().iter().map(|text| serde_yaml::from_str::<Value>(text).unwrap().to_string()).collect()
}

fn yaml_list(indent: &str) -> String {
    let item = |text: &String| format!("{indent}- {}\n", text.trim_end().replace('\n', &format!("\n{indent}  ")));
    format!("apiVersion: v1\nitems:\n{}kind: List\nmetadata: {{}}\n", yaml_crds().iter().map(item).collect::<String>())
}

fn json_list(separator: &str) -> String {
    format!(r#"{{"apiVersion": "v1", "items": [{}], "kind": "List", "metadata": {{}}}}"#, json_crds().join(separator))
}

fn from_reader(reader: impl Read) -> Parsed {
    let mut all = Parsed::default();
    parse_stream(reader, Keep::Projection, |part| all.append(part)).unwrap();
    all
}

/// Checks the Kinds, their order, and that each position points at the version's name in the source.
fn assert_all_read(text: &str, parsed: &Parsed) {
    assert_eq!((parsed.definitions.len(), &parsed.problems[..]), (COUNT, &[][..]), "{}", &text[..60]);
    let lines: Vec<_> = text.lines().collect();
    for (index, located) in parsed.definitions.iter().enumerate() {
        assert_eq!(*located.definition.gvk.kind, format!("Thing{index}"));
        let location = located.origin.location.as_ref().unwrap();
        let there = &lines[location.line.unwrap() - 1][location.column.unwrap() - 1..];
        assert!(there.starts_with("name: v1") || there.starts_with(r#"name":"v1""#), "{location}");
    }
}

#[test]
fn the_limit_on_values_applies_to_each_document_of_a_stream() {
    let with_directives = format!("%YAML 1.1\n---\n{}", yaml_crds().join("...\n%YAML 1.1\n---\n"));
    for text in [yaml_crds().join("---\n"), with_directives, json_crds().join("\n"), json_crds().concat()] {
        assert_all_read(&text, &parse(text.as_bytes()));
    }
}

#[test]
fn the_limit_on_values_applies_to_each_item_of_a_list() {
    let without_kinds = json_list(",")
        .replace(r#""apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","#, "")
        .replace(
            r#""apiVersion": "v1""#,
            r#""kind": "CustomResourceDefinitionList", "apiVersion": "apiextensions.k8s.io/v1""#,
        )
        .replace(r#", "kind": "List""#, "");
    let between_documents = format!("kind: Pod\n---\n{}---\nkind: Pod\n", yaml_list("  "));
    let array = format!("[{}]", json_crds().join(","));
    for text in [json_list(","), json_list(" ,\n"), without_kinds, array, yaml_list(""), between_documents] {
        assert_all_read(&text, &from_reader(text.as_bytes()));
    }
    assert_eq!(read_documents(json_list(",").as_bytes()).documents.len(), COUNT);
}

#[test]
fn a_long_list_that_is_cut_short_or_broken_is_refused() {
    let (json, yaml) = (json_list(",\n"), yaml_list(""));
    let end_of_items = json.rfind("], ").unwrap();
    let texts = [
        &json[..end_of_items - 9],
        &json[..end_of_items],
        &json[..json.len() - 1],
        &json.replace("\"Thing44\"", "Thing44"),
        &yaml[..yaml.rfind("kind: List").unwrap()],
    ];
    for text in texts {
        let parsed = parse(text.as_bytes());
        let [problem] = &parsed.problems[..] else { panic!("{:?}", parsed.problems) };
        assert_eq!((&problem.diagnostic.code, parsed.declares_definitions), (&codes::INVALID_SYNTAX, true));
        assert!(problem.diagnostic.location.as_ref().unwrap().line >= Some(COUNT));
    }
}

/// Counts the bytes that are read.
struct Counting<'a>(&'a [u8], &'a Cell<usize>);

impl Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.set(self.1.get() + length);
        Ok(length)
    }
}

#[test]
fn a_reader_hands_out_definitions_before_it_is_read_to_the_end() {
    let text = json_list(&format!(",{}", " ".repeat(400_000)));
    let (bytes_read, mut all) = (Cell::new(0), Parsed::default());
    let mut read_at_first_part = None;
    let each = |part: Parsed| {
        assert!(!part.definitions.is_empty());
        read_at_first_part.get_or_insert(bytes_read.get());
        all.append(part);
    };
    parse_stream(Counting(text.as_bytes(), &bytes_read), Keep::Projection, each).unwrap();
    assert!(read_at_first_part.unwrap() < text.len());
    assert_all_read(&text, &all);
}

#[test]
fn a_reader_takes_the_same_encodings_as_bytes_do() {
    let text = format!("\u{FEFF}{}", crd("Thing", "{description: größe}"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(from_reader(bytes).definitions[0].digest, parse(text.as_bytes()).definitions[0].digest);
    }
    assert_eq!(from_reader(&b"a: caf\xe9"[..]).problems[0].diagnostic.code, codes::INVALID_ENCODING);
    assert_eq!(from_reader(io::empty()).problems[0].diagnostic.code, codes::EMPTY_SOURCE);
}

#[test]
fn one_item_past_the_limit_is_refused() {
    let text = format!(r#"{{"kind": "List", "items": [{{"a": "{}"}}]}}"#, ",".repeat(4_200_000));
    assert_eq!(parse(text.as_bytes()).problems[0].diagnostic.code, codes::DOCUMENT_PAST_LIMIT);
}
