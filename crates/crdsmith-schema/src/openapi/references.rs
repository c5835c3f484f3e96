//! What each `$ref` of a document stands for.

use std::collections::{HashMap, HashSet};

use super::{KUBERNETES_PREFIX, kind_of};
use crate::fields::Fields;
use crate::names::{Group, Gvk, Kind, Version};
use crate::projection;
use crate::schema::{JsonType, Official, Reference, Schema, Undeclared};
use crate::yaml::{Entry, Node};

const META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1";
const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";
const LONGEST_CHAIN: usize = 4;

#[derive(Default)]
pub(crate) struct References<'n> {
    /// The Kinds, and the objects that become named types.
    types: HashMap<&'n str, Gvk>,
    /// All other definitions, which are written in place.
    inlined: HashMap<&'n str, Schema>,
}

impl<'n> References<'n> {
    pub(super) fn of(entries: &'n [Entry<'_>], fields: Fields<'_>) -> Self {
        let (objects, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| is_named(&entry.value));
        let kinds: Vec<_> = objects.iter().filter_map(|entry| Some((&*entry.key, kind_of(&entry.value)?))).collect();
        let apis: HashMap<_, _> = kinds.iter().map(|(name, gvk)| (split(name).0, gvk)).collect();
        let mut references = Self::default();
        let mut taken = HashSet::new();
        let named = objects.iter().filter_map(|entry| Some((&*entry.key, name(&entry.key, &apis)?)));
        for (key, gvk) in kinds.iter().filter(|(key, _)| split(key).0 != META).cloned().chain(named) {
            if !references.types.contains_key(key) && taken.insert(gvk.clone()) {
                references.types.insert(key, gvk);
            }
        }
        // An inlined definition may refer to another, and each round resolves one more link of such a chain. A faulty
        // definition is left out, so each reference to it gets a warning.
        for _ in 0..LONGEST_CHAIN {
            let projected = others.iter().filter_map(|entry| {
                let mut schema = outline(projection::project(fields, entry, Some(&references)).ok()?.0);
                // OpenAPI 3 also allows a number, which a string can always stand for.
                schema.json_type = schema.json_type.or(entry.key.starts_with(QUANTITY).then_some(JsonType::String));
                Some((&*entry.key, schema))
            });
            references.inlined = projected.collect();
        }
        references
    }

    pub(super) fn type_of(&self, name: &str) -> Option<&Gvk> {
        self.types.get(name)
    }

    /// `lists` counts the lists between a property and the reference, unless there is a map too.
    pub fn resolve(&self, pointer: &Node<'_>, lists: Option<usize>) -> Option<Schema> {
        let pointer = pointer.as_text()?;
        let name = pointer.strip_prefix("#/definitions/").or(pointer.strip_prefix("#/components/schemas/"))?;
        // The official SDKs have these types only in the places where Kubernetes uses them. A server that has merged
        // two copies of a type numbers the second.
        let official = match (split(name), lists) {
            ((META, name), Some(lists)) => match (name.split("_v").next(), lists) {
                (Some("ObjectMeta"), 0) => Some(Official::ObjectMeta),
                (Some("ListMeta"), 0) => Some(Official::ListMeta),
                (Some("LabelSelector"), 0 | 1) => Some(Official::LabelSelector),
                (Some("Condition"), 1) => Some(Official::Condition),
                _ => None,
            },
            _ => None,
        };
        let reference =
            official.map(Reference::Official).or_else(|| self.types.get(name).cloned().map(Reference::Type));
        match reference {
            Some(reference) => Some(Schema { reference: Some(Box::new(reference)), ..Schema::default() }),
            None => self.inlined.get(name).cloned(),
        }
    }
}

/// Whether a definition becomes a named type.
///
/// An object that takes keys beside its properties is a free-form map, as it is in a CRD.
fn is_named(node: &Node<'_>) -> bool {
    let is_set = |key| node.entry(key).is_some_and(|entry| !matches!(entry.value, Node::Bool(false)));
    let is_open = is_set("x-kubernetes-preserve-unknown-fields") || is_set("additionalProperties");
    kind_of(node).is_some() || (!is_open && !node.get("properties").entries().is_empty())
}

/// Splits `io.k8s.api.apps.v1.Deployment` at its last dot.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

/// A type is in the group and version of a Kind with the same prefix, or else in those that its prefix spells.
fn name(key: &str, apis: &HashMap<&str, &Gvk>) -> Option<Gvk> {
    let (prefix, own) = split(key);
    let kind = Kind::new(&own.replace(|c: char| !c.is_ascii_alphanumeric(), ""))?;
    if let Some(&gvk) = apis.get(prefix).filter(|_| prefix != META) {
        return Some(Gvk { kind, ..gvk.clone() });
    }
    let is_version =
        |label: &str| label.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (package, version) = Some(split(prefix)).filter(|(_, last)| is_version(last)).unwrap_or((prefix, "v1"));
    let group = match package.strip_prefix(KUBERNETES_PREFIX) {
        _ if package == split(META).0 => "meta".into(),
        Some(name @ ("apps" | "autoscaling" | "batch" | "core" | "extensions" | "policy")) => name.into(),
        Some(name) => format!("{name}.k8s.io"),
        None if package.is_empty() => "definitions".into(),
        None => package.to_lowercase().replace('_', "-").rsplit('.').collect::<Vec<_>>().join("."),
    };
    Some(Gvk { group: Group::new(&group)?, version: Version::new(version)?, kind })
}

/// What is worth copying to each place that refers to a schema. Its size is bounded, so that copies cannot multiply.
fn outline(schema: Schema) -> Schema {
    const LONGEST_FACT: usize = 1000;
    Schema {
        description: Box::default(),
        properties: Box::default(),
        rule_messages: Box::default(),
        checks: Default::default(),
        items: schema.items.map(|items| Box::new(outline(*items))),
        undeclared: match schema.undeclared {
            Undeclared::Values(values) => Undeclared::Values(Box::new(outline(*values))),
            Undeclared::Absent => Undeclared::Absent,
        },
        facts: schema.facts.into_iter().filter(|fact| fact.json.len() <= LONGEST_FACT).collect(),
        ..schema
    }
}
