//! Keeps typed values, such as the files of a commit, among the store's downloads.

use crdsmith_store::{Shelf, Store};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;

pub(crate) fn get<T: DeserializeOwned>(store: &Store, key: &str) -> Option<T> {
    let bytes = store.get(Shelf::Downloads, versioned(key).as_bytes())?;
    postcard::from_bytes(&bytes).ok()
}

pub(crate) fn put(store: &Store, key: &str, value: &impl Serialize) {
    if let Ok(bytes) = postcard::to_stdvec(value) {
        store.put(Shelf::Downloads, versioned(key).as_bytes(), &bytes);
    }
}

/// Returns the cached value, or else computes the value and caches it.
pub(crate) fn get_or_insert<T>(store: &Store, key: &str, compute: impl FnOnce() -> Result<T>) -> Result<T>
where
    T: Serialize + DeserializeOwned,
{
    if let Some(value) = get(store, key) {
        return Ok(value);
    }
    let value = compute()?;
    put(store, key, &value);
    Ok(value)
}

/// Another release may choose other files, or encode them in another way.
fn versioned(key: &str) -> String {
    format!("{} {key}", env!("CARGO_PKG_VERSION"))
}
