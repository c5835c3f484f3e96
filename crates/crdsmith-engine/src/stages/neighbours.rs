//! Tells a broken CRD from the other files that lie beside CRDs in a repository.
//!
//! The problems of such a neighbour are dropped. But an empty file or a patch can have the very text of a CRD that is
//! cut short, so [`objection_to_removal`] lets a later stage refuse to remove generated files.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::Problem;
use crdsmith_sources::Body;

use crate::stages::inputs::Inputs;
use crate::stages::loader::SourceFile;

const KUSTOMIZATIONS: [&str; 2] = ["kustomization.yaml", "kustomization.yml"];

pub(crate) struct Neighbours<'i> {
    inputs: &'i Inputs,
    /// The `metadata.name` of each CRD that is whole, if any file may be a patch.
    crd_names: HashSet<&'i str>,
    /// The files that kustomizations list as patches, if any file may be a patch.
    listed_patches: HashSet<PathBuf>,
}

impl<'i> Neighbours<'i> {
    pub fn among(inputs: &'i Inputs) -> Self {
        let mut neighbours = Self { inputs, crd_names: HashSet::new(), listed_patches: HashSet::new() };
        let mut problems = inputs.files.iter().flat_map(|file| &file.summary.problems);
        if problems.any(|problem| problem.possible_patch_of().is_some()) {
            let entries = inputs.files.iter().flat_map(|file| &file.summary.entries);
            neighbours.crd_names = entries.map(|entry| entry.origin.crd.as_str()).collect();
            neighbours.listed_patches = inputs.files.iter().flat_map(patches_listed_in).collect();
        }
        neighbours
    }

    /// The problems of a file that concern definitions.
    pub fn problems_of(&self, file: &'i SourceFile) -> impl Iterator<Item = &'i Problem> {
        let is_other_file = !file.input.is_named && !file.summary.declares_definitions;
        let is_known_patch = LazyCell::new(move || self.is_known_patch(file));
        file.summary.problems.iter().filter(move |problem| {
            let is_patch =
                problem.possible_patch_of().is_some_and(|crd| self.crd_names.contains(crd) || *is_known_patch);
            !is_other_file && !is_patch
        })
    }

    /// A file that may have defined a Kind at the time `generated`, with the words for what is wrong with it now.
    fn doubt_since(&self, generated: SystemTime) -> Option<(&'i str, &'static str)> {
        if let Some(link) = self.inputs.dangling_links.first() {
            return Some((link, "is a link that leads to nothing"));
        }
        self.inputs.files.iter().find_map(|file| {
            let Body::File(path) = &file.input.body else { return None };
            let is_incomplete = file.summary.problems.iter().any(|problem| problem.possible_patch_of().is_some());
            let fault = if file.summary.is_blank {
                "is now empty or cut short"
            } else if is_incomplete && !self.is_known_patch(file) {
                "now holds only the start of a CRD"
            } else {
                return None;
            };
            let modified = path.metadata().and_then(|metadata| metadata.modified()).ok()?;
            (modified >= generated).then_some((file.input.name.as_str(), fault))
        })
    }

    /// A kustomization need not list a patch: kubebuilder leaves unused patches in the folder `patches`.
    fn is_known_patch(&self, file: &SourceFile) -> bool {
        let path = Path::new(&file.input.name);
        let says_patch = |name: &std::ffi::OsStr| {
            let name = name.to_string_lossy().to_lowercase();
            name.split(|c: char| !c.is_alphanumeric()).any(|word| word == "patch" || word == "patches")
        };
        self.listed_patches.contains(&path_clean::clean(path)) || path.iter().rev().take(2).any(says_patch)
    }
}

/// The error for a run that would remove something while an editor may be halfway through saving a source.
///
/// `output_file` is a file that an earlier run wrote, and `removed` names a file or resource that this run would remove.
pub(crate) fn objection_to_removal(
    inputs: &Inputs,
    output_file: &Path,
    removed: impl FnOnce() -> Option<String>,
) -> Option<Diagnostic> {
    let generated = output_file.metadata().and_then(|metadata| metadata.modified()).ok()?;
    let (source, fault) = Neighbours::among(inputs).doubt_since(generated)?;
    let message = format!("{} would be removed, but may come from {source}, which {fault}", removed()?);
    let help = "restore that source and run again; if it has no CRD to give, delete it or ignore it";
    Some(Diagnostic::error(codes::OUTPUT_PRESERVED, message, help))
}

/// The names of the files that a kustomization applies as patches. Any other file lists none.
fn patches_listed_in(file: &SourceFile) -> Vec<PathBuf> {
    let Some(folder) = KUSTOMIZATIONS.iter().find_map(|name| file.input.name.strip_suffix(name)) else {
        return Vec::new();
    };
    // Without its kustomization, a patch is reported as an incomplete CRD, which is the safe side.
    let bytes = file.input.body.read().unwrap_or_default();
    let mut paths = Vec::new();
    for document in crdsmith_schema::read_documents(&bytes).documents {
        let patches = ["patches", "patchesStrategicMerge"].iter().filter_map(|key| document.value[key].as_array());
        let listed = patches.flatten().filter_map(|patch| patch.as_str().or(patch["path"].as_str()));
        paths.extend(listed.map(|path| path_clean::clean(format!("{folder}{}", path.trim_start_matches("./")))));
    }
    paths
}
