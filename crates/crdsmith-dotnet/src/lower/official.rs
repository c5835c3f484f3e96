//! Finds clashes with the names in Pulumi's own assemblies.
//!
//! As with crd2pulumi, a CRD's types go into the namespaces of Pulumi.Kubernetes. So the group `networking.istio.io`
//! shares a namespace with the built-in `networking.k8s.io`.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::Warning;
use crdsmith_model::{Resource, Side};

use super::names::ClassNames;

/// The names in the namespace `Pulumi` that an SDK or an everyday program uses.
const IN_PULUMI: &str = "Alias ComponentResource Config CustomResource CustomResourceOptions Deployment Kubernetes \
    Log Output Resource ResourceArgs ResourceTypeAttribute Stack StackReference";

/// Each module of Pulumi.Kubernetes, with its versions and Kinds.
const BUILT_IN: &str = include_str!("built_in.txt");

/// Whether a package of this name would clash with one of Pulumi's assemblies, or hide one of its classes.
pub(super) fn is_taken_by_pulumi(package: &str) -> bool {
    let mut parts = package.split('.');
    let (root, name, is_nested) = (parts.next(), parts.next().unwrap_or_default(), parts.next().is_some());
    match name {
        _ if root != Some("Pulumi") => false,
        // Namespaces merge, so only the assembly's own name is taken.
        _ if name.eq_ignore_ascii_case("Kubernetes") => !is_nested,
        _ => IN_PULUMI.split(' ').any(|taken| taken == name),
    }
}

/// If Pulumi.Kubernetes uses the namespaces of this module's types too, its versions and Kinds there, between spaces.
pub(super) fn module_contents(names: &ClassNames<'_>) -> Option<&'static str> {
    let line = BUILT_IN.lines().find_map(|line| line.strip_prefix(names.module)?.strip_prefix(':'));
    line.filter(|_| names.backend.root == "Pulumi")
}

/// A warning, if Pulumi.Kubernetes has a Kind whose types may have the same full names as the resource's types.
pub(super) fn clash(names: &ClassNames<'_>, &Resource { gvk, body, .. }: &Resource<'_>) -> Option<Warning> {
    let words = module_contents(names)?;
    let has = |word: &str| words.split(' ').any(|other| other == word);
    (has(names.version) && has(&gvk.kind)).then(|| {
        let (namespace, group) = (names.namespace_of(body, Side::Input), &gvk.group);
        let diagnostic = Diagnostic::warning(
            codes::OFFICIAL_TYPE_CLASH,
            format!("Pulumi.Kubernetes has a {} too, so C# programs may find its types ambiguous", gvk.kind),
            format!("move them out of `{namespace}` with `--module {group}=NAME`"),
        );
        let config_help = format!("move them out of `{namespace}` with `module.\"{group}\" = \"NAME\"`");
        Warning::new(gvk, diagnostic.with_config_help(config_help))
    })
}
