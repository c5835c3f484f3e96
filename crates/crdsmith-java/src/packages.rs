//! Which package, and so which folder, each class goes in.

use crdsmith_emit::{Claim, Fallback, Scope, is_windows_device};
use crdsmith_model::naming::shortened;
use crdsmith_model::{Module, NamedType};

use crate::syntax::identifier;
use crate::{Java, JavaLayout};

pub(crate) const SOURCES: &str = "src/main/java/";
/// The class that every resource extends.
pub(crate) const BASE_CLASS: &str = "KubernetesResource";
const OFFICIAL: &str = "com.pulumi.kubernetes";
const LONGEST_PART: usize = 100;

/// A Java package.
pub(crate) struct Package {
    pub name: String,
    /// Ends in `/`.
    folder: String,
}

impl Package {
    pub fn new(name: String) -> Self {
        Self { folder: format!("{SOURCES}{}/", name.replace('.', "/")), name }
    }

    pub fn path(&self, class: &str) -> String {
        [&self.folder, class, ".java"].concat()
    }
}

/// The packages of one Kind.
pub(crate) struct Packages {
    pub resources: Package,
    pub inputs: Package,
    pub outputs: Package,
    pub enums: Package,
}

/// What all packages start with.
#[derive(Debug)]
pub(crate) struct Roots {
    pub group_id: String,
    pub artifact_id: String,
    /// Holds the base class, and the resources below it.
    pub own: String,
    /// Holds nested types, whatever the SDK is called.
    types: String,
    layout: JavaLayout,
}

impl Roots {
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
        let (own, types) = (format!("{package}.{}", part(name)), format!("{package}.kubernetes"));
        if own.starts_with("java.") {
            return Err("the JVM loads no package below `java`: choose another base package".into());
        }
        if own == OFFICIAL || own == "com.pulumi.pulumi" {
            return Err(format!("{base}:{name} is one of Pulumi's own artifacts: choose another name or base package"));
        }
        if own != types && own.eq_ignore_ascii_case(&types) {
            return Err(format!("the packages {own} and {types} would differ only by case: choose another name"));
        }
        let group_id = options.group_id.as_deref().unwrap_or(base).to_owned();
        let artifact_id = options.artifact_id.as_ref().unwrap_or(name).clone();
        let is_part = |part: &str| !part.is_empty() && part.chars().all(legal);
        if let Some(id) = [&group_id, &artifact_id].into_iter().find(|id| !id.split('.').all(is_part)) {
            return Err(format!("{id:?} cannot be a Maven coordinate: use letters, digits, `-` and `_` between dots"));
        }
        Ok(Self { group_id, artifact_id, own, types, layout: options.layout })
    }

    /// Built-in Kinds are laid out as in the official SDK, but all below the SDK's own package, clear of that one's.
    pub fn packages(&self, module: &str, version: &str, root: &NamedType<'_>) -> Packages {
        let NamedType { gvk, is_built_in, .. } = *root;
        let (first, others) = gvk.group.split_once('.').unwrap_or((&gvk.group, ""));
        // A module that is not named after its group's first label stands for the whole group.
        let is_short = is_built_in || self.layout == JavaLayout::Short || others.is_empty() || part(first) != module;
        let tail = if is_short {
            format!("{module}.{}", part(version))
        } else {
            let labels: Vec<_> = format!("{others}_{version}").split('.').map(part).collect();
            format!("{module}.{}", labels.join("."))
        };
        let hides = is_short && self.types == OFFICIAL && may_hide_official(module, version, &gvk.kind);
        let types = if hides || is_built_in { &self.own } else { &self.types };
        Packages {
            resources: Package::new(format!("{}.{tail}", self.own)),
            inputs: Package::new(format!("{types}.{tail}.inputs")),
            outputs: Package::new(format!("{types}.{tail}.outputs")),
            enums: Package::new(format!("{types}.{tail}.enums")),
        }
    }

    pub fn module_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let path = path.strip_prefix(SOURCES)?;
        let below =
            |root: &str| root.split('.').try_fold(path, |rest, part| rest.strip_prefix(part)?.strip_prefix('/'));
        Some(below(&self.own).or_else(|| below(&self.types))?.split_once('/')?.0)
    }
}

/// A module's underscores stand for a group's hyphens, which Java packages leave out.
pub(crate) fn module(name: &str) -> String {
    let name = part(&name.replace('_', ""));
    if name == BASE_CLASS { name + "_" } else { name }
}

/// The versions of a module without their hyphens, distinct, in the order of `Module::apis`.
pub(crate) fn versions(module: &Module<'_>) -> Vec<String> {
    let mut ranked: Vec<_> = module.apis.iter().map(|api| &**api.version).enumerate().collect();
    ranked.sort_by_key(|(_, version)| version.contains('-'));
    let claims = ranked.iter().map(|(_, version)| Claim::new(version.replace('-', ""))).collect();
    let fallback = |at: usize| Fallback { second: ranked[at].1.replace('-', "_"), identity: ranked[at].1.into() };
    let mut versions = vec![String::new(); ranked.len()];
    for (&(index, _), settled) in ranked.iter().zip(Scope::new(&[]).settle(claims, fallback)) {
        versions[index] = settled.name.into();
    }
    versions
}

/// One part of a package's name, legal as a folder's name too.
fn part(text: &str) -> String {
    let part = shortened(identifier(text).into(), LONGEST_PART);
    if is_windows_device(&part) { part + "_" } else { part }
}

/// Whether a type of the Kind could get the full name of one in the official SDK, which it would hide. The names of
/// its types all start with the Kind's, so the answer does not change with its schema.
fn may_hide_official(module: &str, version: &str, kind: &str) -> bool {
    let line = |line: &'static str| line.strip_prefix(module)?.strip_prefix(' ')?.split_once(' ');
    include_str!("official.txt").lines().find_map(line).is_some_and(|(versions, names)| {
        let mut stem = String::new();
        crdsmith_model::naming::push_capitalised(&mut stem, kind.strip_suffix("Patch").unwrap_or(kind));
        !stem.is_empty()
            && versions.split(',').any(|it| it == version)
            && names.split(',').any(|name| name.starts_with(&stem))
    })
}
