//! Warns, in watch mode, of local CRDs that an API server would refuse.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use blake3::Hash;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::Rank;
use crdsmith_sources::Body;
use crdsmith_validate::{Batch, Input, Kinds};
use rayon::prelude::*;

use crate::stages::catalog::Catalog;
use crate::stages::loader::{self, SourceFile};

/// Checking means parsing again. If the local CRDs are larger than this, a file is checked only once it changes.
const MAX_BYTES_AT_START: u64 = 16 << 20;

/// Remembers the warnings of each file, so that a run checks only what has changed.
#[derive(Default)]
pub(crate) struct CrdWarnings {
    /// `None` before the first run.
    known: Option<HashMap<Key, Vec<Diagnostic>>>,
}

/// A file's name, and the content of the files that hold pieces of the same CRDs, its own included.
type Key = (String, Vec<Hash>);

impl CrdWarnings {
    /// Leaves out a warning at a line that one of `reported` points at already.
    pub fn of(&mut self, catalogs: &[Catalog<'_>], reported: &[Diagnostic]) -> Vec<Diagnostic> {
        let files: BTreeMap<_, _> = local_files(catalogs).map(|file| (file.input.name.as_str(), file)).collect();
        let mut files_by_crd = HashMap::<&str, BTreeSet<&str>>::new();
        for (name, file) in &files {
            crd_names(file).for_each(|crd| files_by_crd.entry(crd).or_default().extend([*name]));
        }

        let skips_all = self.known.is_none() && files.values().map(|file| file.size).sum::<u64>() > MAX_BYTES_AT_START;
        let before = self.known.take().unwrap_or_default();
        let checked = files.par_iter().map(|(&name, file)| {
            let piece_names: BTreeSet<_> = crd_names(file).flat_map(|crd| &files_by_crd[crd]).collect();
            let pieces: Vec<_> = piece_names.into_iter().map(|piece| files[piece]).collect();
            let key = (name.to_owned(), pieces.iter().map(|piece| piece.hash).collect());
            let check_now = || if skips_all { Vec::new() } else { check(name, &pieces) };
            let warnings = before.get(&key).cloned().unwrap_or_else(check_now);
            (key, warnings)
        });
        let known = self.known.insert(checked.collect());
        at_other_lines(known.values().flatten().cloned(), reported)
    }
}

/// The warnings about a single file.
pub(crate) fn of_file(file: &SourceFile, catalogs: &[Catalog<'_>]) -> Vec<Diagnostic> {
    let crds: BTreeSet<_> = crd_names(file).collect();
    let pieces = local_files(catalogs).filter(|other| crd_names(other).any(|crd| crds.contains(crd)));
    let pieces: BTreeMap<_, _> = pieces.map(|piece| (&piece.input.name, piece)).collect();
    check(&file.input.name, &Vec::from_iter(pieces.into_values()))
}

/// Leaves out a warning at a line that one of `reported` points at already.
pub(crate) fn at_other_lines(warnings: impl Iterator<Item = Diagnostic>, reported: &[Diagnostic]) -> Vec<Diagnostic> {
    let lines_reported: BTreeSet<_> = reported.iter().filter_map(line_of).collect();
    warnings.filter(|warning| line_of(warning).is_none_or(|line| !lines_reported.contains(&line))).collect()
}

/// The local files that hold CRDs.
fn local_files<'c>(catalogs: &'c [Catalog<'_>]) -> impl Iterator<Item = &'c SourceFile> {
    let all_files = catalogs.iter().flat_map(|catalog| &catalog.inputs.files);
    all_files.filter(|file| matches!(file.input.body, Body::File(_)) && crd_names(file).next().is_some())
}

fn crd_names(file: &SourceFile) -> impl Iterator<Item = &str> {
    let crds = file.summary.entries.iter().filter(|entry| entry.outline.rank == Rank::Crd);
    crds.map(|entry| entry.origin.crd.as_str())
}

/// The warnings about the file of that name, which is one of `pieces`.
fn check(name: &str, pieces: &[&SourceFile]) -> Vec<Diagnostic> {
    // If a file has changed since it was hashed, another run is due.
    let read =
        |file: &SourceFile| loader::read(&file.input).map(|bytes| crdsmith_schema::read_documents(&bytes).documents);
    let documents: Vec<_> = pieces.iter().map(|file| (&file.input.name, read(file).unwrap_or_default())).collect();
    let inputs =
        documents.iter().flat_map(|(file, documents)| documents.iter().map(|document| Input { document, file }));
    let verdict = Batch::new(inputs).into_crds().check(Kinds::default());
    let faults =
        verdict.diagnostics.into_iter().filter(|found| [codes::REFUSED_CRD, codes::DOUBTFUL_CRD].contains(&found.code));
    faults.filter(|found| line_of(found).is_some_and(|(file, _)| file == name)).map(Diagnostic::into_warning).collect()
}

fn line_of(diagnostic: &Diagnostic) -> Option<(&str, usize)> {
    let location = diagnostic.location.as_ref()?;
    Some((&location.file, location.line?))
}
