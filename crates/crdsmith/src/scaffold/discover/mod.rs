//! Looks through a repository for its own CRDs and its Pulumi projects.
//!
//! | Step | Gives |
//! |---|---|
//! | [`repository`] | the files that belong to the repository |
//! | [`candidates`] | each folder and chart that defines Kinds, with its [`standing`] |
//! | [`choice`] | one copy of each Kind, sorted into packages that [`names`] names |

mod candidates;
mod chart;
mod choice;
mod names;
mod probe;
mod repository;
mod standing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crdsmith_engine::registry;

pub use self::choice::ChosenPackage;
pub use self::names::shown;
use self::probe::Probe;
use self::repository::Repository;

pub struct Found {
    /// The languages of the repository's Pulumi projects, or TypeScript if there is no project.
    pub languages: BTreeSet<&'static str>,
    /// The packages by name. Each source has been read without error.
    pub packages: BTreeMap<String, ChosenPackage>,
    pub passed_over: Vec<PassedOver>,
}

/// A file, folder or chart that has CRDs, and is in no package.
pub struct PassedOver {
    pub path: PathBuf,
    /// For example, "test data".
    pub reason: String,
}

pub fn in_current_folder() -> Found {
    let repository = Repository::in_current_folder();
    let mut probe = Probe::new();
    let mut passed_over = Vec::new();
    let candidates = candidates::find(&repository, &mut probe, &mut passed_over);
    let packages = choice::choose(candidates, &repository, &mut probe, &mut passed_over);
    if packages.is_empty() {
        passed_over.extend(repository.foreign_folders_with_definitions());
    }
    passed_over.sort_by(|a, b| a.path.cmp(&b.path));

    let mut languages: BTreeSet<_> = repository.files.iter().filter_map(|path| language_of(path)).collect();
    if languages.is_empty() {
        languages.insert("nodejs");
    }
    Found { languages, packages, passed_over }
}

fn language_of(path: &Path) -> Option<&'static str> {
    let is_project = ["Pulumi.yaml", "Pulumi.yml"].iter().any(|name| path.ends_with(name));
    let project = is_project.then(|| repository::read_yaml(path))?;
    let runtime = project["runtime"].as_str().or(project["runtime"]["name"].as_str())?;
    let runtime = if runtime == "bun" { "nodejs" } else { runtime };
    registry::languages().map(|language| language.key).find(|&key| key == runtime)
}
