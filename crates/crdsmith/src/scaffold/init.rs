//! `init`, which writes a new config and returns the message to print.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use clap::Parser;
use crdsmith_diagnostic::{Printable, codes};
use crdsmith_engine::{Config, Diagnostic};
use toml_edit::{Table, value};

use super::discover::{self, Found};
use super::keys;
use super::text::package_section;
use crate::arguments::Cli;
use crate::render::count;
use crate::{Failure, Outcome};

const HEADER: &str = "# What `crdsmith regen` generates. Paths start from this file's folder.\n";
/// How many of the paths that were passed over the message names.
const MAX_PASSED_OVER: usize = 20;

pub fn init(command: &[String]) -> Outcome<String> {
    let path = Path::new(Config::NAME);
    if path.exists() {
        let message = format!("{} exists", Config::NAME);
        return Err(Diagnostic::error(codes::CONFIG_EXISTS, message, "extend it with `crdsmith add`").into());
    }
    let (tables, message) = if command.is_empty() {
        let found = discover::in_current_folder();
        (tables_of(&found), describe(&found))
    } else {
        let next = "Next, run `crdsmith regen`, with `--force` the first time to take over crd2pulumi's folders.";
        (package_section("crds", &like_command(command)?), format!("Wrote {} with 1 package.\n{next}\n", Config::NAME))
    };
    let text = format!("{HEADER}{tables}");
    Config::parse(&text, path)?;
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| Diagnostic::io(path, &error))?;
    Ok(message)
}

fn tables_of(found: &Found) -> String {
    let mut defaults = Table::from_iter(found.languages.iter().map(|&language| (language, value(true))));
    keys::add_recommended(&mut defaults, &Table::new());
    let mut text = format!("\n[defaults]\n{defaults}");
    for (name, package) in &found.packages {
        text += &package_section(name, &keys::of_found(&package.sources, &package.include));
    }
    text
}

fn describe(found: &Found) -> String {
    let mut lines = Vec::new();
    if !found.packages.is_empty() {
        lines.push("Found:".to_owned());
    }
    for (name, package) in &found.packages {
        let folders: Vec<_> = package.folders.iter().map(|folder| discover::shown(folder).to_string()).collect();
        lines.push(format!("  {name}: {} in {}", count(package.kinds.len(), "Kind"), folders.join(", ")));
    }
    if !found.passed_over.is_empty() {
        lines.push("Passed over:".into());
    }
    for passed in found.passed_over.iter().take(MAX_PASSED_OVER) {
        lines.push(format!("  {}: {}", discover::shown(&passed.path), passed.reason));
    }
    if found.passed_over.len() > MAX_PASSED_OVER {
        lines.push(format!("  and {} more", found.passed_over.len() - MAX_PASSED_OVER));
    }
    lines.push(format!("Wrote {} with {}.", Config::NAME, count(found.packages.len(), "package")));
    lines.push(match (found.packages.is_empty(), found.passed_over.is_empty()) {
        (true, true) => "No CRD was found here. Next, name a source with `crdsmith add NAME SOURCE`.".into(),
        (true, false) => "Next, name a path from above, or any other source, with `crdsmith add NAME SOURCE`.".into(),
        (false, _) => next_steps("crdsmith regen"),
    });
    lines.iter().map(|line| format!("{}\n", Printable(line))).collect()
}

/// What to do once the config has a new package.
pub fn next_steps(regen: &str) -> String {
    format!("Next, run `{regen}` to generate the code, then `crdsmith link` to add it to your Pulumi projects.")
}

/// The keys of a package that does what a command line does.
/// The command may come as one argument or many, with or without the program's name.
fn like_command(command: &[String]) -> Outcome<Table> {
    let mut words = match command {
        [line] => shlex::split(line)
            .ok_or_else(|| Failure::invalid_arguments("the command has an unclosed quote", "close the quote"))?,
        words => words.to_owned(),
    };
    let is_program = |word: &str| Path::new(word).file_stem().is_some_and(|it| it == "crd2pulumi" || it == "crdsmith");
    if !words.first().is_some_and(|word| is_program(word)) {
        words.insert(0, "crdsmith".into());
    }
    let Cli { command: None, generate } = Cli::parse_from(words) else {
        let help = "pass a command such as `crd2pulumi --nodejs crds.yaml`";
        return Err(Failure::invalid_arguments("that command generates nothing", help));
    };
    let mut keys = keys::of_flags(&generate.package, Path::new(""));
    keys::spell_out_outputs(&mut keys, &generate.package);
    Ok(keys)
}
