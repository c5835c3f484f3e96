//! Sorts a package's definitions into modules, and links them to each other.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_model::{Assignment, Clash, Links, ModuleName, assign_modules};
use crdsmith_schema::{Form, Gvk, Rank};
use foldhash::HashMap;

use crate::references::{self, ImportGraph, ModuleVersion};
use crate::selection::Selection;
use crate::summary::{CopyTraits, Outline};

/// What a package consists of.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// Each module's members, sorted.
    pub modules: BTreeMap<ModuleName, Vec<Member>>,
    /// Where each selected Kind is defined, and each definition that those Kinds refer to.
    pub sources: BTreeMap<Gvk, SourceRef>,
    /// Definitions given twice in different ways, with both places. They are in no module.
    pub conflicts: Vec<(SourceRef, SourceRef)>,
    /// What is defined more than once, whether or not the definitions conflict.
    pub repeated: BTreeSet<Gvk>,
    /// The clashes that made groups take their full names.
    pub renamed: Vec<Clash>,
    /// Groups that clash under the names that the user chose. They are in no module.
    pub unresolved: Vec<Clash>,
    /// Derived Kinds that are in no module, because making room for them would rename a module.
    pub left_out: Vec<Clash>,
    /// The modules that have only derived Kinds.
    pub derived_modules: BTreeSet<ModuleName>,
    /// Globs of the filter that match nothing.
    pub unmatched_globs: Vec<String>,
    /// Groups and patterns that the user named a module for, but that match no group of the sources.
    pub unknown_groups: Vec<String>,
}

impl Index {
    /// The module that has a definition.
    pub fn module_of(&self, gvk: &Gvk) -> Option<&ModuleName> {
        let has_it = |members: &[Member]| members.binary_search_by(|member| member.gvk.cmp(gvk)).is_ok();
        self.modules.iter().find(|(_, members)| has_it(members)).map(|(module, _)| module)
    }

    /// The modules in the order in which they claim their names in a language. Those that have only derived Kinds come
    /// last, so that a derived Kind never takes the folder of a CRD's module.
    pub fn modules_in_naming_order(&self) -> Vec<&ModuleName> {
        let mut modules: Vec<_> = self.modules.keys().collect();
        modules.sort_by_key(|&module| self.derived_modules.contains(module));
        modules
    }
}

/// A definition in a module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The group, version and Kind.
    pub gvk: Gvk,
    /// Where it is defined.
    pub source: SourceRef,
    /// Its aliases and imports. Versions that are filtered out are among its aliases too: a stack may still have
    /// objects of them, and without the alias Pulumi would delete each after creating it under its new version.
    pub links: Links,
}

/// Where a definition is among a package's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceRef {
    /// The position of the file in the package.
    pub file: usize,
    /// The position of the entry in that file's summary.
    pub entry: usize,
}

/// Indexes the `valid` definitions. The `invalid` ones have errors, but still count among their Kinds' versions.
///
/// `traits_of` serves to compare two copies of a definition, and is all that looks beyond an outline.
pub(crate) fn build(
    valid: &[(SourceRef, &Outline)],
    invalid: &[&Gvk],
    selection: &Selection,
    traits_of: impl Fn(SourceRef) -> CopyTraits,
) -> Index {
    let winners = pick_winners(valid, traits_of);
    let kinds = winners.values().filter(|winner| winner.is_kind()).map(|winner| &winner.outline.gvk);
    let all_kinds: Vec<_> = kinds.chain(invalid.iter().copied()).collect();

    let is_selected = |gvk: &Gvk| winners[gvk].is_kind() && selection.filter.admits(gvk);
    // Files are in order of name, so this is nearly sorted already.
    let in_file_order = valid.iter().map(|(_, outline)| &outline.gvk);
    let mut needed: BTreeSet<_> = in_file_order.filter(|gvk| is_selected(gvk)).collect();
    references::add_referenced(&mut needed, |gvk| referable(&winners, gvk).map(|winner| &*winner.outline.uses));

    let groups: BTreeSet<_> = needed.iter().map(|gvk| &gvk.group).collect();
    let chosen = selection.modules.chosen_for(groups);
    let is_derived = |gvk: &Gvk| winners[gvk].outline.rank == Rank::Derived;
    let (derived, declared): (BTreeSet<_>, BTreeSet<_>) = needed.iter().copied().partition(|gvk| is_derived(gvk));
    let mut assignment = assign_modules(&declared, &chosen);
    assignment.add_derived(&declared, &derived, &chosen);
    let mut links = link_aliases(&needed, &all_kinds, &winners);
    link_imports(&needed, &winners, &assignment, &mut links);

    let mut modules = BTreeMap::<ModuleName, Vec<Member>>::new();
    let mut conflicts = Vec::new();
    for &gvk in &needed {
        let winner = &winners[gvk];
        conflicts.extend(winner.conflicts.iter().map(|&other| (winner.source, other)));
        if let Some((module, _)) = winner.module_version(&assignment) {
            let mut links = links.remove(gvk).unwrap_or_default();
            links.is_only_referenced = !is_selected(gvk);
            links.is_referenced |= links.is_only_referenced;
            modules.entry(module.clone()).or_default().push(Member { gvk: gvk.clone(), source: winner.source, links });
        }
    }

    let defined_groups = winners.keys().chain(invalid).map(|gvk| &gvk.group);
    let all_derived = modules.iter().filter(|(_, members)| members.iter().all(|member| is_derived(&member.gvk)));
    let repeated = valid.iter().filter(|(source, outline)| winners[&outline.gvk].source != *source);
    Index {
        derived_modules: all_derived.map(|(module, _)| module.clone()).collect(),
        modules,
        sources: needed.iter().map(|&gvk| (gvk.clone(), winners[gvk].source)).collect(),
        conflicts,
        repeated: repeated.map(|(_, outline)| outline.gvk.clone()).collect(),
        renamed: assignment.renamed,
        unresolved: assignment.unresolved,
        left_out: assignment.left_out,
        unmatched_globs: selection.filter.unmatched_globs(&all_kinds),
        unknown_groups: selection.modules.unmatched(defined_groups),
    }
}

