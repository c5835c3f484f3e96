//! Runs with more definitions than the reader holds. Only unit tests have a budget that is low enough for that.

use std::fs;
use std::path::Path;

use crdsmith_nodejs::Nodejs;

use crate::engine::Engine;
use crate::language::Language;
use crate::options::{Output, Package, Settings};
use crate::report::{Report, Stage};

/// Ten files, of which the reader holds only the first few.
fn write_crds(root: &Path) {
    fs::create_dir(root.join("crds")).unwrap();
    for number in 0..10 {
        let schema = format!("{{openAPIV3Schema: {{properties: {{field{number}: {{type: string}}}}}}}}");
        let names = format!("group: g{}.io, names: {{kind: K{number}}}", number % 5);
        let spec = format!("{{{names}, versions: [{{name: v1, schema: {schema}}}]}}");
        let text = format!("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {spec}\n");
        fs::write(root.join(format!("crds/{number}.yaml")), text).unwrap();
    }
}

fn generate(root: &Path, mut engine: Engine) -> Report {
    let mut package = Package::new([root.join("crds")]);
    package.outputs.push(Output::new(root.join("sdk"), Language::Nodejs(Nodejs::default())));
    engine.generate(&[package]).unwrap()
}

fn has_every_field(root: &Path) -> bool {
    let text = |number: usize| fs::read_to_string(root.join(format!("sdk/g{}/v1/k{number}.ts", number % 5)));
    (0..10).all(|number| text(number).is_ok_and(|text| text.contains(&format!("field{number}"))))
}

#[test]
fn definitions_beyond_the_budget_are_loaded_with_or_without_a_cache() {
    for has_cache in [true, false] {
        let root = tempfile::tempdir().unwrap();
        write_crds(root.path());
        let settings = Settings { cache_dir: has_cache.then(|| root.path().join("cache")), ..Settings::default() };
        assert!(generate(root.path(), Engine::new(settings)).succeeded() && has_every_field(root.path()));
    }
}

#[test]
fn a_source_that_changes_during_the_writing_fails_the_run_only_if_the_cache_is_lost_too() {
    for (has_cache, loses_cache) in [(false, false), (true, false), (true, true)] {
        let root = tempfile::tempdir().unwrap();
        write_crds(root.path());
        let (crds, cache) = (root.path().join("crds"), root.path().join("cache"));
        let settings =
            Settings { cache_dir: has_cache.then(|| cache.clone()), jobs: 1.try_into().ok(), ..Settings::default() };
        let mut engine = Engine::new(settings.clone());
        engine.on_progress(move |progress| {
            if progress.stage == Stage::Writing && progress.done == 1 {
                for file in fs::read_dir(&crds).unwrap().flatten() {
                    fs::write(file.path(), fs::read_to_string(file.path()).unwrap() + "# Edited.\n").unwrap();
                }
                if loses_cache {
                    fs::remove_dir_all(&cache).unwrap();
                }
            }
        });
        let report = generate(root.path(), engine);
        assert_eq!(report.diagnostics.iter().any(|it| it.code.as_str() == "source-changed"), loses_cache, "{report}");
        assert!(generate(root.path(), Engine::new(settings)).succeeded() && has_every_field(root.path()));
    }
}
