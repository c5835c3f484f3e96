//! Finds the rules for the `module` table that keep the names that programs import.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::{Assignment, Group, Gvk, ModuleName, ModuleRules, assign_modules};
use crdsmith_schema::Rank;
use crdsmith_sources::lock::{self, Pins};

use crate::config::Config;
use crate::config::edit::Edit;
use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};

/// The name for each group or pattern, as in the `module` table.
pub(super) type Rules = BTreeMap<String, String>;

/// Crossplane names the namespaced twin of `s3.aws.upbound.io` by adding a label: `s3.aws.m.upbound.io`.
const TWIN_LABEL: &str = ".m.";
const TWIN_MODULE: &str = "{label}_m";

/// What a package's modules are made from.
#[derive(Default)]
pub(super) struct Layout {
    declared: BTreeSet<Gvk>,
    /// The Kinds that are derived from other objects, such as XRDs. They give way to the declared Kinds.
    derived: BTreeSet<Gvk>,
    modules: BTreeMap<Group, ModuleName>,
}

impl Engine {
    /// Writes a rule into the config for each package to run that has twin groups, so that the older twin of each pair
    /// has the short name. Returns each such package's name and its new rules. A package that cannot be read gets none.
    ///
    /// This is for a package that has no SDK yet. In any other package the rule would rename modules.
    #[doc(hidden)]
    pub fn name_twin_groups(&mut self, config: &Config) -> Result<BTreeMap<String, Rules>, Box<Diagnostic>> {
        let pins = lock::read(&config.lock_path()).unwrap_or_default();
        let mut added = BTreeMap::new();
        for (name, package) in config.chosen_by_name(|_| false) {
            let Ok(layout) = self.layout(&package, &pins) else { continue };
            added.insert(name, keeping_names(&Layout::default(), &layout, &package.modules));
        }
        added.retain(|_, rules| !rules.is_empty());
        let edits: Vec<_> = added.iter().flat_map(|(name, rules)| Edit::module_rules(name, rules)).collect();
        config.save(&edits)?;
        Ok(added)
    }

    /// Fails with the package's diagnostics if any is an error.
    pub(super) fn layout(&mut self, package: &Package, pins: &Pins) -> Result<Layout, Vec<Diagnostic>> {
        let outcome = self.with_catalog(package, &mut pins.clone(), |catalog, _| {
            let mut layout = Layout::default();
            for (module, members) in &catalog.index.modules {
                layout.modules.extend(members.iter().map(|member| (member.gvk.group.clone(), module.clone())));
            }
            for (gvk, &source) in &catalog.index.sources {
                let is_derived = catalog.file(source).summary.entries[source.entry].outline.rank == Rank::Derived;
                let kinds = if is_derived { &mut layout.derived } else { &mut layout.declared };
                kinds.insert(gvk.clone());
            }
            layout
        });
        let (layout, report) = outcome.map_err(|error| vec![InvalidOptions::into_diagnostic(error)])?;
        if report.has_errors() { Err(report.diagnostics) } else { Ok(layout) }
    }
}

/// The rules to add to `existing`, so that each group of `old` has the same module in `new`.
///
/// Two groups that shared a module cannot both keep it once they have the same Kind. The first of the two keeps it.
pub(super) fn keeping_names(old: &Layout, new: &Layout, existing: &Rules) -> Rules {
    let mut trial = Trial { layout: new, rules: existing.clone() };
    for pattern in twin_patterns(old, new, existing) {
        let renamed_before = trial.renamed_groups(old);
        trial.add(pattern.clone(), TWIN_MODULE);
        // A twin's new name may be the name that an old group has.
        if !trial.renamed_groups(old).is_subset(&renamed_before) {
            trial.rules.remove(&pattern);
        }
    }
    let mut kept = BTreeSet::new();
    // One rule can mend several groups, or push another group out of its module, so each rule needs a new look.
    while let Some(group) = trial.renamed_groups(old).into_iter().find(|group| !kept.contains(group)) {
        kept.insert(group);
        trial.add(group.to_string(), &old.modules[group]);
    }
    // A newcomer that had to take its full name would be warned about on every run.
    for clash in trial.assignment().renamed.into_iter().filter(|clash| kept.contains(&clash.other)) {
        trial.add(clash.gvk.group.to_string(), &clash.module);
    }
    trial.rules.retain(|group, _| !existing.contains_key(group));
    trial.rules
}

/// A pattern such as `*.m.upbound.io` for each domain with a new twin that no rule names yet.
/// A pattern that would also rename a group of `old` is left out.
fn twin_patterns(old: &Layout, new: &Layout, existing: &Rules) -> BTreeSet<String> {
    let groups: BTreeSet<&str> = new.declared.union(&new.derived).map(|gvk| &*gvk.group).collect();
    let existing = ModuleRules::new(existing).unwrap_or_default();
    let mut patterns = BTreeSet::new();
    for group in groups.iter().filter(|group| existing.module_of(group).is_none()) {
        let Some((labels, domain)) = group.rsplit_once(TWIN_LABEL) else { continue };
        let ending = format!("{TWIN_LABEL}{domain}");
        let renames_old_group = old.modules.keys().any(|group| group.ends_with(&ending));
        if groups.contains(format!("{labels}.{domain}").as_str()) && !renames_old_group {
            patterns.insert(format!("*{ending}"));
        }
    }
    patterns
}

