//! `crdsmith validate`.

mod sarif;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use crdsmith_diagnostic::codes;
use crdsmith_engine::Report;
use crdsmith_engine::validate::{Counts, Validation};
use serde::Serialize;

use crate::arguments::{Common, Format};
use crate::flags::manifests::ManifestFlags;
use crate::render::{self, Renderer, count};
use crate::{Failure, Outcome, run};

/// The id of `--format` in [`Common`].
const FORMAT: &str = "message_format";

#[derive(Args)]
#[command(
    mut_arg(FORMAT, with_sarif),
    after_help = "Examples:\n  crdsmith validate manifests/ --crds crds/\n  \
                  pulumi preview --json --show-sames | crdsmith validate -"
)]
pub struct ValidateArgs {
    /// Fail if a Kind or a rule could not be checked
    #[arg(long)]
    deny_unchecked: bool,
    #[command(flatten)]
    sources: ManifestFlags,
    // This stands before `common`, which takes `--format` out of the matches.
    #[command(flatten)]
    wants_sarif: WantsSarif,
    #[command(flatten)]
    common: Common,
}

/// Only this command has `--format sarif`. To the code that all commands share, that is one more kind of JSON.
fn with_sarif(format: Arg) -> Arg {
    let names = PossibleValuesParser::new(["human", "json", "sarif"]);
    format
        .value_parser(names.map(|name| if name == "human" { Format::Human } else { Format::Json }))
        .help("How to print results; json is one object a line, and sarif is for code scanning")
}

struct WantsSarif(bool);

impl FromArgMatches for WantsSarif {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.get_raw(FORMAT).into_iter().flatten().any(|name| name == "sarif")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl Args for WantsSarif {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

pub fn run(arguments: &ValidateArgs) -> Outcome {
    let validation = match validate(arguments) {
        Err(Failure::Input(error)) => Validation { report: Report::from(*error), ..Validation::default() },
        other => other?,
    };
    let (report, renderer) = (&validation.report, Renderer::new(&arguments.common));
    if arguments.wants_sarif.0 {
        render::print(format!("{:#}\n", sarif::log(&report.diagnostics)).as_bytes());
    } else {
        renderer.diagnostics(report);
        renderer.note(in_words(&validation));
        if arguments.common.message_format == Format::Json {
            render::object("summary", &Summary { success: report.succeeded(), counts: validation.counts });
        }
    }
    Ok(if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn validate(ValidateArgs { sources, deny_unchecked, common, .. }: &ValidateArgs) -> Outcome<Validation> {
    let manifests = sources.manifests()?;
    // Manifests that bring their own CRDs need no config.
    let (definitions, no_config) = match sources.definitions() {
        Err(Failure::Input(error)) if error.code == codes::NO_CONFIG && !sources.names_config() => (None, Some(error)),
        other => (Some(other?), None),
    };
    let validation = run::with_engine(common, common.settings(), |engine| {
        engine.validate(&manifests, definitions.as_ref(), *deny_unchecked)
    })?;
    match no_config {
        Some(error) if validation.needs_definitions => Err(error.into()),
        _ => Ok(validation),
    }
}

#[derive(Serialize)]
struct Summary {
    success: bool,
    #[serde(flatten)]
    counts: Counts,
}

/// Such as "Failed with 2 errors. 12 objects: 9 valid, 1 invalid, 2 not checked; 1 rule not checked (0.02 s)".
fn in_words(Validation { report, counts, .. }: &Validation) -> String {
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if errors > 0 && counts.objects == 0 {
        return format!("Failed with {}", count(errors, "error"));
    }
    let mut text = if errors > 0 { format!("Failed with {}. ", count(errors, "error")) } else { String::new() };
    text += &format!("{}: {} valid", count(counts.objects, "object"), counts.valid);
    if counts.invalid > 0 {
        text += &format!(", {} invalid", counts.invalid);
    }
    if counts.unchecked_objects > 0 {
        text += &format!(", {} not checked", counts.unchecked_objects);
    }
    if counts.unchecked_rules > 0 {
        text += &format!("; {} not checked", count(counts.unchecked_rules, "rule"));
    }
    format!("{text} ({:.2} s)", report.elapsed.as_secs_f64())
}
