//! Finds Pulumi projects, and reads what their `Pulumi.yaml` says.

use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_engine::{Config, registry};
use serde_yaml::Value;

use crate::Result;
use crate::manifest::Manifest;
use crate::paths::shown;

const FILE_NAMES: [&str; 3] = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];
/// Folders of dependencies, build output and test data, which are skipped whether or not git ignores them.
const SKIPPED_FOLDERS: [&str; 5] = ["node_modules", "site-packages", "target", "testdata", "vendor"];

/// A folder with a `Pulumi.yaml`.
#[derive(Debug)]
pub struct Project {
    /// The real path of `Pulumi.yaml`'s folder.
    folder: PathBuf,
    program_folder: PathBuf,
    /// The file that `main` names, if it names a file.
    main_file: Option<PathBuf>,
    /// The value of `runtime`: a name, or a table with a name and options.
    runtime: Value,
}

impl Project {
    /// Reads the project that `path` names, which is its folder or its `Pulumi.yaml`.
    pub fn read(path: &Path) -> Result<Self> {
        let is_project_file = FILE_NAMES.iter().any(|name| path.ends_with(name)) && path.is_file();
        let Some(file) = is_project_file.then(|| path.to_owned()).or_else(|| project_file_in(path)) else {
            let help = "name a folder that has a Pulumi.yaml, or create a project there with `pulumi new`";
            return Err(Diagnostic::error(codes::NO_PROJECT, "there is no Pulumi project here", help)
                .about(path)
                .into());
        };
        let manifest = Manifest::read(&file)?;
        let settings: Value = serde_yaml::from_str(&manifest.text).map_err(|error| manifest.invalid(error))?;
        let folder = Path::new(".").join(manifest.folder());
        let folder = folder.canonicalize().map_err(|error| Diagnostic::io(&folder, &error))?;
        // `main` names the program's folder or its first file, which a build may not have written yet.
        let main = folder.join(settings["main"].as_str().unwrap_or_default());
        let program_folder = main.ancestors().filter(|path| path.is_dir()).find_map(|path| path.canonicalize().ok());
        let program_folder = program_folder.unwrap_or_else(|| folder.clone());
        let main_file = main.canonicalize().ok().filter(|path| path.is_file());
        Ok(Self { folder, program_folder, main_file, runtime: settings["runtime"].clone() })
    }

    /// Reads the project in `folder`, or in the nearest folder above it that has one, as `pulumi` does.
    pub fn enclosing(folder: &Path) -> Result<Option<Self>> {
        let start = Path::new(".").join(folder).canonicalize().map_err(|error| Diagnostic::io(folder, &error))?;
        start.ancestors().find_map(project_file_in).map(|file| Self::read(&file)).transpose()
    }

    /// The folders of the projects in and below a config's folder, in order. Folders that git ignores are left out,
    /// and so are folders with a config of their own.
    pub fn folders_of(config: &Config) -> Vec<PathBuf> {
        let root = Path::new(".").join(config.path().parent().unwrap_or(Path::new("")));
        let mut walk = ignore::WalkBuilder::new(root);
        walk.require_git(false).sort_by_file_name(Ord::cmp).filter_entry(|entry| {
            let is_skipped = SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name);
            entry.file_type().is_some_and(|it| it.is_dir()) && !is_skipped && !entry.path().join(Config::NAME).exists()
        });
        let folders = walk.build().flatten().map(|entry| path_clean::clean(entry.path()));
        folders.filter(|folder| project_file_in(folder).is_some()).collect()
    }

    /// The key of the project's language, such as `nodejs`, or `None` if crdsmith generates nothing for its runtime.
    pub fn language(&self) -> Option<&'static str> {
        let runtime = if self.runtime_name() == "bun" { "nodejs" } else { self.runtime_name() };
        registry::languages().map(|language| language.key).find(|&key| key == runtime)
    }

    /// The real path of the project's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn program_folder(&self) -> &Path {
        &self.program_folder
    }

    pub(crate) fn main_file(&self) -> Option<&Path> {
        self.main_file.as_deref()
    }

    pub(crate) fn runtime_name(&self) -> &str {
        self.runtime.as_str().or(self.runtime["name"].as_str()).unwrap_or_default()
    }

    /// A value below `runtime.options`.
    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        self.runtime["options"][name].as_str()
    }

    /// The folders in which the program's manifest may lie, from the program's folder up to the root of its git
    /// repository. Outside a repository, the last is the nearest folder with a config, or else the project's folder.
    pub(crate) fn folders_upwards(&self) -> impl Iterator<Item = &Path> {
        let with = |name: &str| self.folder.ancestors().find(|folder| folder.join(name).exists());
        let top = with(".git").or_else(|| with(Config::NAME)).unwrap_or(&self.folder);
        self.program_folder.ancestors().take_while(move |it| it.starts_with(top) || *it == self.program_folder)
    }

    /// The nearest file of this name in [`Project::folders_upwards`].
    pub(crate) fn nearest(&self, name: &str) -> Option<PathBuf> {
        self.folders_upwards().map(|folder| folder.join(name)).find(|path| path.is_file())
    }

    pub(crate) fn cannot_link(&self, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(codes::CANNOT_LINK, message, help).about(shown(&self.folder).as_ref()).into()
    }
}

fn project_file_in(folder: &Path) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}
