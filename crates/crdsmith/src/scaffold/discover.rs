//! Looks through a repository for CRDs, charts and Pulumi projects.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::codes;
use crdsmith_engine::{Diagnostic, Engine, Listed, Package, Settings, Severity, SourceOptions, registry};
use serde_yaml::Value;

const CRD: &str = "CustomResourceDefinition";
/// Folders of dependencies, build output and test data, which are skipped whether or not git ignores them.
const SKIPPED_FOLDERS: [&str; 5] = ["node_modules", "site-packages", "target", "testdata", "vendor"];
/// Folder names that are too generic to name a package after.
const GENERIC_NAMES: [&str; 14] = [
    "base",
    "bases",
    "chart",
    "charts",
    "config",
    "crd",
    "crds",
    "deploy",
    "helm",
    "k8s",
    "kubernetes",
    "manifests",
    "pulumi",
    "yaml",
];

#[derive(Default)]
pub struct Found {
    /// The languages of the repository's Pulumi projects, or TypeScript if there is no project.
    pub languages: BTreeSet<&'static str>,
    /// The packages by name. Each package has been read without error.
    pub packages: BTreeMap<String, Package>,
    /// Why a chart or file that mentions CRDs is in no package.
    pub skipped: Vec<Diagnostic>,
}

pub fn in_current_folder() -> Found {
    let mut walk = ignore::WalkBuilder::new(".");
    walk.require_git(false).filter_entry(|entry| !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name));
    let paths = walk.build().flatten().filter_map(|entry| Some(entry.path().strip_prefix(".").ok()?.to_owned()));
    let files: BTreeSet<_> = paths.filter(|path| path.is_file()).collect();
    let (mut engine, mut found) = (Engine::new(Settings::default()), Found::default());

    found.languages = files.iter().filter_map(|path| language_of(path)).collect();
    if found.languages.is_empty() {
        found.languages.insert("nodejs");
    }
    let mut charts: Vec<_> =
        files.iter().filter(|it| it.ends_with("Chart.yaml")).filter_map(|it| it.parent()).collect();
    charts.sort();
    charts.dedup_by(|inner, outer| inner.starts_with(outer));
    for chart in &charts {
        let may_hold_crds = |path: &PathBuf| path.extension().is_some_and(|it| it == "tgz") || mentions_crds(path);
        if files.iter().filter(|path| path.starts_with(chart)).any(may_hold_crds) {
            found.record(chart, with_most_crds(&mut engine, chart));
        }
    }

    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for path in files.iter().filter(|path| !charts.iter().any(|chart| path.starts_with(chart)) && mentions_crds(path)) {
        folders.entry(path.parent().unwrap_or(path)).or_default().push(path);
    }
    let mut searched = Vec::new();
    let is_tracked = |it: &Listed| files.contains(Path::new(&it.location.file));
    for (folder, mut files) in folders {
        if searched.iter().any(|above| folder.starts_with(above)) {
            continue;
        }
        // The folder becomes the source only if git tracks all its CRDs. The repository's root never does, since it
        // would take in every CRD that is added anywhere later. Otherwise the files are listed one by one.
        let whole = Package::new([folder]);
        if folder != Path::new("") && listed(&mut engine, &whole).is_ok_and(|all| all.iter().all(is_tracked)) {
            searched.push(folder);
            found.record(folder, Ok(whole));
            continue;
        }
        files.retain(|file| {
            count(&mut engine, &Package::new([file])).map_err(|it| found.record(folder, Err(it))).is_ok()
        });
        if !files.is_empty() {
            let package = Package::new(files);
            found.record(folder, count(&mut engine, &package).map(|_| package));
        }
    }
    found
}

impl Found {
    fn record(&mut self, folder: &Path, package: Result<Package, Box<Diagnostic>>) {
        match package {
            Ok(package) => {
                let name = name_of(folder);
                let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}{number}")));
                self.packages.insert(names.find(|it| !self.packages.contains_key(it)).unwrap_or_default(), package);
            }
            // A role or a patch may mention CRDs, and define none.
            Err(error) if error.code == codes::NO_DEFINITIONS => {}
            Err(error) => self.skipped.push(*error),
        }
    }
}

