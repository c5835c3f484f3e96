//! Names the shapes that several Kinds have.
//!
//! tsc reports an alias under the name of the interface that it stands for. If that interface had the name of one
//! Kind's type, a mistake in any other Kind would be blamed on that Kind.

use std::borrow::Cow;

use crdsmith_emit::{Claim, Fallback, Scope};
use crdsmith_model::naming::{push_capitalised, shortened};
use crdsmith_model::{Api, NamedType, TypeId};

/// No type of a Kind has a `$` in its name, so these names take nothing away from them.
const PREFIX: &str = "Shared$";
const LONGEST_NAME: usize = 60;
/// How many of a shape's members its name lists.
const MEMBERS_IN_NAME: usize = 3;

/// By [`TypeId::index`], a name for each declared type whose shape more than one Kind has.
///
/// `declared_as` gives the declared type of each of `types`, as [`Api::declarations`] does.
pub(super) fn names(api: &Api<'_>, types: &[(TypeId, &NamedType<'_>)], declared_as: &[TypeId]) -> Vec<Option<String>> {
    let mut spans_kinds = vec![false; declared_as.len()];
    let mut has_one_key = vec![true; declared_as.len()];
    for &(id, named) in types {
        let declared = declared_as[id.index()];
        spans_kinds[declared.index()] |= named.gvk != api[declared].gvk;
        has_one_key[declared.index()] &= named.key == api[declared].key;
    }
    let shared: Vec<TypeId> = types.iter().map(|&(id, _)| id).filter(|id| spans_kinds[id.index()]).collect();
    let wish = |id: TypeId| wished_name(&api[id], has_one_key[id.index()]);
    let claims = shared.iter().map(|&id| Claim::new(Cow::Owned(wish(id)))).collect();
    let fallback = |index: usize| Fallback { second: wish(shared[index]), identity: api.identity(shared[index]) };

    let mut names = vec![None; declared_as.len()];
    for (id, settled) in shared.iter().zip(Scope::new(&[]).settle(claims, fallback)) {
        names[id.index()] = Some(settled.name.into_owned());
    }
    names
}

/// A name that is true wherever the shape occurs: `Shared$ValueFrom` if the shape is always under the key `valueFrom`,
/// and otherwise a list of its first members, such as `Shared$KeyNameOptional`.
fn wished_name(named: &NamedType<'_>, has_one_key: bool) -> String {
    let mut name = PREFIX.to_owned();
    if has_one_key {
        push_capitalised(&mut name, named.key);
    } else {
        for field in named.fields.iter().take(MEMBERS_IN_NAME) {
            push_capitalised(&mut name, field.key);
        }
    }
    shortened(name, LONGEST_NAME)
}
