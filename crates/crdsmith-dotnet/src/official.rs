//! Names that Pulumi's own assemblies have. Types go to the namespaces of Pulumi.Kubernetes, as crd2pulumi's do, so
//! a group with the first label of a built-in one can meet them there.

use crdsmith_emit::Warning;
use crdsmith_model::{Resource, Side};

use crate::names::ApiNames;

/// What the namespace `Pulumi` holds that an SDK or an everyday program mentions.
const IN_PULUMI: &str = "Alias ComponentResource Config CustomResource CustomResourceOptions Deployment Kubernetes \
    Log Output Resource ResourceArgs ResourceTypeAttribute Stack StackReference";

/// Each module of Pulumi.Kubernetes, with its versions and Kinds.
const BUILT_IN: &str = include_str!("built_in.txt");

/// Whether a package of this name would be, or hide, something of Pulumi's.
pub(crate) fn has_name(package: &str) -> bool {
    let mut parts = package.split('.');
    let (root, name, is_nested) = (parts.next(), parts.next().unwrap_or_default(), parts.next().is_some());
    match name {
        _ if root != Some("Pulumi") => false,
        // Namespaces merge, so only the assembly's own name is taken.
        _ if name.eq_ignore_ascii_case("Kubernetes") => !is_nested,
        _ => IN_PULUMI.split(' ').any(|taken| taken == name),
    }
}

/// The versions and Kinds that Pulumi.Kubernetes has in the namespaces of this module's types, if it has any.
pub(crate) fn neighbours(names: &ApiNames<'_>) -> Option<&'static str> {
    let line = BUILT_IN.lines().find_map(|line| line.strip_prefix(names.module)?.strip_prefix(':'));
    line.filter(|_| names.package.root == "Pulumi")
}

/// A warning, if Pulumi.Kubernetes has a Kind whose types may have the full names of this one's.
pub(crate) fn clash(names: &ApiNames<'_>, &Resource { gvk, body, .. }: &Resource<'_>) -> Option<Warning> {
    let words = neighbours(names)?;
    let has = |word: &str| words.split(' ').any(|other| other == word);
    (has(names.version) && has(&gvk.kind)).then(|| Warning {
        gvk: gvk.clone(),
        property: None,
        message: format!("Pulumi.Kubernetes has a {} too, so C# programs may find its types ambiguous", gvk.kind),
        help: format!("move them out of `{}` with `--module {}=NAME`", names.home(body, Side::Input), gvk.group),
    })
}
