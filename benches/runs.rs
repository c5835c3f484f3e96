//! Times whole runs on all cores, and for comparison the floor: only parsing the YAML and writing the files.
#![expect(clippy::unwrap_used, reason = "a criterion benchmark cannot return an error")]

use anyhow::Result;
use crdsmith_benches::{Catalog, floor, read_tree};
use criterion::{BatchSize, Criterion};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<()> {
    let catalog = Catalog::from_environment()?;
    catalog.run()?;
    let sdk = read_tree(&catalog.output())?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut runs = criterion.benchmark_group("runs");
    let (clean, run) = (|| catalog.clean().unwrap(), |()| catalog.run().unwrap());

    runs.bench_function("floor", |bencher| {
        let floor =
            |()| floor::read(&catalog.files, &catalog.sources()).and(floor::write(&sdk, &catalog.output())).unwrap();
        bencher.iter_batched(clean, floor, BatchSize::PerIteration);
    });
    clean();
    runs.bench_function("cold", |bencher| bencher.iter_batched(clean, run, BatchSize::PerIteration));
    catalog.run()?;
    runs.bench_function("no change", |bencher| bencher.iter(|| run(())));
    let mut edits = 0;
    runs.bench_function("one edit", |bencher| {
        let edit = || {
            edits += 1;
            catalog.add_field(&format!("added{edits}")).unwrap();
        };
        bencher.iter_batched(edit, run, BatchSize::PerIteration);
    });
    runs.finish();
    criterion.final_summary();
    Ok(())
}
