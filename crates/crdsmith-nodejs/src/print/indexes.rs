//! Prints the index of a version, and those of a module.

use std::collections::BTreeMap;

use crdsmith_emit::{Code, Sink};
use crdsmith_model::Side;

use super::source::{self, Form};
use crate::lower::Lowered;
use crate::lower::names::{ResourceNames, side_file};
use crate::{Package, syntax};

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

pub(super) fn version(package: &Package, lowered: &Lowered<'_>, sink: &mut dyn Sink) {
    // A package called `kubernetes` would displace the official SDK's modules in Pulumi's registry.
    let registers = package.name != "kubernetes";
    let mut resources: Vec<&ResourceNames> = lowered.resources.iter().map(|class| &class.names).collect();
    resources.sort_by_key(|resource| &resource.class);
    source::write(package.form, &format!("{}/index", lowered.names.folder), sink, |code, dialect| {
        if resources.is_empty() {
            return code.line(if dialect.has_types() { "\nexport {};" } else { "" });
        }
        if dialect.has_code() {
            code.blank();
            if registers {
                source::import(code, dialect, "pulumi", "@pulumi/pulumi");
            }
            source::import(code, dialect, "utilities", "../../utilities");
            source::declare_commonjs(code, dialect);
        }
        for resource in &resources {
            source::export_lazily(code, dialect, &resource.class, &resource.args, &format!("./{}", resource.file));
        }
        if dialect.has_code() && registers {
            register(code, &package.name, lowered);
        }
    });
}

/// Tells Pulumi's runtime the class of each token, so that it can rebuild a resource from a reference.
fn register(code: &mut Code, package: &str, lowered: &Lowered<'_>) {
    let mut groups = BTreeMap::<String, BTreeMap<&str, &str>>::new();
    for class in &lowered.resources {
        let resource = class.resource;
        // Real Kinds come first, and so keep a token that they share with another Kind's Patch or List.
        let module = format!("{}/{}", resource.gvk.group, resource.gvk.version);
        groups.entry(module).or_default().entry(&resource.token).or_insert(&class.names.class);
    }
    for (module, classes) in groups {
        let (package, module) = (syntax::string(package), syntax::string(&module));
        code.blank();
        let call = format_args!(
            "pulumi.runtime.registerResourceModule({package}, {module}, utilities.resourceModule(exports, {{"
        );
        code.block(call, "}));", |code| {
            for (token, class) in classes {
                code.join(&[&syntax::string(token), ": \"", class, "\","]);
            }
        });
    }
}
