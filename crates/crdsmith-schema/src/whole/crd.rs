//! A whole CRD. Its document is the only copy of the data, and the methods here are typed views of that document.

use serde_json::Value;

use super::{WholeSchema, if_set, items, strings};
use crate::{Document, Step};

/// A CRD with nothing left out. The views hide the differences between `apiextensions.k8s.io/v1` and `v1beta1`.
#[derive(Debug)]
pub struct Crd {
    /// The CRD as it is written, with its positions.
    pub document: Document,
}

/// `spec.names`.
#[derive(Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in Kubernetes")]
pub struct Names<'a> {
    pub kind: &'a str,
    pub list_kind: Option<&'a str>,
    pub plural: Option<&'a str>,
    pub singular: Option<&'a str>,
    pub short_names: Vec<&'a str>,
    pub categories: Vec<&'a str>,
}

/// `spec.scope`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in Kubernetes")]
pub enum Scope {
    Cluster,
    Namespaced,
}

impl Crd {
    /// `metadata`, with its labels and annotations.
    pub fn metadata(&self) -> &Value {
        &self.document.value["metadata"]
    }

    /// Whether the CRD is written as `apiextensions.k8s.io/v1beta1`, which Kubernetes 1.22 removed.
    pub fn is_v1beta1(&self) -> bool {
        self.document.value["apiVersion"] == "apiextensions.k8s.io/v1beta1"
    }

    /// `spec.group`.
    pub fn group(&self) -> &str {
        self.spec()["group"].as_str().unwrap_or_default()
    }

    /// `spec.names`.
    pub fn names(&self) -> Names<'_> {
        let names = &self.spec()["names"];
        Names {
            kind: names["kind"].as_str().unwrap_or_default(),
            list_kind: names["listKind"].as_str(),
            plural: names["plural"].as_str(),
            singular: names["singular"].as_str(),
            short_names: strings(&names["shortNames"]),
            categories: strings(&names["categories"]),
        }
    }

    /// `spec.scope`, if the CRD gives a valid scope.
    pub fn scope(&self) -> Option<Scope> {
        match self.spec()["scope"].as_str()? {
            "Cluster" => Some(Scope::Cluster),
            "Namespaced" => Some(Scope::Namespaced),
            _ => None,
        }
    }

    /// `spec.conversion`.
    pub fn conversion(&self) -> Option<&Value> {
        if_set(&self.spec()["conversion"])
    }

    /// Whether the API server drops fields that the schema does not declare. `v1beta1` keeps them by default.
    pub fn prunes_unknown_fields(&self) -> bool {
        !self.spec()["preserveUnknownFields"].as_bool().unwrap_or(self.is_v1beta1())
    }

    /// Every version, in the order written.
    pub fn versions(&self) -> impl Iterator<Item = CrdVersion<'_>> {
        let listed = items(&self.spec()["versions"]).len();
        let sole_version = (listed == 0).then_some(None);
        (0..listed).map(Some).chain(sole_version).map(|index| CrdVersion { crd: self, index })
    }

    /// The version of that name, such as `v1`.
    pub fn version(&self, name: &str) -> Option<CrdVersion<'_>> {
        self.versions().find(|version| version.name() == name)
    }

    fn spec(&self) -> &Value {
        &self.document.value["spec"]
    }
}

/// One version of a [`Crd`].
#[derive(Clone, Copy, Debug)]
pub struct CrdVersion<'a> {
    crd: &'a Crd,
    /// The index in `spec.versions`. A `v1beta1` CRD may name its only version in `spec.version` instead.
    index: Option<usize>,
}

impl<'a> CrdVersion<'a> {
    /// Such as `v1`.
    pub fn name(self) -> &'a str {
        self.own_or_shared("name", "version").as_str().unwrap_or_default()
    }

    /// `served`.
    pub fn is_served(self) -> bool {
        self.own("served").as_bool().unwrap_or(true)
    }

    /// `storage`.
    pub fn is_storage(self) -> bool {
        self.index.is_none() || self.own("storage") == true
    }

    /// Whether `status` is written through a subresource, so that the API server ignores it in a user's object.
    pub fn has_status_subresource(self) -> bool {
        !self.own_or_shared("subresources", "subresources")["status"].is_null()
    }

    /// `subresources.scale`.
    pub fn scale_subresource(self) -> Option<&'a Value> {
        if_set(&self.own_or_shared("subresources", "subresources")["scale"])
    }

    /// The JSON path of each of `selectableFields`.
    pub fn selectable_fields(self) -> Vec<&'a str> {
        let fields = items(self.own_or_shared("selectableFields", "selectableFields"));
        fields.iter().filter_map(|field| field["jsonPath"].as_str()).collect()
    }

    /// `additionalPrinterColumns`.
    pub fn printer_columns(self) -> &'a [Value] {
        items(self.own_or_shared("additionalPrinterColumns", "additionalPrinterColumns"))
    }

    /// `openAPIV3Schema`.
    pub fn schema(self) -> Option<WholeSchema<'a>> {
        WholeSchema::new(&self.own_or_shared("schema", "validation")["openAPIV3Schema"])
    }

    /// The path to [`Self::schema`] in the CRD's document, for [`Document::location`].
    pub fn schema_path(self) -> Vec<Step<'static>> {
        let holder = match self.index.filter(|_| !self.own("schema").is_null()) {
            Some(index) => vec![Step::Key("versions"), Step::Index(index), Step::Key("schema")],
            None => vec![Step::Key("validation")],
        };
        [vec![Step::Key("spec")], holder, vec![Step::Key("openAPIV3Schema")]].concat()
    }

    fn own(self, key: &str) -> &'a Value {
        self.index.map_or(&Value::Null, |index| &self.crd.spec()["versions"][index][key])
    }

    /// `v1beta1` lets `spec` hold a setting for all versions.
    fn own_or_shared(self, key: &str, key_in_spec: &str) -> &'a Value {
        if_set(self.own(key)).unwrap_or(&self.crd.spec()[key_in_spec])
    }
}
