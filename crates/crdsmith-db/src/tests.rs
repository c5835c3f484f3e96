//! Which queries run after each sort of edit.

use std::sync::Mutex;

use super::*;

fn crd(group: &str, field: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{{field}: {{type: string}}}}}}}}");
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec: {{group: {group}, names: {{kind: Thing}}, versions: [{{name: v1, schema: {schema}}}]}}\n"
    )
}

struct Harness {
    planner: Planner,
    summaries: Arc<Summaries>,
    log: Arc<Mutex<Vec<String>>>,
}

impl Harness {
    fn new() -> Self {
        let (summaries, log) = (Arc::<Summaries>::default(), Arc::<Mutex<Vec<String>>>::default());
        let sink = log.clone();
        let observer = move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                sink.lock().unwrap().push(format!("{database_key:?}").split('(').next().unwrap().to_owned());
            }
        };
        let db = Database::new(summaries.clone(), Some(Box::new(observer)));
        Self { planner: Planner { db, ..Planner::new(summaries.clone()) }, summaries, log }
    }

    /// The key of each module, and the queries that ran.
    fn plan(&mut self, texts: [&str; 2]) -> (Vec<Hash>, Vec<String>) {
        let hashes = texts.map(|text| blake3::hash(text.as_bytes()));
        for (text, hash) in texts.iter().zip(hashes) {
            let found = crdsmith_schema::parse(text.as_bytes()).definitions.into_iter();
            let entries = found.map(|it| Entry::of(it).0);
            self.summaries.insert(hash, Arc::new(Summary { entries: entries.collect(), problems: Vec::new() }));
        }
        let package = self.planner.update(0, hashes.into_iter(), &Selection::default());
        let index = self.planner.index(package);
        let keys = index.modules.keys().map(|module| self.planner.unit_key(package, module, "target".into())).collect();
        (keys, std::mem::take(&mut self.log.lock().unwrap()))
    }
}

#[test]
fn an_edit_reruns_only_the_queries_that_it_reaches() {
    let mut harness = Harness::new();
    let (a, b) = (crd("a.io", "size"), crd("b.io", "size"));
    let (first, _) = harness.plan([&a, &b]);
    assert_eq!(harness.plan([&a, &b]), (first.clone(), vec![]));
    assert_eq!(harness.plan([&format!("# note\n{a}"), &b]), (first.clone(), vec!["definitions".to_owned()]));

    let (keys, ran) = harness.plan([&crd("a.io", "colour"), &b]);
    assert_eq!(ran, ["definitions", "index", "members", "unit_key", "members"]);
    assert_ne!(keys[0], first[0]);
    assert_eq!(keys[1], first[1]);
}

#[test]
fn keys_do_not_depend_on_which_file_holds_a_definition() {
    let mut harness = Harness::new();
    let (a, b) = (crd("a.io", "size"), crd("b.io", "size"));
    assert_eq!(harness.plan([&a, &b]).0, harness.plan([&format!("{b}---\n{a}"), &a]).0);
}
