//! Sorts a package's definitions into modules.

use std::collections::{BTreeMap, BTreeSet};

use blake3::Hash;
use crdsmith_model::{Clash, Links, ModuleName, assign_modules};
use crdsmith_schema::{Form, Gvk};
use foldhash::HashMap;

use crate::graph::{self, Imports};
use crate::{Outline, Selection};

/// What a package holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// Each module's members, sorted.
    pub modules: BTreeMap<ModuleName, Vec<Member>>,
    /// The first place of each chosen Kind, and of each definition that those hold.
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
    /// How it stands to the others. Versions that are filtered out are among its aliases too: a stack may still hold
    /// objects of them, and without the alias Pulumi would delete each after creating it under its new version.
    pub links: Links,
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
    pub sound: Vec<Outline>,
    /// Those with an error. They are still among their Kinds' versions.
    pub faulted: Vec<Gvk>,
}

/// The definition that is taken for a Kind or type, and the places of others of its rank that differ.
struct Best<'a> {
    outline: &'a Outline,
    spot: Spot,
    rivals: Vec<Spot>,
}

pub(crate) fn build(files: &[&Definitions], selection: &Selection) -> Index {
    let best = best(files);
    let kinds = best.values().filter(|it| it.outline.form != Form::Type).map(|it| &it.outline.gvk);
    let all: Vec<_> = kinds.chain(files.iter().flat_map(|file| &file.faulted)).collect();
    let is_chosen = |it: &Best<'_>| it.outline.form != Form::Type && selection.filter.admits(&it.outline.gvk);
    // Files are in order of name, so this is nearly sorted already.
    let in_order = files.iter().flat_map(|file| &file.sound).map(|outline| &outline.gvk);
    let mut needed: BTreeSet<_> = in_order.filter(|gvk| is_chosen(&best[gvk])).collect();
    // A CRD has none of the names that a document gives to the types inside it.
    let is_type = |gvk: &Gvk| best.get(gvk).is_some_and(|it| it.outline.form != Form::Crd);
    graph::close(&mut needed, |gvk| is_type(gvk).then(|| &*best[gvk].outline.uses));

    let assignment = assign_modules(&needed, &selection.modules);
    let api = |gvk: &Gvk| {
        let Best { outline, rivals, .. } = best.get(gvk)?;
        let is_sound = rivals.is_empty() && assignment.unresolved.iter().all(|it| it.gvk.group != gvk.group);
        Some((assignment.modules.get(&gvk.group).filter(|_| is_sound)?, &outline.gvk.version))
    };
    let mut links = aliases(&needed, &all, &best);
    let mut imports = Imports::default();
    let holders = needed.iter().filter(|&gvk| !best[gvk].outline.uses.is_empty());
    for (gvk, from) in holders.filter_map(|&gvk| Some((gvk, api(gvk)?))) {
        for (used, to) in best[gvk].outline.uses.iter().filter(|it| is_type(it)).filter_map(|it| Some((it, api(it)?))) {
            let is_import = from != to && imports.admit(from, to);
            links.entry(gvk).or_default().imports.extend(is_import.then(|| used.clone()));
            let held = links.entry(used).or_default();
            (held.is_held, held.is_exported) = (true, held.is_exported || is_import);
        }
    }

    let spots = needed.iter().map(|&gvk| (gvk.clone(), best[gvk].spot)).collect();
    let mut index = Index { spots, ..Index::default() };
    for gvk in needed {
        let taken @ Best { outline, spot, rivals } = &best[gvk];
        index.conflicts.extend(rivals.iter().map(|&rival| (*spot, rival)));
        if let Some((module, _)) = api(gvk) {
            let mut links = links.remove(gvk).unwrap_or_default();
            links.is_only_held = !is_chosen(taken);
            links.is_held |= links.is_only_held;
            let member = Member { gvk: gvk.clone(), digest: outline.digest, links };
            index.modules.entry(module.clone()).or_default().push(member);
        }
    }
    let unknown = selection.modules.keys().filter(|&group| best.keys().chain(&all).all(|gvk| *gvk.group != **group));
    Index {
        idle_globs: selection.filter.idle_globs(&all),
        unknown_groups: unknown.cloned().collect(),
        renamed: assignment.renamed,
        unresolved: assignment.unresolved,
        ..index
    }
}

fn best<'a>(files: &[&'a Definitions]) -> HashMap<&'a Gvk, Best<'a>> {
    let mut all = HashMap::default();
    for (file, definitions) in files.iter().enumerate() {
        for (entry, outline) in definitions.sound.iter().enumerate() {
            let new = || Best { outline, spot: Spot { file, entry }, rivals: Vec::new() };
            let best = all.entry(&outline.gvk).or_insert_with(new);
            if outline.rank > best.outline.rank {
                *best = new();
            } else if outline.rank == best.outline.rank && outline.digest != best.outline.digest {
                best.rivals.push(Spot { file, entry });
            }
        }
    }
    all
}

/// A Kind is an alias of its other versions. Kubernetes' own Kinds have also moved between its groups.
fn aliases<'a>(needed: &BTreeSet<&'a Gvk>, all: &[&'a Gvk], best: &HashMap<&Gvk, Best<'_>>) -> HashMap<&'a Gvk, Links> {
    let family = |gvk: &'a Gvk| {
        let is_own = matches!(best.get(gvk).map(|it| it.outline.form), Some(Form::BuiltIn { is_own: true, .. }));
        ((!is_own).then_some(&gvk.group), &gvk.kind)
    };
    let mut families = HashMap::<_, BTreeSet<&Gvk>>::default();
    for &gvk in all {
        families.entry(family(gvk)).or_default().insert(gvk);
    }
    let links = |gvk: &'a Gvk| {
        let others = families.get(&family(gvk)).filter(|it| it.contains(gvk)).into_iter().flatten();
        Links { aliases: others.filter(|&&it| it != gvk).map(|&it| it.clone()).collect(), ..Links::default() }
    };
    needed.iter().map(|&gvk| (gvk, links(gvk))).collect()
}
