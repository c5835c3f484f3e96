//! One version of one CRD, or one Kind or type of an OpenAPI document.

use std::hash::{Hash, Hasher};

use crdsmith_diagnostic::Location;
use serde::{Deserialize, Serialize};

use crate::{CrdOutline, Gvk, Kind, Schema, Whole};

/// The projection of a Kind or type that an SDK is made from. [`Whole`] has what the projection leaves out.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Definition {
    /// Its group, version and Kind.
    pub gvk: Gvk,
    /// What it is.
    pub form: Form,
    /// `names.listKind`, or its default.
    pub list_kind: Box<str>,
    /// Whether the API server serves this version.
    pub served: bool,
    /// Whether the API server ignores `status` in a user's object. If not, the user sends `status` like any other field.
    /// An OpenAPI document is taken to mean that it does.
    pub has_status_subresource: bool,
    /// Present if the version is deprecated, and empty if the CRD gives no warning of its own.
    pub deprecation: Option<Box<str>>,
    /// Whether its objects are in namespaces, if that is known.
    pub namespaced: Unhashed<Option<bool>>,
    /// The root schema. A CRD that has none, or that switches pruning off, has one that preserves unknown fields.
    pub schema: Schema,
}

impl Definition {
    /// Equal for equal definitions. It may differ between releases, so no generated text may contain it.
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
    /// A version of a CRD, which may be derived from another object. See [`Rank::Derived`].
    Crd,
    /// A Kind of an OpenAPI document.
    BuiltIn {
        /// Whether the document has a List of it.
        has_list: bool,
        /// Whether Kubernetes itself defines the Kind. Such a Kind may have moved between groups.
        is_own: bool,
    },
    /// A named type of an OpenAPI document, such as `PodSpec`, that Kinds refer to.
    Type,
}

/// When two sources define the same Kind or type, the definition with the higher rank is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    /// Derived from a Crossplane, kro or Gatekeeper object, as its controller would make the CRD. Anything that comes
    /// from the real CRD is more certain.
    Derived,
    /// From an OpenAPI document.
    Document {
        /// A document that serves the Kind beats a newer document that only refers to it.
        is_kind: bool,
        /// Whether this is a custom Kind from the OpenAPI 3 document of its group. Such a document names no release,
        /// and keeps what Swagger 2 drops from a CRD.
        is_custom_in_openapi_v3: bool,
        /// The numbers of the server's version.
        release: [u32; 3],
        /// OpenAPI 3 says more than Swagger 2 does.
        is_openapi_v3: bool,
    },
    /// A CRD says more than the API server's rendering of it does.
    Crd,
}

/// A field that no SDK depends on, and that [`Definition::digest`] therefore leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unhashed<T>(pub T);

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A definition and where it was found.
#[derive(Debug)]
pub struct Located {
    /// The definition.
    pub definition: Definition,
    /// Its [`Definition::digest`], which changes only when an SDK may change.
    pub digest: blake3::Hash,
    /// A digest of what the API server enforces: the schema with its CEL rules and list types, the scope, the plural
    /// and the subresources. Descriptions, messages and the CRD's metadata do not count.
    pub enforced_digest: blake3::Hash,
    /// The document of its CRD. A derived Kind has none, and neither has a definition from an OpenAPI document.
    pub crd: Option<CrdOutline>,
    /// The lossless form, which only [`crate::parse_whole`] keeps.
    pub whole: Option<Box<Whole>>,
    /// Where it was found.
    pub origin: Origin,
    /// Decides between this and another definition of the same Kind or type.
    pub rank: Rank,
    /// The definitions that it refers to, sorted.
    pub uses: Vec<Gvk>,
}

/// What later stages need to point at a definition. The locations lack the file's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The CRD's name, or the definition's in its document.
    pub crd: String,
    /// Where the version is named.
    pub location: Option<Location>,
    /// Where the root properties are, other than those that every object has.
    pub root_properties: Vec<(String, Location)>,
}

/// Collects the bytes to hash, since blake3 is several times faster on one long slice than on many short slices.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Lengths and enum tags are nearly all small, and would otherwise take eight bytes each.
    fn write_usize(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(small) if small < u8::MAX => self.0.push(small),
            _ => {
                self.0.push(u8::MAX);
                self.write(&number.to_le_bytes());
            }
        }
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}
