//! Prints the file that every package has: its comment, the functions that its types share, and deep containers.

use std::collections::BTreeSet;

use crdsmith_emit::{Sink, fill};
use crdsmith_model::Api;

use crate::family::{Family, Registrations};
use crate::names::{ApiNames, SUPPORT_FILE};
use crate::spelling::{Core, Value};
use crate::syntax;

pub(crate) fn write(folder: &str, api: &Api<'_>, names: &ApiNames<'_>, provider: Option<&str>, sink: &mut dyn Sink) {
    let package = &names.package;
    let api_versions: BTreeSet<_> = api.resources.iter().map(|resource| &*resource.api_version).collect();
    let mut code = syntax::file();
    let owners = if api_versions.is_empty() {
        "no group, only types that others use".into()
    } else {
        Vec::from_iter(api_versions).join(", ")
    };
    code.line(format_args!("// Package {package} has the resources of {owners}."));
    code.line(format_args!("package {package}"));
    let (_, template) = include_str!("templates/support.go").split_once('\n').unwrap_or_default();
    code.line(fill(template.trim_end(), &[("provider_version", provider.unwrap_or_default())]));

    let mut registrations = Registrations::default();
    for ((scalar, layers), stem) in &names.deep {
        let Some((&layer, inner)) = layers.split_last() else { continue };
        let element = Value { core: Core::Scalar(*scalar), layers: inner.to_vec() }.spell(names);
        let family = Family::new(format!("{stem}Value"), stem);
        code.blank();
        code.line(format_args!("// {} has a name so that other packages can register theirs too.", family.plain));
        code.line(format_args!("type {} {}{}\n", family.plain, layer.prefix(), element.plain));
        family.collection(&mut code, stem, layer, &element.input().concat(), &element.output().concat());
        registrations.add(&family, ["", stem]);
    }
    registrations.print(&mut code);
    sink.file(format!("{folder}/{SUPPORT_FILE}.go"), code.finish());
}
