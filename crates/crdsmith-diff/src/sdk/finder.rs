//! Collects the changes to the SDK of one language, and reports each place once.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use crdsmith_emit::{Symbol, Symbols};
use crdsmith_model::Gvk;

use super::change::{Aspect, SdkChange, Subject};

pub(super) struct Finder<'a> {
    language: &'static str,
    pub old: &'a Symbols,
    pub new: &'a Symbols,
    /// For each import and name of the new SDK, the definition and the keys that it stands for.
    owners_of_new_names: OnceCell<HashMap<(&'a str, &'a str), Owner<'a>>>,
    /// The places that have been reported.
    seen: BTreeSet<(Gvk, Vec<String>, Aspect)>,
    pub changes: Vec<SdkChange>,
}

type Owner<'a> = (&'a Gvk, &'a [String]);

impl<'a> Finder<'a> {
    pub fn new(language: &'static str, old: &'a Symbols, new: &'a Symbols) -> Self {
        Self { language, old, new, owners_of_new_names: OnceCell::new(), seen: BTreeSet::new(), changes: Vec::new() }
    }

    /// Reports a class or type that is renamed or removed, and says so if something else has its name now.
    pub fn name_is_gone(&mut self, gvk: &Gvk, keys: &[String], aspect: Aspect, old: &Symbol, new_name: Option<&str>) {
        let new = self.new;
        let owners = self.owners_of_new_names.get_or_init(|| owners_of_names(new));
        let heir = owners.get(&(&*old.import, &*old.name)).copied().filter(|&heir| heir != (gvk, keys));
        let note = heir.map(|(heir_gvk, heir_keys)| {
            let owner = match (heir_gvk == gvk, heir_keys.join(".")) {
                (false, path) if path.is_empty() => format!("the Kind {}", heir_gvk.kind),
                (false, path) => format!("{} {path}", heir_gvk.kind),
                (true, path) if path.is_empty() => "the Kind itself".to_owned(),
                (true, path) => path,
            };
            format!("the old name now stands for {owner}")
        });
        self.add(gvk, keys, aspect, &old.name, new_name, note);
    }

    /// Records nothing if the values are equal.
    pub fn add(
        &mut self,
        gvk: &Gvk,
        keys: &[String],
        aspect: Aspect,
        old: &str,
        new: Option<&str>,
        note: Option<String>,
    ) {
        if Some(old) == new {
            return;
        }
        // A Kind has several classes, and an enum has several constants.
        let is_first_here = self.seen.insert((gvk.clone(), keys.to_vec(), aspect));
        if is_first_here || matches!(aspect, Aspect::Class | Aspect::Constant) {
            let (old, new) = (old.to_owned(), new.map(str::to_owned));
            let subject = Subject { gvk: gvk.clone(), keys: keys.to_vec(), aspect, old, new };
            self.changes.push(SdkChange { language: self.language, subject, note });
        }
    }
}

fn owners_of_names(symbols: &Symbols) -> HashMap<(&str, &str), Owner<'_>> {
    let mut owners = HashMap::new();
    let objects = symbols.objects.iter().map(|((key, _), object)| (key, &object.symbol));
    let enums = symbols.enums.iter().map(|(key, found)| (key, &found.symbol));
    let types = objects.chain(enums).map(|(key, symbol)| ((&key.gvk, &key.path[..]), symbol));
    let classes = symbols.resources.iter().flat_map(|((gvk, _), resource)| {
        [&resource.class.symbol, &resource.args.symbol].map(|symbol| ((gvk, &[][..]), symbol))
    });
    for (owner, symbol) in types.chain(classes) {
        for name in [&symbol.name].into_iter().chain(&symbol.related) {
            owners.insert((&*symbol.import, &**name), owner);
        }
    }
    owners
}
