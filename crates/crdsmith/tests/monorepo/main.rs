//! The config, its sources and its lock, and watch mode, with the real programs and servers on loopback.
//!
//! Tests that need more than `git` are ignored by a plain `cargo test`. `cargo xtask test` installs what they need.
#![cfg(test)]
#![cfg(unix)]

mod chart_fallbacks;
mod charts;
mod cluster_pages;
mod config;
mod diff;
mod diff_sdks;
mod downloads;
mod e2e;
mod export;
mod faults;
mod folders;
mod git;
mod git_settings;
mod init;
mod kubectl;
mod link;
mod options;
mod outputs;
mod random_upgrades;
mod scaffold;
mod server;
mod support;
mod text;
mod upgrade;
mod upgrade_sources;
mod upkeep;
mod urls;
mod validate;
mod watch;
mod with_crds;
