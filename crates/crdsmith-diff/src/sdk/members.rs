//! Compares the members of one class or type.

use std::collections::BTreeMap;

use crdsmith_emit::{MemberSymbol, Symbols};
use crdsmith_model::{Gvk, Role, Side};

use super::change::Aspect;
use super::finder::Finder;
use super::fit::{MemberPair, unqualified};

impl Finder<'_> {
    /// `keys` lead to the object that has the members.
    pub fn compare_members(
        &mut self,
        gvk: &Gvk,
        keys: &[String],
        side: Side,
        old: &[MemberSymbol],
        new: &[MemberSymbol],
    ) {
        let by_key: BTreeMap<&str, &MemberSymbol> = new.iter().map(|member| (&*member.key, member)).collect();
        for before in old {
            let member_keys = || [keys, std::slice::from_ref(&before.key)].concat();
            let Some(&after) = by_key.get(&*before.key) else {
                self.add(gvk, &member_keys(), Aspect::Member, &before.name, None, None);
                continue;
            };
            let mut new_names = [&after.name].into_iter().chain(&after.related);
            let old_names = [&before.name].into_iter().chain(&before.related);
            let mut renamed = old_names.map(|name| (name, new_names.next())).filter(|&(old, new)| Some(old) != new);
            if let Some((old_name, new_name)) = renamed.next() {
                let heir = new.iter().find(|member| member.name == *old_name && member.key != before.key);
                let note = heir.map(|heir| format!("the old name now stands for {}", heir.key));
                self.add(gvk, &member_keys(), Aspect::Member, old_name, new_name.map(String::as_str), note);
            }
            if let Some([old_type, new_type]) = self.misfit(gvk, keys, &MemberPair { old: before, new: after, side }) {
                self.add(gvk, &member_keys(), Aspect::MemberType, &old_type, Some(&new_type), None);
            }
        }
    }

    /// The old and the new type of a member of the object at `keys`, if a program may notice the difference.
    fn misfit(&self, gvk: &Gvk, keys: &[String], pair: &MemberPair<'_>) -> Option<[String; 2]> {
        let MemberPair { old, new, side } = *pair;
        let has_union_types = self.new.has_union_types;
        let spell = |member: &MemberSymbol| {
            if has_union_types { member.spelled_type.clone() } else { unqualified(&member.spelled_type) }
        };
        if side == Side::Input && self.is_in_unsent_status(gvk, keys) {
            return None;
        }
        if pair.differs_in_presence(has_union_types) {
            let presence = |member: &MemberSymbol| if member.required { "required" } else { "optional" };
            return Some([old, new].map(|member| format!("{} {}", presence(member), spell(member))));
        }
        // A type that is removed has its own line in the report.
        let has_target = |symbols: &Symbols| {
            old.target.as_ref().is_some_and(|key| symbols.enums.contains_key(key))
                || symbols.object_in(old, side).is_some()
        };
        let is_target_removed = has_target(self.old)
            && !has_target(self.new)
            && new.target.as_ref().is_none_or(|key| Some(key) == old.target.as_ref());
        if pair.fits(has_union_types) || is_target_removed {
            return None;
        }
        let [before, after] = [old, new].map(spell);
        Some(if before == after { [old, new].map(spelled_with_target) } else { [before, after] })
    }

    /// Such a status has input types only for the items of a List, which no program can create.
    fn is_in_unsent_status(&self, gvk: &Gvk, keys: &[String]) -> bool {
        let resource = self.new.resources.get(&(gvk.clone(), Role::Plain));
        keys.first().is_some_and(|key| key == "status") && resource.is_some_and(|it| it.args.member("status").is_none())
    }
}

/// For two types of one name from different packages.
fn spelled_with_target(member: &MemberSymbol) -> String {
    match &member.target {
        Some(target) => format!("{} of {}", member.spelled_type, target.gvk),
        None => member.spelled_type.clone(),
    }
}
