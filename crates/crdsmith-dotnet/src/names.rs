//! Settles the names of packages, modules, versions, files and classes.

use std::borrow::Cow;

use crdsmith_emit::{
    Claim, Export, Exports, Fallback, Namespace, Scope, Sink, TypeNames, as_is, imported, is_windows_device,
};
use crdsmith_model::naming::push_capitalised;
use crdsmith_model::{Api, Meta, ModuleName, NamedType, Side, TypeId};

use crate::members::INHERITED;
use crate::{Package, official};

/// Too frequent to write with `global::`, so no class or namespace may hide them.
const ATTRIBUTES: [&str; 5] = [
    "InputAttribute",
    "OutputAttribute",
    "OutputConstructorAttribute",
    "OutputConstructorParameterAttribute",
    "OutputTypeAttribute",
];

/// The package's own classes, and the folders that MSBuild writes to and never compiles.
const ROOT_NAMES: [&str; 4] = ["Bin", "KubernetesResource", "Obj", "Utilities"];

/// The methods that each resource declares. A class may not have the name of one of its members.
pub(crate) const RESOURCE_METHODS: [&str; 2] = ["Get", "MakeArgs"];

/// crd2pulumi gives these modules and versions more capitals than the first. Programs depend on the misspelling too.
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

pub(crate) fn check_package(name: &str) -> Result<(), String> {
    let first = name.split('.').next().unwrap_or(name);
    let reason = if name.len() > 100 {
        "NuGet allows at most 100 characters"
    } else if is_windows_device(first) {
        "Windows takes such a file for a device"
    } else if official::has_name(name) || name.split('.').any(|part| ATTRIBUTES.contains(&part)) {
        "Pulumi's own packages use that name"
    } else {
        return Ok(());
    };
    Err(format!("a C# package cannot be called {name}: {reason}"))
}

pub(crate) fn module(name: &ModuleName) -> String {
    let name = segment(name);
    if ROOT_NAMES.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) { name + "_" } else { name }
}

pub(crate) fn versions(apis: &[Api<'_>]) -> Vec<String> {
    let claims = apis.iter().map(|api| Claim::new(segment(api.version))).collect();
    let fallback = |index: usize| {
        let version = apis[index].version;
        Fallback { second: segment(version) + "_", identity: version.to_string() }
    };
    Scope::of_files(&[]).settle(claims, fallback).into_iter().map(|settled| settled.name.into()).collect()
}

/// A name that serves as both a folder and a part of a namespace.
fn segment(text: &str) -> String {
    if let Some(&(_, spelling)) = SPELLINGS.iter().find(|(plain, _)| *plain == text) {
        return spelling.into();
    }
    let mut name = String::from(if text.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    push_capitalised(&mut name, text);
    if ATTRIBUTES.contains(&&*name) || is_windows_device(&name) { name + "_" } else { name }
}

pub(crate) struct ApiNames<'a> {
    pub package: &'a Package,
    pub module: &'a str,
    pub version: &'a str,
    /// Whether an integer that may pass 32 bits is a double.
    pub strict: bool,
    /// The namespace of resources and enums.
    pub own: String,
    /// In the order of `Api::imports`.
    pub imports: Vec<Export>,
    /// In the order of `Api::resources`.
    pub classes: Vec<Cow<'a, str>>,
    /// The names of enums.
    pub enums: TypeNames<'a>,
    types: TypeNames<'a>,
    api: &'a Api<'a>,
}

impl<'a> ApiNames<'a> {
    pub fn settle(
        package: &'a Package,
        module: &'a str,
        version: &'a str,
        api: &'a Api<'a>,
        imports: &Exports,
        sink: &mut dyn Sink,
    ) -> Self {
        // Argument classes have a namespace to themselves, so adding `Args` to each name makes no new clash.
        let mut reserved = ATTRIBUTES.to_vec();
        if (module, version) == ("Meta", "V1") {
            reserved.extend([Meta::Object, Meta::ObjectPatch, Meta::List].map(Meta::name));
        }
        let types = Namespace::new(api, Scope::new(&reserved), sink).types(is_printed, as_is);

        // A resource that loses its name has lost that of its arguments too, which has been warned of.
        let scope = Scope::new(&[&ATTRIBUTES[..], &RESOURCE_METHODS].concat());
        let classes = Namespace::new(api, scope, &mut Vec::new()).resources(as_is);

        let taken = classes.iter().cloned().chain(ATTRIBUTES.iter().chain(&INHERITED).map(|&name| name.into()));
        let enums = Namespace::new(api, Scope::beside(taken), sink).types(|named| named.choices.is_some(), as_is);

        let imports = imported(api, imports);
        let own = format!("{}.{module}.{version}", package.name);
        Self { package, module, version, strict: api.strict, own, imports, classes, enums, types, api }
    }

    /// The namespace of a type's argument class or output class.
    pub fn home(&self, id: TypeId, side: Side) -> String {
        self.namespace(self.api[id].is_built_in, side, &[self.module, ".", self.version].concat())
    }

    /// A CRD's types are where crd2pulumi puts them. Built-in ones would meet the official SDK's there.
    pub fn namespace(&self, is_built_in: bool, side: Side, api: &str) -> String {
        let start: &[&str] = if is_built_in { &[&self.package.name] } else { &[&self.package.root, ".Kubernetes"] };
        [start, &[".Types.", side.pick("Inputs.", "Outputs."), api]].concat().concat()
    }

    /// The name of a type's output class. That of its argument class has `Args` after it.
    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id]
    }
}

pub(crate) fn is_printed(named: &NamedType<'_>) -> bool {
    has_args(named) || named.is_output
}

pub(crate) fn has_args(named: &NamedType<'_>) -> bool {
    named.is_input || named.is_body
}
