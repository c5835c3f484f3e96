//! Makes a definition of each Kind and each object type in a Swagger 2 or OpenAPI 3 document of an API server.

mod references;

use std::collections::{BTreeSet, HashSet};

pub(crate) use references::References;

use crate::definition::{Aside, Definition, Form, Located, Origin, Rank};
use crate::lower::{self, Typed};
use crate::names::{Group, Gvk, Kind, Version};
use crate::node::{Entry, Node};
use crate::schema::{Official, Reference, Schema};
use crate::{Parsed, Problem};

const GVK: &str = "x-kubernetes-group-version-kind";
/// The types of Kubernetes' own groups have names that start with this.
const OWN: &str = "io.k8s.api.";
/// These have a Kind and metadata, but are requests and answers. No API server stores one.
const NO_RESOURCES: &str = "ComponentStatus Eviction LocalSubjectAccessReview Scale SelfSubjectAccessReview \
    SelfSubjectReview SelfSubjectRulesReview SubjectAccessReview TokenRequest TokenReview";

/// Any other document, such as that of a service which is no API server, is passed over.
pub(crate) fn collect(document: &Node<'_>, typed: Typed<'_>, parsed: &mut Parsed) {
    let is_third = document.entry("openapi").is_some();
    let holder = match document.entry("components").filter(|_| is_third) {
        Some(components) => components.value.entry("schemas"),
        None => document.entry("definitions").filter(|_| document.entry("swagger").is_some()),
    };
    let Some(holder) = holder.filter(|it| it.value.entries().iter().any(|it| it.value.entry(GVK).is_some())) else {
        return;
    };
    match typed.mapping(holder) {
        Ok(entries) => read(document, entries, is_third, typed, parsed),
        Err(problem) => parsed.problems.push(*problem),
    }
}

fn read(document: &Node<'_>, entries: &[Entry<'_>], is_third: bool, typed: Typed<'_>, parsed: &mut Parsed) {
    let references = References::of(entries, typed);
    let lower = |entry| lower(entry, &references, typed, &mut parsed.problems);
    let lowered: Vec<_> = entries.iter().filter_map(lower).collect();
    let held: HashSet<_> = lowered.iter().flat_map(|(.., uses)| uses).cloned().collect();
    let kinds: HashSet<_> = entries.iter().filter_map(|entry| kind_of(&entry.value)).collect();
    let ((served, namespaced), release) = (scopes(document), release(document));
    for (entry, gvk, mut schema, uses) in lowered {
        let list_kind = Definition::default_list_kind(&gvk.kind);
        let has_list = Kind::new(&list_kind).is_some_and(|kind| kinds.contains(&Gvk { kind, ..gvk.clone() }));
        let is_own = entry.key.starts_with(OWN);
        let metadata = schema.property("metadata").and_then(|it| it.schema.reference.as_deref());
        let is_kind = kind_of(&entry.value).is_some()
            && (metadata == Some(&Reference::Official(Official::ObjectMeta)) || schema.properties.is_empty())
            && !(is_own && NO_RESOURCES.split(' ').any(|name| name == &*gvk.kind))
            // The document of one group also has the Kinds of others that it holds, as StatefulSet holds claims.
            && (has_list || served.contains(&gvk) || !held.contains(&gvk));
        schema.preserves_unknown |= schema.properties.is_empty();
        let form = if is_kind { Form::BuiltIn { has_list, is_own } } else { Form::Type };
        let namespaced = Aside(served.contains(&gvk).then(|| namespaced.contains(&gvk)));
        let definition = Definition { gvk, form, list_kind, served: true, deprecation: None, namespaced, schema };
        let origin =
            Origin { crd: entry.key.to_string(), place: typed.0.place_of(&entry.key), root_properties: vec![] };
        let rank = Rank::Document { is_kind, release, is_third };
        parsed.definitions.push(Located { digest: definition.digest(), definition, origin, rank, uses });
    }
}

/// The name and schema of a Kind or named type, and the definitions that it uses.
fn lower<'n, 'a>(
    entry: &'n Entry<'a>,
    references: &References<'_>,
    typed: Typed<'_>,
    problems: &mut Vec<Problem>,
) -> Option<(&'n Entry<'a>, Gvk, Schema, Vec<Gvk>)> {
    let gvk = references.type_of(&entry.key)?;
    let about = |problem| Problem { crd: Some(entry.key.to_string()), gvk: Some(gvk.clone()), ..problem };
    let (schema, warnings) =
        lower::root(typed, entry, Some(references)).map_err(|it| problems.push(about(*it))).ok()?;
    problems.extend(warnings.into_iter().map(about));
    let mut uses = BTreeSet::new();
    gather(&schema, &mut uses);
    let uses = uses.into_iter().cloned().collect();
    Some((entry, gvk.clone(), schema, uses))
}

fn gather<'s>(schema: &'s Schema, uses: &mut BTreeSet<&'s Gvk>) {
    if let Some(Reference::Type(gvk)) = schema.reference.as_deref() {
        uses.insert(gvk);
    }
    let inner = schema.properties.iter().map(|property| &property.schema);
    inner.chain(schema.items.as_deref()).chain(schema.values()).for_each(|inner| gather(inner, uses));
}

/// The Kind of a definition or an operation that has exactly one.
fn kind_of(node: &Node<'_>) -> Option<Gvk> {
    let named = match &node.entry(GVK)?.value {
        Node::List(all) => all.first().filter(|_| all.len() == 1)?,
        one => one,
    };
    let group = named.text_at("group").filter(|group| !group.is_empty()).unwrap_or(Group::CORE);
    let (version, kind) = (Version::new(named.text_at("version")?)?, Kind::new(named.text_at("kind")?)?);
    Some(Gvk { group: Group::new(group)?, version, kind })
}

/// The Kinds that have a path, and those that have one inside a namespace.
fn scopes(document: &Node<'_>) -> (HashSet<Gvk>, HashSet<Gvk>) {
    let (mut served, mut namespaced) = (HashSet::new(), HashSet::new());
    for path in document.entry("paths").map_or(&[][..], |paths| paths.value.entries()) {
        let kinds = || path.value.entries().iter().filter_map(|operation| kind_of(&operation.value));
        served.extend(kinds());
        namespaced.extend(kinds().filter(|_| path.key.contains("/{namespace}/")));
    }
    (served, namespaced)
}

/// The numbers of `info.version`, such as `v1.30.3-eks`. A part that is missing counts as 0.
fn release(document: &Node<'_>) -> [u32; 3] {
    let version = document.entry("info").and_then(|info| info.value.entry("version"));
    let text = version.map(|entry| entry.value.to_string()).unwrap_or_default();
    let mut parts = text.trim_start_matches(['"', 'v']).split('.');
    [(); 3]
        .map(|()| parts.next().and_then(|it| it.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()).unwrap_or(0))
}
