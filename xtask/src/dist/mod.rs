//! Packs the binary for users who have no Rust: as an archive, as a Python wheel and as npm packages.

mod archive;
pub mod checks;
mod npm;
mod platform;
mod wheel;

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use self::platform::Platform;
use crate::shell::{Run, cargo, command, target};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENSE: &str = env!("CARGO_PKG_LICENSE");
const DESCRIPTION: &str = "Generates typed Pulumi SDKs from Kubernetes CRDs";

#[derive(clap::Args)]
pub struct Dist {
    /// On Linux, link statically with musl, so that the binary runs on any distribution. This needs musl-gcc
    #[arg(long = "static")]
    is_static: bool,
}

/// A built crdsmith for the system that xtask runs on.
struct Binary {
    path: PathBuf,
    platform: &'static Platform,
    is_static: bool,
}

pub fn run(dist: &Dist) -> Result<()> {
    let binary = build(dist.is_static)?;
    let folder = target().join("dist");
    fs::create_dir_all(&folder)?;
    let mut files = vec![archive::pack(&binary, &folder)?, wheel::pack(&binary, &folder)?];
    files.extend(npm::pack(&binary, &folder)?);
    for file in files {
        println!("{}", file.display());
    }
    Ok(())
}

fn build(is_static: bool) -> Result<Binary> {
    let mut build = cargo(&["build", "--locked", "--quiet", "--release", "--package", "crdsmith"]);
    let mut folder = target();
    if is_static {
        let triple = format!("{ARCH}-unknown-linux-musl");
        command("rustup").args(["--quiet", "target", "add", &triple]).run()?;
        build.args(["--target", &triple]).env("TARGET_CC", "musl-gcc");
        folder.push(triple);
    }
    build.run()?;
    Ok(Binary { path: folder.join("release").join(file_name()), platform: Platform::current()?, is_static })
}

fn file_name() -> String {
    format!("crdsmith{EXE_SUFFIX}")
}
