//! The commands, and the flags that hold for every language.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args, Parser, Subcommand, ValueEnum, ValueHint};
use crdsmith_engine::{Package, Settings};

use crate::languages::Languages;

/// Generates typed Pulumi SDKs from Kubernetes CRDs.
#[derive(Parser)]
#[command(
    name = "crdsmith",
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    args_override_self = true,
    arg_required_else_help = true,
    after_help = "Example:\n  crdsmith --nodejsPath sdk crds/\n\n\
                  Exit status: 0 done; 1 bad input, or drift under --check; 2 bad usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub generate: Generate,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the groups, versions and Kinds in the sources, and where each is
    List {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        common: Common,
    },
    /// Print crdsmith's version
    Version,
    /// Print a completion script for a shell
    #[command(alias = "completion")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    inputs: Inputs,

    /// The generated package's version [default: 0.0.0-dev]
    #[arg(short = 'v', long)]
    version: Option<String>,
    /// Write into a folder that holds other files, and remove those that crd2pulumi generated
    #[arg(short, long, switch = ())]
    force: bool,
    /// Write nothing; list the files that are stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Skip broken CRDs with a warning and keep their earlier output; exit 1 at the end
    #[arg(long)]
    keep_going: bool,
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

    #[command(flatten)]
    languages: Languages,
    #[command(flatten)]
    pub common: Common,
}

impl Generate {
    pub fn package(&self) -> Package {
        let mut package = self.inputs.package();
        package.outputs = self.languages.outputs();
        package.version = self.version.clone().filter(|version| !version.is_empty()).unwrap_or(package.version);
        package.modules = self.module.iter().cloned().collect();
        (package.patch, package.list, package.share) = (!self.no_patch, !self.no_list, !self.no_share);
        package.strict = self.strict;
        package.provider_version.clone_from(&self.provider_version);
        package.alias_packages.clone_from(&self.alias_package);
        package
    }

    pub fn settings(&self) -> Settings {
        let mut settings = self.common.settings();
        (settings.force, settings.keep_going) = (self.force, self.keep_going);
        settings
    }
}

#[derive(Args)]
pub struct Inputs {
    /// Files, folders, globs or URLs that hold CRDs, or - for standard input
    #[arg(value_name = "SOURCE", required = true, value_hint = ValueHint::AnyPath)]
    sources: Vec<OsString>,
    /// Take only what matches this glob over group/version/Kind; repeatable
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out what matches this glob over group/version/Kind; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl Inputs {
    pub fn package(&self) -> Package {
        let mut package = Package::new(&self.sources);
        (package.include, package.exclude) = (self.include.clone(), self.exclude.clone());
        package
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Common {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Where to remember things between runs [default: crdsmith in the user's cache folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    cache_dir: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// Take URLs from the cache, and never use the network
    #[arg(long)]
    offline: bool,
    /// Print only what makes the run fail
    #[arg(short, long)]
    pub quiet: bool,
    /// How to print results; json is one object a line, on standard output
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    pub message_format: Format,
}

impl Common {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        settings.cache_dir = self.cache_dir.clone().or(settings.cache_dir).filter(|_| !self.no_cache);
        settings.offline = self.offline;
        settings
    }

    pub fn shows_progress(&self) -> bool {
        !self.quiet && self.message_format == Format::Human && std::io::stderr().is_terminal()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

/// crd2pulumi's switches also take a value, as in `--force=false`. Write `#[arg(switch = ())]`.
pub trait Switch {
    fn switch(self, _: ()) -> Self;
}

impl Switch for Arg {
    fn switch(self, (): ()) -> Self {
        let takes_value = self.action(ArgAction::Set).num_args(0..=1).require_equals(true).value_name("BOOL");
        let with_defaults = takes_value.required(false).default_value("false").default_missing_value("true");
        with_defaults.value_parser(BoolishValueParser::new()).hide_default_value(true).hide_possible_values(true)
    }
}

fn group_and_name(text: &str) -> Result<(String, String), &'static str> {
    let (group, name) = text.split_once('=').ok_or("write it as GROUP=NAME, such as cert-manager.io=certs")?;
    Ok((group.to_owned(), name.to_owned()))
}
