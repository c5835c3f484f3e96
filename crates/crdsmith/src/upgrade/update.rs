//! `crdsmith update`, and its report by package.

use clap::Args;
use crdsmith_diagnostic::Printable;
use crdsmith_engine::upgrade::{Target, UpdateOptions};
use crdsmith_engine::{Change, Impact, PackageUpdate, Report, VersionChange};
use serde::Serialize;
use serde_json::json;

use crate::Outcome;
use crate::arguments::{ConfigRun, Format};
use crate::render::{self, Renderer};
use crate::run::{exit_code, with_config, with_engine};

#[derive(Args)]
pub struct UpdateArgs {
    /// Write this tag or chart version into the package's source in crdsmith.toml; `latest` is the newest release
    #[arg(long, value_name = "VERSION", requires = "packages")]
    to: Option<String>,
    /// With --to, move the sources whose repository or chart has this text in its name
    #[arg(long, value_name = "TEXT", requires = "to")]
    source: Option<String>,
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    config_run: ConfigRun,
}

pub fn run(UpdateArgs { to, source, dry_run, config_run }: UpdateArgs) -> Outcome {
    let options = UpdateOptions { target: to.map(|version| Target { version, source }), dry_run };
    with_config(&config_run, |config, settings| {
        let common = &config_run.common;
        let report = with_engine(common, settings, |engine| engine.update_with(config, &options));
        let renderer = Renderer::new(common);
        renderer.diagnostics(&report);
        if common.message_format == Format::Json {
            report.pinned.iter().for_each(|pinned| render::object("pin", pinned));
            report.updates.iter().for_each(print_json);
            render::json_summary(&report);
            return Ok(exit_code(&report));
        }
        if report.succeeded() && report.pinned.is_empty() && report.updates.is_empty() {
            renderer.note("No pin has moved");
        }
        report.pinned.iter().for_each(|pinned| renderer.note(pinned));
        for update in &report.updates {
            print_for_people(&renderer, common.message_format, update);
        }
        if dry_run && report.succeeded() {
            renderer.note("This was a dry run: nothing was written");
        } else {
            renderer.note(render::summary(&report, false));
        }
        Ok(exit_code(&report))
    })
}

fn print_for_people(renderer: &Renderer, format: Format, update: &PackageUpdate) {
    renderer.note("");
    match format {
        Format::Markdown => renderer.note(markdown_heading(update)),
        Format::Human | Format::Json => renderer.note(update),
    }
    let mut comparison = Report::default();
    comparison.changes.clone_from(&update.changes);
    renderer.comparison(&comparison);
    renderer.note("");
}

fn markdown_heading(update: &PackageUpdate) -> String {
    let mut text = format!("## `{}`\n\n", update.package);
    for VersionChange { source, from, to, .. } in &update.versions {
        text += &format!("- `{}` moves from `{}` to `{}`.\n", Printable(source), Printable(from), Printable(to));
    }
    for (group, name) in &update.module_rules {
        text += &format!("- The new module rule `{group:?} = {name:?}` keeps today's names.\n");
    }
    text
}

fn print_json(update: &PackageUpdate) {
    #[derive(Serialize)]
    struct InPackage<'a> {
        #[serde(flatten)]
        change: &'a Change,
        package: &'a str,
    }
    let PackageUpdate { package, versions, module_rules, changes, .. } = update;
    let Counts { breaking, review, compatible } = Counts::of(changes);
    let fields = json!({
        "package": package, "versions": versions, "module_rules": module_rules,
        "breaking": breaking, "review": review, "compatible": compatible,
    });
    render::object("update", &fields);
    changes.iter().for_each(|change| render::object("change", &InPackage { change, package }));
}

/// How many changes have each impact.
pub struct Counts {
    pub breaking: usize,
    pub review: usize,
    pub compatible: usize,
}

impl Counts {
    pub fn of(changes: &[Change]) -> Self {
        let count = |impact| changes.iter().filter(|change| change.impact == impact).count();
        Self { breaking: count(Impact::Breaking), review: count(Impact::Review), compatible: count(Impact::Compatible) }
    }
}
