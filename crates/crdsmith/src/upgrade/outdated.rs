//! `crdsmith outdated`.

use std::num::NonZeroUsize;

use clap::Args;
use crdsmith_diagnostic::Printable;
use crdsmith_engine::upgrade::{NewerVersion, Outdated, SourceVersions};
use serde_json::{Value, json};

use super::update::Counts;
use crate::Outcome;
use crate::arguments::{Common, ConfigFlag, Format};
use crate::render::{self, Renderer, count};
use crate::run::{exit_code, with_engine};

#[derive(Args)]
pub struct OutdatedArgs {
    /// Only these packages [default: all]
    #[arg(value_name = "PACKAGE")]
    packages: Vec<String>,
    /// Show only the newest N versions of each source, which saves fetching the others
    #[arg(long, value_name = "N")]
    newest: Option<NonZeroUsize>,
    #[command(flatten)]
    config: ConfigFlag,
    #[command(flatten)]
    common: Common,
}

pub fn run(OutdatedArgs { packages, newest, config, common }: OutdatedArgs) -> Outcome {
    let Outdated { sources, report } = match config.load() {
        Ok(config) => {
            let config = config.only(&packages)?;
            with_engine(&common, common.settings(), |engine| engine.outdated(&config, newest))
        }
        Err(diagnostic) => Outdated { sources: Vec::new(), report: (*diagnostic).into() },
    };
    let renderer = Renderer::new(&common);
    renderer.diagnostics(&report);
    let behind = sources.iter().filter(|source| !newer_versions(source).is_empty()).count();
    match common.message_format {
        Format::Json => {
            sources.iter().for_each(|source| render::object("source", &to_json(source)));
            render::object("summary", &json!({ "success": report.succeeded(), "outdated": behind }));
        }
        Format::Markdown if behind > 0 => renderer.note(markdown_table(&sources)),
        Format::Markdown => {}
        Format::Human => sources.iter().for_each(|source| renderer.note(in_words(source))),
    }
    if behind > 0 {
        let sources = count(behind, "source");
        renderer.note(format_args!("{sources} can be upgraded with `crdsmith update PACKAGE --to VERSION`"));
    } else if report.succeeded() {
        renderer.note(if sources.is_empty() { "No source has versions" } else { "No newer version was found" });
    }
    Ok(exit_code(&report))
}

fn newer_versions(source: &SourceVersions) -> &[NewerVersion] {
    source.newer.as_deref().unwrap_or_default()
}

fn in_words(versions: &SourceVersions) -> String {
    let SourceVersions { package, source, current, newer } = versions;
    let heading = format!("{package}: {} {}", Printable(source), Printable(current));
    let mut text = heading.trim_end().to_owned();
    match newer.as_deref() {
        None => text += " is not in a list of releases, so it was not checked",
        Some([]) => text += " is the newest",
        Some(newer) => {
            let width = newer.iter().map(|newer| newer.version.len()).max().unwrap_or(0);
            for NewerVersion { version, changes } in newer {
                let verdict = match changes.as_deref().map(Counts::of) {
                    Some(Counts { breaking, review, compatible }) => {
                        format!("{breaking} breaking, {review} to review, {compatible} compatible")
                    }
                    None => "cannot be compared: see the warning".to_owned(),
                };
                text += &format!("\n  {:width$}  {verdict}", Printable(version).to_string());
            }
        }
    }
    text
}

fn markdown_table(sources: &[SourceVersions]) -> String {
    let mut text = "| Package | Source | Current | Newer | Breaking | To review | Compatible |\n".to_owned();
    text += "|---|---|---|---|---|---|---|\n";
    for versions @ SourceVersions { package, source, current, .. } in sources {
        for NewerVersion { version, changes } in newer_versions(versions) {
            let names = [package, source, current, version].map(|name| format!("`{}`", Printable(name)));
            let counts = changes.as_deref().map(Counts::of);
            let counts =
                counts.map_or("? | ? | ?".into(), |it| format!("{} | {} | {}", it.breaking, it.review, it.compatible));
            text += &format!("| {} | {counts} |\n", names.join(" | "));
        }
    }
    text
}

fn to_json(SourceVersions { package, source, current, newer }: &SourceVersions) -> Value {
    let version_to_json = |NewerVersion { version, changes }: &NewerVersion| {
        let counts = changes.as_deref().map(Counts::of);
        json!({
            "version": version,
            "breaking": counts.as_ref().map(|counts| counts.breaking),
            "review": counts.as_ref().map(|counts| counts.review),
            "compatible": counts.as_ref().map(|counts| counts.compatible),
        })
    };
    let newer: Option<Vec<_>> = newer.as_ref().map(|newer| newer.iter().map(version_to_json).collect());
    json!({ "package": package, "source": source, "current": current, "newer": newer })
}
