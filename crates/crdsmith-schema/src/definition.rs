//! One version of one CRD, or one Kind or type of an OpenAPI document.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{Gvk, Kind, Place, Schema};

/// Everything about a Kind or type that an SDK, or a report of changes, depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    /// Its group, version and Kind.
    pub gvk: Gvk,
    /// What it is.
    pub form: Form,
    /// `names.listKind`, or its default.
    pub list_kind: Box<str>,
    /// Whether the API server serves this version.
    pub served: bool,
    /// Present if the version is deprecated, and empty if the CRD gives no warning of its own.
    pub deprecation: Option<Box<str>>,
    /// Whether its objects are in namespaces, if that is known.
    pub namespaced: Aside<Option<bool>>,
    /// The root schema. A CRD that has none, or that switches pruning off, has one that preserves unknown fields.
    pub schema: Schema,
}

impl Definition {
    /// Equal for equal definitions. It may differ between builds, so nothing generated may depend on it.
    pub fn digest(&self) -> blake3::Hash {
        let mut bytes = Bytes(Vec::with_capacity(1 << 16));
        self.hash(&mut bytes);
        blake3::hash(&bytes.0)
    }

    pub(crate) fn default_list_kind(kind: &Kind) -> Box<str> {
        format!("{kind}List").into()
    }
}

/// What a definition is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Form {
    /// A version of a CRD.
    Crd,
    /// A Kind of an OpenAPI document.
    BuiltIn {
        /// Whether the document has a List of it.
        has_list: bool,
        /// Whether it is one of Kubernetes' own, which may have moved between groups.
        is_own: bool,
    },
    /// An object that Kinds of an OpenAPI document may hold.
    Type,
}

/// Of two definitions of one thing, that of the higher rank is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    /// From an OpenAPI document.
    Document {
        /// A Kind stays one, though a newer document only holds it.
        is_kind: bool,
        /// The numbers of the server's version.
        release: [u32; 3],
        /// OpenAPI 3 says more than Swagger 2 does.
        is_third: bool,
    },
    /// A CRD says more than the API server's rendering of it does.
    Crd,
}

/// Something that no SDK depends on, and that a digest therefore leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aside<T>(pub T);

impl<T> Hash for Aside<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A definition and where it was found.
#[derive(Debug)]
pub struct Located {
    /// The definition.
    pub definition: Definition,
    /// Its [`Definition::digest`].
    pub digest: blake3::Hash,
    /// Where it was found.
    pub origin: Origin,
    /// How it stands against another of the same thing.
    pub rank: Rank,
    /// The definitions that it refers to, sorted.
    pub uses: Vec<Gvk>,
}

/// What later stages need to point at a definition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The CRD's name, or the definition's in its document.
    pub crd: String,
    /// Where the version is named.
    pub place: Option<Place>,
    /// Where the root properties are, other than those that every object has.
    pub root_properties: Vec<(String, Place)>,
}

/// blake3 is several times faster on one long slice than on many short ones.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}
