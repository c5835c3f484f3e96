//! Assigns groups to modules, from names alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Deref;

use foldhash::{HashMap, HashMapExt};

use crate::{Group, Gvk, naming};

/// A module's name before any language has spelled it: ASCII letters, digits and inner underscores.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ModuleName(String);

impl ModuleName {
    /// A name that a user chose. Hyphens become underscores, as they do in a group.
    pub fn chosen(text: &str) -> Option<Self> {
        let is_alphanumeric = |c: char| c.is_ascii_alphanumeric();
        let legal = text.chars().all(|c| is_alphanumeric(c) || matches!(c, '-' | '_'));
        (legal && text.starts_with(is_alphanumeric) && text.ends_with(is_alphanumeric)).then(|| Self::of(text))
    }

    fn of(text: &str) -> Self {
        Self(naming::shortened(text.replace(['-', '.'], "_"), 100))
    }
}

impl Deref for ModuleName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ModuleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The module of each group.
#[derive(Debug, Default)]
pub struct Assignment {
    /// Every group's module.
    pub modules: BTreeMap<Group, ModuleName>,
    /// For each group that took its full name, the clash that caused it.
    pub renamed: Vec<Clash>,
    /// Clashes that remain, because the user chose the names.
    pub unresolved: Vec<Clash>,
    /// Derived Kinds that are in no module, because making room for them would rename a module.
    pub left_out: Vec<Clash>,
}

impl Assignment {
    /// Adds the Kinds that are derived from other objects, such as Crossplane's XRDs, to the assignment of `assigned`.
    ///
    /// No group of `assigned` changes its module. In a clash, only a group that has nothing but derived Kinds takes its
    /// full name. A derived Kind that still clashes is left out.
    pub fn add_derived(
        &mut self,
        assigned: &BTreeSet<&Gvk>,
        derived: &BTreeSet<&Gvk>,
        chosen: &BTreeMap<String, ModuleName>,
    ) {
        if derived.is_empty() {
            return;
        }
        let groups = derived.iter().map(|gvk| &gvk.group);
        let new_groups: BTreeSet<_> = groups.filter(|group| !self.modules.contains_key(*group)).collect();
        self.modules.extend(new_groups.iter().map(|&group| (group.clone(), wish(group, chosen))));
        for mut clash in clashes(&(assigned | derived), &self.modules) {
            if new_groups.contains(&clash.gvk.group) && !chosen.contains_key(&*clash.gvk.group) {
                clash.module = ModuleName::of(&clash.gvk.group);
                self.modules.insert(clash.gvk.group.clone(), clash.module.clone());
                self.renamed.push(clash);
            }
        }

        let mut owners = HashMap::new();
        for &gvk in assigned.iter().chain(derived) {
            let Some(module) = self.modules.get(&gvk.group) else { continue };
            let owner: &Group = owners.entry((module, &gvk.version, &gvk.kind)).or_insert(&gvk.group);
            if *owner != gvk.group && derived.contains(gvk) {
                self.left_out.push(Clash { gvk: gvk.clone(), other: owner.clone(), module: module.clone() });
            }
        }
    }
}

/// Two groups in one module that have the same version and Kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// A definition of the group concerned.
    pub gvk: Gvk,
    /// The other group.
    pub other: Group,
    /// The module that the group concerned ends up in.
    pub module: ModuleName,
}

/// A group's module is its first label, unless the user chose one. Groups that would clash take their full names.
pub fn assign_modules(definitions: &BTreeSet<&Gvk>, chosen: &BTreeMap<String, ModuleName>) -> Assignment {
    let groups: BTreeSet<_> = definitions.iter().map(|gvk| &gvk.group).collect();
    let mut modules: BTreeMap<_, _> = groups.into_iter().map(|group| (group.clone(), wish(group, chosen))).collect();
    let mut renamed = clashes(definitions, &modules);
    renamed.retain(|clash| !chosen.contains_key(&*clash.gvk.group));
    for clash in &mut renamed {
        clash.module = ModuleName::of(&clash.gvk.group);
        modules.insert(clash.gvk.group.clone(), clash.module.clone());
    }
    let unresolved = if renamed.is_empty() && chosen.is_empty() { Vec::new() } else { clashes(definitions, &modules) };
    Assignment { modules, renamed, unresolved, left_out: Vec::new() }
}

fn wish(group: &Group, chosen: &BTreeMap<String, ModuleName>) -> ModuleName {
    let first_label = group.split('.').next().unwrap_or(group);
    chosen.get(&**group).cloned().unwrap_or_else(|| ModuleName::of(first_label))
}

/// The first clash of each group that has one.
fn clashes(definitions: &BTreeSet<&Gvk>, modules: &BTreeMap<Group, ModuleName>) -> Vec<Clash> {
    let mut first_by_name = HashMap::with_capacity(definitions.len());
    let mut clashes = BTreeMap::new();
    for (&gvk, module) in definitions.iter().filter_map(|gvk| Some((gvk, modules.get(&gvk.group)?))) {
        let first: &Gvk = first_by_name.entry((module, &gvk.version, &gvk.kind)).or_insert(gvk);
        if first.group != gvk.group {
            for (gvk, other) in [(gvk, first), (first, gvk)] {
                let clash = || Clash { gvk: gvk.clone(), other: other.group.clone(), module: module.clone() };
                clashes.entry(&gvk.group).or_insert_with(clash);
            }
        }
    }
    clashes.into_values().collect()
}
