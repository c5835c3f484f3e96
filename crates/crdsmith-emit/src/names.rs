//! The steps of naming that every language takes.

use crdsmith_model::{Api, Gvk, ModuleName, NamedType, TypeId};

use crate::{Claim, Emitter, Fallback, Scope, Settled, Sink, Warning};

/// Settles a name for each of `ids`, which are in the order in which they choose.
pub fn settle_types<'a>(
    scope: &mut Scope<'a>,
    api: &'a Api<'a>,
    ids: &[TypeId],
    claim: impl Fn(&'a NamedType<'a>) -> Claim<'a>,
    sink: &mut dyn Sink,
) -> Vec<Settled<'a>> {
    let claims = ids.iter().map(|&id| claim(&api[id])).collect();
    let fallback =
        |index: usize| Fallback { second: api[ids[index]].second_name(), identity: api.identity(ids[index]) };
    let settled = scope.settle(claims, fallback);
    for (&id, Settled { name, lost_to }) in ids.iter().zip(&settled) {
        if let Some(winner) = *lost_to {
            warn_of_rename(sink, api[id].gvk, api[ids[winner]].gvk, &api[id].name, name);
        }
    }
    settled
}

/// A class's name with everything before its first lowercase letter lowercased: `httproute`, `cronTab`.
pub fn file_stem(class: &str) -> String {
    let (head, tail) = class.split_at(class.find(char::is_lowercase).unwrap_or(class.len()));
    head.to_lowercase() + tail
}

/// An emitter's names for the modules of a package, distinct even where case is ignored.
pub fn module_names(emitter: &dyn Emitter, modules: &[&ModuleName]) -> Vec<Settled<'static>> {
    let wishes: Vec<_> = modules.iter().map(|module| emitter.module_name(module)).collect();
    let claims = wishes.iter().cloned().map(Claim::new).collect();
    let fallback =
        |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: modules[index].to_string() };
    Scope::of_files(&[]).settle(claims, fallback)
}

/// Warns that a name went to another Kind, since adding that Kind may break programs. Clashes within a Kind are
/// part of its schema, and pass in silence.
pub fn warn_of_rename(sink: &mut dyn Sink, loser: &Gvk, winner: &Gvk, wish: &str, name: &str) {
    if loser != winner {
        sink.warn(Warning {
            gvk: loser.clone(),
            property: None,
            message: format!("the name `{wish}` is taken by the Kind {}, so this one's is `{name}`", winner.kind),
            help: "use the new name, or generate the two Kinds as separate packages".into(),
        });
    }
}
