//! Checks that the working tree generates the same bytes as the release.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::binaries::Binaries;
use crate::corpus::{Corpus, names_in};
use crate::shell::{Run, command, root, target};

/// The name of each output of the release, and the flags that write it below `out`.
const OUTPUTS: [(&str, &[&str]); 7] = [
    ("nodejs", &["--nodejsPath", "out"]),
    ("nodejs-compiled", &["--nodejsPath", "out", "--nodejs-compiled"]),
    ("python", &["--pythonPath", "out"]),
    ("go", &["--goPath", "out"]),
    ("dotnet", &["--dotnetPath", "out"]),
    ("java", &["--javaPath", "out"]),
    ("schema", &["--schema-path", "out/schema.json"]),
];
const MODES: [(&str, &[&str]); 2] = [("default", &[]), ("strict", &["--strict"])];
/// How many differing files of one comparison are printed. The report file names them all.
const FILES_SHOWN: usize = 10;

/// One package's worth of CRDs.
struct Input {
    name: String,
    source: PathBuf,
}

/// Makes the comparisons, named like `operators/flux/python/strict`, whose names contain one of the `filters`.
pub fn check(binaries: &Binaries, corpus_dir: Option<&Path>, filters: &[String]) -> Result<String> {
    let (released, current) = (binaries.released()?, binaries.current()?);
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let mut inputs = fixtures()?;
    if let Some(dir) = corpus_dir {
        inputs.extend(corpus_inputs(dir)?);
    }
    fs::create_dir_all(target().join("compat"))?;

    let mut report = String::new();
    let (mut comparisons, mut failures, mut file_count) = (0, 0, 0);
    for input in &inputs {
        for (output, output_flags) in OUTPUTS {
            for (mode, mode_flags) in MODES {
                let name = format!("{}/{output}/{mode}", input.name);
                if !is_chosen(&name) {
                    continue;
                }
                comparisons += 1;
                let flags = [output_flags, mode_flags].concat();
                let differences = match compare(&released, &current, &input.source, &flags) {
                    Ok(comparison) => {
                        file_count += comparison.file_count;
                        comparison.differences
                    }
                    Err(error) => vec![format!("{error:#}")],
                };
                if !differences.is_empty() {
                    failures += 1;
                    println!("{name}: {} differences", differences.len());
                    differences.iter().take(FILES_SHOWN).for_each(|difference| println!("  {difference}"));
                    report.extend(differences.iter().map(|difference| format!("{name}: {difference}\n")));
                }
            }
        }
    }
    let report_file = target().join("compat/differences.txt");
    fs::write(&report_file, report)?;
    ensure!(comparisons > 0, "no comparison matches the filter");
    ensure!(failures == 0, "{failures} of {comparisons} outputs differ; {} names every file", report_file.display());
    Ok(format!("{comparisons} outputs with {file_count} files are identical"))
}

fn fixtures() -> Result<Vec<Input>> {
    let is_definition = |name: &str| name.ends_with(".crd.yaml") || name.ends_with(".openapi.yaml");
    let mut inputs = files_as_inputs("fixtures", &root().join("fixtures"), is_definition)?;
    inputs.extend(files_as_inputs("fixtures/cases", &root().join("fixtures/cases"), is_definition)?);
    Ok(inputs)
}

/// The catalog comes last, because it takes the longest.
fn corpus_inputs(dir: &Path) -> Result<Vec<Input>> {
    let corpus = Corpus::open(dir, Vec::new())?;
    let mut inputs = Vec::new();
    for (prefix, samples) in [("cases", &corpus.cases), ("operators", &corpus.operators)] {
        for sample in samples {
            inputs.push(Input { name: format!("{prefix}/{}", sample.name), source: sample.crds.clone() });
        }
    }
    inputs.extend(files_as_inputs("openapi", &corpus.dir.join("corpus/openapi"), |name| name.ends_with(".json"))?);
    inputs.push(Input { name: "openapi/all-releases".into(), source: corpus.built_in().crds });
    inputs.push(Input { name: "catalog".into(), source: corpus.catalog()?.crds });
    Ok(inputs)
}

fn files_as_inputs(prefix: &str, folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Input>> {
    let names = names_in(folder)?.into_iter().filter(|name| is_wanted(name));
    Ok(names.map(|name| Input { name: format!("{prefix}/{name}"), source: folder.join(name) }).collect())
}

struct Comparison {
    file_count: usize,
    differences: Vec<String>,
}

/// Generates one output with both binaries, compares the files and removes them.
fn compare(released: &Path, current: &Path, source: &Path, flags: &[&str]) -> Result<Comparison> {
    let scratch = tempfile::tempdir_in(target().join("compat"))?;
    let generate = |binary: &Path, side: &str| -> Result<PathBuf> {
        let folder = scratch.path().join(side);
        fs::create_dir(&folder)?;
        let outcome =
            command(binary).current_dir(&folder).args(["--no-cache", "--quiet"]).args(flags).arg(source).verdict();
        outcome.map_err(|error| error.context(format!("the {side} binary failed")))?;
        Ok(folder.join("out"))
    };
    let comparison = compare_folders(&generate(released, "released")?, &generate(current, "current")?)?;
    ensure!(comparison.file_count > 0, "nothing was generated");
    Ok(comparison)
}

/// Reads one pair of files at a time, because the catalog's SDKs take gigabytes.
fn compare_folders(before: &Path, after: &Path) -> Result<Comparison> {
    let (paths_before, paths_after) = (file_paths(before)?, file_paths(after)?);
    let mut differences = Vec::new();
    for path in paths_before.union(&paths_after) {
        if !paths_after.contains(path) {
            differences.push(format!("removed {}", path.display()));
        } else if !paths_before.contains(path) {
            differences.push(format!("added {}", path.display()));
        } else if fs::read(before.join(path))? != fs::read(after.join(path))? {
            differences.push(format!("changed {}", path.display()));
        }
    }
    Ok(Comparison { file_count: paths_before.len(), differences })
}

fn file_paths(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut paths = BTreeSet::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            paths.insert(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use crdsmith_benches::floor;

    use super::*;

    #[test]
    fn added_changed_and_removed_files_are_named() {
        let folder = |files: [(&str, &str); 3]| {
            let folder = tempfile::tempdir().unwrap();
            floor::write(&files.map(|(path, text)| (path.into(), text.into())), folder.path()).unwrap();
            folder
        };
        let before = folder([("same", "1"), (".hidden", "1"), ("old", "1")]);
        let after = folder([("same", "1"), (".hidden", "2"), ("new", "1")]);
        let comparison = compare_folders(before.path(), after.path()).unwrap();
        assert_eq!(comparison.differences, ["changed .hidden", "added new", "removed old"]);
    }
}
