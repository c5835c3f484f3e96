//! Times 1,000 saves in watch mode, and for comparison a cold run.

use crdsmith_benches::{Catalog, Watched};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    println!("watch: {}", Watched::measure(&Catalog::from_environment()?)?);
    Ok(())
}
