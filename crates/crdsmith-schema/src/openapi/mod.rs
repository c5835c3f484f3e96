//! Makes a definition of each Kind and each object type in a Swagger 2 or OpenAPI 3 document of an API server.

mod references;

use std::collections::{BTreeSet, HashSet};

use crdsmith_diagnostic::Diagnostic;
pub(crate) use references::References;

use crate::definition::{Definition, Form, Located, Origin, Rank, Unhashed};
use crate::enforced::{Enforced, EnforcedSchema};
use crate::fields::Fields;
use crate::names::{Group, Gvk, Kind, Version};
use crate::parsed::{Keep, Parsed, Problem};
use crate::schema::{Official, Reference, Schema};
use crate::yaml::{Entry, Node};
use crate::{Whole, projection};

const GVK: &str = "x-kubernetes-group-version-kind";
/// The types of Kubernetes' own groups have names that start with this.
const KUBERNETES_PREFIX: &str = "io.k8s.api.";
/// The types that all groups share, such as `ObjectMeta`, have names that start with this.
const SHARED_PREFIX: &str = "io.k8s.apimachinery.";
/// The title of the document of a group of CRDs. Its `info.version` is `v0.1.0` in every release of Kubernetes.
const TITLE_FOR_CRDS: &str = "Kubernetes CRD Swagger";
/// These have a Kind and metadata, but are requests and answers. No API server stores them.
const NEVER_STORED: &str = "ComponentStatus Eviction LocalSubjectAccessReview Scale SelfSubjectAccessReview \
    SelfSubjectReview SelfSubjectRulesReview SubjectAccessReview TokenRequest TokenReview";

/// Any other document, such as that of a service which is no API server, is skipped.
pub(crate) fn collect(document: &Node<'_>, fields: Fields<'_>, keep: Keep, parsed: &mut Parsed) {
    let schemas = match document.entry("components").filter(|_| document.entry("openapi").is_some()) {
        Some(components) => components.value.entry("schemas"),
        None => document.entry("definitions").filter(|_| document.entry("swagger").is_some()),
    };
    let has_a_kind =
        |schemas: &&Entry<'_>| schemas.value.entries().iter().any(|entry| entry.value.entry(GVK).is_some());
    let Some(schemas) = schemas.filter(has_a_kind) else { return };
    match fields.mapping(schemas) {
        Ok(entries) => read(document, entries, fields, keep, parsed),
        Err(error) => parsed.problems.push((*error).into()),
    }
}

/// A Kind or a named type of the document.
struct Projected<'n> {
    entry: &'n Entry<'n>,
    gvk: Gvk,
    schema: Schema,
    /// The definitions that the schema refers to.
    uses: Vec<Gvk>,
}

fn read(document: &Node<'_>, entries: &[Entry<'_>], fields: Fields<'_>, keep: Keep, parsed: &mut Parsed) {
    let references = References::of(entries, fields);
    let projected: Vec<_> =
        entries.iter().filter_map(|entry| project(entry, &references, fields, &mut parsed.problems)).collect();
    let referenced: HashSet<_> = projected.iter().flat_map(|definition| &definition.uses).cloned().collect();
    let kinds: HashSet<_> = entries.iter().filter_map(|entry| kind_of(&entry.value)).collect();
    let (served, namespaced) = scopes(document);
    let is_openapi_v3 = document.entry("openapi").is_some();
    let is_of_crds = document.get("info").text_at("title") == Some(TITLE_FOR_CRDS);
    let release = if is_of_crds { [0; 3] } else { release(document) };

    for Projected { entry, gvk, mut schema, uses } in projected {
        let list_kind = Definition::default_list_kind(&gvk.kind);
        let has_list = Kind::new(&list_kind).is_some_and(|kind| kinds.contains(&Gvk { kind, ..gvk.clone() }));
        // The document of one group also has the Kinds of other groups that it refers to, as a StatefulSet refers to
        // PersistentVolumeClaim.
        let is_only_referenced = !has_list && !served.contains(&gvk) && referenced.contains(&gvk);
        let is_kind = is_stored_kind(entry, &gvk, &schema) && !is_only_referenced;
        let is_own = entry.key.starts_with(KUBERNETES_PREFIX);
        let is_custom_in_openapi_v3 = is_of_crds && is_openapi_v3 && !is_own && !entry.key.starts_with(SHARED_PREFIX);
        schema.preserves_unknown |= schema.properties.is_empty();
        let definition = Definition {
            form: if is_kind { Form::BuiltIn { has_list, is_own } } else { Form::Type },
            namespaced: Unhashed(served.contains(&gvk).then(|| namespaced.contains(&gvk))),
            gvk,
            list_kind,
            served: true,
            has_status_subresource: true,
            deprecation: None,
            schema,
        };
        let enforced = Enforced {
            list_kind: if has_list { &definition.list_kind } else { "" },
            scope: definition.namespaced.0.map(|is_namespaced| if is_namespaced { "Namespaced" } else { "Cluster" }),
            served: true,
            schema: Some(EnforcedSchema(&entry.value)),
            ..Enforced::default()
        };
        parsed.definitions.push(Located {
            digest: definition.digest(),
            enforced_digest: enforced.digest(),
            crd: None,
            whole: (keep == Keep::Whole).then(|| Box::new(Whole { crd: None, enforced: enforced.to_value() })),
            origin: Origin { crd: entry.key.to_string(), location: fields.locate(entry), root_properties: Vec::new() },
            rank: Rank::Document { is_kind, is_custom_in_openapi_v3, release, is_openapi_v3 },
            uses,
            definition,
        });
    }
}

