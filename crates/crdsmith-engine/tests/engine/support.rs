use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crdsmith_engine::{Engine, Language, Nodejs, Output, Package, Report, Settings};
use tempfile::TempDir;

pub type Tree = BTreeMap<String, String>;

/// A CRD whose `spec` has a nested object for each of `fields`.
pub fn crd(group: &str, kind: &str, versions: &[&str], fields: &[&str]) -> String {
    let fields: String =
        fields.iter().map(|name| format!("{name}: {{properties: {{value: {{type: string}}}}}}, ")).collect();
    let schema = format!("{{openAPIV3Schema: {{properties: {{spec: {{properties: {{{fields}}}}}}}}}}}");
    let versions: String = versions.iter().map(|name| format!("\n  - {{name: {name}, schema: {schema}}}")).collect();
    format!(
        "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec:\n  group: {group}\n  names: {{kind: {kind}}}\n  versions:{versions}\n"
    )
}

/// A temporary folder with `crds`, and a package that makes TypeScript of them in `sdk`.
pub struct Project {
    root: TempDir,
    pub package: Package,
    pub settings: Settings,
}

impl Project {
    pub fn empty() -> Self {
        let root = tempfile::tempdir().unwrap();
        let mut package = Package::new([root.path().join("crds")]);
        package.outputs.push(Output::new(root.path().join("sdk"), Language::Nodejs(Nodejs::default())));
        let mut settings = Settings::default();
        settings.cache_dir = Some(root.path().join("cache"));
        Self { root, package, settings }
    }

    /// The Kinds Ant and Ape in the module `a`, and Bee in `b`.
    pub fn new() -> Self {
        let project = Self::empty();
        for (file, group, kind) in [("ant", "a.io", "Ant"), ("ape", "a.io", "Ape"), ("bee", "b.io", "Bee")] {
            project.write(&format!("crds/{file}.yaml"), &crd(group, kind, &["v1"], &["size"]));
        }
        project
    }

    pub fn generated() -> Self {
        let project = Self::new();
        project.generate();
        project
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: &str) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn remove(&self, relative: &str) {
        fs::remove_file(self.path(relative)).unwrap();
    }

    /// Runs as a new process would.
    pub fn run(&self) -> Report {
        Engine::new(self.settings.clone()).generate(std::slice::from_ref(&self.package)).unwrap()
    }

    pub fn check(&self) -> Report {
        Engine::new(self.settings.clone()).check(std::slice::from_ref(&self.package)).unwrap()
    }

    #[track_caller]
    pub fn generate(&self) -> Report {
        let report = self.run();
        assert!(report.succeeded(), "{report:#?}");
        report
    }

    /// Runs, and expects this error and untouched output.
    #[track_caller]
    pub fn refuses(&self, message: &str) {
        let before = self.sdk();
        let report = self.run();
        assert!(!report.succeeded() && report.diagnostics.iter().any(|it| it.message.contains(message)), "{report:#?}");
        assert_eq!(self.sdk(), before);
    }

    pub fn sdk(&self) -> Tree {
        tree(&self.path("sdk"))
    }

    /// What a run with no cache and no earlier output gives.
    pub fn clean_build(&self) -> Tree {
        let mut clean = Self::empty();
        clean.settings.cache_dir = None;
        clean.package = self.package.clone();
        let folders = clean.package.outputs.iter_mut().map(|output| &mut output.path);
        for path in folders.chain(&mut clean.package.schema_path) {
            *path = clean.root.path().join(path.strip_prefix(self.root.path()).unwrap());
        }
        clean.generate();
        clean.sdk()
    }
}

/// Every file's text, and every folder, so that an empty one left behind shows.
pub fn tree(root: &Path) -> Tree {
    let entries = walkdir::WalkDir::new(root).min_depth(1).into_iter().flatten();
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap_or_default())).collect()
}

/// The paths at which two trees differ.
pub fn differences<'a>(a: &'a Tree, b: &'a Tree) -> Vec<&'a str> {
    let only_in_b = b.keys().filter(|path| !a.contains_key(*path));
    a.keys().filter(|path| a.get(*path) != b.get(*path)).chain(only_in_b).map(String::as_str).collect()
}
