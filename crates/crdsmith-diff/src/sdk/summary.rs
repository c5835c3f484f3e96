//! Joins the changes of all languages, and leaves out those that a breaking change to the CRD already explains.

use std::collections::BTreeMap;

use crdsmith_schema::Gvk;

use super::change::{Aspect, SdkChange, Subject};
use crate::change::{Change, Impact};
use crate::objects::Comparison;
use crate::path;

pub(crate) fn summarize(sdk_changes: Vec<SdkChange>, comparison: &Comparison<'_>) -> Vec<Change> {
    let mut by_subject = BTreeMap::<Subject, (Vec<String>, Option<String>)>::new();
    for SdkChange { language, subject, note } in sdk_changes {
        let (languages, shared_note) = by_subject.entry(subject).or_default();
        if !languages.iter().any(|known| known == language) {
            languages.push(language.to_owned());
        }
        *shared_note = shared_note.take().or(note);
    }

    let mut breaks_by_definition = BTreeMap::<Gvk, Vec<Change>>::new();
    let mut changes = Vec::new();
    for (subject, (languages, note)) in by_subject {
        let gvk = &subject.gvk;
        // The report already says that a Kind is gone or no longer served. A named type goes only when the fields that
        // held it are removed or have changed, which is reported too.
        let [Some(before), Some(after)] = comparison.sides.map(|side| side.definitions.get(gvk)) else { continue };
        let [was_kind, is_kind] = comparison.sides.map(|side| side.kinds.contains(gvk));
        if (before.served && !after.served) || (was_kind && !is_kind) {
            continue;
        }
        let breaks = breaks_by_definition.entry(gvk.clone()).or_insert_with(|| {
            let changes = comparison.of_definition([before, after]);
            changes.into_iter().filter(|change| change.impact == Impact::Breaking).collect()
        });
        let path = path::of_keys(&before.schema, &subject.keys);
        if breaks.iter().any(|cause| explains(cause, &subject, &path, is_kind)) {
            continue;
        }
        // No program can have created an object of a version that was not served.
        let impact = if before.served { Impact::Breaking } else { Impact::Review };
        let change = Change::new(impact, gvk, &path, subject.aspect.key(), [Some(subject.old), subject.new]);
        changes.push(Change { languages, note, ..change });
    }
    changes
}

/// Whether a breaking change to a schema is enough to tell a reader of a change to the SDK at `path`.
///
/// A named type may be used only in a status, where the report calls a new constraint compatible. So only the
/// constraints of a Kind can explain anything.
fn explains(cause: &Change, effect: &Subject, path: &str, is_kind: bool) -> bool {
    let property = path::property_of(&cause.path);
    let is_rename = effect.new.is_some() && effect.aspect != Aspect::MemberType;
    match cause.aspect.as_str() {
        _ if is_rename || matches!(effect.aspect, Aspect::Module | Aspect::Class) => false,
        "field" | "type" | "items" | "additionalProperties" => path::is_within(path, property),
        "required" | "enum" | "nullable" | "format" | "x-kubernetes-preserve-unknown-fields" => {
            is_kind && path == property
        }
        _ => false,
    }
}