/// Rules that are being tried on a package's definitions.
struct Trial<'a> {
    layout: &'a Layout,
    rules: Rules,
}

impl Trial<'_> {
    fn assignment(&self) -> Assignment {
        let [declared, derived] = [&self.layout.declared, &self.layout.derived].map(BTreeSet::from_iter);
        let groups: BTreeSet<&Group> = declared.union(&derived).map(|gvk| &gvk.group).collect();
        let chosen = ModuleRules::new(&self.rules).unwrap_or_default().chosen_for(groups);
        let mut assignment = assign_modules(&declared, &chosen);
        assignment.add_derived(&declared, &derived, &chosen);
        assignment
    }

    /// How many clashes keep Kinds out of the SDK.
    fn conflicts(&self) -> usize {
        let assignment = self.assignment();
        assignment.unresolved.len() + assignment.left_out.len()
    }

    /// The groups of `old` that these rules put into another module.
    fn renamed_groups<'o>(&self, old: &'o Layout) -> BTreeSet<&'o Group> {
        let assigned = self.assignment().modules;
        let renamed =
            old.modules.iter().filter(|&(group, module)| assigned.get(group).is_some_and(|now| now != module));
        renamed.map(|(group, _)| group).collect()
    }

    /// Adds a rule, unless there is a rule for the same text or the rule would put two equal Kinds into one module.
    fn add(&mut self, group: String, name: &str) {
        if self.rules.contains_key(&group) {
            return;
        }
        let conflicts_before = self.conflicts();
        self.rules.insert(group.clone(), name.to_owned());
        if self.conflicts() > conflicts_before {
            self.rules.remove(&group);
        }
    }
}

#[cfg(test)]
mod tests {
    use crdsmith_model::{Kind, Version};

    use super::*;

    /// Each of `groups` has the Kind `v1 Widget`.
    fn layout(groups: &str, rules: &Rules) -> Layout {
        let (version, kind) = (Version::new("v1").unwrap(), Kind::new("Widget").unwrap());
        let gvk = |group| Gvk { group: Group::new(group).unwrap(), version: version.clone(), kind: kind.clone() };
        let layout = Layout { declared: groups.split_whitespace().map(gvk).collect(), ..Layout::default() };
        let modules = Trial { layout: &layout, rules: rules.clone() }.assignment().modules;
        Layout { modules, ..layout }
    }

    fn added(old: &str, new: &str) -> Vec<String> {
        let rules = keeping_names(&layout(old, &Rules::new()), &layout(new, &Rules::new()), &Rules::new());
        rules.iter().map(|(group, name)| format!("{group}={name}")).collect()
    }

    #[test]
    fn twins_get_one_pattern() {
        assert_eq!(added("a.x.io b.x.io", "a.x.io b.x.io a.m.x.io b.m.x.io"), ["*.m.x.io={label}_m"]);
        assert_eq!(added("", "a.sql.x.io a.sql.m.x.io"), ["*.m.x.io={label}_m"]);
        assert_eq!(added("a.x.io a.m.x.io", "a.x.io a.m.x.io"), [""; 0]);
        assert_eq!(added("a.x.io", "a.x.io b.m.x.io"), [""; 0]);
    }

    #[test]
    fn other_groups_get_a_rule_each() {
        assert_eq!(added("a.x.io", "a.x.io a.y.io"), ["a.x.io=a", "a.y.io=a_y_io"]);
        assert_eq!(added("a.x.io a.y.io", "a.x.io"), ["a.x.io=a_x_io"]);
    }

    #[test]
    fn no_set_of_old_and_new_groups_loses_a_name() {
        let all = ["a.x.io", "a.m.x.io", "a.y.io", "a.k.x.io", "a.k.m.x.io", "a-m.x.io"];
        let subsets =
            || (0..1 << all.len()).map(|bits: usize| (0..all.len()).filter(move |index| bits >> index & 1 == 1));
        let texts: Vec<String> =
            subsets().map(|set| set.map(|index| all[index]).collect::<Vec<_>>().join(" ")).collect();
        for (old_groups, new_groups) in texts.iter().flat_map(|old| texts.iter().map(move |new| (old, new))) {
            let old = layout(old_groups, &Rules::new());
            let rules = keeping_names(&old, &layout(new_groups, &Rules::new()), &Rules::new());
            for (group, module) in layout(new_groups, &rules).modules {
                assert!(old.modules.get(&group).is_none_or(|name| *name == module), "{old_groups} -> {new_groups}");
            }
        }
    }
}
