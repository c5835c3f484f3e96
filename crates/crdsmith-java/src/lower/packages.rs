//! Which package, and so which folder, each class goes in.

use std::borrow::Cow;
use std::rc::Rc;

use crdsmith_emit::{Fallback, Scope, Warning, is_windows_device, official};
use crdsmith_model::naming::{push_capitalised, shortened};
use crdsmith_model::{Api, Module, NamedType};

use crate::lowered::{ClassName, SOURCES};
use crate::syntax::identifier;
use crate::{Java, JavaLayout};

/// The class that every resource extends.
const BASE_CLASS: &str = "KubernetesResource";
/// The root package of Pulumi's own Kubernetes SDK.
const OFFICIAL: &str = "com.pulumi.kubernetes";
const LONGEST_PART: usize = 100;

/// The packages that hold the classes of one Kind.
pub(super) struct KindPackages {
    pub resources: Rc<str>,
    pub inputs: Rc<str>,
    pub outputs: Rc<str>,
    pub enums: Rc<str>,
}

/// The SDK's Maven coordinates, and the prefixes of its packages.
#[derive(Debug)]
pub(crate) struct PackageRoots {
    pub group_id: String,
    pub artifact_id: String,
    /// `com.pulumi.crds` by default. It holds the base class, and its subpackages hold the resources.
    pub sdk: String,
    /// `com.pulumi.kubernetes` by default. As in crd2pulumi, nested types go below it whatever the SDK is called.
    types: String,
    layout: JavaLayout,
}

impl PackageRoots {
    /// Fails with a message if the options give a name that Java or Maven refuses.
    pub fn new(options: &Java) -> Result<Self, String> {
        let (name, base) = (&options.name, options.base_package.trim_end_matches('.'));
        let legal = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        for text in base.split('.').chain([&**name]) {
            if !text.chars().all(legal) || !text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                let rule = "use letters, digits, `-` and `_`, starting with a letter or digit";
                return Err(format!("{text:?} cannot be part of a Java package's name: {rule}"));
            }
        }
        let package = base.split('.').map(part).collect::<Vec<_>>().join(".");
        let (sdk, types) = (format!("{package}.{}", part(name)), format!("{package}.kubernetes"));
        if sdk.starts_with("java.") {
            return Err("the JVM loads no package below `java`: choose another base package".into());
        }
        if sdk == OFFICIAL || sdk == "com.pulumi.pulumi" {
            return Err(format!("{base}:{name} is one of Pulumi's own artifacts: choose another name or base package"));
        }
        if sdk != types && sdk.eq_ignore_ascii_case(&types) {
            return Err(format!("the packages {sdk} and {types} would differ only by case: choose another name"));
        }
        let group_id = options.group_id.as_deref().unwrap_or(base).to_owned();
        let artifact_id = options.artifact_id.as_ref().unwrap_or(name).clone();
        let is_part = |part: &str| !part.is_empty() && part.chars().all(legal);
        if let Some(id) = [&group_id, &artifact_id].into_iter().find(|id| !id.split('.').all(is_part)) {
            return Err(format!("{id:?} cannot be a Maven coordinate: use letters, digits, `-` and `_` between dots"));
        }
        Ok(Self { group_id, artifact_id, sdk, types, layout: options.layout })
    }

    pub fn base_class(&self) -> Rc<ClassName> {
        ClassName::new(&self.sdk.as_str().into(), BASE_CLASS)
    }

    /// The packages of the Kind whose root type is `root`.
    ///
    /// Built-in Kinds use the official SDK's short layout, but below [`Self::sdk`], so that both SDKs can be on one
    /// class path.
    pub(super) fn packages_of_kind(&self, module: &str, version: &str, root: &NamedType<'_>) -> KindPackages {
        let NamedType { gvk, is_built_in, .. } = *root;
        let (first_label, other_labels) = gvk.group.split_once('.').unwrap_or((&gvk.group, ""));
        // A module that is not named after the group's first label already stands for the whole group.
        let module_covers_group = other_labels.is_empty() || part(first_label) != module;
        let is_short = is_built_in || self.layout == JavaLayout::Short || module_covers_group;
        let subpackage = if is_short {
            format!("{module}.{}", part(version))
        } else {
            let labels: Vec<_> = format!("{other_labels}_{version}").split('.').map(part).collect();
            format!("{module}.{}", labels.join("."))
        };
        let hides_official = is_short && self.types == OFFICIAL && may_hide_official(module, version, &gvk.kind);
        let types_root = if hides_official || is_built_in { &self.sdk } else { &self.types };
        KindPackages {
            resources: format!("{}.{subpackage}", self.sdk).into(),
            inputs: format!("{types_root}.{subpackage}.inputs").into(),
            outputs: format!("{types_root}.{subpackage}.outputs").into(),
            enums: format!("{types_root}.{subpackage}.enums").into(),
        }
    }

    /// A warning, if a class of the Kind hides an official class that is too new to have made the Kind's types move.
    pub(super) fn hidden_official_class(
        module: &str,
        version: &str,
        api: &Api<'_>,
        root: &NamedType<'_>,
        packages: &KindPackages,
    ) -> Option<Warning> {
        if *packages.inputs != format!("{OFFICIAL}.{module}.{version}.inputs") {
            return None;
        }
        let name = &official::clashing_type(module, version, api, root.gvk)?.name;
        let message = format!("com.pulumi:kubernetes has a {name} too, and Java loads only one of the two classes");
        Some(Warning::official_type_clash(root.gvk, message, &packages.inputs))
    }

    /// The module that a generated file belongs to: the first folder below either root.
    pub fn module_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let path = path.strip_prefix(SOURCES)?;
        let below =
            |root: &str| root.split('.').try_fold(path, |rest, part| rest.strip_prefix(part)?.strip_prefix('/'));
        let below_root = below(&self.sdk).or_else(|| below(&self.types))?;
        let (module, _) = below_root.split_once('/')?;
        Some(module)
    }
}

