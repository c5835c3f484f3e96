//! Which folders to watch, and what an event in one means.
//!
//! Each folder is watched alone. Watching a tree would enter `.git`, `node_modules` and the outputs, and could use
//! up the system's watches. All paths here have their links resolved.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crdsmith_sources::{Place, is_manifest, is_passed_over};
use crdsmith_store::Shelf;
use walkdir::{DirEntry, WalkDir};

use crate::options::Package;
use crate::output::list::LIST;
use crate::paths::real_path;

#[derive(Default, PartialEq)]
pub(super) struct WatchedPaths {
    /// Folders that are searched, each with whether files of any name matter in it.
    folders: BTreeMap<PathBuf, bool>,
    /// What a source names or links to, and the folders above, any of which may be made, removed or replaced.
    named: BTreeSet<PathBuf>,
    /// The config and its lock, and the links that lead to them.
    config_files: BTreeSet<PathBuf>,
    /// The files and folders that reach a package through a link, a chart or a kustomization.
    read_indirectly: BTreeSet<PathBuf>,
    outputs: Vec<PathBuf>,
    cache: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Change {
    /// A source may give something else.
    pub in_sources: bool,
    /// There may be other folders to watch, or another config.
    pub in_watched_paths: bool,
}

impl WatchedPaths {
    /// Follows the sources of `watched`, and ignores the outputs of `all`.
    pub fn of<'a>(
        watched: &[Package],
        all: impl Iterator<Item = &'a Package>,
        config_files: &[PathBuf],
        cache: Option<&PathBuf>,
    ) -> Self {
        let mut paths = Self {
            outputs: all
                .flat_map(|it| it.outputs.iter().map(|it| &it.path).chain(&it.schema_path))
                .map(|it| real(it))
                .collect(),
            config_files: config_files.iter().flat_map(|path| file_and_links(path)).collect(),
            cache: cache.map(|path| real(path)),
            ..Self::default()
        };
        for request in watched.iter().flat_map(Package::requests) {
            request.places().iter().for_each(|place| paths.add(place));
        }
        paths
    }

    pub fn outputs(&self) -> &[PathBuf] {
        &self.outputs
    }

    pub fn folders_to_watch(&self) -> BTreeSet<&Path> {
        let above =
            self.named.iter().chain(&self.config_files).filter_map(|path| path.parent()).filter(|it| it.is_dir());
        self.folders.keys().map(PathBuf::as_path).chain(above).collect()
    }

    /// Whether every package that depends on this file has the file among its inputs, under the file's own name.
    pub fn is_only_read_directly(&self, file: &Path) -> bool {
        file.ancestors().all(|path| !self.read_indirectly.contains(path))
    }

    /// What an event at `path` may have changed.
    pub fn classify(&self, path: &Path) -> Change {
        let is_plain_manifest = || is_manifest(path) && path.symlink_metadata().is_ok_and(|it| it.is_file());
        let is_kustomization = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("kustomization"));
        let change = |in_sources| Change { in_sources, in_watched_paths: is_kustomization || !is_plain_manifest() };
        if self.config_files.contains(path) {
            return Change { in_sources: path.is_symlink() && self.named.contains(path), in_watched_paths: true };
        }
        if self.named.contains(path) {
            return change(true);
        }
        let Some(&any_file) = path.parent().and_then(|folder| self.folders.get(folder)) else {
            return Change::default();
        };
        if path.file_name().is_some_and(|name| is_passed_over(name) && name != ".helmignore")
            || self.is_generated_or_cached(path)
        {
            return Change::default();
        }
        // A run makes the folders above its outputs, and they hold no source until one is put there.
        if self.outputs.iter().chain(&self.cache).any(|written| written.starts_with(path)) {
            return change(!path.exists());
        }
        let matters = any_file || is_manifest(path) || path.is_dir() || self.folders.contains_key(path);
        if matters { change(true) } else { Change::default() }
    }

    fn add(&mut self, place: &Place) {
        self.add_named(&place.path);
        let root = real(&place.path);
        if place.any_file || (place.path.is_symlink() && root.is_file()) {
            self.read_indirectly.insert(root.clone());
        }
        let enters = |entry: &DirEntry| {
            let is_generated_or_cached = || entry.file_type().is_dir() && self.is_generated_or_cached(entry.path());
            entry.depth() == 0 || !(is_passed_over(entry.file_name()) || is_generated_or_cached())
        };
        let walk = WalkDir::new(&root).follow_links(true).max_depth(place.depth).into_iter().filter_entry(enters);
        for entry in walk.collect::<Vec<_>>() {
            match entry {
                Ok(entry) => {
                    let is_folder = entry.file_type().is_dir();
                    if entry.path_is_symlink() && (is_folder || place.any_file || is_manifest(entry.path())) {
                        self.add_named(entry.path());
                        self.read_indirectly.extend((!is_folder).then(|| real(entry.path())));
                    }
                    if is_folder && entry.depth() < place.depth {
                        let folder = entry.path().canonicalize().unwrap_or_else(|_| entry.into_path());
                        *self.folders.entry(folder).or_default() |= place.any_file;
                    }
                }
                // The target of a dangling link may be created later.
                Err(error) => error.path().into_iter().for_each(|it| self.add_named(it)),
            }
        }
    }

    fn add_named(&mut self, path: &Path) {
        add_steps(path, &mut self.named);
    }

    /// Whether a run may have written `path`. An output folder may also hold the user's CRDs, which its list leaves out.
    fn is_generated_or_cached(&self, path: &Path) -> bool {
        let is_generated = |output: &PathBuf| {
            let is_listed = || {
                let list = fs::read_to_string(output.join(LIST)).unwrap_or_default();
                list.lines().any(|line| output.join(line) == path)
            };
            let is_searched = || path.is_dir() && self.named.contains(path);
            path.starts_with(output) && !is_searched() && (!is_manifest(path) || path == output || is_listed())
        };
        self.cache
            .as_ref()
            .is_some_and(|cache| Shelf::ALL.iter().any(|shelf| path.starts_with(cache.join(shelf.name()))))
            || self.outputs.iter().any(is_generated)
    }
}

/// Adds every file, folder and link that the system passes on its way to `path`, through any chain of links.
fn add_steps(path: &Path, steps: &mut BTreeSet<PathBuf>) {
    let mut pending = Vec::from_iter(std::path::absolute(Path::new(".").join(path)));
    while let Some(path) = pending.pop() {
        for step in path.ancestors().map(real_parent) {
            if steps.insert(step.clone())
                && let Ok(target) = fs::read_link(&step)
            {
                pending.push(step.with_file_name(target));
            }
        }
    }
}

/// A file's real path, and each link on the way to the file.
fn file_and_links(path: &Path) -> BTreeSet<PathBuf> {
    let mut steps = BTreeSet::new();
    add_steps(path, &mut steps);
    steps.retain(|step| step.is_symlink());
    steps.insert(real(path));
    steps
}

fn real(path: &Path) -> PathBuf {
    real_path(&Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// Resolves links in all but the last part of the path.
fn real_parent(path: &Path) -> PathBuf {
    path.parent().zip(path.file_name()).map_or_else(|| real(path), |(folder, name)| real(folder).join(name))
}
