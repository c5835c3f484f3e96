//! `init` and `add`, which write `crdsmith.toml`. Each checks the new text before writing it, and returns
//! the message to print.

mod discover;
mod keys;
mod paths;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use clap::Parser;
use crdsmith_diagnostic::codes;
use crdsmith_engine::{Config, Diagnostic, registry};
use toml_edit::{DocumentMut, Item, Key, Table, value};

use crate::arguments::Cli;
use crate::flags::PackageFlags;
use crate::render::count;
use crate::{Failure, Outcome};

const HEADER: &str = "# What `crdsmith regen` generates. Paths start from this file's folder.\n";

pub fn init(command: &[String]) -> Outcome<String> {
    let path = Path::new(Config::NAME);
    if path.exists() {
        let message = format!("{} exists", Config::NAME);
        return Err(Diagnostic::error(codes::CONFIG_EXISTS, message, "extend it with `crdsmith add`").into());
    }
    let (mut text, mut notes) = (HEADER.to_owned(), String::new());
    let packages = if command.is_empty() {
        let found = discover::in_current_folder();
        text += &format!("\n[defaults]\n{}", Table::from_iter(found.languages.iter().map(|&it| (it, value(true)))));
        notes.extend(found.skipped.iter().map(|reason| format!("Left out, for this {reason}\n\n")));
        found.packages.iter().map(|(name, package)| (name.clone(), keys::of_sources(package))).collect()
    } else {
        vec![("crds".to_owned(), like_command(command)?)]
    };
    text.extend(packages.iter().map(|(name, keys)| section(name, keys)));
    Config::parse(&text, path)?;
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| Diagnostic::io(path, &error))?;
    let next = match packages.len() {
        0 => "No CRD was found here: name a source with `crdsmith add NAME SOURCE`.",
        _ => "Run `crdsmith regen`, with `--force` the first time to take over crd2pulumi's folders.",
    };
    Ok(format!("{notes}Wrote {} with {}. {next}\n", Config::NAME, count(packages.len(), "package")))
}

/// Appends to the file's text, so that its comments and layout stay.
pub fn add(config: &Config, name: &str, flags: &PackageFlags) -> Outcome<String> {
    let path = config.path();
    let before = fs::read(path).map_err(|error| Diagnostic::io(path, &error))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&before);
    if is_malformed {
        let error = Diagnostic::error(codes::INVALID_CONFIG, "the config is not valid UTF-8", "save it as UTF-8 first");
        return Err(error.about(path).into());
    }
    let mut text = text.into_owned();
    let document: DocumentMut = text.parse().unwrap_or_default();
    let packages = document.get("package").and_then(Item::as_table_like);
    if packages.is_some_and(|packages| packages.contains_key(name)) {
        let message = format!("there is a package {name:?} already");
        let error = Diagnostic::error(codes::PACKAGE_EXISTS, message, "choose another name, or edit that package");
        return Err(error.about(path).into());
    }
    let mut keys = keys::of_flags(flags, path.parent().unwrap_or(Path::new("")));
    // If neither the flags nor `[defaults]` name a language, the new package takes the languages of the last package.
    if !registry::languages().any(|language| keys.contains_key(language.key))
        && document.get("defaults").is_none_or(|defaults| languages_of(defaults).is_empty())
        && let Some((_, last)) = packages.and_then(|packages| packages.iter().last())
    {
        keys.extend(languages_of(last).into_iter().map(|key| (key, value(true))));
    }
    let addition = format!("{}{}", if text.ends_with('\n') { "" } else { "\n" }, section(name, &keys));
    text += &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
    Config::parse(&text, path)?;
    replace(path, &text).map_err(|error| Diagnostic::io(path, &error))?;
    Ok(format!("Added {name} to {}. Run `crdsmith regen {name}`.\n", path.display()))
}

/// The languages that a table of the config switches on.
fn languages_of(table: &Item) -> Vec<&'static str> {
    let is_on = |key: &&str| table.get(key).is_some_and(|item| item.as_bool() != Some(false));
    registry::languages().map(|language| language.key).filter(is_on).collect()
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

fn section(name: &str, keys: &Table) -> String {
    format!("\n[package.{}]\n{keys}", Key::new(name))
}

/// Replaces a file by a rename, so that the old text survives a full disk.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    crdsmith_store::write_atomically(&path.canonicalize()?, text.as_bytes())
}
