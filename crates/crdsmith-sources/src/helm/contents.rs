//! Finds the files of a chart and its subcharts that define Kinds, without rendering anything.

use std::io::Read;
use std::path::Path;

use crdsmith_diagnostic::codes;
use flate2::read::GzDecoder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use serde_json::Value;

use super::chart::Chart;
use crate::error::{Result, error, read_error};
use crate::read::{MAX_BYTES, too_large};
use crate::walk::{self, is_passed_over};
use crate::{Context, is_manifest, read_file, sniff};

/// Folders of a chart whose CRDs are not the chart's own.
const TEST_FOLDERS: [&str; 7] = ["ci", "example", "examples", "test", "testdata", "tests", "unittests"];
/// How many archives deep a subchart may be packed.
const MAX_NESTING: usize = 16;

#[derive(Default)]
pub(super) struct Contents {
    /// Sorted by path.
    pub files: Vec<ChartFile>,
    helmignore: Option<Gitignore>,
    /// The size of everything that was unpacked so far.
    unpacked_bytes: u64,
}

/// A file with a line such as `kind: CustomResourceDefinition`.
pub(super) struct ChartFile {
    /// The path from the chart's folder. A packed subchart counts as unpacked, as in `charts/cache/crds/a.yaml`.
    pub path: String,
    pub bytes: Vec<u8>,
    pub role: Role,
    /// Whether the file has to be rendered before it can be read.
    pub is_templated: bool,
    /// Whether the file is in an archive.
    pub is_packed: bool,
}

/// The folder of its chart or subchart that a file is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Crds,
    Templates,
    Other,
}

impl Contents {
    pub fn of(chart: Chart<'_>, context: &Context) -> Result<Self> {
        let mut contents = Self::default();
        let read = |path: &Path| read_file(path).map_err(|cause| read_error(&cause));
        match chart {
            Chart::Archive(bytes) => contents.add_archive(None, bytes, 1)?,
            Chart::OnDisk(path) if path.is_file() => contents.add_archive(None, &read(path)?, 1)?,
            Chart::OnDisk(folder) => {
                contents.set_helmignore(&read(&folder.join(".helmignore")).unwrap_or_default());
                for (path, file_type) in walk::entries(folder, usize::MAX, context.list_of_generated) {
                    let name = slash_path(path.strip_prefix(folder).unwrap_or(&path));
                    // A file that cannot be read is reported by helm, or by the search that met the chart.
                    if file_type.is_ok_and(|file_type| file_type.is_file())
                        && may_define_kinds(&name)
                        && let Ok(bytes) = read(&path)
                    {
                        contents.add(&name, &bytes, 0)?;
                    }
                }
            }
            Chart::Files(files) => {
                for (name, bytes) in files {
                    if name == ".helmignore" {
                        contents.set_helmignore(bytes);
                    } else if may_define_kinds(name) {
                        contents.add(name, bytes, 0)?;
                    }
                }
            }
        }
        contents.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(contents)
    }

    /// The plain files outside `crds/` and `templates/`, except for tests, examples and what `.helmignore` lists.
    pub fn in_other_folders(&self) -> impl Iterator<Item = &ChartFile> {
        self.files.iter().filter(|file| {
            let is_test = split_chart_folder(&file.path).1.split('/').any(|part| TEST_FOLDERS.contains(&part));
            let is_listed = |list: &Gitignore| list.matched_path_or_any_parents(&file.path, false).is_ignore();
            file.role == Role::Other && !file.is_templated && !is_test && !self.helmignore.iter().any(is_listed)
        })
    }

    fn set_helmignore(&mut self, bytes: &[u8]) {
        let mut builder = GitignoreBuilder::new("");
        for line in encoding_rs::UTF_8.decode(bytes).0.lines() {
            let _ = builder.add_line(None, line);
        }
        self.helmignore = builder.build().ok();
    }

    /// `nesting` counts the archives around the file.
    fn add(&mut self, path: &str, bytes: &[u8], nesting: usize) -> Result<()> {
        if is_packed_subchart(path) {
            return self.add_archive(Some(path), bytes, nesting + 1);
        }
        if sniff::declares_defining_kind(bytes) {
            let role = Role::of(path);
            let is_templated = match role {
                Role::Crds => false,
                Role::Templates => sniff::contains(bytes, "{{") || !is_manifest(Path::new(path)),
                // A template may pass such a file to `tpl`, but a plain CRD may also have `{{` in a description.
                Role::Other => sniff::contains(bytes, "{{") && defined_names(bytes).is_none(),
            };
            self.files.push(ChartFile {
                path: path.into(),
                bytes: bytes.into(),
                role,
                is_templated,
                is_packed: nesting > 0,
            });
        }
        Ok(())
    }

