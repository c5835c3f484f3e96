//! `remove`, which cuts a package's lines out of the config's text, and returns the message to print.

use std::collections::BTreeSet;
use std::ops::Range;

use crdsmith_diagnostic::Printable;
use crdsmith_engine::Config;
use toml_edit::{Document, Item, Table};

use super::text;
use crate::Outcome;

pub fn remove(config: &Config, name: &str) -> Outcome<String> {
    let (path, package) = (config.path(), config.package(name)?);
    let text = without_package(&text::read(path)?, name);
    Config::parse(&text, path)?;
    text::replace(path, &text)?;

    let mut lines = vec![format!("Removed {name} from {}.", path.display())];
    let outputs = package.outputs.iter().map(|output| &output.path).chain(&package.schema_path);
    for output in outputs.filter(|output| output.exists()) {
        lines.push(format!("{} is still there. Delete it once no program uses it.", output.display()));
    }
    if path.with_extension("lock").exists() {
        lines.push("The next `crdsmith regen` drops the pins that no package uses.".into());
    }
    Ok(lines.iter().map(|line| format!("{}\n", Printable(line))).collect())
}

/// Every other line stays as it is, with its comments and its line end.
fn without_package(text: &str, name: &str) -> String {
    let Ok(document) = Document::parse(text) else { return text.to_owned() };
    let Some(package) = document.get("package").and_then(Item::as_table).and_then(|packages| packages.get(name)) else {
        // In `package = { a = ..., b = ... }`, packages share lines.
        let mut document = document.into_mut();
        document.get_mut("package").and_then(Item::as_table_like_mut).map(|packages| packages.remove(name));
        return document.to_string();
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let line_of = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let is_blank = |line: usize| lines[line].trim().is_empty();
    let mut removed = BTreeSet::new();
    for span in spans_of(package) {
        let mut first = line_of(span.start);
        // The comments directly above belong to the package, unless they open the file.
        if let Some(before_comments) = lines[..first].iter().rposition(|line| !line.trim_start().starts_with('#')) {
            first = if is_blank(before_comments) { before_comments } else { before_comments + 1 };
        }
        removed.extend(first..=line_of(span.end));
    }
    lines.iter().enumerate().filter(|(index, _)| !removed.contains(index)).map(|(_, line)| *line).collect()
}

/// The bytes of each table and each dotted key that make up an item.
fn spans_of(item: &Item) -> Vec<Range<usize>> {
    match item {
        Item::Table(table) => spans_of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().flat_map(spans_of_table).collect(),
        Item::Value(_) | Item::None => item.span().into_iter().collect(),
    }
}

fn spans_of_table(table: &Table) -> Vec<Range<usize>> {
    let mut spans: Vec<_> = table.iter().flat_map(|(_, item)| spans_of(item)).collect();
    if let Some(header) = table.span().filter(|_| !table.is_implicit() && !table.is_dotted()) {
        let last_value = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
        spans.push(header.start..last_value.unwrap_or(header.start));
    }
    spans
}
