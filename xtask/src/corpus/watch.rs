//! Checks that in watch mode a save is much quicker than a cold run, and that memory stays flat over 1,000 saves.

use std::path::Path;

use anyhow::{Result, ensure};
use crdsmith_benches::{Catalog, Watched};

pub fn check(crds: &Path) -> Result<String> {
    let watched = Watched::measure(&Catalog::copy_of(crds)?)?;
    let (early, late) = (watched.resident.get(1), watched.resident.last());
    let is_flat = early.zip(late).is_some_and(|(early, late)| *late <= early + early / 10);
    ensure!(watched.save(50) <= watched.cold / 20 && is_flat, watched.to_string());
    Ok(watched.to_string())
}
