//! The warnings about what a Go package cannot do.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Warning, is_resource_identity};
use crdsmith_model::{Api, Role, TypeId};

use super::types::fits_struct_tag;

/// Warns that imports of other generated packages start with a guessed `root`, if the package has such imports.
pub(super) fn assumed_root(api: &Api<'_>, root: &str) -> Option<Warning> {
    let import = api.imports.first()?;
    let diagnostic = Diagnostic::warning(
        codes::UNKNOWN_IMPORT_PATH,
        format!("Go packages import this from below `{root}`, since no go.mod is above them"),
        "pass `--go-import-path`, or `--go-module` to make the output a module",
    );
    let config_help = "set `go.import-path`, or `go.module = true` to make the output a module";
    Some(Warning::new(&import.gvk, diagnostic.with_config_help(config_help)))
}

/// Warns of each property that has no struct field, or that a resource has no output for.
pub(super) fn add_for_keys(api: &Api<'_>, warnings: &mut Vec<Warning>) {
    // The types of a Patch have the same keys, and would repeat each warning.
    for (id, named) in api.types().filter(|(_, named)| named.role == Role::Plain) {
        warnings.extend(named.fields.iter().filter_map(|field| for_key(api, id, field.key)));
    }
}

fn for_key(api: &Api<'_>, id: TypeId, key: &str) -> Option<Warning> {
    let is_root = api[id].is_body;
    let diagnostic = if !fits_struct_tag(key) {
        let message = format!("a Go struct cannot hold the key {key:?}, since Pulumi reads keys from struct tags");
        let help = if is_root { "set it in `OtherProperties`" } else { "to set it, give the object as a `pulumi.Map`" };
        Diagnostic::warning(codes::KEY_NOT_SUPPORTED, message, help)
    } else if is_root && is_resource_identity(key) {
        let message = format!("Go cannot read back the root property `{key}`, whose name Pulumi keeps for itself");
        Diagnostic::warning(
            codes::PROPERTY_NOT_READABLE,
            message,
            "it can be set, but the resource has no output for it",
        )
    } else {
        return None;
    };
    Some(Warning::new(api[id].gvk, diagnostic.at_property(property_path(api, id, key))))
}

/// The path from the root to the property `key` of the type `id`, such as `spec.ports.name`.
fn property_path(api: &Api<'_>, id: TypeId, key: &str) -> String {
    let mut keys = api.path(id);
    keys.push(key);
    keys.join(".")
}
