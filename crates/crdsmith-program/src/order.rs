//! How the objects of one program relate to each other.

use std::collections::HashMap;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::Group;

use crate::object::Object;
use crate::path::Path;

/// Something that one object creates, and that others need.
#[derive(PartialEq, Eq, Hash)]
enum Prerequisite<'a> {
    Namespace(&'a str),
    Kind { group: &'a str, kind: &'a str },
}

/// Keeps the order, except that a Namespace or a CRD moves before the first object that needs it. Also gives, for each
/// object, the new positions of those that it needs.
pub(crate) fn with_dependencies_first<'a>(objects: &[Object<'a>]) -> (Vec<Object<'a>>, Vec<Vec<usize>>) {
    let mut providers = HashMap::new();
    for (index, object) in objects.iter().enumerate() {
        if let Some(prerequisite) = provided_by(object) {
            providers.entry(prerequisite).or_insert(index);
        }
    }

    let (mut ordered, mut dependencies) = (Vec::new(), Vec::new());
    let mut positions = HashMap::new();
    let mut place = |index: usize, depends_on: Vec<usize>| {
        *positions.entry(index).or_insert_with(|| {
            ordered.push(objects[index]);
            dependencies.push(depends_on);
            ordered.len() - 1
        })
    };
    for (index, object) in objects.iter().enumerate() {
        let needed = needed_by(object).into_iter().filter_map(|prerequisite| providers.get(&prerequisite));
        let depends_on = needed.map(|&provider| place(provider, Vec::new())).collect();
        place(index, depends_on);
    }
    (ordered, dependencies)
}

fn provided_by<'a>(object: &Object<'a>) -> Option<Prerequisite<'a>> {
    let spec = &object.document.value["spec"];
    match (&*object.gvk.group, &*object.gvk.kind) {
        (Group::CORE, "Namespace") => object.metadata("name").map(Prerequisite::Namespace),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => {
            Some(Prerequisite::Kind { group: spec["group"].as_str()?, kind: spec["names"]["kind"].as_str()? })
        }
        _ => None,
    }
}

/// A Namespace and a CRD need nothing, so dependencies never form a circle.
fn needed_by<'a>(object: &Object<'a>) -> Vec<Prerequisite<'a>> {
    if provided_by(object).is_some() {
        return Vec::new();
    }
    let gvk = object.gvk;
    let namespace = object.metadata("namespace").map(Prerequisite::Namespace);
    namespace.into_iter().chain([Prerequisite::Kind { group: &gvk.group, kind: &gvk.kind }]).collect()
}

/// A warning for each object that has the identity of an earlier object.
pub(crate) fn repeated_objects(objects: &[Object<'_>]) -> Vec<Diagnostic> {
    let mut first_by_identity = HashMap::new();
    let mut warnings = Vec::new();
    for object in objects {
        let Some(name) = object.metadata("name") else { continue };
        let identity = (&object.gvk.group, &object.gvk.kind, object.metadata("namespace"), name);
        let Some(first) = first_by_identity.get(&identity) else {
            first_by_identity.insert(identity, object);
            continue;
        };
        let message =
            format!("an earlier {} is also called `{name}`, so two resources manage one object", object.gvk.kind);
        let warning = Diagnostic::warning(codes::OBJECT_REPEATED, message, "remove or rename one of the two");
        let at_name = Path::default().key("metadata").key("name").finding(warning);
        let related = first.locate(at_name.path.finding(at_name.diagnostic.clone())).location;
        warnings.push(object.locate(at_name).with_related(related));
    }
    warnings
}
