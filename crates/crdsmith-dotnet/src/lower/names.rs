//! Names the classes of one API version.

use std::borrow::Cow;

use crdsmith_emit::{Export, Exports, ModuleVersion, Namespace, Scope, TypeNames, Warning, as_is, imported};
use crdsmith_model::{Api, Meta, NamedType, Side, TypeId};

use super::members::{INHERITED, RESOURCE_METHODS};
use super::namespaces::ATTRIBUTES;
use crate::DotnetBackend;

/// The name and the namespace of every class that one API version declares or refers to.
pub(crate) struct ClassNames<'a> {
    pub backend: &'a DotnetBackend,
    pub api: &'a Api<'a>,
    pub module: &'a str,
    pub version: &'a str,
    /// The namespace of resources and enums.
    pub resource_namespace: String,
    /// In the order of [`Api::imports`].
    pub imports: Vec<Export>,
    /// In the order of [`Api::resources`].
    pub resources: Vec<Cow<'a, str>>,
    pub enums: TypeNames<'a>,
    objects: TypeNames<'a>,
}

impl<'a> ClassNames<'a> {
    pub fn settle(
        backend: &'a DotnetBackend,
        ModuleVersion { module, version, api }: ModuleVersion<'a>,
        imports: &Exports,
        warnings: &mut Vec<Warning>,
    ) -> Self {
        // Argument classes have a namespace to themselves, so adding `Args` to each name makes no new clash.
        let mut reserved = ATTRIBUTES.to_vec();
        if (module, version) == ("Meta", "V1") {
            reserved.extend([Meta::Object, Meta::ObjectPatch, Meta::List].map(Meta::name));
        }
        let objects = Namespace::new(api, Scope::new(&reserved), warnings).types(has_class, as_is);

        // These warnings are dropped: if two resources clash, so did their bodies above.
        let scope = Scope::new(&[&ATTRIBUTES[..], &RESOURCE_METHODS].concat());
        let resources = Namespace::new(api, scope, &mut Vec::new()).resources(as_is);

        // Enums share the namespace of resources.
        let reserved = ATTRIBUTES.iter().chain(&INHERITED).map(|&name| name.into());
        let scope = Scope::beside(resources.iter().cloned().chain(reserved));
        let enums = Namespace::new(api, scope, warnings).types(|named| named.choices.is_some(), as_is);

        let resource_namespace = format!("{}.{module}.{version}", backend.name);
        let imports = imported(api, imports);
        Self { backend, api, module, version, resource_namespace, imports, resources, enums, objects }
    }

    /// The name of an object's output class. Its argument class has the same name followed by `Args`.
    pub fn of(&self, id: TypeId) -> &str {
        &self.objects[id]
    }

    /// The namespace of an object's argument class or output class.
    ///
    /// A CRD's types go where crd2pulumi puts them, below `Pulumi.Kubernetes.Types`. The types of built-in Kinds would
    /// clash with the official SDK there, so they go below the package's own namespace.
    pub fn namespace_of(&self, id: TypeId, side: Side) -> String {
        let Self { backend, module, version, .. } = self;
        let side = side.pick("Inputs", "Outputs");
        if self.api[id].is_built_in {
            format!("{}.Types.{side}.{module}.{version}", backend.name)
        } else {
            format!("{}.Kubernetes.Types.{side}.{module}.{version}", backend.root)
        }
    }

    /// The same for an object of another module or version. Only the types of built-in Kinds are ever imported.
    pub fn namespace_of_import(&self, export: &Export, side: Side) -> String {
        format!("{}.Types.{}.{}", self.backend.name, side.pick("Inputs", "Outputs"), export.home)
    }

    /// What another module needs to know to refer to an object.
    pub fn export(&self, id: TypeId) -> Export {
        let name = self.of(id);
        Export { input: format!("{name}Args"), ..Export::new(format!("{}.{}", self.module, self.version), name) }
    }
}

/// Whether the type gets an argument class, an output class or both.
pub(super) fn has_class(named: &NamedType<'_>) -> bool {
    has_args(named) || named.is_output
}

pub(super) fn has_args(named: &NamedType<'_>) -> bool {
    named.is_input || named.is_body
}
