//! Parses the documents of planned CRDs, and merges each CRD's pieces.

use std::collections::BTreeMap;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::{InstallableCrd, Keep};
use rayon::prelude::*;
use serde_json::Value;

use crate::crds::plan::PlannedCrd;
use crate::stages::catalog::Catalog;
use crate::stages::loader;

/// The position of a CRD among those to load, and the position of one of its pieces.
type PiecePosition = (usize, usize);

/// What became of one document.
enum Loaded<T> {
    /// The document is a whole CRD. It is printed at once, because text takes a fraction of the memory of a [`Value`].
    Printed(T),
    Piece(InstallableCrd),
}

/// Gives what `print` makes of each CRD, in the order of `crds`. Each file is parsed once.
pub(crate) fn load<T: Send>(
    catalog: &Catalog<'_>,
    crds: &[&PlannedCrd],
    print: impl Fn(Value) -> T + Sync,
) -> Result<Vec<T>, Box<Diagnostic>> {
    let mut wanted_by_file = BTreeMap::<usize, BTreeMap<usize, PiecePosition>>::new();
    for (crd_position, crd) in crds.iter().enumerate() {
        for (piece_position, piece) in crd.pieces.iter().enumerate() {
            let wanted = wanted_by_file.entry(piece.source.file).or_default();
            wanted.insert(piece.source.entry, (crd_position, piece_position));
        }
    }

    let load_file = |(file, wanted): (usize, BTreeMap<usize, PiecePosition>)| -> Result<Vec<_>, Box<Diagnostic>> {
        let (mut loaded, mut entry) = (Vec::new(), 0);
        loader::parse_again(&catalog.inputs.files[file], Keep::Whole, |part| {
            for located in part.definitions {
                if let (Some(&position), Some(crd)) = (wanted.get(&entry), located.whole.and_then(|whole| whole.crd)) {
                    let piece = InstallableCrd::new(&crd);
                    let is_whole = crds[position.0].pieces.len() == 1;
                    let document =
                        if is_whole { Loaded::Printed(print(piece.into_value())) } else { Loaded::Piece(piece) };
                    loaded.push((position, document));
                }
                entry += 1;
            }
        })?;
        Ok(loaded)
    };
    let files = wanted_by_file.into_par_iter().map(load_file).collect::<Result<Vec<_>, _>>()?;

    let mut printed = BTreeMap::new();
    let mut merged = BTreeMap::<usize, InstallableCrd>::new();
    for ((crd_position, _), document) in files.into_iter().flatten().collect::<BTreeMap<_, _>>() {
        match (document, merged.get_mut(&crd_position)) {
            (Loaded::Printed(text), _) => _ = printed.insert(crd_position, text),
            (Loaded::Piece(piece), Some(crd)) => crd.merge(piece),
            (Loaded::Piece(piece), None) => _ = merged.insert(crd_position, piece),
        }
    }
    printed.par_extend(merged.into_par_iter().map(|(position, crd)| (position, print(crd.into_value()))));
    Ok(printed.into_values().collect())
}
