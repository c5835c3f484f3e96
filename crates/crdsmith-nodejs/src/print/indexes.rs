//! Prints the index of a version, and those of a module.

use crdsmith_emit::Sink;
use crdsmith_model::Side;

use super::source::{self, Form};
use crate::lower::Lowered;
use crate::lower::names::{ResourceNames, side_file};

pub(crate) fn module(form: Form, name: &str, versions: &[String], sink: &mut dyn Sink) {
    source::write_index(form, name, "index", versions, sink);
    for side in Side::BOTH {
        source::write_index(form, &format!("types/{name}"), side_file(side), versions, sink);
    }
}

/// Prints the `index` files that the official SDK has had beside its inputs and outputs. A module's index exports
/// its inputs.
pub(crate) fn of_built_in_types(form: Form, name: &str, versions: &[String], sink: &mut dyn Sink) {
    let input = side_file(Side::Input);
    source::write(form, &format!("types/{name}/index"), sink, |code, dialect| {
        source::export_folders(code, dialect, versions, input);
    });
    for version in versions {
        source::write(form, &format!("types/{name}/{version}/index"), sink, |code, dialect| {
            code.blank();
            for file in Side::BOTH.map(side_file) {
                source::export_module(code, dialect, file, &format!("./{file}"));
            }
        });
    }
}

/// Registers no resource module. Pulumi would look for it under `kubernetes`, where it could displace another SDK's.
pub(super) fn version(form: Form, lowered: &Lowered<'_>, sink: &mut dyn Sink) {
    let mut resources: Vec<&ResourceNames> = lowered.resources.iter().map(|class| &class.names).collect();
    resources.sort_by_key(|resource| &resource.class);
    source::write(form, &format!("{}/index", lowered.names.folder), sink, |code, dialect| {
        if resources.is_empty() {
            return code.line(if dialect.has_types() { "\nexport {};" } else { "" });
        }
        if dialect.has_code() {
            code.blank();
            source::import(code, dialect, "utilities", "../../utilities");
            source::declare_commonjs(code, dialect);
        }
        for resource in &resources {
            source::export_lazily(code, dialect, &resource.class, &resource.args, &format!("./{}", resource.file));
        }
    });
}
