//! Edits a `pyproject.toml` for uv or Poetry, and keeps its layout.

use std::path::Path;

use globset::GlobBuilder;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::is_requirement_of;
use crate::manifest::Manifest;
use crate::paths::{for_manifest, leads_to};
use crate::{Project, Result, Sdk};

const UV_SOURCES: &[&str] = &["tool", "uv", "sources"];
const POETRY_DEPENDENCIES: &[&str] = &["tool", "poetry", "dependencies"];

pub(super) fn parse(manifest: &Manifest) -> Result<DocumentMut> {
    manifest.text.parse().map_err(|error: toml_edit::TomlError| manifest.invalid(error.message()))
}

pub(super) fn get<'a>(document: &'a DocumentMut, path: &[&str]) -> Option<&'a Item> {
    path.iter().try_fold(document.as_item(), |table, key| table.get(key))
}

pub(super) fn add_for_uv(project: &Project, manifest: &mut Manifest, sdks: &[Sdk]) -> Result<()> {
    let mut document = parse(manifest)?;
    if !document.contains_key("project") {
        return Err(project.cannot_link("pyproject.toml has no [project] table", "add one, as `uv init` does"));
    }
    for sdk in sdks {
        add_requirement(manifest, &mut document, sdk)?;
        // uv refuses a path to a member of the workspace.
        let source = if is_workspace_member(project, &sdk.folder)? {
            InlineTable::from_iter([("workspace", true)])
        } else {
            path_source(manifest, sdk, "editable")?
        };
        set_source(manifest, &mut document, UV_SOURCES, sdk, source)?;
    }
    manifest.text = document.to_string();
    Ok(())
}

pub(super) fn add_for_poetry(manifest: &mut Manifest, sdks: &[Sdk]) -> Result<()> {
    let mut document = parse(manifest)?;
    for sdk in sdks {
        // If the standard list has entries, Poetry's own table only says where those entries come from.
        if get(&document, &["project", "dependencies"]).and_then(Item::as_array).is_some_and(|list| !list.is_empty()) {
            add_requirement(manifest, &mut document, sdk)?;
        }
        let source = path_source(manifest, sdk, "develop")?;
        set_source(manifest, &mut document, POETRY_DEPENDENCIES, sdk, source)?;
    }
    manifest.text = document.to_string();
    Ok(())
}

/// `{ path = "../sdk", <switch> = true }`, where `switch` is the tool's word for an editable install.
fn path_source(manifest: &Manifest, sdk: &Sdk, switch: &str) -> Result<InlineTable> {
    let path = for_manifest(manifest.folder(), &sdk.folder)?;
    Ok(InlineTable::from_iter([("path", Value::from(path)), (switch, true.into())]))
}

/// The name as uv and Poetry write it.
fn distribution(sdk: &Sdk) -> String {
    sdk.name.to_ascii_lowercase().replace('_', "-")
}

/// Adds the SDK to `project.dependencies`.
fn add_requirement(manifest: &mut Manifest, document: &mut DocumentMut, sdk: &Sdk) -> Result<()> {
    let project = table_at(document, &["project"]);
    let list = project.and_then(|it| it.entry("dependencies").or_insert(Array::new().into()).as_array_mut());
    let list = list.ok_or_else(|| manifest.invalid("`project.dependencies` is not a list"))?;
    let name = distribution(sdk);
    let position = list.iter().position(|entry| entry.as_str().is_some_and(|text| is_requirement_of(text, &name)));
    match position {
        // A URL, as in `name @ file:///...`, would contradict the source.
        Some(index) if list.get(index).and_then(Value::as_str).is_some_and(|text| text.contains('@')) => {
            list.replace(index, &name);
        }
        Some(_) => return Ok(()),
        None => push_like_the_others(list, &name),
    }
    manifest.record(format!("added \"{name}\" to project.dependencies"));
    Ok(())
}

/// In a list with one entry on each line, the new entry gets a line too, and a comment stays on the line that it was on.
fn push_like_the_others(list: &mut Array, text: &str) {
    let raw = |text: Option<&toml_edit::RawString>| text.and_then(|it| it.as_str()).unwrap_or_default().to_owned();
    let last_index = list.len().saturating_sub(1);
    let mut ending = raw(Some(list.trailing()));
    let mut indentation = None;
    if let Some(last) = list.get_mut(last_index) {
        ending.insert_str(0, &raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
        indentation = raw(last.decor().prefix()).rsplit_once('\n').map(|(_, spaces)| spaces.to_owned());
    }
    let (comments, closing) = ending.split_at(ending.rfind('\n').unwrap_or(0));
    let prefix = match indentation {
        Some(spaces) => format!("{comments}\n{spaces}"),
        None if closing.starts_with('\n') => format!("{comments}\n    "),
        None if list.is_empty() => String::new(),
        None => " ".to_owned(),
    };
    list.push_formatted(Value::from(text).decorated(prefix, ""));
    list.set_trailing(closing);
}

/// Sets the SDK's entry in the table at `path`, unless the entry says the same already.
fn set_source(
    manifest: &mut Manifest,
    document: &mut DocumentMut,
    path: &[&str],
    sdk: &Sdk,
    source: InlineTable,
) -> Result<()> {
    let table_name = path.join(".");
    let table =
        table_at(document, path).ok_or_else(|| manifest.invalid(format_args!("`{table_name}` is not a table")))?;
    let key = table.iter().map(|(key, _)| key).find(|key| is_requirement_of(key, &sdk.name));
    let key = key.map_or_else(|| distribution(sdk), str::to_owned);
    let has_field = |field: &str| match table.get(&key).and_then(|entry| entry.get(field)) {
        Some(value) if field == "path" => value.as_str().is_some_and(|it| leads_to(manifest.folder(), it, &sdk.folder)),
        Some(value) => value.as_bool() == Some(true),
        None => false,
    };
    if !source.iter().all(|(field, _)| has_field(field)) {
        manifest.record(format!("set `{key} = {source}` in {table_name}"));
        *table.entry(&key).or_insert(Item::None) = source.into();
    }
    Ok(())
}

/// The table at `path`, which is created if it is missing.
fn table_at<'a>(document: &'a mut DocumentMut, path: &[&str]) -> Option<&'a mut dyn TableLike> {
    let mut item = document.as_item_mut();
    for key in path {
        let mut table = Table::new();
        table.set_implicit(true);
        let new = if item.is_inline_table() { InlineTable::new().into() } else { Item::Table(table) };
        item = item.as_table_like_mut()?.entry(key).or_insert(new);
    }
    item.as_table_like_mut()
}

/// Whether the uv workspace around the project has `folder` as a member.
fn is_workspace_member(project: &Project, folder: &Path) -> Result<bool> {
    for root in project.folders_upwards() {
        let document = parse(&Manifest::read_or_empty(&root.join("pyproject.toml"))?)?;
        let Some(workspace) = get(&document, &["tool", "uv", "workspace"]) else { continue };
        let Ok(member) = folder.strip_prefix(root) else { break };
        let is_listed = |key: &str| {
            let patterns = workspace.get(key).and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str);
            let mut globs = patterns.flat_map(|pattern| GlobBuilder::new(pattern).literal_separator(true).build());
            globs.any(|glob| glob.compile_matcher().is_match(member))
        };
        return Ok(is_listed("members") && !is_listed("exclude"));
    }
    Ok(false)
}
