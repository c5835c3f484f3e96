//! Generates typed Pulumi SDKs from Kubernetes CRDs, in parallel and incrementally.
//!
//! Give an [`Engine`] the [`Config`] of a `crdsmith.toml`:
//!
//! ```no_run
//! use crdsmith_engine::{Config, Engine, Settings};
//!
//! let report = Engine::new(Settings::default()).regen(&Config::find(".")?);
//! println!("{report}");
//! # Ok::<(), Box<crdsmith_engine::Diagnostic>>(())
//! ```
//!
//! Or describe each [`Package`] yourself:
//!
//! ```no_run
//! use crdsmith_engine::{Engine, Language, Nodejs, Output, Package, Settings};
//!
//! let mut package = Package::new(["crds"]);
//! package.outputs.push(Output::new("sdk/nodejs", Language::Nodejs(Nodejs::default())));
//!
//! let report = Engine::new(Settings::default()).generate(&[package])?;
//! for diagnostic in &report.diagnostics {
//!     eprintln!("{diagnostic}");
//! }
//! assert!(report.succeeded());
//! # Ok::<(), crdsmith_engine::InvalidOptions>(())
//! ```
//!
//! Output depends on the CRDs and options alone, and an incremental run leaves the same bytes as a clean one.
//! The engine prints nothing and knows no terminal.
//!
//! The default features are `nodejs`, `python`, `go`, `dotnet`, `java`, `http` and `watch`. A program that turns on only
//! those that it needs is quicker to build.

#![cfg_attr(
    not(all(feature = "commands", feature = "watch")),
    allow(dead_code, reason = "some helpers serve only the modules that are left out")
)]

#[cfg(test)]
mod budget_tests;
mod cache;
mod config;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod convert;
pub mod crds;
mod diff;
mod diff_sdks;
mod diff_text;
mod engine;
mod git_activity;
mod go_module;
mod keys;
mod language;
#[doc(hidden)]
pub mod manifests;
mod options;
mod output;
mod output_run;
mod parallel;
mod paths;
mod pipeline;
mod prepare;
mod quick_run;
mod regen;
#[doc(hidden)]
pub mod registry;
mod report;
mod sdk;
mod stages;
#[doc(hidden)]
pub mod upgrade;
#[cfg(feature = "validate")]
#[doc(hidden)]
pub mod validate;
#[cfg(feature = "watch")]
mod watch;

pub use config::Config;
pub use crdsmith_diagnostic::{Code, Diagnostic, Location, Severity};
pub use crdsmith_diff::{Change, Impact};
#[cfg(feature = "dotnet")]
pub use crdsmith_dotnet::Dotnet;
#[cfg(feature = "go")]
pub use crdsmith_go::Go;
#[cfg(feature = "java")]
pub use crdsmith_java::{Java, JavaLayout};
#[cfg(feature = "nodejs")]
pub use crdsmith_nodejs::Nodejs;
#[cfg(feature = "python")]
pub use crdsmith_python::Python;
pub use crdsmith_sources::{LoadRestrictor, SourceOptions};
pub use engine::Engine;
pub use go_module::go_import_path;
pub use language::Language;
pub use options::{InvalidOptions, Output, Package, Settings};
pub use report::{Drift, DriftKind, Listed, Listing, PackageUpdate, Pinned, Progress, Report, Stage, VersionChange};
