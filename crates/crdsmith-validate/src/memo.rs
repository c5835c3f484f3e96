//! Compiles each pattern and rule once, however many schemas and versions repeat it.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

/// A long-lived process, such as `crdsmith watch`, starts afresh when it has seen this many texts.
const MAX_ENTRIES: usize = 10_000;

type Slot<T> = Arc<OnceLock<Arc<T>>>;

pub(crate) struct Memo<T> {
    slots: LazyLock<Mutex<HashMap<String, Slot<T>>>>,
    compile: fn(&str) -> T,
}

impl<T> Memo<T> {
    pub const fn new(compile: fn(&str) -> T) -> Self {
        Self { slots: LazyLock::new(Mutex::default), compile }
    }

    pub fn get(&self, text: &str) -> Arc<T> {
        Arc::clone(self.slot(text).get_or_init(|| Arc::new((self.compile)(text))))
    }

    /// The lock is released before anything is compiled.
    fn slot(&self, text: &str) -> Slot<T> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.get(text) {
            return Arc::clone(slot);
        }
        if slots.len() >= MAX_ENTRIES {
            slots.clear();
        }
        Arc::clone(slots.entry(text.to_owned()).or_default())
    }
}
