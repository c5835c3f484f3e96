//! Compares everything about a version of a Kind but its schema.

use std::collections::BTreeSet;

use crdsmith_schema::{Definition, Form};
use serde_json::Value;

use super::recorder::{Recorder, spelled};
use crate::change::Impact;

/// The settings of [`crate::Enforced`] that have a rule of their own.
const UNDERSTOOD: [&str; 11] = [
    "conversion",
    "deprecated",
    "listKind",
    "plural",
    "preserveUnknownFields",
    "schema",
    "scope",
    "selectableFields",
    "served",
    "storage",
    "subresources",
];

pub(super) fn compare(definitions: [&Definition; 2], enforced: [&Value; 2], recorder: &mut Recorder<'_>) {
    recorder.permission("served", definitions.map(|definition| definition.served));
    if let [Some(before), Some(after)] = definitions.map(|definition| definition.namespaced.0) {
        let scope = |is_namespaced| Some(if is_namespaced { "Namespaced" } else { "Cluster" }.into());
        recorder.add(Impact::Breaking, "scope", [before, after].map(scope));
    }
    recorder.add(Impact::Breaking, "listKind", definitions.map(|definition| Some(definition.list_kind.to_string())));
    if definitions[1].served {
        let deprecated = definitions.map(|definition| definition.deprecation.is_some());
        recorder.add(
            if deprecated[1] { Impact::Review } else { Impact::Compatible },
            "deprecated",
            spelled(deprecated),
        );
    }

    // An OpenAPI document does not state the other settings.
    if definitions.iter().all(|definition| definition.form == Form::Crd) {
        compare_names_and_storage(enforced, recorder);
        compare_subresources(enforced.map(|settings| &settings["subresources"]), recorder);
        compare_selectable_fields(enforced.map(|settings| &settings["selectableFields"]), recorder);
        let keys: BTreeSet<_> = enforced.iter().filter_map(|it| it.as_object()).flat_map(|it| it.keys()).collect();
        for key in keys.into_iter().filter(|key| !UNDERSTOOD.contains(&key.as_str())) {
            recorder.add(Impact::Review, key, enforced.map(|settings| settings.get(key).map(Value::to_string)));
        }
    }
}

fn compare_names_and_storage(enforced: [&Value; 2], recorder: &mut Recorder<'_>) {
    let text = |key: &str| enforced.map(|settings| settings[key].as_str().map(str::to_owned));
    if let plurals @ [Some(_), Some(_)] = text("plural") {
        recorder.explain(Impact::Breaking, "plural", plurals, "this is a new CRD, without the objects of the old one");
    }
    recorder.add(Impact::Review, "conversion", text("conversion"));
    if let [Some(before), Some(after)] = enforced.map(|settings| settings["storage"].as_bool()) {
        recorder.add(Impact::Compatible, "storage", spelled([before, after]));
    }
}

fn compare_subresources(subresources: [&Value; 2], recorder: &mut Recorder<'_>) {
    let has_status = subresources.map(|it| it["status"] == true);
    let (impact, note) = if has_status[1] {
        (Impact::Review, "the API server now ignores the status in a program's object")
    } else {
        (Impact::Breaking, "clients can no longer write to /status, and the status in a program's object is stored")
    };
    recorder.explain(impact, "subresource", has_status.map(|has| has.then(|| "status".into())), note);

    match subresources.map(|it| it["scale"].as_object()) {
        [Some(before), Some(after)] => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let paths = [before, after].map(|scale| scale.get(key).and_then(Value::as_str).map(str::to_owned));
                let impact = if paths[0].is_none() { Impact::Compatible } else { Impact::Review };
                recorder.add(impact, &format!("scale.{key}"), paths);
            }
        }
        scales => {
            let impact = if scales[1].is_some() { Impact::Compatible } else { Impact::Breaking };
            recorder.add(impact, "subresource", scales.map(|scale| scale.map(|_| "scale".into())));
        }
    }
}

/// The API server refuses a field selector on a field that is not selectable.
fn compare_selectable_fields(lists: [&Value; 2], recorder: &mut Recorder<'_>) {
    let [old, new] =
        lists.map(|list| list.as_array().into_iter().flatten().filter_map(Value::as_str).collect::<BTreeSet<_>>());
    for &field in old.difference(&new) {
        recorder.add(Impact::Breaking, "selectableFields", [Some(field.into()), None]);
    }
    for &field in new.difference(&old) {
        recorder.add(Impact::Compatible, "selectableFields", [None, Some(field.into())]);
    }
}
