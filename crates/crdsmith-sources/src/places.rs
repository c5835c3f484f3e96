//! The local files and folders that a source is read from, which watch mode observes.

use std::path::{Path, PathBuf};

use serde_yaml::Value;

use crate::local::{glob_base, is_glob, is_manifest};
use crate::source::{Fetched, Origin, Source};
use crate::{Request, helm, read_file, walk};

/// A file or folder, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The path of the file or folder.
    pub path: PathBuf,
    /// How many levels of a folder matter.
    pub depth: usize,
    /// Whether files of any name matter, or only YAML and JSON.
    pub any_file: bool,
}

impl Place {
    fn with_all_files(path: PathBuf) -> Self {
        Self { path, depth: usize::MAX, any_file: true }
    }
}

impl Request<'_> {
    /// The places whose content decides what this source gives.
    pub fn places(&self) -> Vec<Place> {
        let values = helm::values_files(self).map(Place::with_all_files);
        match Source::parse(self) {
            Ok(Source::Local(path)) => {
                let is_glob = !path.exists() && is_glob(&path);
                let searched =
                    if is_glob { glob_place(&path) } else { Place { any_file: false, ..Place::with_all_files(path) } };
                let charts = charts_in(&searched).into_iter().map(Place::with_all_files);
                [searched].into_iter().chain(charts).collect()
            }
            Ok(Source::Fetched(Fetched { origin, .. })) => match origin {
                Origin::LocalChart(chart) => values.chain([Place::with_all_files(chart)]).collect(),
                // `helm:acme/shop` becomes a local chart as soon as there is a folder `acme/shop`.
                Origin::RemoteChart { location, .. } if !location.contains("://") => {
                    values.chain([Place::with_all_files(self.base.join(location))]).collect()
                }
                Origin::RemoteChart { .. } | Origin::GitChart(_) => values.collect(),
                Origin::Kustomization(folder) => {
                    let mut paths = Vec::new();
                    add_kustomization(folder, &mut paths);
                    paths.into_iter().map(Place::with_all_files).collect()
                }
                Origin::Url(_) | Origin::Git(_) | Origin::Cluster { .. } => Vec::new(),
            },
            Ok(Source::Stdin) | Err(_) => Vec::new(),
        }
    }
}

fn glob_place(pattern: &Path) -> Place {
    let (base, text) = (glob_base(pattern), pattern.to_string_lossy());
    let names_files = is_manifest(pattern);
    let levels = pattern.components().count() - base.components().count();
    let depth = if names_files && !text.contains("**") { levels } else { usize::MAX };
    Place { path: base.join("."), depth, any_file: !names_files && !text.ends_with('*') }
}

/// The charts that a search comes across. Any file of a chart may change what the chart renders.
fn charts_in(place: &Place) -> Vec<PathBuf> {
    let entries = walk::entries(&place.path, place.depth, "");
    helm::chart_folders(entries.iter().map(|(path, _)| path.as_path()))
}

/// Adds a kustomization's folder, the folders of its bases, and every file that any of these name. Such a file may be
/// in a hidden folder, or outside the kustomization's folder.
fn add_kustomization(folder: PathBuf, paths: &mut Vec<PathBuf>) {
    // A link on the way to the folder may be pointed elsewhere, so one path is watched as it was spelled.
    if folder.ancestors().any(Path::is_symlink) {
        paths.push(folder.join("kustomization.yaml"));
    }
    let folder = folder.canonicalize().unwrap_or(folder);
    if paths.contains(&folder) {
        return;
    }
    paths.push(folder.clone());
    let names = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
    let bytes = names.iter().find_map(|name| read_file(&folder.join(name)).ok()).unwrap_or_default();
    let kustomization: Value = serde_yaml::from_str(&encoding_rs::UTF_8.decode(&bytes).0).unwrap_or_default();
    add_named_files(&folder, &kustomization, paths);

    let lists = ["resources", "bases", "components", "generators", "transformers"];
    let entries = lists.iter().filter_map(|&key| kustomization[key].as_sequence()).flatten();
    for entry in entries.chain([&kustomization["helmGlobals"]["chartHome"]]).filter_map(Value::as_str) {
        // A base that is missing is watched too, since it may be created.
        if !folder.join(entry).is_file() && !entry.contains("://") && !entry.contains('\n') {
            add_kustomization(folder.join(entry), paths);
        }
    }
}

/// A dozen fields of a kustomization take paths, so this takes every string that leads to a file.
fn add_named_files(folder: &Path, value: &Value, paths: &mut Vec<PathBuf>) {
    match value {
        Value::String(text) if folder.join(text).is_file() => paths.push(folder.join(text)),
        Value::Sequence(items) => items.iter().for_each(|item| add_named_files(folder, item, paths)),
        Value::Mapping(fields) => fields.values().for_each(|field| add_named_files(folder, field, paths)),
        _ => {}
    }
}
