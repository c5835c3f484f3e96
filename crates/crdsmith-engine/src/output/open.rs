//! Opens a run's outputs, and finds which of the recorded units they still hold. None of this needs the sources.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use crdsmith_db::OutputId;
use crdsmith_diagnostic::Diagnostic;
use rayon::prelude::*;

use crate::cache::entry::CacheEntries;
use crate::cache::records::{FileRecord, UnitRecord, UnitRecords, are_same_records};
use crate::cache::stamp::Stamp;
use crate::output::batches::Batch;
use crate::output::folder::Folder;
use crate::output::line_ends::with_lf;
use crate::output::list::LIST;
use crate::output::lock::FolderLocks;
use crate::output::mode::Mode;
use crate::output::single_file::SingleFile;
use crate::prepare::{Prepared, PreparedOutput};

/// The outputs that could be opened, sorted by real path, and the errors of the others.
#[derive(Default)]
pub(crate) struct OpenOutputs<'a> {
    pub outputs: Vec<OpenOutput<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    locks: FolderLocks,
}

pub(crate) struct OpenOutput<'a> {
    pub id: OutputId,
    pub options: &'a PreparedOutput<'a>,
    pub destination: Destination<'a>,
    /// The records of the units whose files are unchanged.
    pub records: UnitRecords,
    /// Whether `records` differs from what the cache has.
    pub has_new_records: bool,
}

pub(crate) enum Destination<'a> {
    Folder(Folder),
    File(SingleFile<'a>),
}

/// Whether opening the outputs would create no folder.
pub(crate) fn all_folders_exist(batch: &Batch<'_>) -> bool {
    let outputs = batch.iter().map(|(_, output)| output);
    outputs.filter(|output| output.assemble.is_none()).all(|output| output.path.join(LIST).exists())
}

pub(crate) fn open_all<'a>(
    batch: &Batch<'a>,
    packages: &[Prepared<'_>],
    cache: &CacheEntries,
    mode: Mode,
    force: bool,
) -> OpenOutputs<'a> {
    let mut opened = OpenOutputs::default();
    let no_records = UnitRecords::new();
    for &(id, options) in batch {
        match open_destination(options, mode, force || packages[id.package].package.force, &mut opened.locks) {
            Ok(destination) => {
                let cached = cache.get(&options.real_path).map_or(&no_records, |entry| &entry.units);
                let records = verify_records(&destination, cached, mode);
                let has_new_records = !are_same_records(&records, cached);
                opened.outputs.push(OpenOutput { id, options, destination, records, has_new_records });
            }
            Err(error) => opened.diagnostics.push(*error),
        }
    }
    opened
}

fn open_destination<'a>(
    options: &'a PreparedOutput<'a>,
    mode: Mode,
    force: bool,
    locks: &mut FolderLocks,
) -> Result<Destination<'a>, Box<Diagnostic>> {
    if let Some(assemble) = options.assemble {
        return SingleFile::open(options.path, assemble, mode, force).map(Destination::File);
    }
    Folder::open(options.path, mode, force, locks).map(Destination::Folder)
}

fn verify_records(destination: &Destination<'_>, records: &UnitRecords, mode: Mode) -> UnitRecords {
    let verify = |record: &Arc<UnitRecord>| match destination {
        Destination::Folder(folder) => verify_unit(folder, record, mode),
        Destination::File(found) => {
            record.files.iter().all(|file| Some(file.hash) == found.hash).then(|| Arc::clone(record))
        }
    };
    records.par_iter().filter_map(|(name, record)| Some((name.clone(), verify(record)?))).collect()
}

/// The record with its stamps brought up to date, or `None` if a file's content has changed.
pub(crate) fn verify_unit(folder: &Folder, record: &Arc<UnitRecord>, mode: Mode) -> Option<Arc<UnitRecord>> {
    let stamps: Vec<_> = record.files.par_iter().map(|file| verify_file(folder, file, mode).ok()).collect();
    let mut verified = Arc::clone(record);
    for (position, stamp) in stamps.into_iter().enumerate() {
        if stamp? != record.files[position].stamp {
            Arc::make_mut(&mut verified).files[position].stamp = stamp?;
        }
    }
    Some(verified)
}

/// A generated file is gone, or has other content.
struct Changed;

/// The stamp to record for a file that is unchanged. A check trusts no stamp, and always reads the file.
fn verify_file(folder: &Folder, record: &FileRecord, mode: Mode) -> Result<Option<Stamp>, Changed> {
    let path = folder.path(&record.path);
    let metadata = path.symlink_metadata().ok().filter(fs::Metadata::is_file).ok_or(Changed)?;
    let stamp = Stamp::of(&metadata);
    if mode == Mode::Write && record.stamp == Some(stamp) {
        return Ok(record.stamp);
    }
    let reliable_stamp = stamp.if_reliable(SystemTime::now());
    let is_recorded = |bytes: &[u8]| blake3::hash(bytes) == record.hash;
    match fs::read(path) {
        Ok(bytes) if is_recorded(&bytes) || is_recorded(with_lf(&bytes).as_bytes()) => Ok(reliable_stamp),
        _ => Err(Changed),
    }
}
