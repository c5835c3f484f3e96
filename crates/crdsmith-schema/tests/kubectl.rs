//! YAML is read as kubectl reads it. One test holds crdsmith to a table, and another holds kubectl to the same table.
#![cfg(test)]

use std::io::Write;
use std::process::{Command, Stdio};

use crdsmith_schema::read_documents;
use serde_json::{Value, json};

/// Each stream, with the field `v` of each of its objects. `@` stands for the first lines of an object.
fn cases() -> Vec<(String, Value)> {
    let cases = [
        ("@v: [1_000, 0x_1F, 1__0, 1_0.5, 1_e3, .5_0, 1_, -_1]", json!([[1000, 31, 10, 10.5, 1000, 0.5, 1, -1]])),
        ("@v: [010, -010, 08, 0o17, 0b11, -0b11, 0X1f, 1., +.5]", json!([[8, -8, 8, 15, 3, -3, 31, 1, 0.5]])),
        ("@v: [_1, ._5, 0x, +, 1e400, -inf, 1.2.3]", json!([["_1", "._5", "0x", "+", "1e400", "-inf", "1.2.3"]])),
        ("@v: ['1_0', !!str 1_0, !!str  &a on, 2001-01-01]", json!([["1_0", "1_0", "on", "2001-01-01"]])),
        ("@v: [y, No, 'on', ~]", json!([[true, false, "on", null]])),
        (
            "@v: {1_0: a, 1.50: b, 0x10: c, on: d, 'n': e}",
            json!([{"10": "a", "1.5": "b", "16": "c", "true": "d", "n": "e"}]),
        ),
        ("@v: {a: {x: 1}, a: {z: 1}, b: 1, b: null}", json!([{"a": {"z": 1}, "b": null}])),
        ("@v: 1\n@v: 2", json!([2])),
        ("@v: {a: 1, <<: [{a: 2, b: 2}, {a: 3, b: 3, c: 3}], b: 4, <<: {c: 5}}", json!([{"a": 2, "b": 4, "c": 5}])),
        ("@v: [&x 1, *x, &x [&x 2, *x], &y 3, *x]", json!([[1, 1, [2, 2], 3, 2]])),
        ("@v: [&x 1, &x-2 é, !!int &x 3, &y 4, *x, *x-2, a &x *x]", json!([[1, "é", 3, 4, 3, "é", "a &x *x"]])),
        ("@v:\n- &x\n  &k a: 1\n- &x\n  &k b: 2\n- &y 3\n- *x\n- *k", json!([[{"a": 1}, {"b": 2}, 3, {"b": 2}, "b"]])),
        ("@v: [&x 1,\n*x]\n---\n@v: [&x 2, &x 3, &y 4, *x]", json!([[1, 1], [2, 3, 4, 3]])),
        ("@v: 1\n---\n\u{FEFF}@v: 2", json!([1, 2])),
        ("@v: 1\n---\n\u{FEFF}---\n@v: 2", json!([1, 2])),
        ("@v: 1\n---# next\n@v: 2\n---\u{A0}\n@v: 3\r\n---#\r\n@v: 4", json!([1, 2, 3, 4])),
    ];
    let header = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n";
    cases.into_iter().map(|(stream, expected)| (stream.replace('@', header), expected)).collect()
}

#[test]
fn crdsmith_reads_each_case_as_expected() {
    for (stream, expected) in cases() {
        let read = read_documents(stream.as_bytes());
        assert!(read.diagnostics.iter().all(|diagnostic| !diagnostic.is_error()), "{stream}: {:?}", read.diagnostics);
        let values: Value = read.documents.iter().map(|document| document.value["v"].clone()).collect();
        assert_eq!(values, expected, "{stream}");
    }
}

#[test]
#[ignore = "needs kubectl"]
fn kubectl_reads_each_case_as_expected() {
    for (stream, expected) in cases() {
        // An empty local patch prints the objects, and asks no server.
        let mut kubectl = Command::new("kubectl")
            .args(["patch", "--local", "--filename=-", "--type=merge", "--patch={}", "--output=json"])
            .env("KUBECONFIG", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-kubeconfig"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        kubectl.stdin.take().unwrap().write_all(stream.as_bytes()).unwrap();
        let printed = kubectl.wait_with_output().unwrap().stdout;
        let objects = serde_json::Deserializer::from_slice(&printed).into_iter::<Value>();
        let values: Value = objects.map(|object| object.unwrap()["v"].clone()).collect();
        assert_eq!(values, expected, "{stream}");
    }
}
