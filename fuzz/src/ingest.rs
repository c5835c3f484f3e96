//! From bytes to the files of every language.

use std::collections::BTreeSet;

use crdsmith_emit::{Collected, Emitter, Exports, is_windows_device};
use crdsmith_engine::registry::{self, Backend};
use crdsmith_model::{Links, Member, Module, Options};
use crdsmith_schema::Definition;

pub fn run(bytes: &[u8]) {
    let parsed = crdsmith_schema::parse(bytes);
    for problem in parsed.problems.iter().map(|problem| &problem.diagnostic) {
        assert!(!problem.message.is_empty() && !problem.help.is_empty(), "{problem:?}");
        let line = problem.location.as_ref().and_then(|location| location.line);
        assert!(line.is_none_or(|line| (1..=bytes.len() + 1).contains(&line)), "{problem:?}");
    }
    if let Some(last) = parsed.definitions.last() {
        emit(&last.definition, bytes.len().is_multiple_of(2));
    }
}

fn emit(definition: &Definition, strict: bool) {
    let links = Links::default();
    let module = Module::build([Member { definition, links: &links }], &Options { strict, ..Options::default() });
    let names = crdsmith_model::assign_modules(&[&definition.gvk].into(), &Default::default()).modules;
    let name = &names[&definition.gvk.group];
    for emitter in emitters() {
        let (mut sink, mut paths) = (Collected::default(), BTreeSet::new());
        emitter.unit(&emitter.module_name(name), &module, &Exports::new(), &mut sink);
        for (path, _) in &sink.files {
            assert!(path.split('/').all(is_portable) && paths.insert(path.to_lowercase()), "{path}");
        }
    }
}

/// Whether a part of a path stays in its folder, and Windows allows it.
fn is_portable(part: &str) -> bool {
    (1..=255).contains(&part.len())
        && !part.contains(|c: char| c.is_control() || r#"<>:"\|?*"#.contains(c))
        && !part.ends_with(['.', ' '])
        && !part.split('.').next().is_some_and(is_windows_device)
}

fn emitters() -> Vec<Box<dyn Emitter>> {
    let emitters: Vec<_> = registry::languages().filter_map(Backend::default_emitter).collect();
    assert_eq!(emitters.len(), registry::languages().count());
    emitters
}
