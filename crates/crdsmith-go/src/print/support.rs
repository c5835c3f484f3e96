//! Prints the file that every package has: the package's comment, shared functions, and deeply nested collections.

use std::collections::BTreeSet;

use crdsmith_emit::{Code, fill};

use super::input_output::{InputOutput, Registrations};
use super::syntax;
use crate::lowered::{DeepCollection, GoPackage};

pub(super) fn text(package: &GoPackage<'_>, provider_version: Option<&str>) -> String {
    let api_versions: BTreeSet<&str> = package.api.resources.iter().map(|resource| &*resource.api_version).collect();
    let groups = if api_versions.is_empty() {
        "no group, only types that others use".into()
    } else {
        Vec::from_iter(api_versions).join(", ")
    };
    let mut code = syntax::file();
    code.line(format_args!("// Package {} has the resources of {groups}.", package.name));
    code.line(format_args!("package {}", package.name));
    // The template's first line is a package clause, which makes the template a valid Go file.
    let (_, template) = include_str!("../templates/support.go").split_once('\n').unwrap_or_default();
    code.line(fill(template.trim_end(), &[("provider_version", provider_version.unwrap_or_default())]));

    let mut registrations = Registrations::default();
    for collection in &package.deep_collections {
        deep_collection(&mut code, collection, &mut registrations);
    }
    registrations.print(&mut code);
    code.finish()
}

fn deep_collection(
    code: &mut Code,
    DeepCollection { ty, wrapper, element }: &DeepCollection,
    registrations: &mut Registrations,
) {
    let collection = InputOutput::new(ty.plain.clone(), &ty.stem);
    code.blank();
    code.line(format_args!("// {} has a name so that other packages can register theirs too.", ty.plain));
    code.line(format_args!("type {} {}{}\n", ty.plain, wrapper.prefix(), element.plain));
    collection.collection(code, &ty.stem, *wrapper, &element.input().concat(), &element.output().concat());
    registrations.add(&collection, &ty.stem);
}