/// A module as part of a package's name: `cert_manager` gives `certmanager`, since Pulumi's Java SDKs drop hyphens.
pub(crate) fn module(name: &str) -> String {
    let name = part(&name.replace('_', ""));
    if name == BASE_CLASS { name + "_" } else { name }
}

/// Each version of a module as part of a package's name, in the order of [`Module::apis`].
///
/// Hyphens are dropped, unless that causes a clash: beside `v1beta1`, `v1-beta1` becomes `v1_beta1`.
pub(crate) fn versions(module: &Module<'_>) -> Vec<String> {
    let version = |index: usize| &**module.apis[index].version;
    let wishes: Vec<Cow<'_, str>> = module.apis.iter().map(|api| api.version.replace('-', "").into()).collect();
    let has_hyphen = |index: usize| version(index).contains('-');
    let fallback =
        |index: usize| Fallback { second: version(index).replace('-', "_"), identity: version(index).into() };
    Scope::new(&[]).settle_ranked(&wishes, has_hyphen, fallback).into_iter().map(Cow::into_owned).collect()
}

/// One part of a package's name, legal as a folder's name too.
fn part(text: &str) -> String {
    let part = shortened(identifier(text).into(), LONGEST_PART);
    if is_windows_device(&part) { part + "_" } else { part }
}

/// Whether a type of the Kind could get the same full name as a class of the official SDK, and so hide that class.
///
/// The names of a Kind's types all start with the Kind, so only that prefix is compared. A change to the schema
/// therefore never moves the types to another package.
fn may_hide_official(module: &str, version: &str, kind: &str) -> bool {
    let mut prefix = String::new();
    push_capitalised(&mut prefix, kind.strip_suffix("Patch").unwrap_or(kind));
    !prefix.is_empty() && official::has_frozen_prefix(module, version, &prefix)
}
