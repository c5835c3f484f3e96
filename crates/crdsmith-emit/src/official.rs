//! The names of the official Kubernetes SDK's types.
//!
//! C# and Java put a CRD's types below the official SDK's namespace, as crd2pulumi does. So the `PodGroup` of
//! `scheduling.x-k8s.io/v1alpha1` gets the same full names as the `PodGroup` of `scheduling.k8s.io/v1alpha1`.

use crdsmith_model::{Api, Gvk, NamedType, Role};

const TABLE: &str = include_str!("official.txt");

/// One line of the table. `versions` and `names` are separated by commas.
struct Line {
    /// Whether the line has no `+`, and so can never change.
    is_frozen: bool,
    versions: &'static str,
    names: &'static str,
}

fn lines_of(module: &str) -> impl Iterator<Item = Line> {
    TABLE.lines().filter_map(move |line| {
        let columns = line.trim_start_matches('+').strip_prefix(module)?.strip_prefix(' ')?;
        let (versions, names) = columns.split_once(' ')?;
        Some(Line { is_frozen: !line.starts_with('+'), versions, names })
    })
}

fn lines_of_version(module: &str, version: &str) -> impl Iterator<Item = Line> {
    lines_of(module).filter(move |line| line.versions.split(',').any(|official| official == version))
}

/// Whether the official SDK has a module such as `apps`.
pub fn has_module(module: &str) -> bool {
    lines_of(module).next().is_some()
}

/// Whether the name of a type starts with `prefix`. Only the table's frozen lines count, so the answer never changes.
pub fn has_frozen_prefix(module: &str, version: &str, prefix: &str) -> bool {
    let frozen = lines_of_version(module, version).filter(|line| line.is_frozen);
    frozen.flat_map(|line| line.names.split(',')).any(|name| name.starts_with(prefix))
}

/// The first type of the definition `gvk` whose name the official SDK has too, in the same module and version.
pub fn clashing_type<'a>(module: &str, version: &str, api: &'a Api<'a>, gvk: &Gvk) -> Option<&'a NamedType<'a>> {
    let official: Vec<&str> = lines_of_version(module, version).flat_map(|line| line.names.split(',')).collect();
    if official.is_empty() {
        return None;
    }
    let types = api.types().map(|(_, named)| named);
    let mut objects = types.filter(|named| named.gvk == gvk && named.role == Role::Plain && named.choices.is_none());
    objects.find(|named| official.contains(&named.name.as_str()))
}
