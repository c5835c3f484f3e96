//! Settles the names that belong to a model's types and resources.

use std::borrow::Cow;
use std::ops::Index;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::{Api, NamedType, TypeId};

use crate::{Claim, Fallback, Scope, Settled, Warning};

/// A scope in which each name is claimed for a type, or for a resource through its body.
///
/// A name that goes to another Kind gives a warning, since adding that Kind may break programs. Clashes within a
/// Kind are part of its schema, and give no warning.
pub struct Namespace<'a, 's> {
    api: &'a Api<'a>,
    scope: Scope<'a>,
    /// The type of each claim so far.
    owners: Vec<TypeId>,
    warnings: &'s mut Vec<Warning>,
}

impl<'a, 's> Namespace<'a, 's> {
    /// `scope` must not have settled any claim yet.
    pub fn new(api: &'a Api<'a>, scope: Scope<'a>, warnings: &'s mut Vec<Warning>) -> Self {
        Self { api, scope, owners: Vec::new(), warnings }
    }

    /// Settles one round of claims. `second` gives the name to try next, by the claim's index in the round.
    pub fn settle(
        &mut self,
        claims: impl Iterator<Item = (TypeId, Claim<'a>)>,
        second: impl Fn(usize) -> String,
    ) -> Vec<Cow<'a, str>> {
        let (ids, claims): (Vec<_>, Vec<_>) = claims.unzip();
        let api = self.api;
        let fallback = |index: usize| Fallback { second: second(index), identity: api.identity(ids[index]) };
        let settled = self.scope.settle(claims, fallback);
        self.owners.extend(&ids);
        for (&id, Settled { name, lost_to }) in ids.iter().zip(&settled) {
            if let Some((rival, wish)) = lost_to
                && let (loser, winner) = (api[id].gvk, api[self.owners[*rival]].gvk)
                && loser != winner
            {
                let message =
                    format!("the name `{wish}` is taken by the Kind {}, so this one's is `{name}`", winner.kind);
                let help = "use the new name, or generate the two Kinds as separate packages";
                self.warnings.push(Warning::new(loser, Diagnostic::warning(codes::NAME_TAKEN, message, help)));
            }
        }
        settled.into_iter().map(|settled| settled.name).collect()
    }

    /// Gives the chosen types the names that the model wishes for, as `spell` spells them.
    pub fn types(&mut self, chosen: impl Fn(&NamedType<'a>) -> bool, spell: Spell) -> TypeNames<'a> {
        let ids = self.api.ranked_among(chosen);
        TypeNames::new(self.api, &ids, self.wishes(&ids, spell))
    }

    /// Gives each of [`Api::resources`] the name that the model wishes for, as `spell` spells it.
    pub fn resources(&mut self, spell: Spell) -> Vec<Cow<'a, str>> {
        self.wishes(&self.bodies().collect::<Vec<_>>(), spell)
    }

    /// A further name for each resource, from its class: `wish`, or else `second`.
    pub fn for_resources(
        &mut self,
        classes: &[Cow<'a, str>],
        wish: impl Fn(&str) -> String,
        second: impl Fn(&str) -> String,
    ) -> Vec<Cow<'a, str>> {
        let claims = self.bodies().zip(classes).map(|(body, class)| (body, Claim::new(wish(class))));
        self.settle(claims, |index| second(&classes[index]))
    }

    /// The arguments of each resource: `FooArgs`, or else `Foo_Args`.
    pub fn arguments(&mut self, classes: &[Cow<'a, str>]) -> Vec<Cow<'a, str>> {
        self.for_resources(classes, |class| format!("{class}Args"), |class| format!("{class}_Args"))
    }

    /// The scope, for names that belong to no type and choose last.
    pub fn into_scope(self) -> Scope<'a> {
        self.scope
    }

    fn bodies(&self) -> impl Iterator<Item = TypeId> + use<'a> {
        self.api.resources.iter().map(|resource| resource.body)
    }

    fn wishes(&mut self, ids: &[TypeId], spell: Spell) -> Vec<Cow<'a, str>> {
        let api = self.api;
        let claims = ids.iter().map(|&id| (id, Claim::new(spell(&api[id].name))));
        self.settle(claims, |index| spell(&api[ids[index]].second_name()).into())
    }
}

/// How a language spells a name of the model's.
pub type Spell = fn(&str) -> Cow<'_, str>;

/// The [`Spell`] of a language that takes every name as it is.
pub fn as_is(name: &str) -> Cow<'_, str> {
    name.into()
}

/// The names of some of a model's types. The name of any other type is empty.
pub struct TypeNames<'a>(Vec<Cow<'a, str>>);

impl<'a> TypeNames<'a> {
    /// Gives each of `ids` its name.
    pub fn new(api: &Api<'_>, ids: &[TypeId], names: Vec<Cow<'a, str>>) -> Self {
        let mut table = vec![Cow::Borrowed(""); api.types().len()];
        for (id, name) in ids.iter().zip(names) {
            table[id.index()] = name;
        }
        Self(table)
    }

    /// Every type's name, in the order of [`Api::types`].
    pub fn into_vec(self) -> Vec<Cow<'a, str>> {
        self.0
    }
}

impl Index<TypeId> for TypeNames<'_> {
    type Output = str;

    fn index(&self, id: TypeId) -> &str {
        &self.0[id.index()]
    }
}
