//! The files of the repository in the current folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_yaml::Value;

use super::PassedOver;

/// The `kind` of each document that defines other Kinds.
const DEFINING_KINDS: [&str; 4] =
    ["CustomResourceDefinition", "CompositeResourceDefinition", "ResourceGraphDefinition", "ConstraintTemplate"];
/// Folders of dependencies and build output, which are not the repository's own even if git tracks them.
const DEPENDENCY_FOLDERS: [&str; 5] = [".terraform", "node_modules", "site-packages", "target", "vendor"];
/// The files in which Kubernetes' code generators look for the name of an API group.
const GO_GROUP_FILES: [&str; 3] = ["doc.go", "groupversion_info.go", "register.go"];

pub struct Repository {
    /// The files that git tracks or would add, except for dependencies.
    pub files: BTreeSet<PathBuf>,
    /// The API groups that the repository's Go code implements, each with a file that says so.
    pub implemented_groups: BTreeMap<String, PathBuf>,
}

impl Repository {
    pub fn in_current_folder() -> Self {
        let files = files_in(Path::new(""));
        let mut implemented_groups = BTreeMap::new();
        for path in files.iter().filter(|path| GO_GROUP_FILES.iter().any(|name| path.ends_with(name))) {
            let text = read_text(path);
            let groups = text.lines().filter_map(|line| line.split_once("+groupName="));
            implemented_groups.extend(groups.map(|(_, group)| (group.trim().to_owned(), path.clone())));
        }
        Self { files, implemented_groups }
    }

    /// The folders that mention CRDs in files that are not the repository's own.
    pub fn foreign_folders_with_definitions(&self) -> Vec<PassedOver> {
        let mut walk = ignore::WalkBuilder::new(".");
        walk.standard_filters(false).filter_entry(|entry| entry.file_name() != ".git");
        let foreign = walked_files(&walk).filter(|path| !self.files.contains(path) && mentions_definitions(path));
        let folders: BTreeSet<_> = foreign.filter_map(|path| Some(path.parent()?.to_owned())).collect();
        let explain = |path: PathBuf| {
            let reason = if is_dependency(&path) { "a dependency or build output" } else { "ignored by git" };
            PassedOver { path, reason: reason.into() }
        };
        folders.into_iter().map(explain).collect()
    }
}

/// git knows that a tracked file is not ignored, whatever `.gitignore` says. Without git, `.gitignore` decides.
fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let Some(listed) = listed_by_git(folder) else {
        let mut walk = ignore::WalkBuilder::new(Path::new(".").join(folder));
        walk.require_git(false).parents(false).hidden(false);
        walk.filter_entry(|entry| entry.file_name() != ".git" && !is_dependency(entry.file_name().as_ref()));
        return walked_files(&walk).collect();
    };
    let mut files = BTreeSet::new();
    for path in listed.into_iter().filter(|path| !is_dependency(path)) {
        if path.is_file() {
            files.insert(path);
        } else if path != folder && !path.is_symlink() && path.join(".git").exists() {
            // git lists a submodule, or another repository inside this one, as a single entry.
            files.extend(files_in(&path));
        }
    }
    files
}

/// `None` without git, outside a repository, or in a folder that the repository ignores as a whole.
fn listed_by_git(folder: &Path) -> Option<Vec<PathBuf>> {
    let mut git = Command::new("git");
    git.current_dir(Path::new(".").join(folder)).args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    let output = git.output().ok().filter(|output| output.status.success() && !output.stdout.is_empty())?;
    Some(String::from_utf8_lossy(&output.stdout).split_terminator('\0').map(|name| folder.join(name)).collect())
}

fn walked_files(walk: &ignore::WalkBuilder) -> impl Iterator<Item = PathBuf> {
    let paths = walk.build().flatten().filter_map(|entry| Some(entry.path().strip_prefix(".").ok()?.to_owned()));
    paths.filter(|path| path.is_file())
}

fn is_dependency(path: &Path) -> bool {
    path.iter().any(|part| DEPENDENCY_FOLDERS.iter().any(|name| part == *name))
}

/// Whether a manifest or a template has a word such as `CustomResourceDefinition`, and so is worth parsing.
pub fn mentions_definitions(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    if !["yaml", "yml", "json", "tpl"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return false;
    }
    let text = read_text(path);
    DEFINING_KINDS.iter().any(|kind| text.contains(kind))
}

/// Null for a file that is missing or is not YAML.
pub fn read_yaml(path: &Path) -> Value {
    serde_yaml::from_str(&read_text(path)).unwrap_or_default()
}

/// Empty for a file that is missing.
pub fn read_text(path: &Path) -> String {
    encoding_rs::UTF_8.decode(&fs::read(path).unwrap_or_default()).0.into_owned()
}
