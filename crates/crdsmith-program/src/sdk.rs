//! A generated SDK, as far as a program uses it.

use crdsmith_emit::{Symbols, TypeKey};
use crdsmith_model::{Api, Gvk, Import, Module, Resource, Role, TypeId};
use crdsmith_schema::Definition;

use crate::crd_set::CrdSetClass;

/// The modules of one package that the objects need.
pub struct Sdk<'a> {
    /// The model of each module.
    pub models: Vec<Module<'a>>,
    /// The definitions that the models were built from.
    pub definitions: Vec<&'a Definition>,
    /// The modules' names in the program's language.
    pub symbols: Symbols,
    /// How the program reaches the SDK.
    pub import: SdkImport,
    /// The component that installs the SDK's CRDs, if there is one.
    pub crd_set: Option<CrdSetClass>,
}

/// How a program reaches an SDK. The symbols of C# and Java have full names, so those languages ignore this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SdkImport {
    /// By the name of a dependency, or in Go by an import path.
    Name(String),
    /// By the way from the program's folder to the SDK's, with `/` between its parts.
    Path(String),
}

impl<'a> Sdk<'a> {
    /// The resource that creates objects of this Kind.
    pub(crate) fn resource(&self, gvk: &Gvk) -> Option<(&Api<'a>, &Resource<'a>)> {
        let mut resources = self.apis().flat_map(|api| api.resources.iter().map(move |resource| (api, resource)));
        resources.find(|(_, resource)| resource.gvk == gvk && resource.role == Role::Plain)
    }

    pub(crate) fn definition(&self, gvk: &Gvk) -> Option<&'a Definition> {
        self.definitions.iter().copied().find(|definition| definition.gvk == *gvk)
    }

    /// The type that another module or version imports.
    pub(crate) fn imported(&self, import: &Import) -> Option<(&Api<'a>, TypeId)> {
        self.apis().filter(|api| *api.version == import.gvk.version).find_map(|api| {
            let mut roots = api.types().filter(|(_, named)| named.parent.is_none());
            roots.find(|(_, named)| *named.gvk == import.gvk && named.role == import.role).map(|(id, _)| (api, id))
        })
    }

    fn apis(&self) -> impl Iterator<Item = &Api<'a>> {
        self.models.iter().flat_map(|module| &module.apis)
    }
}

/// The key under which [`Symbols`] has a type.
pub(crate) fn type_key(api: &Api<'_>, id: TypeId) -> TypeKey {
    let path = api.path(id).into_iter().map(str::to_owned).collect();
    TypeKey { gvk: api[id].gvk.clone(), role: api[id].role, path }
}
