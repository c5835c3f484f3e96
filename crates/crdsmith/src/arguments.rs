//! The commands, and the flags that say how to run.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use crdsmith_engine::{Config, Diagnostic, Settings};

use crate::convert::ConvertArgs;
use crate::flags::{ComparisonFlags, Inputs, PackageFlags, ReadingFlags};
use crate::upgrade::outdated::OutdatedArgs;
use crate::upgrade::update::UpdateArgs;

/// Generates typed Pulumi SDKs from Kubernetes CRDs.
#[derive(Parser)]
#[command(
    name = "crdsmith",
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    args_override_self = true,
    arg_required_else_help = true,
    after_help = "Example:\n  crdsmith --nodejsPath sdk crds/\n\n\
                  Exit status: 0 done; 1 bad input, drift under --check, or a breaking change under diff; 2 bad usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub generate: Generate,
}

#[derive(Subcommand)]
pub enum Command {
    /// Generate the packages of crdsmith.toml
    Regen {
        #[command(flatten)]
        config_run: ConfigRun,
        #[command(flatten)]
        mode: RunMode,
    },
    /// Generate the packages of crdsmith.toml, and again on each change
    Watch(ConfigRun),
    /// Write a crdsmith.toml for the CRDs, charts and Pulumi projects in this folder
    Init {
        /// A crd2pulumi command line, for a config that does the same instead
        #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "COMMAND")]
        command: Vec<String>,
    },
    /// Add a package to crdsmith.toml
    Add {
        /// The package's name
        name: String,
        #[command(flatten)]
        config: ConfigFlag,
        #[command(flatten)]
        package: Box<PackageFlags>,
        #[command(flatten)]
        common: Common,
    },
    /// Remove a package from crdsmith.toml
    Remove {
        /// The package's name
        name: String,
        #[command(flatten)]
        config: ConfigFlag,
    },
    /// Make the Pulumi projects depend on the SDKs of crdsmith.toml
    Link(crate::link::LinkArgs),
    /// Move the pins in crdsmith.lock, or move a package to another version; regenerate, and show what changed
    Update(UpdateArgs),
    /// Show the newer tags and chart versions of the sources in crdsmith.toml, and how much each would break
    Outdated(OutdatedArgs),
    /// Show the groups, versions and Kinds in sources or in packages of crdsmith.toml, and where each is
    List {
        #[command(flatten)]
        inputs: Inputs,
        /// Skip broken CRDs with a warning and show the others; exit 1 at the end
        #[arg(long)]
        keep_going: bool,
        #[command(flatten)]
        config: ConfigFlag,
        #[command(flatten)]
        common: Common,
    },
    /// Show what changed between two sets of CRDs, and exit 1 if it may break programs
    Diff(DiffArgs),
    /// Print the CRDs of crdsmith.toml as YAML, for kubectl apply --server-side
    Export(Box<crate::export::ExportArgs>),
    /// Check objects, CRDs or a Pulumi preview as an API server would, without a cluster
    Validate(Box<crate::validate::ValidateArgs>),
    /// Turn Kubernetes manifests into a Pulumi program that uses the SDKs
    Convert(Box<ConvertArgs>),
    /// Manage the cache
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Print the JSON Schema of crdsmith.toml, for editors
    ConfigSchema,
    /// Print crdsmith's version
    Version,
    /// Write the man pages into a folder
    Man {
        /// The folder
        #[arg(value_hint = ValueHint::DirPath)]
        dir: PathBuf,
    },
    /// Print a completion script for a shell
    #[command(alias = "completion")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// Remove all that the cache holds
    Clean {
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
pub struct DiffArgs {
    /// The CRDs before the change: any source, or PACKAGE or PACKAGE@VERSION of crdsmith.toml
    #[arg(value_hint = ValueHint::AnyPath)]
    pub old: OsString,
    /// The CRDs after the change: any source, or PACKAGE or PACKAGE@VERSION of crdsmith.toml
    #[arg(value_hint = ValueHint::AnyPath)]
    pub new: OsString,
    #[command(flatten)]
    pub config: ConfigFlag,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub comparison: ComparisonFlags,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub package: PackageFlags,
    #[command(flatten)]
    pub mode: RunMode,
    /// Skip broken CRDs with a warning and keep their earlier output; exit 1 at the end
    #[arg(long, help_heading = "Running")]
    pub keep_going: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Running")]
pub struct RunMode {
    /// Change no output; list the files that are stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Run again on each change, until Ctrl-C
    #[arg(long, conflicts_with = "check")]
    pub watch: bool,
}

/// A run of some packages of the config.
#[derive(Args)]
pub struct ConfigRun {
    /// Only these packages [default: all]
    #[arg(value_name = "PACKAGE")]
    pub packages: Vec<String>,
    #[command(flatten)]
    pub config: ConfigFlag,
    /// Write into folders that hold other files, and remove those that crd2pulumi generated
    #[arg(short, long)]
    pub force: bool,
    /// Skip broken CRDs with a warning and keep their earlier output; exit 1 at the end
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct ConfigFlag {
    /// The config [default: crdsmith.toml in this folder or the nearest above]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    pub fn is_set(&self) -> bool {
        self.config.is_some()
    }

    pub fn load(&self) -> Result<Config, Box<Diagnostic>> {
        self.config.as_ref().map_or_else(|| Config::find("."), Config::load)
    }
}

#[derive(Args, Default)]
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
    /// Take remote sources from the cache, and never use the network
    #[arg(long)]
    offline: bool,
    /// How long fetching one source may take [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Print only what makes the run fail
    #[arg(short, long)]
    pub quiet: bool,
    /// How to print results; json is one object a line, and markdown suits the report of diff and update
    #[arg(long, visible_alias = "format", value_enum, default_value_t, value_name = "FORMAT")]
    pub message_format: Format,
}

impl Common {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        settings.cache_dir = self.cache_dir.clone().or(settings.cache_dir).filter(|_| !self.no_cache);
        settings.offline = self.offline;
        settings.timeout = self.timeout.map_or(settings.timeout, |seconds| Duration::from_secs(seconds.into()));
        settings
    }

    pub fn shows_progress(&self) -> bool {
        !self.quiet && self.message_format != Format::Json && std::io::stderr().is_terminal()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
    Markdown,
}
