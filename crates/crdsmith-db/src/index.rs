//! Sorts a package's definitions into modules.

use std::collections::{BTreeMap, BTreeSet};

use blake3::Hash;
use crdsmith_model::{Clash, ModuleName, assign_modules};
use crdsmith_schema::{Gvk, Version};

use crate::Selection;

/// What a package holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// Each module's members, sorted.
    pub modules: BTreeMap<ModuleName, Vec<Member>>,
    /// The first place of each chosen definition.
    pub spots: BTreeMap<Gvk, Spot>,
    /// Definitions given twice in different ways, with both places. They are in no module.
    pub conflicts: Vec<(Spot, Spot)>,
    /// Why groups took their full names.
    pub renamed: Vec<Clash>,
    /// Groups that clash under the names that the user chose. They are in no module.
    pub unresolved: Vec<Clash>,
    /// Globs of the filter that match nothing.
    pub idle_globs: Vec<String>,
    /// Groups that the user named a module for, but that no source defines.
    pub unknown_groups: Vec<String>,
}

/// A definition in a module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// What it defines.
    pub gvk: Gvk,
    /// A digest of it.
    pub digest: Hash,
    /// The Kind's other versions. Those filtered out count too: a stack may still hold objects of them, and without
    /// the alias Pulumi would delete each such object after creating it under its new version.
    pub other_versions: Vec<Version>,
}

/// Where a definition is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Its file, among the package's.
    pub file: usize,
    /// Its entry, in that file's summary.
    pub entry: usize,
}

/// What one file defines.
#[derive(PartialEq, Eq)]
pub(crate) struct Definitions {
    pub sound: Vec<(Gvk, Hash)>,
    /// Those with a problem. Even if it makes them useless, they are among their Kinds' versions.
    pub faulted: Vec<Gvk>,
}

pub(crate) fn build(files: &[&Definitions], selection: &Selection) -> Index {
    let mut index = Index::default();
    let all: Vec<_> =
        files.iter().flat_map(|file| file.sound.iter().map(|(gvk, _)| gvk).chain(&file.faulted)).collect();
    let mut chosen = BTreeMap::<&Gvk, (Spot, Hash)>::new();
    let mut conflicting = BTreeSet::new();
    let mut versions = BTreeMap::<_, BTreeSet<&Version>>::new();
    for gvk in &all {
        versions.entry((&gvk.group, &gvk.kind)).or_default().insert(&gvk.version);
    }
    for (file, definitions) in files.iter().enumerate() {
        for (entry, (gvk, digest)) in definitions.sound.iter().enumerate() {
            if selection.filter.admits(gvk) {
                let spot = Spot { file, entry };
                let (first, first_digest) = *chosen.entry(gvk).or_insert((spot, *digest));
                if first_digest != *digest {
                    conflicting.insert(gvk);
                    index.conflicts.push((first, spot));
                }
            }
        }
    }

    let assignment = assign_modules(&chosen.keys().copied().collect(), &selection.modules);
    for (gvk, (spot, digest)) in chosen {
        index.spots.insert(gvk.clone(), spot);
        let sound = !conflicting.contains(gvk) && assignment.unresolved.iter().all(|it| it.gvk.group != gvk.group);
        if let Some(module) = assignment.modules.get(&gvk.group).filter(|_| sound) {
            let siblings = versions.get(&(&gvk.group, &gvk.kind)).into_iter().flatten();
            let other_versions = siblings.filter(|&&version| *version != gvk.version).map(|&it| it.clone()).collect();
            index.modules.entry(module.clone()).or_default().push(Member { gvk: gvk.clone(), digest, other_versions });
        }
    }
    let unknown = selection.modules.keys().filter(|&group| all.iter().all(|gvk| *gvk.group != **group));
    Index {
        renamed: assignment.renamed,
        unresolved: assignment.unresolved,
        idle_globs: selection.filter.idle_globs(&all),
        unknown_groups: unknown.cloned().collect(),
        ..index
    }
}