fn count(engine: &mut Engine, package: &Package) -> Result<usize, Box<Diagnostic>> {
    listed(engine, package).map(|all| all.len())
}

/// A package's definitions, or its first error.
fn listed(engine: &mut Engine, package: &Package) -> Result<Vec<Listed>, Box<Diagnostic>> {
    let listing = engine.list(package).unwrap_or_default();
    let error = listing.report.diagnostics.into_iter().find(|it| it.severity == Severity::Error);
    error.map_or(Ok(listing.definitions), |error| Err(error.into()))
}

/// Many charts leave their CRDs out unless a value such as `crds.enabled` is set. This tries each value with `crd` in
/// its name, and keeps the values that make the chart render more CRDs.
fn with_most_crds(engine: &mut Engine, chart: &Path) -> Result<Package, Box<Diagnostic>> {
    let source = format!("helm:{}", if chart == Path::new("") { Path::new(".") } else { chart }.display());
    let with = |options: &SourceOptions| {
        let mut package = Package::new([&source]);
        package.source_options.insert((&source).into(), options.clone());
        package
    };
    let mut options = SourceOptions::default();
    let mut most = count(engine, &with(&options));
    for switch in switches(&yaml(&chart.join("values.yaml"))).iter().filter(|it| it.to_lowercase().contains("crd")) {
        options.helm_set.push(format!("{switch}=true"));
        match count(engine, &with(&options)) {
            Ok(more) if more > *most.as_ref().unwrap_or(&0) => most = Ok(more),
            _ => _ = options.helm_set.pop(),
        }
    }
    most.map(|_| with(&options))
}

/// The paths, such as `crds.enabled`, of the chart's values that are `false`.
fn switches(values: &Value) -> Vec<String> {
    let entries = values.as_mapping().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)));
    let paths = entries.flat_map(|(key, value)| match value {
        Value::Bool(false) => vec![key.to_owned()],
        Value::String(word) if matches!(&*word.to_lowercase(), "no" | "off") => vec![key.to_owned()],
        inner => switches(inner).iter().map(|path| format!("{key}.{path}")).collect(),
    });
    paths.collect()
}

fn language_of(path: &Path) -> Option<&'static str> {
    let project = ["Pulumi.yaml", "Pulumi.yml"].iter().any(|name| path.ends_with(name)).then(|| yaml(path))?;
    let runtime = project["runtime"].as_str().or(project["runtime"]["name"].as_str())?;
    let runtime = if runtime == "bun" { "nodejs" } else { runtime };
    registry::languages().map(|language| language.key).find(|&key| key == runtime)
}

fn mentions_crds(path: &Path) -> bool {
    let is_manifest =
        |it: &std::ffi::OsStr| ["yaml", "yml", "json", "tpl"].iter().any(|end| it.eq_ignore_ascii_case(end));
    path.extension().is_some_and(is_manifest) && text(path).contains(CRD)
}

fn yaml(path: &Path) -> Value {
    serde_yaml::from_str(&text(path)).unwrap_or_default()
}

fn text(path: &Path) -> String {
    encoding_rs::UTF_8.decode(&fs::read(path).unwrap_or_default()).0.into_owned()
}

/// A package name that every language accepts, from the innermost folder that is neither generic nor a version.
/// For example, `operators/Bee Keeper/config/crd` gives `bee-keeper`.
fn name_of(folder: &Path) -> String {
    let spelled = folder.iter().rev().map(|part| {
        let part = part.to_string_lossy().to_ascii_lowercase();
        let words: Vec<_> = part.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
        words.join("-")
    });
    let is_version = |name: &str| name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    let mut candidates =
        spelled.filter(|it| (1..=60).contains(&it.len()) && !is_version(it) && !GENERIC_NAMES.contains(&&**it));
    candidates.next().unwrap_or("crds".into())
}
