//! A cold run against the floor, and a run with no change against a cold one, taken in turn.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use crdsmith_benches::{Catalog, Watched, floor, read_tree};

const ROUNDS: usize = 5;

pub fn check(crds: &Path) -> Result<String> {
    let catalog = Catalog::copy_of(crds)?;
    catalog.run()?;
    let sdk = read_tree(&catalog.output())?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        catalog.clean()?;
        let read = seconds(|| floor::read(&catalog.files, &catalog.sources()))?;
        let write = seconds(|| floor::write(&sdk, &catalog.output()))?;
        catalog.clean()?;
        rounds.push([read, write, seconds(|| catalog.run())?, seconds(|| catalog.run())?]);
    }
    let [read, write, cold, same] = std::array::from_fn(|side| {
        rounds.sort_by(|a, b| a[side].total_cmp(&b[side]));
        rounds[ROUNDS / 2][side]
    });
    let (over_floor, under_cold) = (cold / (read + write), cold / same);
    let verdict = format!(
        "floor {read:.3} + {write:.3} s; cold {cold:.3} s, {over_floor:.2} times the floor; \
         no change {same:.3} s, 1/{under_cold:.0} of cold"
    );
    ensure!(over_floor <= 2.0 && under_cold >= 20.0, verdict);
    Ok(verdict)
}

pub fn watch(crds: &Path) -> Result<String> {
    let watched = Watched::measure(&Catalog::copy_of(crds)?)?;
    let (early, late) = (watched.resident.get(1), watched.resident.last());
    let is_flat = early.zip(late).is_some_and(|(early, late)| *late <= early + early / 10);
    ensure!(watched.save(50) <= watched.cold / 20 && is_flat, watched.to_string());
    Ok(watched.to_string())
}

fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}
