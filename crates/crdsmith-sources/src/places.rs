//! The local files and folders that a source is read from, which watch mode observes.

use std::path::{Path, PathBuf};

use serde_yaml::Value;

use crate::local::{glob_base, is_glob, is_manifest};
use crate::source::{Fetched, Origin, Source};
use crate::{Request, helm, read_file};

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
            Ok(Source::Local(path)) if !path.exists() && is_glob(&path) => vec![glob_place(&path)],
            Ok(Source::Local(path)) => vec![Place { any_file: false, ..Place::with_all_files(path) }],
            Ok(Source::Fetched(Fetched { origin, .. })) => match origin {
                Origin::LocalChart(chart) => values.chain([Place::with_all_files(chart)]).collect(),
                // `helm:acme/shop` becomes a local chart as soon as there is a folder `acme/shop`.
                Origin::RemoteChart { location, .. } if !location.contains("://") => {
                    values.chain([Place::with_all_files(self.base.join(location))]).collect()
                }
                Origin::RemoteChart { .. } => values.collect(),
                Origin::Kustomization(folder) => {
                    let mut folders = Vec::new();
                    add_kustomization_and_bases(folder, &mut folders);
                    folders.into_iter().map(Place::with_all_files).collect()
                }
                Origin::Url(_) | Origin::Git { .. } | Origin::Cluster { .. } => Vec::new(),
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

/// Adds a kustomization's folder, and the folders of its bases. kustomize reads no file outside those folders.
fn add_kustomization_and_bases(folder: PathBuf, folders: &mut Vec<PathBuf>) {
    let folder = folder.canonicalize().unwrap_or(folder);
    if folders.contains(&folder) {
        return;
    }
    folders.push(folder.clone());
    let names = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
    let bytes = names.iter().find_map(|name| read_file(&folder.join(name)).ok()).unwrap_or_default();
    let kustomization: Value = serde_yaml::from_str(&encoding_rs::UTF_8.decode(&bytes).0).unwrap_or_default();
    let lists = ["resources", "bases", "components"].map(|key| kustomization[key].as_sequence());
    for entry in lists.into_iter().flatten().flatten().filter_map(Value::as_str) {
        // A base that is missing is watched too, since it may be created.
        if !folder.join(entry).is_file() && !entry.contains("://") {
            add_kustomization_and_bases(folder.join(entry), folders);
        }
    }
}
