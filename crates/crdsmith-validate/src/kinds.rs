//! The Kinds that objects are held against.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use crdsmith_schema::{Crd, Form, Gvk, Located, Rank};
use foldhash::HashMap;
use serde_json::Value;

use crate::json;
use crate::node::Node;
use crate::subject::{Subject, gvk_of};

/// The `format` that `server_types.yaml` gives to a quantity.
pub(crate) const QUANTITY_FORMAT: &str = "quantity";

/// OpenAPI documents list these as required, but the server accepts an object without them.
const NOT_REALLY_REQUIRED: [(&str, &str); 4] = [
    ("GRPCAction", "service"),
    ("PriorityClass", "value"),
    ("ProjectedVolumeSource", "sources"),
    ("StatefulSetSpec", "serviceName"),
];

static ANY_VALUE: LazyLock<Node> = LazyLock::new(Node::default);

pub(crate) static SERVER_TYPES: LazyLock<Types> = LazyLock::new(|| {
    let documents = crdsmith_schema::read_documents(include_bytes!("server_types.yaml")).documents;
    let schemas = documents.iter().flat_map(|document| json::entries(&document.value));
    Types(schemas.map(|(name, schema)| (name.to_owned(), Node::new(schema))).collect())
});

/// How an API server reads the objects of a Kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// By the schema of a CRD.
    Custom,
    /// Into a Go struct, which a schema only describes. A null is a missing field, and defaults are unknown.
    BuiltIn,
}

/// One version of a Kind.
#[derive(Debug)]
pub(crate) struct Kind {
    pub root: Node,
    pub dialect: Dialect,
    pub is_served: bool,
    pub is_namespaced: bool,
    pub has_status_subresource: bool,
    /// `specReplicasPath` of the scale subresource.
    pub replicas_path: Option<String>,
    pub crd_name: Option<String>,
    /// Where the schema is written, if that is in a source's CRD which an API server has yet to accept.
    pub source: Option<CrdSource>,
}

#[derive(Debug)]
pub(crate) struct CrdSource {
    pub crd: Arc<Crd>,
    pub file: String,
}

/// The named types of OpenAPI documents.
#[derive(Debug, Default)]
pub(crate) struct Types(HashMap<String, Node>);

impl Types {
    pub fn named(&self, name: &str) -> &Node {
        self.0.get(name).unwrap_or(&ANY_VALUE)
    }

    /// The node that a `$ref` leads to. A reference to an unknown type takes any value.
    pub fn resolve<'a>(&'a self, node: &'a Node) -> &'a Node {
        let Some(name) = &node.reference else { return node };
        let of_server = || SERVER_TYPES.0.get(name.strip_prefix("io.k8s.apimachinery.").map(last_label)?);
        of_server().unwrap_or_else(|| self.named(name))
    }
}

pub(crate) enum Lookup<'k> {
    Found(&'k Kind),
    /// The Kind is known, and is served in these other versions.
    NotServed(Vec<String>),
    Unknown,
}

/// The definitions of the Kinds that some objects have.
#[derive(Debug, Default)]
pub struct Kinds {
    loaded: BTreeMap<Gvk, Kind>,
    /// The Kinds that the sources define, whether or not they are loaded.
    known: BTreeSet<Gvk>,
    pub(crate) types: Types,
}

