//! Prints the index of a version, and those of a module.

use std::collections::BTreeMap;

use crdsmith_emit::{Code, Sink};
use crdsmith_model::{Api, Side};

use crate::names::ApiNames;
use crate::source::{self, Form};
use crate::{Package, syntax, types};

pub(crate) fn module(form: Form, name: &str, versions: &[String], sink: &mut dyn Sink) {
    source::write_index(form, name, "index", versions, sink);
    for side in Side::BOTH {
        source::write_index(form, &format!("types/{name}"), types::file(side), versions, sink);
    }
}

/// The official SDK has had these beside its inputs and outputs. That of a module stands for its inputs.
pub(crate) fn of_built_in_types(form: Form, name: &str, versions: &[String], sink: &mut dyn Sink) {
    let input = types::file(Side::Input);
    source::write(form, &format!("types/{name}/index"), sink, |code, dialect| {
        source::export_folders(code, dialect, versions, input);
    });
    for version in versions {
        source::write(form, &format!("types/{name}/{version}/index"), sink, |code, dialect| {
            code.blank();
            Side::BOTH
                .map(types::file)
                .iter()
                .for_each(|file| source::export_module(code, dialect, file, &format!("./{file}")));
        });
    }
}

pub(crate) fn version(package: &Package, api: &Api<'_>, names: &ApiNames<'_>, sink: &mut dyn Sink) {
    // Under that name, an entry could displace one of the official SDK's.
    let registers = package.name != "kubernetes";
    let mut resources: Vec<_> = names.resources.iter().collect();
    resources.sort_by_key(|resource| &resource.class);
    source::write(package.form, &format!("{}/index", names.folder), sink, |code, dialect| {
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
            register(code, &package.name, api, names);
        }
    });
}

fn register(code: &mut Code, package: &str, api: &Api<'_>, names: &ApiNames<'_>) {
    let mut groups = BTreeMap::<String, BTreeMap<&str, &str>>::new();
    for (resource, own) in api.resources.iter().zip(&names.resources) {
        // Real Kinds come first, and so keep a token that they share with another Kind's Patch or List.
        let module = format!("{}/{}", resource.gvk.group, resource.gvk.version);
        groups.entry(module).or_default().entry(&resource.token).or_insert(&own.class);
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
