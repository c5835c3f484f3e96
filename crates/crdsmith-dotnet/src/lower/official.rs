//! Finds clashes with the names in Pulumi's own assemblies.
//!
//! As with crd2pulumi, a CRD's types go into the namespaces of Pulumi.Kubernetes. So the group `networking.istio.io`
//! shares a namespace with the built-in `networking.k8s.io`.

use crdsmith_emit::{Warning, official};
use crdsmith_model::{Resource, Side};

use super::names::ClassNames;
use super::namespaces::lowercase_segment;

/// The public types in the namespace `Pulumi`, as of Pulumi 3.112. A namespace of the same name makes the type
/// ambiguous. Generic types are left out, because the compiler tells `Input<T>` from a namespace `Input`.
const IN_PULUMI: &str = "\
    Alias Archive Asset AssetArchive AssetOrArchive CallArgs CallOptions ComponentResource ComponentResourceOptions \
    Config CustomResource CustomResourceOptions CustomTimeouts Deployment DeploymentInstance DictionaryInvokeArgs \
    DictionaryResourceArgs DiscriminatedUnionCaseAttribute DiscriminatedUnionDiscriminatorAttribute \
    EnumTypeAttribute ErrorHook ErrorHookArgs ErrorHookCallback FileArchive FileAsset InputArgs InputExtensions \
    InputJson InputListExtensions InputMapExtensions InvokeArgs InvokeOptions InvokeOutputOptions InvokeTransform \
    InvokeTransformArgs InvokeTransformResult Log LogException Output OutputExtensions ProviderResource \
    RegisterPackageRequest RemoteArchive RemoteAsset Resource ResourceArgs ResourceException ResourceHook \
    ResourceHookArgs ResourceHookBinding ResourceHookCallback ResourceHookOptions ResourceOptions ResourceTransform \
    ResourceTransformArgs ResourceTransformResult ResourceTransformation ResourceTransformationArgs \
    ResourceTransformationResult ResourceTypeAttribute RunException Stack StackOptions StackReference \
    StackReferenceArgs StackReferenceOutputDetails Stash StashArgs StringAsset Urn";

/// The same for the namespace `Pulumi.Kubernetes`.
const IN_PULUMI_KUBERNETES: [&str; 4] = ["Config", "KubernetesResource", "Provider", "ProviderArgs"];

/// Whether a package of this name would clash with one of Pulumi's assemblies, or hide one of its classes.
pub(super) fn is_taken_by_pulumi(package: &str) -> bool {
    let parts: Vec<&str> = package.split('.').collect();
    match parts[..] {
        // Namespaces merge, so only the assembly's own name is taken. NuGet ignores its case.
        ["Pulumi", name] if name.eq_ignore_ascii_case("Kubernetes") => true,
        ["Pulumi", "Kubernetes", name, ..] => IN_PULUMI_KUBERNETES.contains(&name),
        ["Pulumi", name, ..] => IN_PULUMI.split(' ').any(|taken| taken == name),
        _ => false,
    }
}

/// Whether Pulumi.Kubernetes uses the namespaces of this module's types too.
pub(super) fn shares_namespaces(names: &ClassNames<'_>) -> bool {
    names.backend.root == "Pulumi" && official::has_module(&lowercase_segment(names.module))
}

/// A warning, if Pulumi.Kubernetes has a type with the same full name as one of the resource's types.
pub(super) fn clash(names: &ClassNames<'_>, &Resource { gvk, body, .. }: &Resource<'_>) -> Option<Warning> {
    if names.backend.root != "Pulumi" {
        return None;
    }
    let [module, version] = [names.module, names.version].map(lowercase_segment);
    let name = &official::clashing_type(&module, &version, names.api, gvk)?.name;
    let message = format!("Pulumi.Kubernetes has a {name} too, so C# programs may find its types ambiguous");
    Some(Warning::official_type_clash(gvk, message, &names.namespace_of(body, Side::Input)))
}
