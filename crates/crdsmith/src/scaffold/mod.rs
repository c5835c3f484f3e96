//! `init` and `add`, which write `crdsmith.toml`. Each checks what it would write first, and gives what to print.

mod discover;
mod keys;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use crdsmith_engine::Config;
use toml_edit::{DocumentMut, Item, Key, Table, value};

use crate::arguments::Cli;
use crate::package::PackageFlags;
use crate::render::count;
use crate::{Failure, Outcome};

const HEADER: &str = "# What `crdsmith regen` generates. Paths start from this file's folder.\n";

pub fn init(command: &[String]) -> Outcome<String> {
    let path = Path::new(Config::NAME);
    if path.exists() {
        return Err(Failure::Other(format!("{} exists: extend it with `crdsmith add`", Config::NAME)));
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
    File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|it| unwritable(path, &it))?;
    let next = match packages.len() {
        0 => "No CRD was found here: name a source with `crdsmith add NAME SOURCE`.",
        _ => "Run `crdsmith regen`, with `--force` the first time to take over crd2pulumi's folders.",
    };
    Ok(format!("{notes}Wrote {} with {}. {next}\n", Config::NAME, count(packages.len(), "package")))
}

/// Appends to the file's text, so that its comments and layout stay.
pub fn add(config: &Config, name: &str, flags: &PackageFlags, given: &ArgMatches) -> Outcome<String> {
    let path = config.path();
    let before = fs::read(path).map_err(|error| unwritable(path, &error))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&before);
    if is_malformed {
        return Err(Failure::Other(format!("{} is not valid UTF-8: save it as that first", path.display())));
    }
    let mut text = text.into_owned();
    let document: DocumentMut = text.parse().unwrap_or_default();
    let packages = document.get("package").and_then(Item::as_table_like);
    if packages.is_some_and(|packages| packages.contains_key(name)) {
        return Err(Failure::Other(format!("there is a package {name:?} already: edit {}", path.display())));
    }
    let mut keys = keys::of_flags(&flags.package(), given, path.parent().unwrap_or(Path::new("")));
    let languages = |table: &Item| {
        let is_on = |key: &&str| table.get(key).is_some_and(|item| item.as_bool() != Some(false));
        keys::LANGUAGES.into_iter().filter(is_on).collect::<Vec<_>>()
    };
    // With no language asked for, it takes those of the package before it.
    if !keys::LANGUAGES.iter().any(|key| keys.contains_key(key))
        && document.get("defaults").is_none_or(|defaults| languages(defaults).is_empty())
        && let Some((_, last)) = packages.and_then(|packages| packages.iter().last())
    {
        keys.extend(languages(last).into_iter().map(|key| (key, value(true))));
    }
    let addition = format!("{}{}", if text.ends_with('\n') { "" } else { "\n" }, section(name, &keys));
    text += &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
    Config::parse(&text, path)?;
    replace(path, &text).map_err(|error| unwritable(path, &error))?;
    Ok(format!("Added {name} to {}. Run `crdsmith regen {name}`.\n", path.display()))
}

/// The command may come as one argument or many, with or without the program's name.
fn like_command(command: &[String]) -> Outcome<Table> {
    let mut words = match command {
        [line] => shlex::split(line).ok_or_else(|| Failure::Usage("the command has an unclosed quote".into()))?,
        words => words.to_owned(),
    };
    let is_program = |word: &str| Path::new(word).file_stem().is_some_and(|it| it == "crd2pulumi" || it == "crdsmith");
    if !words.first().is_some_and(|word| is_program(word)) {
        words.insert(0, "crdsmith".into());
    }
    let given = Cli::command().get_matches_from(words);
    let package = match Cli::from_arg_matches(&given) {
        Ok(Cli { command: None, generate }) => generate.package.package(),
        _ => return Err(Failure::Usage("that command generates nothing".into())),
    };
    let mut keys = keys::of_flags(&package, &given, Path::new(""));
    keys::spell_out_outputs(&mut keys, &package);
    Ok(keys)
}

fn section(name: &str, keys: &Table) -> String {
    format!("\n[package.{}]\n{keys}", Key::new(name))
}

/// By a rename, so that a full disk loses nothing.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    crdsmith_store::write_atomically(&path.canonicalize()?, text.as_bytes())
}

fn unwritable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::Other(format!("{} cannot be written: {error}", path.display()))
}
