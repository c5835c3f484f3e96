//! One version of one CRD.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{Gvk, Kind, Place, Schema};

/// Everything about one version of a CRD that an SDK depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    /// Its group, version and Kind.
    pub gvk: Gvk,
    /// `names.listKind`, or its default.
    pub list_kind: Box<str>,
    /// Whether the API server serves this version.
    pub served: bool,
    /// Present if the version is deprecated, and empty if the CRD gives no warning of its own.
    pub deprecation: Option<Box<str>>,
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

/// A definition and where it was found.
#[derive(Debug)]
pub struct Located {
    /// The definition.
    pub definition: Definition,
    /// Its [`Definition::digest`].
    pub digest: blake3::Hash,
    /// Where it was found.
    pub origin: Origin,
}

/// What later stages need to point at a definition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The CRD's name.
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
