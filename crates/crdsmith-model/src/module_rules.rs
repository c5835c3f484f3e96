//! The names that a user has chosen for modules, by group or by a pattern over groups.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Group, ModuleName};

/// Stands for any text in a rule's group, dots included.
const WILDCARD: char = '*';
/// Stands for the group's first label in a rule's name.
const LABEL: &str = "{label}";

/// Rules such as `cert-manager.io=certs` and `*.m.upbound.io={label}_m`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModuleRules {
    /// The name for each group or pattern.
    names: BTreeMap<String, String>,
}

impl ModuleRules {
    /// The error is the first name that cannot name a module.
    pub fn new(names: &BTreeMap<String, String>) -> Result<Self, &str> {
        match names.values().find(|name| ModuleName::chosen(&name.replace(LABEL, "a")).is_none()) {
            Some(invalid) => Err(invalid),
            None => Ok(Self { names: names.clone() }),
        }
    }

    /// The module of each of `groups` that a rule applies to, as [`assign_modules`](crate::assign_modules) takes it.
    pub fn chosen_for<'a>(&self, groups: impl IntoIterator<Item = &'a Group>) -> BTreeMap<String, ModuleName> {
        groups.into_iter().filter_map(|group| Some((group.to_string(), self.module_of(group)?))).collect()
    }

    /// The groups and patterns of the rules that match none of `groups`, and so are probably misspelt.
    pub fn unmatched<'a>(&self, groups: impl Iterator<Item = &'a Group> + Clone) -> Vec<String> {
        self.names.keys().filter(|pattern| !groups.clone().any(|group| matches(pattern, group))).cloned().collect()
    }

    /// A rule for the very group wins over a pattern, and a longer pattern wins over a shorter pattern.
    pub fn module_of(&self, group: &str) -> Option<ModuleName> {
        let matching = self.names.iter().filter(|(pattern, _)| matches(pattern, group));
        let (_, name) = matching.min_by_key(|(pattern, _)| (pattern.contains(WILDCARD), Reverse(pattern.len())))?;
        ModuleName::chosen(&name.replace(LABEL, group.split('.').next().unwrap_or(group)))
    }
}

fn matches(pattern: &str, group: &str) -> bool {
    let Some((start, after_start)) = pattern.split_once(WILDCARD) else { return pattern == group };
    let (middle, end) = after_start.rsplit_once(WILDCARD).unwrap_or(("", after_start));
    let Some(between) = group.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else { return false };
    middle.split(WILDCARD).try_fold(between, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(rules: &[(&str, &str)]) -> BTreeMap<String, String> {
        rules.iter().map(|&(group, name)| (group.to_owned(), name.to_owned())).collect()
    }

    #[test]
    fn the_most_specific_rule_names_a_group() {
        let names = table(&[("*.m.*", "{label}_ns"), ("*.m.upbound.io", "{label}_m"), ("s3.m.upbound.io", "buckets")]);
        let rules = ModuleRules::new(&names).unwrap();
        let module = |group| rules.module_of(group).map(|name| name.to_string());
        assert_eq!(module("api-gateway.aws.m.upbound.io").as_deref(), Some("api_gateway_m"));
        assert_eq!(module("mysql.sql.m.crossplane.io").as_deref(), Some("mysql_ns"));
        assert_eq!(module("s3.m.upbound.io").as_deref(), Some("buckets"));
        assert_eq!([module("iam.upbound.io"), module("m.upbound.io")], [None, None]);
    }

    #[test]
    fn only_the_label_can_be_filled_in() {
        for name in ["{group}", "{label}.m", "{label}_", ""] {
            assert_eq!(ModuleRules::new(&table(&[("*.io", name)])), Err(name));
        }
    }
}
