//! `link`, which makes Pulumi projects depend on the config's SDKs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use crdsmith_diagnostic::codes;
use crdsmith_engine::{Config, Diagnostic, Engine};
use crdsmith_link::{Linked, Project, Setting};
use serde_json::json;

use crate::Outcome;
use crate::arguments::{Common, ConfigFlag};
use crate::render::Renderer;

#[derive(Args)]
pub struct LinkArgs {
    /// The folders of the Pulumi projects [default: all projects in and below the config's folder]
    #[arg(value_name = "PROJECT", value_hint = ValueHint::DirPath)]
    projects: Vec<PathBuf>,
    #[command(flatten)]
    config: ConfigFlag,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &LinkArgs) -> Outcome {
    let renderer = Renderer::new(&arguments.common);
    let success = link_all(arguments, &renderer).unwrap_or_else(|error| {
        renderer.problem(&error);
        false
    });
    renderer.record("summary", &json!({ "success": success }));
    Ok(if success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns whether every project was linked. An error in one project does not stop the others.
fn link_all(arguments: &LinkArgs, renderer: &Renderer) -> Result<bool, Box<Diagnostic>> {
    let mut config = arguments.config.load()?;
    let are_named = !arguments.projects.is_empty();
    let folders = if are_named { arguments.projects.clone() } else { Project::folders_of(&config) };
    if folders.is_empty() {
        let message = "there is no Pulumi project in this config's folder or below it";
        let help = "create a project with `pulumi new`, or name its folder, as in `crdsmith link ../infra`";
        return Err(Diagnostic::error(codes::NO_PROJECT, message, help).about(config.path()).into());
    }

    // A project that fails here fails again below, where its error is shown.
    let mut sdks = config.sdks();
    let projects = folders.iter().flat_map(|folder| Project::read(folder));
    let settings = projects.flat_map(|project| crdsmith_link::missing_settings(&project, &sdks)).flatten();
    let settings: BTreeSet<Setting> = settings.collect();
    if !settings.is_empty() {
        for edit in crdsmith_link::switch_on(&config, &settings)? {
            renderer.note(&edit);
            renderer.record("edit", &edit);
        }
        config = arguments.config.load()?;
        if !regenerate(&config, &settings, &arguments.common, renderer)? {
            return Ok(false);
        }
        sdks = config.sdks();
    }

    let mut success = true;
    for folder in &folders {
        match Project::read(folder).and_then(|project| crdsmith_link::link(&project, &sdks)) {
            Ok(Some(linked)) => show(&linked, renderer),
            Ok(None) => {
                let message = "the config has no SDK in this project's language";
                let help = "switch the language on in crdsmith.toml, as in `python = true`, and run `crdsmith regen`";
                let error = Diagnostic::error(codes::NO_SDK_FOR_PROJECT, message, help).about(folder);
                renderer.problem(&if are_named { error } else { error.into_warning() });
                success &= !are_named;
            }
            Err(error) => {
                renderer.problem(&error);
                success = false;
            }
        }
    }
    Ok(success)
}

/// Regenerates the packages whose settings have changed, and returns whether that succeeded.
fn regenerate(
    config: &Config,
    settings: &BTreeSet<Setting>,
    common: &Common,
    renderer: &Renderer,
) -> Result<bool, Box<Diagnostic>> {
    let packages: Vec<String> = settings.iter().map(|setting| setting.package.clone()).collect();
    let chosen = config.clone().only(&packages).map_err(|error| error.diagnostic().clone())?;
    let report = Engine::new(common.settings()).regen(&chosen);
    report.diagnostics.iter().for_each(|diagnostic| renderer.problem(diagnostic));
    if report.succeeded() {
        renderer.note("Regenerated the SDKs with these settings.\n");
    }
    Ok(report.succeeded())
}

fn show(linked: &Linked, renderer: &Renderer) {
    linked.warnings.iter().for_each(|warning| renderer.problem(warning));
    renderer.note(linked);
    renderer.record("link", linked);
}
