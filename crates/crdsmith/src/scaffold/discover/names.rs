//! Names a package after its chart, its folder, its Go module or its API group.

use std::collections::BTreeSet;
use std::path::Path;

use super::candidates::Candidate;
use super::probe::GroupKind;
use super::repository::{Repository, read_text, read_yaml};
use super::standing::{Standing, has_word, words_of};

/// A name that consists of such words says nothing about the CRDs, as in `config/crd/bases`.
const GENERIC_WORDS: &str = "all api apis artifacts assets base bases build bundle chart charts client cluster cmd \
    common community config configs controller crd crds custom customresourcedefinitions data default definitions \
    deploy deployment deployments dist experimental files gen generated helm install internal k8s kubernetes kustomize \
    manifest manifests olm operator operators overlays package pkg pulumi release resources setup src stable standard \
    static templates xrd xrds yaml yamls";
const MAX_NAME_BYTES: usize = 60;

/// Names that every language accepts, the best first. For example, `operators/Bee Keeper/config/crd` gives `bee-keeper`.
pub fn from_place(candidate: &Candidate, kinds: &BTreeSet<GroupKind>, repository: &Repository) -> Vec<String> {
    let mut names = Vec::new();
    let chart = candidate.chart.as_ref().map(|folder| read_yaml(&folder.join("Chart.yaml")));
    names.extend(chart.and_then(|chart| meaningful(chart["name"].as_str()?)));
    names.extend(innermost_meaningful(&candidate.folder));
    if kinds.iter().any(|kind| repository.implemented_groups.contains_key(&kind.group)) {
        let module = go_module_around(&candidate.folder).unwrap_or_default();
        // The host and the owner say nothing about this project.
        names.extend(module.splitn(3, '/').last().and_then(|project| innermost_meaningful(project.as_ref())));
    }
    names
}

/// For example, `postgresql-crds` for `postgresql.cnpg.io`. The suffix keeps the SDK apart from the Pulumi provider.
pub fn from_groups(kinds: &BTreeSet<GroupKind>) -> String {
    let group = kinds.iter().map(|kind| &kind.group).min_by_key(|group| group.len());
    let label = group.and_then(|group| group.split('.').find_map(meaningful));
    label.map_or("crds".into(), |label| format!("{label}-crds"))
}

/// The first of `choices` that is free, or else the first choice with a number.
pub fn first_free(choices: Vec<String>, is_taken: impl Fn(&str) -> bool) -> String {
    let best = choices.first().cloned().unwrap_or_default();
    let numbered = (2..).map(|number| format!("{best}{number}"));
    choices.into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A folder as a message shows it.
pub fn shown(folder: &Path) -> std::path::Display<'_> {
    if folder == Path::new("") { Path::new(".") } else { folder }.display()
}

fn innermost_meaningful(path: &Path) -> Option<String> {
    let mut parts = path.iter().rev().filter(|part| Standing::of(part.as_ref()) == Standing::Own);
    parts.find_map(|part| meaningful(&part.to_string_lossy()))
}

/// The name in lower case with hyphens, unless it is generic or a version.
fn meaningful(name: &str) -> Option<String> {
    let words = words_of(name);
    let name = words.join("-");
    let is_version = name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    let is_generic = words.iter().all(|word| has_word(GENERIC_WORDS, word));
    (!is_generic && !is_version && name.len() <= MAX_NAME_BYTES).then_some(name)
}

/// The path of the Go module that has this folder, such as `github.com/acme/shop-operator/v2`.
fn go_module_around(folder: &Path) -> Option<String> {
    folder.ancestors().find_map(|above| {
        let manifest = read_text(&above.join("go.mod"));
        manifest.lines().find_map(|line| Some(line.strip_prefix("module ")?.split_whitespace().next()?.to_owned()))
    })
}
