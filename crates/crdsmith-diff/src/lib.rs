//! Finds what changed between two sets of definitions, and whether a program written for the first may break.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod constraints;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdsmith_schema::{Definition, Gvk};
use serde::Serialize;

/// One side of a comparison.
#[derive(Debug, Default)]
pub struct Side {
    /// The Kinds to compare.
    pub kinds: BTreeSet<Gvk>,
    /// The definitions of those Kinds, and of the types that the Kinds refer to.
    pub definitions: BTreeMap<Gvk, Arc<Definition>>,
}

/// One difference in one version of a Kind. Its text comes from the sources, and may hold any character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What it means for programs.
    pub impact: Impact,
    /// The API group.
    pub group: String,
    /// The Kind.
    pub kind: String,
    /// The API version.
    pub version: String,
    /// The field, such as `spec.ports[].name`, with `*` for the keys of a map. It is empty for the whole object.
    pub path: String,
    /// What changed: `kind`, `version`, `served`, `deprecated`, `field`, `rule`, or another key of the CRD.
    pub aspect: String,
    /// Its value before, if it had one.
    pub old: Option<String>,
    /// Its value now, if it has one.
    pub new: Option<String>,
}

/// What a [`Change`] means for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Impact {
    /// A program that worked may no longer compile, or its objects may be refused.
    Breaking,
    /// crdsmith cannot tell, so a person should look.
    Review,
    /// An addition or a loosening.
    Compatible,
}

/// Every change, sorted: those that break come first.
pub fn compare(old: &Side, new: &Side) -> Vec<Change> {
    let [old_names, new_names] =
        [old, new].map(|side| side.kinds.iter().map(|gvk| (&gvk.group, &gvk.kind)).collect::<BTreeSet<_>>());
    let mut changes = Vec::new();
    for gvk in old.kinds.union(&new.kinds) {
        let mut recorder = Recorder { gvk, path: String::new(), changes: &mut changes };
        let name = (&gvk.group, &gvk.kind);
        let aspect = if old_names.contains(&name) && new_names.contains(&name) { "version" } else { "kind" };
        let value = if aspect == "kind" { gvk.kind.to_string() } else { gvk.version.to_string() };
        match [old, new].map(|side| side.definitions.get(gvk).filter(|_| side.kinds.contains(gvk))) {
            [Some(before), Some(after)] => {
                compare_settings(before, after, &mut recorder);
                if before.served && after.served {
                    walk::compare([old, new], [&before.schema, &after.schema], &mut recorder);
                }
            }
            // The API server already refused objects of a version that was not served, but an SDK had its classes.
            [Some(before), None] => {
                recorder.add(if before.served { Impact::Breaking } else { Impact::Review }, aspect, Some(value), None);
            }
            [None, _] => recorder.add(Impact::Compatible, aspect, None, Some(value)),
        }
    }
    changes.sort();
    changes
}

/// Compares everything but the schemas.
fn compare_settings(old: &Definition, new: &Definition, recorder: &mut Recorder<'_>) {
    recorder.permission("served", old.served, new.served);
    if let [Some(before), Some(after)] = [old, new].map(|definition| definition.namespaced.0) {
        let [before, after] =
            [before, after].map(|is_namespaced| Some(if is_namespaced { "Namespaced" } else { "Cluster" }.into()));
        recorder.add(Impact::Breaking, "scope", before, after);
    }
    recorder.add(Impact::Breaking, "listKind", Some(old.list_kind.to_string()), Some(new.list_kind.to_string()));
    let [before, after] = [old, new].map(|definition| definition.deprecation.is_some());
    recorder.flag(if after { Impact::Review } else { Impact::Compatible }, "deprecated", before, after);
}

/// Records changes, each at the current `path` of one Kind.
struct Recorder<'a> {
    gvk: &'a Gvk,
    path: String,
    changes: &'a mut Vec<Change>,
}

impl Recorder<'_> {
    /// Records nothing if the values are equal.
    fn add(&mut self, impact: Impact, aspect: &str, old: Option<String>, new: Option<String>) {
        if old != new {
            let Gvk { group, version, kind } = self.gvk;
            let [group, kind, version] = [&**group, kind, version].map(str::to_owned);
            let (path, aspect) = (self.path.clone(), aspect.to_owned());
            self.changes.push(Change { impact, group, kind, version, path, aspect, old, new });
        }
    }

    fn flag(&mut self, impact: Impact, aspect: &str, old: bool, new: bool) {
        if old != new {
            self.add(impact, aspect, Some(old.to_string()), Some(new.to_string()));
        }
    }

    /// A flag such as `nullable`, which lets more objects pass when it is set.
    fn permission(&mut self, aspect: &str, old: bool, new: bool) {
        self.flag(if new { Impact::Compatible } else { Impact::Breaking }, aspect, old, new);
    }
}
