//! Looks for each name of the old SDK in the new SDK, at the same place in the schema.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{MemberSymbol, ObjectSymbols, ResourceSymbols, Symbol, Symbols, TypeKey};
use crdsmith_model::{Gvk, Role, Side};

use super::change::{Aspect, SdkChange};
use super::finder::Finder;

/// What breaks in one language. `old` may hold only some modules, if `new` holds every module that has their Kinds.
///
/// One place in a schema has up to four types: an input and an output, each with a twin for the Patch. They nearly
/// always change together, so only the first that differs is reported, and a plain output comes first.
pub fn compare_sdks(language: &'static str, old: &Symbols, new: &Symbols) -> Vec<SdkChange> {
    let mut finder = Finder::new(language, old, new);
    let mut removed_resources = BTreeSet::new();
    for (key @ (gvk, role), before) in &old.resources {
        match new.resources.get(key) {
            Some(after) => finder.compare_resources(gvk, *role, before, after),
            None => {
                removed_resources.insert((gvk, *role));
                finder.name_is_gone(gvk, &[], Aspect::Class, &before.class.symbol, None);
            }
        }
    }
    for wanted_side in [Side::Output, Side::Input] {
        let mut last_removed: Option<&TypeKey> = None;
        for (place @ (key, side), before) in old.objects.iter().filter(|((_, side), _)| *side == wanted_side) {
            // The keys are sorted, so the types inside a removed type come right after it.
            let is_inside =
                |outer: &TypeKey| (&outer.gvk, outer.role) == (&key.gvk, key.role) && key.path.starts_with(&outer.path);
            match new.objects.get(place) {
                Some(after) => {
                    finder.compare_symbols(&key.gvk, &key.path, Aspect::Type, &before.symbol, &after.symbol);
                    finder.compare_members(&key.gvk, &key.path, *side, &before.members, &after.members);
                }
                None if removed_resources.contains(&(&key.gvk, key.role)) || last_removed.is_some_and(is_inside) => {}
                None => {
                    last_removed = Some(key);
                    finder.type_is_removed(key, before);
                }
            }
        }
    }
    finder.compare_enums();
    finder.changes
}

impl Finder<'_> {
    fn compare_resources(&mut self, gvk: &Gvk, role: Role, old: &ResourceSymbols, new: &ResourceSymbols) {
        self.compare_symbols(gvk, &[], Aspect::Class, &old.class.symbol, &new.class.symbol);
        if old.class.symbol.name == new.class.symbol.name {
            self.compare_symbols(gvk, &[], Aspect::Class, &old.args.symbol, &new.args.symbol);
        }
        // A List has the same members whatever the schema says.
        if role == Role::List {
            return;
        }
        self.compare_members(gvk, &[], Side::Output, &old.class.members, &new.class.members);
        self.compare_members(gvk, &[], Side::Input, &old.args.members, &new.args.members);
        self.compare_members(gvk, &[], Side::Input, &old.unsent_args, &new.unsent_args);
        if let Some(name) = &old.other_properties {
            self.add(gvk, &[], Aspect::Member, name, new.other_properties.as_deref(), None);
        }
    }

    fn compare_symbols(&mut self, gvk: &Gvk, keys: &[String], aspect: Aspect, old: &Symbol, new: &Symbol) {
        if old.import != new.import {
            let [before, after] = differing_parts(&old.import, &new.import);
            self.add(gvk, &[], Aspect::Module, before, Some(after), None);
        }
        if old.name != new.name {
            return self.name_is_gone(gvk, keys, aspect, old, Some(&new.name));
        }
        if let Some(gone) = old.related.iter().find(|name| !new.related.contains(name)) {
            let is_same_list = old.related.len() == new.related.len();
            let successor = new.related.iter().find(|name| is_same_list && !old.related.contains(name));
            self.name_is_gone(gvk, keys, aspect, &Symbol::new(&old.import, gone), successor.map(String::as_str));
        }
    }

    fn compare_enums(&mut self) {
        for (key, before) in &self.old.enums {
            let Some(after) = self.new.enums.get(key) else {
                self.name_is_gone(&key.gvk, &key.path, Aspect::Type, &before.symbol, None);
                continue;
            };
            self.compare_symbols(&key.gvk, &key.path, Aspect::Type, &before.symbol, &after.symbol);
            // In some languages the name of a constant starts with that of its type.
            if before.symbol.name != after.symbol.name {
                continue;
            }
            let new_names: BTreeMap<_, _> = after.constants.iter().map(|(value, name)| (value, &**name)).collect();
            for (value, name) in &before.constants {
                self.add(&key.gvk, &key.path, Aspect::Constant, name, new_names.get(value).copied(), None);
            }
        }
    }

    fn type_is_removed(&mut self, key: &TypeKey, old: &ObjectSymbols) {
        // Where a program could give the object as a dict, that dict still compiles, and means something else.
        let is_respelled = |member: &&MemberSymbol| member.name.trim_matches('"') != member.key;
        let example = old.members.iter().find(is_respelled).filter(|_| self.old.has_union_types);
        let note = example.map(|MemberSymbol { key, name, .. }| {
            format!("a plain map takes its place, and sends a key such as {name} as it is, not as {key}")
        });
        self.add(&key.gvk, &key.path, Aspect::Type, &old.symbol.name, None, note);
    }
}

/// Two imports without the folders or packages that they start and end with: `shop` and `shop_m` for
/// `pulumi_crds.shop.v1` and `pulumi_crds.shop_m.v1`.
fn differing_parts<'i>(old: &'i str, new: &'i str) -> [&'i str; 2] {
    const SEPARATORS: [char; 2] = ['/', '.'];
    let (mut old, mut new) = (old, new);
    while let (Some((old_head, old_rest)), Some((new_head, new_rest))) =
        (old.split_once(SEPARATORS), new.split_once(SEPARATORS))
        && old_head == new_head
    {
        (old, new) = (old_rest, new_rest);
    }
    while let (Some((old_rest, old_tail)), Some((new_rest, new_tail))) =
        (old.rsplit_once(SEPARATORS), new.rsplit_once(SEPARATORS))
        && old_tail == new_tail
    {
        (old, new) = (old_rest, new_rest);
    }
    [old, new]
}
