//! Prints results, for people or as JSON.

use std::io::Write;

use crdsmith_engine::convert::Converted;
use crdsmith_engine::{Diagnostic, Impact, Listing, Report, Severity};
use serde::Serialize;
use serde_json::json;

use crate::arguments::{Common, Format};
use crate::flags::FailOn;
pub use crate::stdout::print;

/// Prints a diagnostic, in colour if standard error is a terminal.
pub fn diagnostic(diagnostic: &Diagnostic) {
    let _ = writeln!(anstream::stderr(), "{diagnostic:#}\n");
}

pub struct Renderer {
    format: Format,
    quiet: bool,
    fail_on: FailOn,
}

impl Renderer {
    pub fn new(common: &Common) -> Self {
        Self { format: common.message_format, quiet: common.quiet, fail_on: FailOn::default() }
    }

    /// Sets which changes count as a failure, and are therefore printed under `--quiet`.
    pub fn failing_on(self, fail_on: FailOn) -> Self {
        Self { fail_on, ..self }
    }

    pub fn report(&self, report: &Report, checked: bool) {
        self.diagnostics(report);
        if self.format == Format::Json {
            report.pinned.iter().for_each(|pinned| object("pin", pinned));
            for drift in &report.drift {
                object("drift", &json!({ "kind": drift.kind, "path": drift.path.to_string_lossy() }));
            }
            return json_summary(report);
        }
        report.pinned.iter().for_each(|pinned| self.note(pinned));
        report.drift.iter().for_each(line);
        self.note(summary(report, checked));
    }

    pub fn comparison(&self, report: &Report) {
        self.diagnostics(report);
        let [breaking, review, compatible] = [Impact::Breaking, Impact::Review, Impact::Compatible]
            .map(|impact| report.changes.iter().filter(|change| change.impact == impact).count());
        if self.format == Format::Json {
            report.changes.iter().for_each(|change| object("change", change));
            let success = report.succeeded() && !report.changes.iter().any(|it| self.fail_on.covers(it.impact));
            let counts =
                json!({ "success": success, "breaking": breaking, "review": review, "compatible": compatible });
            return object("summary", &counts);
        }
        self.changes(report);
        match report.changes.len() {
            _ if !report.succeeded() => {}
            0 => self.note("No changes"),
            all => self.note(format_args!(
                "{}: {breaking} breaking, {review} to review, {compatible} compatible",
                count(all, "change")
            )),
        }
    }

    fn changes(&self, report: &Report) {
        let mut shown = Report::default();
        shown.changes =
            report.changes.iter().filter(|it| !self.quiet || self.fail_on.covers(it.impact)).cloned().collect();
        let words = shown.changes_in_words();
        print(if self.format == Format::Markdown { format!("{words:#}") } else { words.to_string() }.as_bytes());
    }

    /// Prints a line for people, unless they asked for JSON or for quiet.
    pub fn note(&self, text: impl std::fmt::Display) {
        if self.format != Format::Json && !self.quiet {
            line(text);
        }
    }

    /// Prints a line of JSON, if JSON was asked for.
    pub fn record(&self, type_name: &str, fields: &impl Serialize) {
        if self.format == Format::Json {
            object(type_name, fields);
        }
    }

    /// Prints an error or a warning that belongs to no report.
    pub fn problem(&self, diagnostic: &Diagnostic) {
        self.diagnostics(&Report::from(diagnostic.clone()));
    }

    /// Prints the diagnostics, and the program too if `shows_program` is set.
    pub fn conversion(&self, Converted { program, report }: &Converted, shows_program: bool) {
        self.diagnostics(report);
        let shown = program.as_ref().filter(|_| shows_program);
        if self.format != Format::Json {
            return print(shown.map_or(&[], String::as_bytes));
        }
        if let Some(text) = shown {
            object("program", &json!({ "text": text }));
        }
        object("summary", &json!({ "success": program.is_some() }));
    }

    pub fn listing(&self, listing: &Listing) {
        self.diagnostics(&listing.report);
        if self.format == Format::Json {
            listing.definitions.iter().for_each(|definition| object("definition", definition));
            return json_summary(&listing.report);
        }
        let names: Vec<_> =
            listing.definitions.iter().map(|it| format!("{}/{}/{}", it.group, it.version, it.kind)).collect();
        let width = names.iter().map(String::len).max().unwrap_or(0);
        for (name, definition) in names.iter().zip(&listing.definitions) {
            line(format_args!("{name:width$}  {}", definition.location));
        }
    }

    pub fn diagnostics(&self, report: &Report) {
        // Skipped input comes as warnings, but makes the run fail.
        let shown = |it: &&Diagnostic| !self.quiet || it.severity == Severity::Error || report.skipped > 0;
        let diagnostics = report.diagnostics.iter().filter(shown);
        match self.format {
            Format::Json => diagnostics.for_each(|diagnostic| object("diagnostic", diagnostic)),
            Format::Human | Format::Markdown => crdsmith_diagnostic::grouped(diagnostics).iter().for_each(diagnostic),
        }
    }
}

pub fn summary(report: &Report, checked: bool) -> String {
    let errors = report.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
    let units = count(report.units_total, "unit");
    let changes = format!("{} written, {} removed", count(report.files_written, "file"), report.files_removed);
    let what = match report {
        _ if errors > 0 => format!("Failed with {}: {changes}", count(errors, "error")),
        Report { drift, .. } if !drift.is_empty() => {
            format!("Out of date: {} to regenerate", count(drift.len(), "file"))
        }
        Report { files_written: 0, files_removed: 0, skipped: 1.., .. } => {
            format!("Incomplete: {units}, nothing written")
        }
        Report { files_written: 0, files_removed: 0, .. } if checked => format!("Up to date: {units} checked"),
        Report { files_written: 0, files_removed: 0, .. } => format!("Up to date: {units}, nothing written"),
        _ => format!("Generated {} of {units}: {changes}", report.units_regenerated),
    };
    let skipped =
        if report.skipped > 0 { format!("; {} skipped", count(report.skipped, "broken input")) } else { String::new() };
    format!("{what}{skipped} ({:.2} s)", report.elapsed.as_secs_f64())
}

pub fn json_summary(report: &Report) {
    let summary = json!({
        "success": report.succeeded(),
        "units_total": report.units_total,
        "units_regenerated": report.units_regenerated,
        "files_parsed": report.files_parsed,
        "files_written": report.files_written,
        "files_removed": report.files_removed,
        "skipped": report.skipped,
    });
    object("summary", &summary);
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn line(text: impl std::fmt::Display) {
    print(format!("{text}\n").as_bytes());
}

/// Prints one line of JSON, whose first key is `type`.
pub fn object(type_name: &str, fields: &impl Serialize) {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        r#type: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    if let Ok(text) = serde_json::to_string(&Tagged { r#type: type_name, fields }) {
        line(text);
    }
}
