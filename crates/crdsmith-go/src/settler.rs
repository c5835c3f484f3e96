//! Grants the names of one package in rounds, and warns of those that went to another Kind.

use std::borrow::Cow;
use std::collections::HashMap;

use crdsmith_emit::{Claim, Fallback, Scope, Sink, warn_of_rename};
use crdsmith_model::{Api, TypeId};

use crate::names::{ApiNames, ResourceNames};

pub(crate) type Derived = &'static [(&'static str, &'static str)];
pub(crate) const OF_CONTAINER: Derived = &[("", "Input"), ("", "Output")];
pub(crate) const OF_OBJECT: Derived = &[("", "Args"), ("", "Input"), ("", "Output")];

/// The package's scope, and who did not get the name that they wished for.
pub(crate) struct Settler<'a> {
    pub api: &'a Api<'a>,
    pub scope: Scope<'a>,
    losses: Vec<Loss<'a>>,
}

struct Loss<'a> {
    id: TypeId,
    claim: Claim<'a>,
    name: Cow<'a, str>,
}

impl<'a> Settler<'a> {
    pub fn new(api: &'a Api<'a>) -> Self {
        Self { api, scope: Scope::new(&[]), losses: Vec::new() }
    }

    /// Settles one round of claims, each made for a type. `second` gives the name to try next.
    pub fn settle(
        &mut self,
        claims: impl Iterator<Item = (TypeId, Claim<'a>)>,
        second: impl Fn(usize) -> String,
    ) -> Vec<Cow<'a, str>> {
        let (ids, claims): (Vec<_>, Vec<_>) = claims.unzip();
        let fallback = |index: usize| Fallback { second: second(index), identity: self.api.identity(ids[index]) };
        let names: Vec<_> = self.scope.settle(claims.clone(), fallback).into_iter().map(|it| it.name).collect();
        let lost = ids.into_iter().zip(claims).zip(&names).filter(|((_, claim), name)| claim.wish != **name);
        self.losses.extend(lost.map(|((id, claim), name)| Loss { id, claim, name: name.clone() }));
        names
    }

    /// A rival may have chosen in an earlier round, of which a scope says nothing, so it is looked up by name.
    pub fn warn(&self, names: &ApiNames<'_>, sink: &mut dyn Sink) {
        let Self { api, losses, .. } = self;
        if losses.is_empty() {
            return;
        }
        let mut owners = HashMap::new();
        let mut own =
            |id: TypeId, name: &str, derived: Derived| owners.extend(family(name, derived).map(|it| (it, id)));
        for (resource, settled) in api.resources.iter().zip(&names.resources) {
            let ResourceNames { class, new, get, args, state, input, output, array, map } = settled;
            [class, new, get, args, state, input, output].iter().for_each(|name| own(resource.body, name, &[]));
            [array, map].iter().for_each(|name| own(resource.body, name, OF_CONTAINER));
        }
        for (id, _) in api.types() {
            own(id, names.of(id), OF_OBJECT);
            names.containers(id).iter().for_each(|container| own(id, &container.stem, OF_CONTAINER));
        }
        for Loss { id, claim, name } in losses {
            if let Some(&winner) = family(&claim.wish, claim.derived).find_map(|name| owners.get(&name)) {
                warn_of_rename(sink, api[*id].gvk, api[winner].gvk, &claim.wish, name);
            }
        }
    }
}

fn family(name: &str, derived: Derived) -> impl Iterator<Item = String> {
    [&("", "")].into_iter().chain(derived).map(move |&(before, after)| [before, name, after].concat())
}