    /// `subchart` is the path of the archive inside the chart, or `None` if the archive is the chart itself.
    fn add_archive(&mut self, subchart: Option<&str>, bytes: &[u8], nesting: usize) -> Result<()> {
        let damaged = |cause: std::io::Error| {
            let message = format!("{} cannot be unpacked: {cause}", subchart.unwrap_or("the chart"));
            error(codes::UNREADABLE_SOURCE, message, "download or package the chart again")
        };
        if nesting > MAX_NESTING {
            return Err(damaged(std::io::Error::other("its archives are nested too deeply")));
        }
        let mut archive = tar::Archive::new(GzDecoder::new(bytes).take(MAX_BYTES * 2));
        for entry in archive.entries().map_err(damaged)? {
            let mut entry = entry.map_err(damaged)?;
            self.unpacked_bytes = self.unpacked_bytes.saturating_add(entry.size());
            if self.unpacked_bytes > MAX_BYTES {
                return Err(read_error(&too_large(MAX_BYTES)));
            }
            // Every path in an archive starts with the chart's name.
            let name = String::from_utf8_lossy(&entry.path_bytes()).replace('\\', "/");
            let path = match subchart {
                Some(archive_path) => format!("{}charts/{name}", split_chart_folder(archive_path).0),
                None => name.split_once('/').map_or("", |(_chart_name, path)| path).to_owned(),
            };
            if may_define_kinds(&path) {
                let mut content = Vec::new();
                entry.read_to_end(&mut content).map_err(damaged)?;
                self.add(&path, &content, nesting)?;
            }
        }
        Ok(())
    }
}

impl ChartFile {
    /// The folder of the subchart that has this file, or `""` for a file of the chart itself.
    pub fn chart_folder(&self) -> &str {
        split_chart_folder(&self.path).0
    }
}

impl Role {
    pub fn of(path: &str) -> Self {
        match split_chart_folder(path).1.split_once('/') {
            Some(("crds", _)) => Self::Crds,
            Some(("templates", _)) => Self::Templates,
            _ => Self::Other,
        }
    }
}

/// Splits `charts/cache/crds/a.yaml` into the subchart's folder `charts/cache/` and the rest.
pub(super) fn split_chart_folder(path: &str) -> (&str, &str) {
    let mut rest = path;
    while let Some((_subchart, inside)) = rest.strip_prefix("charts/").and_then(|rest| rest.split_once('/')) {
        rest = inside;
    }
    path.split_at(path.len() - rest.len())
}

/// A relative path with `/` between its parts, as in a chart's archive.
pub(super) fn slash_path(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn may_define_kinds(path: &str) -> bool {
    let is_hidden = path.starts_with('/') || Path::new(path).iter().any(is_passed_over);
    let is_template = Role::of(path) == Role::Templates && !path.ends_with("/NOTES.txt");
    !is_hidden && (is_manifest(Path::new(path)) || is_template || is_packed_subchart(path))
}

fn is_packed_subchart(path: &str) -> bool {
    split_chart_folder(path).1.starts_with("charts/") && path.ends_with(".tgz")
}

/// The `metadata.name` of each definition in a file, or `None` if the file is not valid YAML.
pub(super) fn defined_names(bytes: &[u8]) -> Option<Vec<String>> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    let mut names = Vec::new();
    for document in serde_yaml::Deserializer::from_str(&text) {
        // JSON's value has only strings as keys, so it refuses `{{ .Values.name }}`, which YAML takes for nested maps.
        let document = Value::deserialize(document).ok()?;
        let objects = document["items"].as_array().map_or(std::slice::from_ref(&document), Vec::as_slice);
        for object in objects.iter().filter(|object| sniff::DEFINING_KINDS.iter().any(|&kind| object["kind"] == kind)) {
            names.extend(object["metadata"]["name"].as_str().map(str::to_owned));
        }
    }
    Some(names)
}
