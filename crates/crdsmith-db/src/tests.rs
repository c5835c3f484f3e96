//! Which queries run, and which keys change, after each sort of edit.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use blake3::Hash;
use crdsmith_emit::{Export, Exports};
use crdsmith_model::{Import, Role};

use crate::{Entry, OutputId, QueryGraph, Selection, Summaries, Summary};

fn crd(group: &str, kind: &str, field: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{{field}: {{type: string}}}}}}}}");
    format!(
        "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec: {{group: {group}, names: {{kind: {kind}}}, versions: [{{name: v1, schema: {schema}}}]}}\n"
    )
}

/// A package with one output, and the graph that follows it.
struct Project {
    /// Text by path.
    files: BTreeMap<String, String>,
    /// Whether exported types have another name than usual.
    renames_exports: bool,
    graph: QueryGraph,
    summaries: Arc<Summaries>,
    executed: Arc<Mutex<Vec<String>>>,
    keys: BTreeMap<String, Hash>,
}

/// What one run did.
#[derive(Debug, PartialEq)]
struct Work {
    /// The names of the queries that salsa executed, sorted.
    executed: String,
    /// The modules whose keys are new.
    stale: String,
}

fn work(executed: &str, stale: &str) -> Work {
    Work { executed: executed.into(), stale: stale.into() }
}

impl Project {
    /// The groups `g0.io`, `g1.io` and so on, each in a file of its own, after a first run.
    fn with_groups(count: usize) -> Self {
        let summaries = Arc::<Summaries>::default();
        let executed = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&executed);
        let observer = move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                log.lock().unwrap().push(format!("{database_key:?}").split('(').next().unwrap().to_owned());
            }
        };
        let graph = QueryGraph::observed(Arc::clone(&summaries), Some(Box::new(observer)));
        let files = (0..count).map(|n| (format!("g{n}.yaml"), crd(&format!("g{n}.io"), "Thing", "size"))).collect();
        let mut project = Self { files, renames_exports: false, graph, summaries, executed, keys: BTreeMap::new() };
        project.run();
        project
    }

    fn write(&mut self, path: &str, text: String) -> Work {
        self.files.insert(path.into(), text);
        self.run()
    }

    fn remove(&mut self, path: &str) -> Work {
        self.files.remove(path);
        self.run()
    }

    fn run(&mut self) -> Work {
        let files: Vec<_> = self.files.iter().map(|(path, text)| (path.as_str(), self.summarize(text))).collect();
        let index = self.graph.set_package(0, files.into_iter(), &Selection::default());
        let mut units = Vec::new();
        for (module, members) in &index.modules {
            let unit = self.graph.set_unit(OutputId { package: 0, output: 0 }, module, blake3::hash(b"options"));
            let mut exports = Exports::new();
            for member in members.iter().filter(|member| member.links.is_exported) {
                let home = if self.renames_exports { "renamed" } else { "usual" };
                let import = Import { gvk: member.gvk.clone(), role: Role::Plain };
                exports.insert(import, Export::new(home, "Type"));
            }
            self.graph.set_exports(unit, &Arc::new(exports));
            units.push((module, unit));
        }

        let keys = units.iter().map(|&(module, unit)| (module.to_string(), self.graph.link(unit, module).unwrap().key));
        let previous = std::mem::replace(&mut self.keys, keys.collect());
        let stale = self.keys.iter().filter(|&(module, key)| previous.get(module) != Some(key));
        let stale: Vec<_> = stale.map(|(module, _)| module.as_str()).collect();
        let mut executed = std::mem::take(&mut *self.executed.lock().unwrap());
        executed.sort();
        work(&executed.join(" "), &stale.join(" "))
    }

    fn summarize(&self, text: &str) -> Hash {
        let hash = blake3::hash(text.as_bytes());
        self.summaries.entry(hash).or_insert_with(|| {
            let definitions = crdsmith_schema::parse(text.as_bytes()).definitions;
            let entries = definitions.into_iter().map(|located| Entry::split(located).0).collect();
            Arc::new(Summary { entries, ..Summary::default() })
        });
        hash
    }
}

/// Runs a test on a small package and on a large one, which must do the same work.
fn with_10_and_200_groups(test: impl Fn(&mut Project)) {
    test(&mut Project::with_groups(10));
    test(&mut Project::with_groups(200));
}

#[test]
fn no_change_executes_nothing_and_a_comment_stops_at_its_file() {
    with_10_and_200_groups(|project| {
        assert_eq!(project.run(), work("", ""));
        let commented = format!("# A note.\n{}", project.files["g3.yaml"]);
        assert_eq!(project.write("g3.yaml", commented), work("definitions", ""));
    });
}

#[test]
fn an_edit_executes_only_the_queries_of_its_file_and_module() {
    with_10_and_200_groups(|project| {
        let done = project.write("g3.yaml", crd("g3.io", "Thing", "colour"));
        assert_eq!(done, work("definitions module_digest unit_key", "g3"));
    });
}

#[test]
fn an_added_file_leaves_other_modules_alone_even_if_it_sorts_first() {
    with_10_and_200_groups(|project| {
        let new_group = project.write("a.yaml", crd("a.io", "Thing", "size"));
        assert_eq!(new_group, work("definitions index module_digest unit_key", "a"));
        let new_kind = project.write("b.yaml", crd("g3.io", "Other", "size"));
        assert_eq!(new_kind, work("definitions index module_digest unit_key", "g3"));
    });
}

#[test]
fn a_removed_file_leaves_other_modules_alone() {
    with_10_and_200_groups(|project| {
        assert_eq!(project.remove("g0.yaml"), work("index", ""));
        project.write("a.yaml", crd("g3.io", "Other", "size"));
        assert_eq!(project.remove("a.yaml"), work("index module_digest unit_key", "g3"));
    });
}

#[test]
fn keys_survive_a_move_into_one_stream_and_an_edit_there_reaches_one_module() {
    with_10_and_200_groups(|project| {
        let stream: String = std::mem::take(&mut project.files).into_values().collect();
        assert_eq!(project.write("all.yaml", stream.clone()).stale, "");
        let done = project.write("all.yaml", stream.replacen("size", "colour", 1));
        assert_eq!(done, work("definitions module_digest unit_key", "g0"));
    });
}

#[test]
fn an_edit_of_a_duplicate_makes_a_conflict() {
    let mut project = Project::with_groups(2);
    assert_eq!(project.write("copy.yaml", crd("g0.io", "Thing", "size")).stale, "");
    project.write("copy.yaml", crd("g0.io", "Thing", "colour"));
    assert_eq!(project.keys.keys().collect::<Vec<_>>(), ["g1"]);
}

#[test]
fn an_importer_is_stale_only_when_the_imported_names_change() {
    const DOCUMENT: &str = include_str!("../../../fixtures/cluster.openapi.yaml");
    with_10_and_200_groups(|project| {
        project.write("cluster.yaml", DOCUMENT.into());
        // The module `apps` imports the Container of the module `core`.
        let done = project.write("cluster.yaml", DOCUMENT.replace("imagePullPolicy", "pullPolicy"));
        assert_eq!(done, work("definitions module_digest unit_key", "core"));

        project.renames_exports = true;
        let done = project.run();
        assert_eq!(done, work("imports unit_key", "apps"));
    });
}
