//! The flags that describe a package, whatever its languages. Each has a key of the same name in the config.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use crdsmith_engine::{Package, SourceOptions};

use crate::arguments::Switch;
use crate::languages::Languages;

#[derive(Args)]
pub struct PackageFlags {
    #[command(flatten)]
    inputs: Inputs,

    /// The generated package's version [default: 0.0.0-dev]
    #[arg(short = 'v', long)]
    version: Option<String>,
    /// Write into a folder that holds other files, and remove those that crd2pulumi generated
    #[arg(short, long, switch = ())]
    pub force: bool,
    /// Make required fields required and enums enums, and type what is declared beside unknown fields
    #[arg(long)]
    strict: bool,
    /// Leave out the Patch resources
    #[arg(long)]
    no_patch: bool,
    /// Leave out the List resources
    #[arg(long)]
    no_list: bool,
    /// Declare every type in full, with no aliases
    #[arg(long)]
    no_share: bool,
    /// Name a group's module; repeatable
    #[arg(long, value_name = "GROUP=NAME", value_parser = group_and_name)]
    module: Vec<(String, String)>,
    /// Pin the Kubernetes provider; by default the SDK follows the installed one
    #[arg(long, value_name = "VERSION")]
    provider_version: Option<String>,
    /// Also alias each resource from NAME:group/version:Kind; repeatable
    #[arg(long, value_name = "NAME")]
    alias_package: Vec<String>,
    /// Also write the package as a Pulumi schema
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    schema_path: Option<PathBuf>,

    #[command(flatten)]
    languages: Languages,
}

impl PackageFlags {
    pub fn package(&self) -> Package {
        let mut package = self.inputs.package();
        package.outputs = self.languages.outputs();
        package.version = self.version.clone().filter(|version| !version.is_empty()).unwrap_or(package.version);
        package.modules = self.module.iter().cloned().collect();
        (package.patch, package.list, package.share) = (!self.no_patch, !self.no_list, !self.no_share);
        package.strict = self.strict;
        package.schema_path.clone_from(&self.schema_path);
        package.provider_version.clone_from(&self.provider_version);
        package.alias_packages.clone_from(&self.alias_package);
        package
    }
}

#[derive(Args)]
pub struct Inputs {
    /// A file, folder, glob, URL, git+URL#REF:PATH, github:OWNER/REPO@REF:PATH, helm:CHART@VERSION, kustomize:DIR,
    /// cluster:CONTEXT, or - for standard input
    #[arg(value_name = "SOURCE", required = true, value_hint = ValueHint::AnyPath)]
    sources: Vec<OsString>,
    #[command(flatten)]
    reading: Reading,
}

impl Inputs {
    pub fn package(&self) -> Package {
        self.reading.package(&self.sources)
    }
}

/// What to take from sources, and how to fetch them.
#[derive(Args)]
pub struct Reading {
    /// Take only what matches this glob over group/version/Kind; repeatable
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out what matches this glob over group/version/Kind; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Set a value of each chart, as helm's --set does; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    helm_set: Vec<String>,
    /// Give each chart this file of values; repeatable
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    helm_values: Vec<PathBuf>,
    /// Send each URL the bearer token that this environment variable holds
    #[arg(long, value_name = "NAME")]
    token_env: Option<String>,
}

impl Reading {
    pub fn package(&self, sources: &[OsString]) -> Package {
        let mut package = Package::new(sources);
        (package.include, package.exclude) = (self.include.clone(), self.exclude.clone());
        package.source_options = sources.iter().map(|source| (source.clone(), self.options_of(source))).collect();
        package
    }

    fn options_of(&self, source: &OsStr) -> SourceOptions {
        let mut options = SourceOptions::default();
        match source.to_string_lossy().split(':').next() {
            Some("helm") => (options.helm_set, options.helm_values) = (self.helm_set.clone(), self.helm_values.clone()),
            Some("http" | "https") => options.token_env.clone_from(&self.token_env),
            _ => {}
        }
        options
    }
}

fn group_and_name(text: &str) -> Result<(String, String), &'static str> {
    let (group, name) = text.split_once('=').ok_or("write it as GROUP=NAME, such as cert-manager.io=certs")?;
    Ok((group.to_owned(), name.to_owned()))
}
