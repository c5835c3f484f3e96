//! Goes through two schemas of a Kind side by side.

use std::collections::{HashMap, VecDeque};

use crdsmith_schema::{Definition, Form, Gvk, Reference, Schema};
use serde_json::Value;

use super::node::{Node, Schemas, describe_type, type_name};
use super::recorder::{Recorder, spelled};
use super::{constraints, fields, keywords, rules};
use crate::change::Impact;
use crate::path;

/// An SDK has its own types for these at the root, whatever the schema says.
const STANDARD_ROOT_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// At how many paths one named type is compared. A chain of types that each use the next twice has more paths than
/// anyone could read.
const MAX_VISITS: usize = 32;

/// The old and the new schema of one path.
struct Place<'a> {
    path: String,
    nodes: [Node<'a>; 2],
    /// The named types on the way here.
    enclosing_types: Vec<[Option<&'a Gvk>; 2]>,
}

struct Walk<'a> {
    schemas: [&'a Schemas<'a>; 2],
    /// Whether the definitions are CRDs on both sides.
    are_crds: bool,
    is_kind: bool,
    pending: VecDeque<Place<'a>>,
    /// How often each named type of each side has been compared.
    visits: HashMap<(usize, Option<&'a Gvk>), usize>,
}

/// Goes breadth first, so that a named type is compared at the paths nearest the root. A recursive type is not entered
/// again from inside itself.
pub(super) fn compare<'a>(
    schemas: [&'a Schemas<'a>; 2],
    definitions: [&'a Definition; 2],
    enforced: [&'a Value; 2],
    recorder: &mut Recorder<'_>,
) {
    let nodes = [0, 1].map(|side| Node::root(&definitions[side].schema, enforced[side]));
    let is_kind = definitions.iter().all(|definition| definition.form != Form::Type);
    let are_crds = definitions.iter().all(|definition| definition.form == Form::Crd);
    let ignores_status = is_kind && definitions.iter().all(|definition| definition.has_status_subresource);
    let mut walk = Walk { schemas, are_crds, is_kind, pending: VecDeque::new(), visits: HashMap::new() };
    if is_kind {
        walk.compare_object_names(&nodes, recorder);
    }
    let enclosing_types = vec![[Some(&definitions[0].gvk); 2]];
    walk.pending.push_back(Place { path: String::new(), nodes, enclosing_types });
    while let Some(place) = walk.pending.pop_front() {
        recorder.path.clone_from(&place.path);
        recorder.is_in_ignored_status = ignores_status && path::is_within(&place.path, "status");
        walk.visit(place, recorder);
    }
}

impl<'a> Walk<'a> {
    fn visit(&mut self, Place { path, nodes, mut enclosing_types }: Place<'a>, recorder: &mut Recorder<'_>) {
        if !path.is_empty() && !compare_types(&nodes, recorder) {
            return;
        }
        self.compare_checks(&nodes, recorder);
        let [Some(old), Some(new)] = [0, 1].map(|side| self.schemas[side].resolve(&nodes[side])) else {
            // An official type has no schema here to compare.
            let name = |node: &Node<'_>| official(node.schema).unwrap_or_else(|| describe_type(node.schema));
            return recorder.add(Impact::Review, "type", nodes.each_ref().map(name).map(Some));
        };
        let resolved = [old, new];
        let names = nodes.each_ref().map(Node::named_type);
        if names.iter().all(Option::is_some) {
            let counts =
                [0, 1].map(|side| *self.visits.entry((side, names[side])).and_modify(|count| *count += 1).or_insert(1));
            if counts.iter().any(|&count| count > MAX_VISITS) || enclosing_types.contains(&names) {
                return;
            }
            enclosing_types.push(names);
            self.compare_checks(&resolved, recorder);
        }
        self.compare_contents(Place { path, nodes: resolved, enclosing_types }, recorder);
    }

    /// Compares what two schemas ask of a value itself.
    fn compare_checks(&self, nodes: &[Node<'_>; 2], recorder: &mut Recorder<'_>) {
        constraints::compare(nodes, recorder);
        rules::compare(nodes, recorder);
        keywords::compare(nodes, self.are_crds, recorder);
    }

    /// Compares which keys and items a value may have, and queues their schemas.
    fn compare_contents(&mut self, Place { path, nodes, enclosing_types }: Place<'a>, recorder: &mut Recorder<'_>) {
        let [old, new] = &nodes;
        if old.keeps_unknown != new.keeps_unknown {
            let flags = [old, new].map(|node| node.schema.preserves_unknown);
            recorder.permission("x-kubernetes-preserve-unknown-fields", flags);
        }
        let is_embedded = [old, new].map(|node| node.schema.embedded);
        recorder.add(Impact::Review, "x-kubernetes-embedded-resource", spelled(is_embedded));

        let mut queue = |path: String, nodes| {
            self.pending.push_back(Place { path, nodes, enclosing_types: enclosing_types.clone() });
        };
        let elements = [
            ("items", path::ITEMS, nodes.each_ref().map(Node::items)),
            ("additionalProperties", path::VALUES, nodes.each_ref().map(Node::values)),
        ];
        for (aspect, step, pair) in elements {
            let described = pair.each_ref().map(|node| node.as_ref().map(|node| describe_type(node.schema)));
            let is_loosened = match pair {
                [Some(before), Some(after)] => {
                    queue(format!("{path}{step}"), [before, after]);
                    continue;
                }
                // The API server dropped the keys of an object that was no map.
                [None, _] => step == path::VALUES && !old.keeps_unknown,
                [Some(_), None] => new.keeps_unknown,
            };
            recorder.add(if is_loosened { Impact::Compatible } else { Impact::Breaking }, aspect, described);
        }

        let is_object_root = self.is_kind && path.is_empty();
        for key in fields::keys(&nodes).into_iter().filter(|key| !is_object_root || !STANDARD_ROOT_KEYS.contains(key)) {
            recorder.path = path::child(&path, key);
            fields::compare(&nodes, key, recorder);
            if let [Some(before), Some(after)] = nodes.each_ref().map(|node| node.property(key)) {
                queue(recorder.path.clone(), [before, after]);
            }
        }
    }

    /// Within `metadata`, a CRD may constrain only `name` and `generateName`.
    fn compare_object_names(&self, roots: &[Node<'_>; 2], recorder: &mut Recorder<'_>) {
        let anything = Schema::default();
        let unconstrained = || Node::root(&anything, &Value::Null);
        for key in ["name", "generateName"] {
            let nodes = roots.each_ref().map(|root| root.property("metadata")?.property(key));
            recorder.path = path::child("metadata", key);
            self.compare_checks(&nodes.map(|node| node.unwrap_or_else(unconstrained)), recorder);
        }
    }
}

/// Says whether the new type takes every value of the old type, so that it makes sense to compare the rest.
fn compare_types(nodes: &[Node<'_>; 2], recorder: &mut Recorder<'_>) -> bool {
    let schemas = nodes.each_ref().map(|node| node.schema);
    let impact = match schemas.map(type_name) {
        [before, after] if before == after => return true,
        ["integer", "number"] | ["integer" | "string", "int-or-string"] | [_, "any"] => Impact::Compatible,
        _ => Impact::Breaking,
    };
    recorder.add(impact, "type", schemas.map(describe_type).map(Some));
    impact == Impact::Compatible
}

fn official(schema: &Schema) -> Option<String> {
    if let Reference::Official(name) = schema.reference.as_deref()? { Some(format!("{name:?}")) } else { None }
}
