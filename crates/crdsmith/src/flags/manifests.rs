//! The arguments of a command that holds objects against definitions.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use crdsmith_engine::Package;
use crdsmith_engine::manifests::Definitions;

use super::ReadingFlags;
use crate::arguments::ConfigFlag;
use crate::{Failure, Outcome};

#[derive(Args)]
pub struct ManifestFlags {
    /// The objects: a file, folder, glob, URL, helm:CHART, kustomize:DIR or other source, or - for standard input
    #[arg(value_name = "MANIFEST", required = true, value_hint = ValueHint::AnyPath)]
    pub manifests: Vec<OsString>,
    /// Take the CRDs from this source, and not from crdsmith.toml; repeatable
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::AnyPath, conflicts_with_all = ["config", "packages"])]
    pub crds: Vec<OsString>,
    /// Use only this package of crdsmith.toml; repeatable [default: all]
    #[arg(long = "package", value_name = "NAME")]
    pub packages: Vec<String>,
    #[command(flatten)]
    pub config: ConfigFlag,
    // A flag such as `--helm-set` holds for the manifests and for the CRDs.
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl ManifestFlags {
    /// The manifests, as the sources of a package.
    pub fn manifests(&self) -> Outcome<Package> {
        let reads_stdin = |sources: &[OsString]| sources.iter().any(|source| source == "-");
        if reads_stdin(&self.manifests) && reads_stdin(&self.crds) {
            let message = "the manifests and the CRDs cannot both be standard input";
            return Err(Failure::invalid_arguments(message, "save the CRDs to a file"));
        }
        self.reading.package(&self.manifests)
    }

    /// Whether a flag asks for a config, so that there must be one.
    pub fn names_config(&self) -> bool {
        self.config.is_set() || !self.packages.is_empty()
    }

    /// The sources of `--crds`, or else the packages of the config.
    pub fn definitions(&self) -> Outcome<Definitions> {
        definitions(&self.crds, &self.reading, &self.config, &self.packages)
    }
}

/// The sources in `crds`, or else the named packages of the config.
pub fn definitions(
    crds: &[OsString],
    reading: &ReadingFlags,
    config: &ConfigFlag,
    packages: &[String],
) -> Outcome<Definitions> {
    if !crds.is_empty() {
        return Ok(Definitions::of_package(reading.package(crds)?));
    }
    let config = config.load().map_err(|mut error| {
        if error.code == crdsmith_diagnostic::codes::NO_CONFIG {
            error.help = "name the CRDs with `--crds SOURCE`, or write a config with `crdsmith init`".into();
        }
        error
    })?;
    Ok(Definitions::of_config(&config.only(packages)?)?)
}
