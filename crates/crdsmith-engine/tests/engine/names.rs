use std::collections::{BTreeMap, HashSet};

use crdsmith_engine::registry::{self, Table};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Project, Tree};

const GROUPS: [&str; 9] = ["a.io", "a.org", "a-b.io", "ab.io", "con.io", "meta.io", "types.io", "class.io", "3a.io"];
const VERSIONS: [&str; 4] = ["v1", "v1-a", "v1a", "nul"];
const KINDS: [&str; 12] = [
    "Foo", "FOO", "foo", "FooList", "FooPatch", "FooSpec", "FooArgs", "Foo-Spec", "Aux", "Index", "Builder", "FooTest",
];
const KEYS: [&str; 16] =
    ["spec", "Spec", "patch", "args", "a", "A", "a_b", "aB", "a-b", "a.b", "", "1", "class", "output", "array", "é"];

fn schema() -> impl Strategy<Value = Value> {
    let leaf =
        select(vec![json!({ "type": "string" }), json!({ "type": "string", "enum": ["a", "A", "", "a-b", "a_b"] })]);
    leaf.prop_recursive(3, 24, 5, |inner| {
        prop_oneof![
            4 => btree_map(select(&KEYS[..]), inner.clone(), 1..6).prop_map(|all| json!({ "properties": all })),
            1 => inner.prop_map(|items| json!({ "type": "array", "items": items })),
        ]
    })
}

/// The names that a file declares outside any class, by the scope that they share.
fn declared(path: &str, text: &str) -> Vec<(String, String)> {
    let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
    let folder = stem.rsplit_once('/').unwrap_or_default().0;
    let (mut scope, starts): (_, &[_]) = match extension {
        "ts" => (stem, &["export interface ", "export type ", "export class "][..]),
        "py" => (stem, &["class "]),
        "go" => (folder, &["type "]),
        "cs" => ("", &["    public class ", "    public sealed class ", "    public partial class "]),
        _ => return Vec::new(),
    };
    let mut names = Vec::new();
    for line in text.lines() {
        scope = line.strip_prefix("namespace ").filter(|_| extension == "cs").unwrap_or(scope);
        let rest = starts.iter().find_map(|start| line.strip_prefix(start));
        let name = rest.and_then(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        names.extend(name.filter(|it| !it.is_empty()).map(|name| (format!("{extension} {scope}"), name.to_owned())));
    }
    names
}

fn windows_forbids(name: &str) -> bool {
    let stem = name.split('.').next().unwrap().to_lowercase();
    ["con", "prn", "aux", "nul"].contains(&&*stem)
        || name.ends_with([' ', '.'])
        || name.contains(|c| r#"<>:"\|?*"#.contains(c))
}

fn clashes(sdk: &Tree) -> Vec<String> {
    let (mut paths, mut names, mut found) = (HashSet::new(), HashSet::new(), Vec::new());
    for (path, text) in sdk {
        if !paths.insert(path.to_lowercase()) || path.split('/').any(windows_forbids) {
            found.push(path.clone());
        }
        found.extend(
            declared(path, text).into_iter().filter(|it| !names.insert(it.clone())).map(|it| format!("{it:?}")),
        );
    }
    assert!(["ts", "py", "go", "cs"].iter().all(|it| names.iter().any(|(scope, _)| scope.starts_with(it))));
    found
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn no_two_things_get_one_name(
        groups in vec(select(&GROUPS[..]), 2),
        kinds in vec((0..2usize, select(&VERSIONS[..]), select(&KINDS[..]), schema()), 4..16),
        strict: bool,
    ) {
        let distinct: BTreeMap<_, _> = kinds.into_iter().map(|(at, version, kind, spec)| ((groups[at], version, kind), spec)).collect();
        let crds = distinct.into_iter().map(|((group, version, kind), spec)| {
            let versions = json!([{ "name": version, "schema": { "openAPIV3Schema": { "properties": { "spec": spec } } } }]);
            let spec = json!({ "group": group, "names": { "kind": kind }, "versions": versions });
            json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec })
        });
        let mut project = Project::empty();
        project.write("crds/all.json", &Value::from_iter(crds).to_string());
        project.package.strict = strict;
        project.package.outputs.clear();
        for language in registry::languages() {
            let folder = project.path(&format!("sdk/{}", language.key));
            language.add_to(&mut project.package, folder, Table::new()).unwrap();
        }
        // A path that is written twice is an error of the run.
        project.generate();
        prop_assert_eq!(clashes(&project.sdk()), [""; 0]);
    }
}
