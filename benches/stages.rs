//! Each stage alone, on one thread and in memory.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::{Context, Result};
use crdsmith_benches::Catalog;
use crdsmith_emit::Collected;
use crdsmith_engine::registry;
use crdsmith_model::{Member, Module, Options};
use criterion::{Criterion, Throughput};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let catalog = Catalog::from_environment()?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut stages = criterion.benchmark_group("stages");
    stages.throughput(Throughput::Bytes(catalog.files.iter().map(|(_, bytes)| bytes.len() as u64).sum()));

    let parse = || catalog.files.iter().map(|(_, bytes)| crdsmith_schema::parse(bytes));
    stages.bench_function("parse", |bencher| bencher.iter(|| parse().for_each(|parsed| drop(black_box(parsed)))));

    let definitions: Vec<_> = parse().flat_map(|parsed| parsed.definitions).map(|it| it.definition).collect();
    let (mut groups, links) = (BTreeMap::<_, Vec<_>>::new(), Default::default());
    for definition in &definitions {
        groups.entry(&definition.gvk.group).or_default().push(Member { definition, links: &links });
    }
    let build = || groups.values().map(|members| Module::build(members.iter().copied(), &Options::default()));
    stages.bench_function("model", |bencher| bencher.iter(|| build().for_each(|module| drop(black_box(module)))));

    let modules: Vec<_> = build().collect();
    for language in registry::languages() {
        let emitter = language.default_emitter().context("a language refuses its default options")?;
        let emit = |module| emitter.unit("module", module, &Default::default(), black_box(&mut Collected::default()));
        stages
            .bench_function(format!("emit/{}", language.key), |bencher| bencher.iter(|| modules.iter().for_each(emit)));
    }
    stages.finish();
    criterion.final_summary();
    Ok(())
}
