//! Divides a run's outputs into batches, because a folder's lock takes a file descriptor, and macOS allows 256.

use crdsmith_db::OutputId;

use crate::prepare::{Prepared, PreparedOutput};

const OUTPUTS_IN_A_BATCH: usize = 64;

/// Outputs that are open at the same time, sorted by real path.
pub(crate) type Batch<'a> = Vec<(OutputId, &'a PreparedOutput<'a>)>;

/// An output that lies inside another is in the same batch, so that batches never affect each other.
pub(crate) fn of<'a>(packages: &'a [Prepared<'a>]) -> Vec<Batch<'a>> {
    let mut sorted = Vec::new();
    for (package, prepared) in packages.iter().enumerate() {
        let outputs = prepared.outputs.iter().enumerate();
        sorted.extend(outputs.map(|(output, options)| (OutputId { package, output }, options)));
    }
    // All runs lock their folders in this order, so no two runs can wait for each other.
    sorted.sort_by_key(|(_, options)| &options.real_path);

    let mut batches: Vec<Batch<'a>> = Vec::new();
    for (id, options) in sorted {
        let lies_inside =
            |batch: &Batch<'_>| batch.iter().any(|(_, outer)| options.real_path.starts_with(&outer.real_path));
        match batches.last_mut() {
            Some(batch) if batch.len() < OUTPUTS_IN_A_BATCH || lies_inside(batch) => batch.push((id, options)),
            _ => batches.push(vec![(id, options)]),
        }
    }
    batches
}
