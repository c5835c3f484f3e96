//! Spells the parts of a namespace: the package, modules and versions.

use crdsmith_emit::{Claim, Fallback, Scope, is_windows_device};
use crdsmith_model::naming::push_capitalised;
use crdsmith_model::{Api, ModuleName};

use super::official;

/// Pulumi's attributes. They are too frequent to write with `global::`, so no class or namespace may take their names.
pub(super) const ATTRIBUTES: [&str; 5] = [
    "InputAttribute",
    "OutputAttribute",
    "OutputConstructorAttribute",
    "OutputConstructorParameterAttribute",
    "OutputTypeAttribute",
];

/// The package's own classes, and the folders that MSBuild writes to and never compiles.
const ROOT_NAMES: [&str; 4] = ["Bin", "KubernetesResource", "Obj", "Utilities"];

/// The modules and versions in which crd2pulumi capitalises more than the first letter.
///
/// `AuditRegistraion` is crd2pulumi's misspelling, which programs depend on.
const SPELLINGS: [(&str, &str); 15] = [
    ("admissionregistration", "AdmissionRegistration"),
    ("apiextensions", "ApiExtensions"),
    ("apiregistration", "ApiRegistration"),
    ("auditregistration", "AuditRegistraion"),
    ("flowcontrol", "FlowControl"),
    ("storagemigration", "StorageMigration"),
    ("v1alpha1", "V1Alpha1"),
    ("v1alpha2", "V1Alpha2"),
    ("v1alpha3", "V1Alpha3"),
    ("v1beta1", "V1Beta1"),
    ("v1beta2", "V1Beta2"),
    ("v1beta3", "V1Beta3"),
    ("v2alpha1", "V2Alpha1"),
    ("v2beta1", "V2Beta1"),
    ("v2beta2", "V2Beta2"),
];

/// An option as part of a namespace: `acme.my-crds` gives `Acme.MyCrds`.
pub(crate) fn dotted(option: &str) -> Result<String, String> {
    let is_legal = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphabetic())
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
    };
    if !option.split('.').all(is_legal) {
        let rule = "use letters, digits, `-`, `_` and `.`, with a letter at the start and after each `.`";
        return Err(format!("{option:?} cannot be part of a C# namespace: {rule}"));
    }
    let (mut name, mut starts_word) = (String::new(), true);
    for c in option.chars() {
        if c != '-' {
            name.push(if starts_word { c.to_ascii_uppercase() } else { c });
        }
        starts_word = matches!(c, '-' | '.');
    }
    Ok(name)
}

/// Refuses a name, such as `Pulumi.Kubernetes`, that a package cannot have.
pub(crate) fn check_package(name: &str) -> Result<(), String> {
    let first = name.split('.').next().unwrap_or(name);
    let reason = if name.len() > 100 {
        "NuGet allows at most 100 characters"
    } else if is_windows_device(first) {
        "Windows takes such a file for a device"
    } else if official::is_taken_by_pulumi(name) || name.split('.').any(|part| ATTRIBUTES.contains(&part)) {
        "Pulumi's own packages use that name"
    } else {
        return Ok(());
    };
    Err(format!("a C# package cannot be called {name}: {reason}"))
}

/// A module as a folder and as part of a namespace.
pub(crate) fn module(name: &ModuleName) -> String {
    let name = segment(name);
    if ROOT_NAMES.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) { name + "_" } else { name }
}

/// The same for each version of a module, distinct even where case is ignored.
pub(crate) fn versions(apis: &[Api<'_>]) -> Vec<String> {
    let claims = apis.iter().map(|api| Claim::new(segment(api.version))).collect();
    let fallback = |index: usize| {
        let version = apis[index].version;
        Fallback { second: segment(version) + "_", identity: version.to_string() }
    };
    Scope::of_files(&[]).settle(claims, fallback).into_iter().map(|settled| settled.name.into()).collect()
}

/// A name that serves as both a folder and a part of a namespace.
pub(crate) fn segment(text: &str) -> String {
    if let Some(&(_, spelling)) = SPELLINGS.iter().find(|(plain, _)| *plain == text) {
        return spelling.into();
    }
    let mut name = String::from(if text.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    push_capitalised(&mut name, text);
    if ATTRIBUTES.contains(&&*name) || is_windows_device(&name) { name + "_" } else { name }
}

/// The module or version that a part of a namespace stands for: `FlowControl` gives `flowcontrol`.
pub(super) fn lowercase_segment(segment: &str) -> String {
    let special = SPELLINGS.iter().find(|(_, spelling)| *spelling == segment);
    special.map_or_else(|| segment.to_lowercase(), |&(plain, _)| plain.into())
}
