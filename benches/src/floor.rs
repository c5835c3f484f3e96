//! The *floor* is the baseline of the benchmarks: the least that any generator must do, which is to parse the YAML and
//! to write the files. Both steps use all cores.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Parses each of `files` again from its path below `root`, and discards the result.
pub fn read(files: &[(PathBuf, Vec<u8>)], root: &Path) -> Result<()> {
    files.par_iter().with_max_len(1).try_for_each(|(path, _)| {
        let bytes = fs::read(root.join(path))?;
        Ok(serde_yaml::Deserializer::from_slice(&bytes)
            .try_for_each(|document| IgnoredAny::deserialize(document).map(drop))?)
    })
}

/// Writes files from memory.
pub fn write(files: &[(PathBuf, Vec<u8>)], root: &Path) -> Result<()> {
    let folders: BTreeSet<_> = files.iter().filter_map(|(path, _)| path.parent()).collect();
    folders.par_iter().try_for_each(|folder| fs::create_dir_all(root.join(folder)))?;
    Ok(files.par_iter().try_for_each(|(path, bytes)| fs::write(root.join(path), bytes))?)
}
