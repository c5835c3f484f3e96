//! A thousand saves under watch, beside a cold run.

use crdsmith_benches::{Catalog, Watched};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    println!("watch: {}", Watched::measure(&Catalog::from_environment()?)?);
    Ok(())
}
