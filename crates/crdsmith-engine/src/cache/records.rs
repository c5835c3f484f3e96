//! What is remembered of the units that an output holds.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use blake3::Hash;
use crdsmith_emit::{Exports, Warning};
use crdsmith_model::ModuleName;
use serde::{Deserialize, Serialize};

use crate::cache::stamp::Stamp;

/// The units of one output, by the name of the module in the output's language.
pub(crate) type UnitRecords = BTreeMap<String, Arc<UnitRecord>>;

/// A unit as it was last generated.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct UnitRecord {
    pub module: ModuleName,
    /// The files and warnings hold for as long as the unit has this key.
    pub key: Hash,
    pub files: Vec<FileRecord>,
    pub warnings: Vec<Warning>,
    /// The exports hold for as long as the unit has this exports key.
    pub exports_key: Hash,
    pub exports: Arc<Exports>,
}

/// A generated file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileRecord {
    /// Relative to the output's folder. Empty if the output is itself this file.
    pub path: String,
    pub hash: Hash,
    pub stamp: Option<Stamp>,
}

/// Whether both hold the very same records. Equal copies count as different, which makes this quick.
pub(crate) fn are_same_records(first: &UnitRecords, second: &UnitRecords) -> bool {
    first.len() == second.len() && first.values().zip(second.values()).all(|(a, b)| Arc::ptr_eq(a, b))
}

/// Drops the stamps of files written so shortly before `now` that another write might leave the stamp unchanged.
pub(crate) fn without_unreliable_stamps(mut records: UnitRecords, now: SystemTime) -> UnitRecords {
    let reliable_stamp = |file: &FileRecord| file.stamp.and_then(|stamp| stamp.if_reliable(now));
    for record in records.values_mut() {
        if record.files.iter().any(|file| file.stamp != reliable_stamp(file)) {
            for file in &mut Arc::make_mut(record).files {
                file.stamp = reliable_stamp(file);
            }
        }
    }
    records
}