impl Kinds {
    /// `definitions` come from [`crdsmith_schema::parse_whole`], and need hold only the Kinds in use and the types that
    /// those refer to. `known` names every Kind of the sources, which tells a wrong version from an unknown Kind.
    pub fn new<'d>(definitions: impl IntoIterator<Item = &'d Located>, known: BTreeSet<Gvk>) -> Self {
        let mut kinds = Self { known, ..Self::default() };
        for located in definitions {
            let Some(whole) = &located.whole else { continue };
            match &whole.crd {
                Some(crd) => kinds.add_version_of_crd(crd, located),
                None => kinds.add_from_document(located, &whole.enforced["schema"]),
            }
        }
        kinds
    }

    fn add_version_of_crd(&mut self, crd: &Arc<Crd>, located: &Located) {
        let gvk = &located.definition.gvk;
        let file = located.origin.location.as_ref().map(|location| location.file.clone()).unwrap_or_default();
        // A derived CRD is crdsmith's own work, and older servers asked less of a v1beta1 CRD.
        let is_open_to_doubt = located.rank == Rank::Crd && !crd.is_v1beta1() && !file.starts_with("cluster:");
        let Some(version) = crd.version(&gvk.version) else { return };
        let mut root = Node::root(version.schema().map_or(&Value::Null, |schema| schema.value()));
        root.preserves_unknown_fields |= version.schema().is_none();
        if !crd.prunes_unknown_fields() {
            preserve_unknown_fields(&mut root);
        }
        let kind = Kind {
            root,
            dialect: Dialect::Custom,
            is_served: version.is_served(),
            is_namespaced: crd.scope() != Some(crdsmith_schema::Scope::Cluster),
            has_status_subresource: version.has_status_subresource(),
            replicas_path: version.scale_subresource().and_then(replicas_path),
            crd_name: crd.metadata()["name"].as_str().map(str::to_owned),
            source: is_open_to_doubt.then(|| CrdSource { crd: Arc::clone(crd), file }),
        };
        self.loaded.insert(gvk.clone(), kind);
    }

    fn add_from_document(&mut self, located: &Located, schema: &Value) {
        let name = &located.origin.crd;
        let node = || {
            let mut node = Node::new(schema);
            node.required.retain(|field| !NOT_REALLY_REQUIRED.contains(&(last_label(name), field)));
            node
        };
        self.types.0.insert(name.clone(), node());
        if located.definition.form == Form::Type {
            return;
        }
        let keeps_all_of_crd = matches!(located.rank, Rank::Document { is_custom_in_openapi_v3: true, .. });
        let kind = Kind {
            root: Node { is_resource: true, ..node() },
            dialect: if keeps_all_of_crd { Dialect::Custom } else { Dialect::BuiltIn },
            is_served: true,
            is_namespaced: located.definition.namespaced.0 != Some(false),
            has_status_subresource: true,
            replicas_path: None,
            crd_name: None,
            source: None,
        };
        self.loaded.insert(located.definition.gvk.clone(), kind);
    }

    /// Adds the versions of the CRDs among `subjects` that other subjects use. Such a CRD is deployed with its objects,
    /// so it replaces any other definition.
    pub(crate) fn add_crds_among(&mut self, subjects: &[Subject<'_>]) {
        let used: BTreeSet<_> = subjects.iter().filter_map(|subject| subject.gvk.as_ref()).collect();
        for crd in subjects.iter().filter(|subject| subject.is_crd()).map(|subject| &*subject.object) {
            let spec = &crd["spec"];
            for version in json::items(&spec["versions"]) {
                let api_version =
                    [&spec["group"], &version["name"]].map(|part| part.as_str().unwrap_or_default()).join("/");
                let Some(gvk) = gvk_of(&api_version, spec["names"]["kind"].as_str().unwrap_or_default()) else {
                    continue;
                };
                let schema = &version["schema"]["openAPIV3Schema"];
                if !schema.is_object() {
                    continue;
                }
                if version["served"] == true {
                    self.known.insert(gvk.clone());
                }
                if used.contains(&gvk) {
                    let kind = Kind {
                        root: Node::root(schema),
                        dialect: Dialect::Custom,
                        is_served: version["served"] == true,
                        is_namespaced: spec["scope"] != "Cluster",
                        has_status_subresource: version["subresources"]["status"].is_object(),
                        replicas_path: replicas_path(&version["subresources"]["scale"]),
                        crd_name: crd["metadata"]["name"].as_str().map(str::to_owned),
                        source: None,
                    };
                    self.loaded.insert(gvk, kind);
                }
            }
        }
    }

    pub(crate) fn loaded(&self) -> &BTreeMap<Gvk, Kind> {
        &self.loaded
    }

    pub(crate) fn look_up(&self, gvk: &Gvk) -> Lookup<'_> {
        let loaded = self.loaded.get(gvk);
        if let Some(kind) = loaded.filter(|kind| kind.is_served) {
            return Lookup::Found(kind);
        }
        let is_other_version = |other: &&Gvk| other.group == gvk.group && other.kind == gvk.kind && *other != gvk;
        let others: Vec<_> =
            self.known.iter().filter(is_other_version).map(|other| other.version.to_string()).collect();
        let is_known_but_not_loaded = loaded.is_none() && self.known.contains(gvk);
        if is_known_but_not_loaded || (loaded.is_none() && others.is_empty()) {
            Lookup::Unknown
        } else {
            Lookup::NotServed(others)
        }
    }

    /// The Kinds of a group, for a hint at a misspelt Kind.
    pub(crate) fn names_in_group<'a>(&'a self, gvk: &'a Gvk) -> impl Iterator<Item = &'a str> {
        self.known.iter().filter(|other| other.group == gvk.group).map(|other| &*other.kind)
    }
}

fn replicas_path(scale: &Value) -> Option<String> {
    json::known_text(&scale["specReplicasPath"]).map(str::to_owned)
}

fn last_label(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// For a CRD with `preserveUnknownFields`, which `apiextensions.k8s.io/v1beta1` allowed.
fn preserve_unknown_fields(node: &mut Node) {
    node.preserves_unknown_fields = true;
    node.properties.values_mut().chain(node.items.as_deref_mut()).for_each(preserve_unknown_fields);
    if let crate::node::Additional::Values(values) = &mut node.additional {
        preserve_unknown_fields(values);
    }
}
