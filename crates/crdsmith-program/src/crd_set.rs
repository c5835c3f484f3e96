//! Decides which SDKs' `CrdSet` components a program creates, and which objects wait for each.

use std::collections::BTreeSet;

use crdsmith_emit::Symbol;
use crdsmith_model::Gvk;

use crate::object::Object;
use crate::program::Declaration;
use crate::sdk::Sdk;

/// The component of an SDK that was generated with `with-crds`.
pub struct CrdSetClass {
    /// The component's class.
    pub symbol: Symbol,
    /// The Kinds whose CRDs the component installs.
    pub kinds: BTreeSet<Gvk>,
}

/// A component that a program creates before all other resources.
pub struct CrdSet<'a> {
    /// The Pulumi resource's name, which no other component has.
    pub name: String,
    /// The SDK that has the component.
    pub sdk: &'a Sdk<'a>,
    /// The component's class.
    pub symbol: &'a Symbol,
}

/// Gives the components that `objects` need, and makes the declaration of each object depend on its component.
///
/// Manifests that hold any of an SDK's CRDs install their CRDs themselves, so that SDK's component is left out.
pub(crate) fn add<'a>(
    sdks: &'a [Sdk<'a>],
    objects: &[Object<'_>],
    declarations: &mut [Declaration<'a>],
) -> Vec<CrdSet<'a>> {
    let mut crd_sets = Vec::new();
    let first_position = declarations.len();
    for sdk in sdks {
        let Some(CrdSetClass { symbol, kinds }) = &sdk.crd_set else { continue };
        let is_user = |object: &Object<'_>| kinds.contains(object.gvk) && sdk.resource(object.gvk).is_some();
        if !objects.iter().any(is_user) || objects.iter().any(|object| is_crd_of(object, kinds)) {
            continue;
        }
        for (_, declaration) in objects.iter().zip(&mut *declarations).filter(|(object, _)| is_user(object)) {
            declaration.depends_on.push(first_position + crd_sets.len());
        }
        let name = if crd_sets.is_empty() { "crds".into() } else { format!("crds-{}", crd_sets.len() + 1) };
        crd_sets.push(CrdSet { name, sdk, symbol });
    }
    crd_sets
}

fn is_crd_of(object: &Object<'_>, kinds: &BTreeSet<Gvk>) -> bool {
    let spec = &object.document.value["spec"];
    &*object.gvk.kind == "CustomResourceDefinition"
        && kinds.iter().any(|gvk| spec["group"] == *gvk.group && spec["names"]["kind"] == *gvk.kind)
}
