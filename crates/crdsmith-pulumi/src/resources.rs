//! Declares resources.

use crdsmith_emit::comment;
use crdsmith_model::{Api, Resource, Role};
use serde_json::{Value, json};

use crate::types::{Speller, describe};

/// The entry of `resource` in the schema's `resources`.
pub(crate) fn declaration(api: &Api<'_>, speller: &Speller<'_>, resource: &Resource<'_>) -> Value {
    let body = &api[resource.body];
    let (mut outputs, _) = speller.properties(body.fields.iter());
    let (mut inputs, required_inputs) = speller.properties(body.fields.iter().filter(|field| !field.output_only));
    for properties in [&mut inputs, &mut outputs] {
        let secrets = properties.iter_mut().filter(|(key, _)| resource.secrets.contains(&key.as_str()));
        secrets.for_each(|(_, property)| property["secret"] = true.into());
    }
    // Every input of a Kind or List comes back, but a `status` may be absent.
    let required: Vec<_> = inputs.keys().filter(|key| resource.role != Role::Patch && *key != "status").collect();
    let aliases: Vec<_> = resource.aliases.iter().map(|token| json!({ "type": token })).collect();
    let mut declaration = json!({
        "type": "object",
        "properties": outputs,
        "required": required,
        "inputProperties": inputs,
        "requiredInputs": required_inputs,
        "aliases": aliases,
    });
    describe(&mut declaration, "description", &comment::of_resource(resource, body.description));
    describe(&mut declaration, "deprecationMessage", resource.deprecation.as_deref().unwrap_or_default());
    declaration
}
