//! The flags of `diff` that say which SDKs to compare, and what fails the run.

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use crdsmith_engine::{Impact, Output, Package, registry};

#[derive(Args)]
#[command(next_help_heading = "Comparing")]
pub struct ComparisonFlags {
    /// Exit 1 if a change has this impact or a worse one
    #[arg(long, value_enum, default_value_t, value_name = "IMPACT")]
    pub fail_on: FailOn,
    /// Compare the SDKs only in this language; repeatable [default: a package's languages, or all]
    #[arg(long, value_name = "LANGUAGE", value_parser = language_keys())]
    language: Vec<String>,
    /// Compare SDKs that are generated with --strict
    #[arg(long)]
    strict: bool,
    /// Compare SDKs that have no Patch resources
    #[arg(long)]
    no_patch: bool,
    /// Compare SDKs that have no List resources
    #[arg(long)]
    no_list: bool,
    /// Name the module of an API group on both sides; repeatable
    #[arg(long, value_name = "GROUP=NAME", value_parser = group_and_name)]
    module: Vec<(String, String)>,
}

impl ComparisonFlags {
    /// The package with these flags on top of its own options.
    pub fn applied_to(&self, mut package: Package) -> Package {
        package.strict |= self.strict;
        package.patch &= !self.no_patch;
        package.list &= !self.no_list;
        package.modules.extend(self.module.iter().cloned());
        if !self.language.is_empty() {
            let chosen = registry::languages().filter(|backend| self.language.iter().any(|key| key == backend.key));
            let outputs = chosen.filter_map(|backend| {
                let own = package.outputs.iter().find(|output| backend.writes(output)).cloned();
                own.or_else(|| Some(Output::new(".", backend.default_language()?)))
            });
            package.outputs = outputs.collect();
        }
        package
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum FailOn {
    /// A program may no longer compile, or its objects may be refused
    #[default]
    Breaking,
    /// Also a change whose effect crdsmith cannot tell
    Review,
}

impl FailOn {
    pub fn covers(self, impact: Impact) -> bool {
        impact == Impact::Breaking || matches!((self, impact), (Self::Review, Impact::Review))
    }
}

fn language_keys() -> PossibleValuesParser {
    PossibleValuesParser::new(registry::languages().map(|backend| backend.key))
}

fn group_and_name(text: &str) -> Result<(String, String), &'static str> {
    let (group, name) = text.split_once('=').ok_or("write it as GROUP=NAME")?;
    Ok((group.to_owned(), name.to_owned()))
}
