//! Tells one build of the generator from another, so that no build takes another's results from the cache.

use std::any::TypeId;
use std::sync::LazyLock;

use blake3::Hash;

/// The sources of every crate that all units depend on. A unit's identity adds the sources of its language's crate.
const FINGERPRINTS: [&str; 6] = [
    crdsmith_diagnostic::FINGERPRINT,
    crdsmith_schema::FINGERPRINT,
    crdsmith_model::FINGERPRINT,
    crdsmith_emit::FINGERPRINT,
    crdsmith_db::FINGERPRINT,
    env!("CRDSMITH_FINGERPRINT"),
];

/// Any type that this crate defines would do.
struct InThisCrate;

/// Covers crdsmith's own sources, the compiler, and the version and features of every dependency.
///
/// A library cannot read the `Cargo.lock` that it is built with. But Cargo hashes the whole tree of dependencies into
/// the name under which it compiles a crate, and that name is a part of the `TypeId` of each type in the crate.
pub(crate) static BUILD: LazyLock<Hash> =
    LazyLock::new(|| blake3::hash(format!("{FINGERPRINTS:?} {:?}", TypeId::of::<InThisCrate>()).as_bytes()));