/// Whether an API server stores objects of this definition.
fn is_stored_kind(entry: &Entry<'_>, gvk: &Gvk, schema: &Schema) -> bool {
    let metadata = schema.property("metadata").and_then(|property| property.schema.reference.as_deref());
    let has_object_meta = metadata == Some(&Reference::Official(Official::ObjectMeta));
    let is_never_stored =
        entry.key.starts_with(KUBERNETES_PREFIX) && NEVER_STORED.split(' ').any(|name| name == &*gvk.kind);
    kind_of(&entry.value).is_some() && (has_object_meta || schema.properties.is_empty()) && !is_never_stored
}

/// `None` for a definition that is written in place wherever it is used, and for a faulty definition.
fn project<'n>(
    entry: &'n Entry<'n>,
    references: &References<'_>,
    fields: Fields<'_>,
    problems: &mut Vec<Problem>,
) -> Option<Projected<'n>> {
    let gvk = references.type_of(&entry.key)?;
    let confine = |diagnostic: Diagnostic| Problem {
        diagnostic: diagnostic.in_crd(entry.key.to_string()),
        gvk: Some(gvk.clone()),
    };
    let (schema, warnings) = match projection::project(fields, entry, Some(references)) {
        Ok(projected) => projected,
        Err(error) => {
            problems.push(confine(*error));
            return None;
        }
    };
    problems.extend(warnings.into_iter().map(confine));
    let mut uses = BTreeSet::new();
    collect_uses(&schema, &mut uses);
    let uses = uses.into_iter().cloned().collect();
    Some(Projected { entry, gvk: gvk.clone(), schema, uses })
}

fn collect_uses<'s>(schema: &'s Schema, uses: &mut BTreeSet<&'s Gvk>) {
    if let Some(Reference::Type(gvk)) = schema.reference.as_deref() {
        uses.insert(gvk);
    }
    schema.children().for_each(|child| collect_uses(child, uses));
}

/// The Kind of a definition or an operation, if it has exactly one Kind.
fn kind_of(node: &Node<'_>) -> Option<Gvk> {
    let named = match &node.entry(GVK)?.value {
        Node::List(all) => all.first().filter(|_| all.len() == 1)?,
        single => single,
    };
    let group = named.text_at("group").filter(|group| !group.is_empty()).unwrap_or(Group::CORE);
    let (version, kind) = (Version::new(named.text_at("version")?)?, Kind::new(named.text_at("kind")?)?);
    Some(Gvk { group: Group::new(group)?, version, kind })
}

/// The Kinds that have a URL path, and the Kinds that have a path inside a namespace.
fn scopes(document: &Node<'_>) -> (HashSet<Gvk>, HashSet<Gvk>) {
    let (mut served, mut namespaced) = (HashSet::new(), HashSet::new());
    for path in document.get("paths").entries() {
        let kinds = || path.value.entries().iter().filter_map(|operation| kind_of(&operation.value));
        served.extend(kinds());
        namespaced.extend(kinds().filter(|_| path.key.contains("/{namespace}/")));
    }
    (served, namespaced)
}

/// The numbers of `info.version`: `v1.30.3-eks` gives `[1, 30, 3]`. A part that is missing counts as 0.
fn release(document: &Node<'_>) -> [u32; 3] {
    let version = document.get("info").get("version").to_string();
    let mut release = [0; 3];
    for (number, part) in release.iter_mut().zip(version.trim_start_matches(['"', 'v']).split('.')) {
        let digits = part.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        *number = digits.parse().unwrap_or(0);
    }
    release
}
