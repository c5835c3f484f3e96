//! `crdsmith convert`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueHint};
use crdsmith_diagnostic::{Printable, codes};
use crdsmith_engine::convert::{Conversion, Converted};
use crdsmith_engine::manifests::Definitions;
use crdsmith_engine::registry::{self, Backend};
use crdsmith_engine::{Diagnostic, Report};
use crdsmith_link::Project;

use crate::arguments::Common;
use crate::flags::ShapingFlags;
use crate::flags::manifests::ManifestFlags;
use crate::render::Renderer;
use crate::run::with_engine;
use crate::{Failure, Outcome};

#[derive(Args)]
pub struct ConvertArgs {
    /// The program's language [default: that of the enclosing Pulumi project]
    #[arg(short, long, value_parser = language_names())]
    language: Option<String>,
    /// Write the program to this file, and not to standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(short, long)]
    force: bool,
    /// Make each resource adopt the live object of its name
    #[arg(long)]
    import: bool,
    #[command(flatten)]
    inputs: ManifestFlags,
    #[command(flatten)]
    shaping: ShapingFlags,
    #[command(flatten)]
    common: Common,
}

fn language_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        registry::languages().map(|it| PossibleValue::new(it.key).aliases(it.synonyms.iter().copied())),
    )
}

pub fn run(arguments: &ConvertArgs) -> Outcome {
    let renderer = Renderer::new(&arguments.common);
    let converted = match convert(arguments) {
        Err(Failure::Input(error)) => Converted { program: None, report: Report::from(*error) },
        outcome => outcome?,
    };
    renderer.conversion(&converted, arguments.out.is_none());
    if let (Some(file), Some(_)) = (&arguments.out, &converted.program) {
        renderer.note(format_args!("Wrote {}", Printable(&file.to_string_lossy())));
    }
    Ok(if converted.program.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn convert(arguments: &ConvertArgs) -> Outcome<Converted> {
    let ConvertArgs { out, force, import, inputs, shaping, common, .. } = arguments;
    let language = language(arguments)?;
    if let Some(existing) = out.as_deref().filter(|file| !force && file.symlink_metadata().is_ok()) {
        let help = "name another file, or pass `--force` to replace it";
        return Err(Diagnostic::error(codes::PROGRAM_EXISTS, "this file exists already", help).about(existing).into());
    }
    let definitions = match &inputs.crds[..] {
        [] => inputs.definitions()?,
        sources => Definitions::of_package(shaping.package(&inputs.reading, sources, language)?),
    };
    let manifests = inputs.manifests()?;
    let conversion = Conversion { language, file: out.clone(), imports_objects: *import };
    let converted =
        with_engine(common, common.settings(), |engine| engine.convert(&manifests, &definitions, &conversion))?;
    if let (Some(file), Some(program)) = (out, &converted.program) {
        write(file, program).map_err(|error| Diagnostic::io(file, &error))?;
    }
    Ok(converted)
}

/// The language of `--language`, or else that of the project which the program will be in.
fn language(arguments: &ConvertArgs) -> Outcome<&'static Backend> {
    let name = match &arguments.language {
        Some(name) => Some(name.as_str()),
        None => {
            let folder = Path::new(".").join(arguments.out.as_deref().and_then(Path::parent).unwrap_or(Path::new("")));
            let existing = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
            Project::enclosing(existing)?.and_then(|project| project.language())
        }
    };
    let is_named =
        |language: &&Backend| name.is_some_and(|name| name == language.key || language.synonyms.contains(&name));
    registry::languages().find(is_named).ok_or_else(|| {
        let keys: Vec<_> = registry::languages().map(|language| language.key).collect();
        let help = format!("pass `--language` with one of {}", keys.join(", "));
        Failure::invalid_arguments("no Pulumi project here gives the program's language", &help)
    })
}

/// Follows a link, and creates the folders above the file.
fn write(file: &Path, program: &str) -> std::io::Result<()> {
    // A device or a pipe must stay what it is.
    if file.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(file, program);
    }
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    fs::create_dir_all(file.parent().unwrap_or(&file))?;
    crdsmith_store::write_atomically(&file, program.as_bytes())
}
