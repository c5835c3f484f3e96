//! Locks the output folders, and finds which of the recorded units they still hold. None of this needs the sources.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::cache::{CacheFile, Units};
use crate::folder::{Evidence, Folder, LIST, Outcome};
use crate::prepare::{Prepared, PreparedOutput};
use crate::run::Mode;

/// What is remembered of each output, by the real path of its folder.
pub(crate) type Remembered = HashMap<PathBuf, (CacheFile, Units)>;

pub(crate) struct Opened<'a> {
    /// Its package's place among the run's.
    pub slot: usize,
    pub output: &'a PreparedOutput<'a>,
    pub folder: Folder,
    /// Whether the records needed no change.
    pub is_as_recorded: bool,
}

/// Whether every folder has been written before, so that opening them makes nothing.
pub(crate) fn all_exist(packages: &[Prepared<'_>]) -> bool {
    packages.iter().flat_map(|package| &package.outputs).all(|output| output.path.join(LIST).exists())
}

/// All runs lock their folders in one order, so no two can wait for each other.
pub(crate) fn open_all<'a>(
    packages: &'a [Prepared<'a>],
    mode: Mode,
    force: bool,
    remembered: &mut Remembered,
) -> Vec<Outcome<Opened<'a>>> {
    let outputs = packages.iter().enumerate().flat_map(|(slot, it)| it.outputs.iter().map(move |it| (slot, it)));
    let mut outputs: Vec<_> = outputs.collect();
    outputs.sort_by_key(|(_, output)| &output.real_path);
    let open = |(slot, output): (usize, &'a PreparedOutput<'a>)| {
        let folder = Folder::open(output.path, &*output.emitter, mode, force || packages[slot].package.force)?;
        let is_as_recorded = remembered.get_mut(&output.real_path).is_some_and(|(_, units)| verify(&folder, units));
        Ok(Opened { slot, output, folder, is_as_recorded })
    };
    outputs.into_iter().map(open).collect()
}

/// Drops the records of units whose files have changed, and says whether stamps alone vouched for all files.
fn verify(folder: &Folder, units: &mut Units) -> bool {
    let weakest = units.par_iter_mut().map(|(name, unit)| {
        (name.clone(), unit.files.par_iter_mut().map(|file| folder.verify(file)).min().unwrap_or(Evidence::Stamp))
    });
    let doubted: Vec<_> = weakest.filter(|(_, evidence)| *evidence != Evidence::Stamp).collect();
    for (name, _) in doubted.iter().filter(|(_, evidence)| *evidence == Evidence::None) {
        units.remove(name);
    }
    doubted.is_empty()
}
