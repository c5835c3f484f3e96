//! Follows the references between the definitions of OpenAPI documents.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_model::{Gvk, ModuleName, Version};

/// Adds every definition that those in `chosen` lead to. `uses` gives nothing for one that does not exist.
pub(crate) fn close<'a>(chosen: &mut BTreeSet<&'a Gvk>, uses: impl Fn(&Gvk) -> Option<&'a [Gvk]>) {
    let mut pending: Vec<_> = chosen.iter().copied().collect();
    while let Some(gvk) = pending.pop() {
        pending.extend(uses(gvk).into_iter().flatten().filter(|&used| uses(used).is_some() && chosen.insert(used)));
    }
}

/// One version of a module: a package, in every language.
pub(crate) type Api<'a> = (&'a ModuleName, &'a Version);

/// Which packages import which. Go and Python cannot import in a circle, so none may form.
#[derive(Default)]
pub(crate) struct Imports<'a>(BTreeMap<Api<'a>, BTreeSet<Api<'a>>>);

impl<'a> Imports<'a> {
    /// Records an import between two packages, unless it would close a circle.
    pub fn admit(&mut self, from: Api<'a>, to: Api<'a>) -> bool {
        if self.0.get(&from).is_some_and(|known| known.contains(&to)) {
            return true;
        }
        let (mut reached, mut pending) = (BTreeSet::from([to]), vec![to]);
        while let Some(api) = pending.pop() {
            pending.extend(self.0.get(&api).into_iter().flatten().filter(|&&next| reached.insert(next)));
        }
        !reached.contains(&from) && self.0.entry(from).or_default().insert(to)
    }
}
