//! Writes the model as a Pulumi package schema. What Pulumi's binder would refuse is left out, with a warning.

mod meta;
mod types;

use std::collections::HashSet;

use crdsmith_emit::{Export, Exports, MARK, Release, Warning, comment, exports_of};
use crdsmith_model::{Api, Gvk, Module, Resource, Role};
use serde_json::{Value, json};

use crate::types::{Speller, describe, is_legal_key};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// The tokens of those of a module's types that others use.
pub fn exports(module: &Module<'_>) -> Exports {
    let exports = module.apis.iter().flat_map(|api| {
        let speller = Speller::new(api, &Exports::new());
        exports_of(api, move |id| Export::new("", &speller.token(id).unwrap_or_default()))
    });
    exports.collect()
}

/// What one module adds to a schema. Each resource and type is one line of JSON.
#[derive(Default)]
pub struct Part {
    resources: Vec<String>,
    types: Vec<String>,
    warnings: Vec<Warning>,
}

impl Part {
    /// `exports` are those of all modules.
    pub fn of(module: &Module<'_>, exports: &Exports) -> Self {
        let mut part = Self::default();
        for api in &module.apis {
            let speller = Speller::new(api, exports);
            part.add_resources(api, &speller);
            for (id, named) in api.types() {
                let is_used = named.is_input || named.is_any_output || named.choices.is_some();
                part.types
                    .extend(speller.token(id).filter(|_| is_used).map(|token| entry(&token, &speller.declaration(id))));
                for field in named.fields.iter().filter(|it| named.role == Role::Plain && !is_legal_key(it.key)) {
                    part.leave_out(named.gvk, &format!("the key {:?}", field.key));
                }
            }
        }
        part
    }

    fn add_resources(&mut self, api: &Api<'_>, speller: &Speller<'_>) {
        // The binder tells tokens apart without regard to case. Real Kinds come first, and so keep theirs.
        let mut taken = HashSet::new();
        for resource in &api.resources {
            if is_legal_token(&resource.token) && taken.insert(resource.token.to_lowercase()) {
                self.resources.push(entry(&resource.token, &declaration(api, speller, resource)));
            } else {
                self.leave_out(resource.gvk, &format!("the token `{}`", resource.token));
            }
        }
    }

    fn leave_out(&mut self, gvk: &Gvk, what: &str) {
        let message = format!("a Pulumi schema cannot have {what}, so it is left out there");
        self.warnings.push(Warning { gvk: gvk.clone(), property: None, message, help: "use an SDK for it".into() });
    }
}

fn declaration(api: &Api<'_>, speller: &Speller<'_>, resource: &Resource<'_>) -> Value {
    let body = &api[resource.body];
    let (mut outputs, _) = speller.properties(body.fields.iter());
    let (mut inputs, required_inputs) = speller.properties(body.fields.iter().filter(|field| !field.output_only));
    for properties in [&mut inputs, &mut outputs] {
        let secrets = properties.iter_mut().filter(|(key, _)| resource.secrets.contains(&key.as_str()));
        secrets.for_each(|(_, property)| property["secret"] = true.into());
    }
    // Every input of a Kind or List comes back.
    let required: Vec<_> = inputs.keys().filter(|_| resource.role != Role::Patch).collect();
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

fn is_legal_token(token: &str) -> bool {
    let (module, name) = token.trim_start_matches("kubernetes:").split_once(':').unwrap_or_default();
    !module.starts_with(|c: char| c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn entry(token: &str, declaration: &Value) -> String {
    format!("    {}: {declaration}", Value::from(token))
}

/// The whole schema, and what is left out of it. The mark is on its second line.
pub fn document(release: &Release, parts: Vec<Part>) -> (String, Vec<Warning>) {
    let head = [
        ("attribution", json!(MARK)),
        ("name", json!("crds")),
        ("version", json!(release.version)),
        ("description", json!(release.description())),
        ("license", json!(release.license)),
        ("repository", json!(release.repository)),
        ("allowedPackageNames", json!(["kubernetes"])),
    ];
    let mut text = String::from("{\n");
    text.extend(
        head.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| format!("  \"{key}\": {value},\n")),
    );
    let mut all =
        Part { types: meta::declarations().map(|(token, it)| entry(&token, &it)).collect(), ..Part::default() };
    for mut part in parts {
        all.resources.append(&mut part.resources);
        all.types.append(&mut part.types);
        all.warnings.append(&mut part.warnings);
    }
    for (key, entries, end) in [("resources", all.resources, ",\n"), ("types", all.types, "\n}\n")] {
        text.extend(["  \"", key, "\": {"]);
        for (index, entry) in entries.into_iter().enumerate() {
            text.extend([if index == 0 { "\n" } else { ",\n" }, &entry]);
        }
        text.extend(["\n  }", end]);
    }
    (text, all.warnings)
}
