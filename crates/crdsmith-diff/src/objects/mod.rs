//! Compares what an API server accepts under two sets of definitions.

mod constraints;
mod fields;
mod keywords;
mod node;
mod recorder;
mod rules;
mod settings;
mod walk;

use std::collections::BTreeSet;

use crdsmith_schema::{Definition, Gvk};

use self::node::Schemas;
use self::recorder::Recorder;
use crate::change::{Change, Impact};
use crate::side::Side;

/// Two sides, the old and then the new, ready to be compared. Each pair in this folder has that order.
pub(crate) struct Comparison<'a> {
    pub sides: [&'a Side; 2],
    schemas: [Schemas<'a>; 2],
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Side, new: &'a Side) -> Self {
        Self { sides: [old, new], schemas: [old, new].map(Schemas::new) }
    }

    pub fn of_all_kinds(&self) -> Vec<Change> {
        let [old, new] = self.sides;
        let [old_names, new_names] =
            self.sides.map(|side| side.kinds.iter().map(|gvk| (&gvk.group, &gvk.kind)).collect::<BTreeSet<_>>());
        let mut changes = Vec::new();
        for gvk in old.kinds.union(&new.kinds) {
            let name = (&gvk.group, &gvk.kind);
            let (aspect, value) = if old_names.contains(&name) && new_names.contains(&name) {
                ("version", gvk.version.to_string())
            } else {
                ("kind", gvk.kind.to_string())
            };
            match self.sides.map(|side| side.definitions.get(gvk).filter(|_| side.kinds.contains(gvk))) {
                [Some(before), Some(after)] => changes.extend(self.of_definition([before, after])),
                [Some(_), None] if aspect == "kind" && new.incomplete_because.is_some() => {
                    let missing = Change::new(Impact::Review, gvk, "", "missing", [Some(value), None]);
                    changes.push(Change { note: new.incomplete_because.clone(), ..missing });
                }
                [Some(before), None] => {
                    changes.push(Change::new(self.impact_of_removing(before), gvk, "", aspect, [Some(value), None]));
                }
                [None, _] => changes.push(Change::new(Impact::Compatible, gvk, "", aspect, [None, Some(value)])),
            }
        }
        changes
    }

    /// The changes to a Kind or a named type that both sides have.
    pub fn of_definition(&self, definitions: [&Definition; 2]) -> Vec<Change> {
        let gvk = &definitions[0].gvk;
        let enforced = self.sides.map(|side| side.enforced.get(gvk));
        let may_refer_to_others = self.schemas.iter().any(|schemas| schemas.may_be_referred_to(gvk));
        if definitions[0] == definitions[1] && enforced[0] == enforced[1] && !may_refer_to_others {
            return Vec::new();
        }
        let parsed = enforced.map(|enforced| enforced.map(|it| it.parse()).unwrap_or_default());
        let mut recorder = Recorder::new(gvk);
        settings::compare(definitions, parsed.each_ref(), &mut recorder);
        if definitions.iter().all(|definition| definition.served) {
            walk::compare(self.schemas.each_ref(), definitions, parsed.each_ref(), &mut recorder);
        }
        recorder.changes
    }

    /// The API server already refused objects of a version that was not served, but an SDK had its classes. And the
    /// server refuses a CRD that drops the version in which objects are stored.
    fn impact_of_removing(&self, definition: &Definition) -> Impact {
        let is_storage = |gvk: &Gvk| self.sides[0].enforced.get(gvk).is_some_and(|it| it.parse()["storage"] == true);
        if definition.served || is_storage(&definition.gvk) { Impact::Breaking } else { Impact::Review }
    }
}