/// Of all definitions of one Kind or type, the one of the highest rank that has the fullest descriptions.
struct Winner<'a> {
    outline: &'a Outline,
    source: SourceRef,
    /// Other definitions of the same rank that an API server would treat differently.
    conflicts: Vec<SourceRef>,
}

type Winners<'a> = HashMap<&'a Gvk, Winner<'a>>;

impl Winner<'_> {
    fn is_kind(&self) -> bool {
        self.outline.form != Form::Type
    }

    /// `None` if a conflict or a clash keeps the definition out of every module.
    fn module_version<'s>(&'s self, assignment: &'s Assignment) -> Option<ModuleVersion<'s>> {
        let Gvk { group, version, .. } = &self.outline.gvk;
        if !self.conflicts.is_empty() || assignment.unresolved.iter().any(|clash| clash.gvk.group == *group) {
            return None;
        }
        let is_left_out = assignment.left_out.iter().any(|clash| clash.gvk == self.outline.gvk);
        Some((assignment.modules.get(group).filter(|_| !is_left_out)?, version))
    }
}

fn pick_winners<'a>(valid: &[(SourceRef, &'a Outline)], traits_of: impl Fn(SourceRef) -> CopyTraits) -> Winners<'a> {
    let mut winners = Winners::default();
    for &(source, outline) in valid {
        match winners.get_mut(&outline.gvk) {
            Some(winner) if winner.outline.rank > outline.rank => {}
            Some(winner) if winner.outline.rank == outline.rank => {
                let (best, copy) = (traits_of(winner.source), traits_of(source));
                if copy.enforced_digest != best.enforced_digest {
                    winner.conflicts.push(source);
                } else if copy.fullness > best.fullness {
                    (winner.outline, winner.source) = (outline, source);
                }
            }
            _ => _ = winners.insert(&outline.gvk, Winner { outline, source, conflicts: Vec::new() }),
        }
    }
    winners
}

/// The definition that a reference to `gvk` leads to. Only OpenAPI documents name their types, so it is never a CRD.
fn referable<'w, 'a>(winners: &'w Winners<'a>, gvk: &Gvk) -> Option<&'w Winner<'a>> {
    winners.get(gvk).filter(|winner| winner.outline.form != Form::Crd)
}

/// A Kind is an alias of its other versions. Kubernetes' own Kinds have also moved between its groups, as Ingress did.
fn link_aliases<'a>(
    needed: &BTreeSet<&'a Gvk>,
    all_kinds: &[&'a Gvk],
    winners: &Winners<'_>,
) -> HashMap<&'a Gvk, Links> {
    let family_of = |gvk: &'a Gvk| match winners.get(gvk).map(|winner| winner.outline.form) {
        Some(Form::BuiltIn { is_own: true, .. }) => (None, &gvk.kind),
        _ => (Some(&gvk.group), &gvk.kind),
    };
    let mut families = HashMap::<_, BTreeSet<&Gvk>>::default();
    for &gvk in all_kinds {
        families.entry(family_of(gvk)).or_default().insert(gvk);
    }
    let aliases_of = |gvk: &'a Gvk| match families.get(&family_of(gvk)) {
        Some(family) if family.contains(gvk) => family.iter().copied().filter(|&other| other != gvk).cloned().collect(),
        _ => Vec::new(),
    };
    needed.iter().map(|&gvk| (gvk, Links { aliases: aliases_of(gvk), ..Links::default() })).collect()
}

/// Turns each reference to another module or version into an import, unless that would close a cycle.
fn link_imports<'a>(
    needed: &BTreeSet<&'a Gvk>,
    winners: &Winners<'a>,
    assignment: &Assignment,
    links: &mut HashMap<&'a Gvk, Links>,
) {
    let mut graph = ImportGraph::default();
    for &gvk in needed {
        let referrer = &winners[gvk];
        for target in &referrer.outline.uses {
            let Some(from) = referrer.module_version(assignment) else { break };
            let Some(to) = referable(winners, target).and_then(|it| it.module_version(assignment)) else { continue };
            links.entry(target).or_default().is_referenced = true;
            if from != to && graph.try_add(from, to) {
                links.entry(gvk).or_default().imports.push(target.clone());
                links.entry(target).or_default().is_exported = true;
            }
        }
    }
}
