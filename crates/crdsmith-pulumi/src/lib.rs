//! Writes the model as a Pulumi package schema. What Pulumi's binder would refuse is left out, with a warning.
//!
//! A schema is one file, so the "files" that this emitter gives are fragments of it, which [`assemble`] joins.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod document;
mod meta;
mod resources;
mod types;

use std::collections::HashSet;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Emitter, Export, Exports, Packaging, Release, Sink, Warning, exports_of};
use crdsmith_model::{Api, Gvk, Module, ModuleName, Role};

pub use crate::document::assemble;
use crate::document::{HEADER, RESOURCES, TYPES};
use crate::types::{Speller, is_legal_key, is_legal_token};

/// Changes whenever this crate's sources do.
pub const FINGERPRINT: &str = env!("CRDSMITH_FINGERPRINT");

/// The emitter of a schema's fragments.
pub fn emitter(release: &Release) -> Box<dyn Emitter> {
    Box::new(SchemaEmitter { header: document::header(release) })
}

struct SchemaEmitter {
    header: String,
}

impl Packaging for SchemaEmitter {
    fn module_name(&self, name: &ModuleName) -> String {
        name.to_string()
    }

    fn root(&self, _modules: &[&str], sink: &mut dyn Sink) {
        sink.file(HEADER.into(), self.header.clone());
        for (token, declaration) in meta::declarations() {
            sink.file(TYPES.into(), document::entry(&token, &declaration));
        }
    }

    /// A Pulumi schema has no place for a CRD.
    fn crds(&self, _module: &str, _json: &str, _sink: &mut dyn Sink) {}

    fn module_of(&self, _path: &str) -> Option<String> {
        None
    }

    fn left_by_crd2pulumi(&self, _path: &str) -> Vec<String> {
        Vec::new()
    }
}

impl Emitter for SchemaEmitter {
    fn exports(&self, _name: &str, module: &Module<'_>) -> Exports {
        let exports = module.apis.iter().flat_map(|api| {
            let speller = Speller::new(api, &Exports::new());
            exports_of(api, move |id| Export::new("", &speller.token(id).unwrap_or_default()))
        });
        exports.collect()
    }

    fn unit(&self, _name: &str, module: &Module<'_>, imports: &Exports, sink: &mut dyn Sink) {
        for api in &module.apis {
            let speller = Speller::new(api, imports);
            emit_resources(api, &speller, sink);
            emit_types(api, &speller, sink);
        }
    }
}

fn emit_resources(api: &Api<'_>, speller: &Speller<'_>, sink: &mut dyn Sink) {
    // The binder ignores case in tokens. Real Kinds come before Lists and Patches, and so win a clash.
    let mut taken = HashSet::new();
    for resource in &api.resources {
        if is_legal_token(&resource.token) && taken.insert(resource.token.to_lowercase()) {
            let declaration = resources::declaration(api, speller, resource);
            sink.file(RESOURCES.into(), document::entry(&resource.token, &declaration));
        } else {
            sink.warn(left_out(resource.gvk, &format!("the token `{}`", resource.token)));
        }
    }
}

fn emit_types(api: &Api<'_>, speller: &Speller<'_>, sink: &mut dyn Sink) {
    for (id, named) in api.types() {
        let is_used = named.is_input || named.is_any_output || named.choices.is_some();
        if is_used && let Some(token) = speller.token(id) {
            sink.file(TYPES.into(), document::entry(&token, &speller.declaration(id)));
        }
        for field in named.fields.iter().filter(|field| named.role == Role::Plain && !is_legal_key(field.key)) {
            sink.warn(left_out(named.gvk, &format!("the key {:?}", field.key)));
        }
    }
}

fn left_out(gvk: &Gvk, what: &str) -> Warning {
    let message = format!("a Pulumi schema cannot have {what}, so it is left out there");
    Warning::new(gvk, Diagnostic::warning(codes::LEFT_OUT_OF_SCHEMA, message, "use an SDK for it"))
}
