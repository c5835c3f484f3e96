//! Links a .NET project, with a `ProjectReference` to each SDK.

use std::fs;
use std::path::{Path, PathBuf};

use crdsmith_emit::xml_text;
use roxmltree::Node;

use crate::manifest::Manifest;
use crate::paths::for_manifest;
use crate::xml::{self, Splice};
use crate::{Linked, Project, Result, Sdk, Step};

pub(crate) fn link(project: &Project, sdks: &[Sdk]) -> Result<Linked> {
    let mut manifest = Manifest::read(&project_file(project)?)?;
    let folder = manifest.folder().to_owned();
    for sdk in sdks {
        let path = escaped(for_manifest(&folder, &sdk.folder)?.trim_start_matches("./"));
        xml::edit(&mut manifest, |root| reference(root, &path, &format!("{}.csproj", sdk.name)))?;
        if sdk.folder.starts_with(&folder) {
            xml::edit(&mut manifest, |root| exclusion(root, &path))?;
        }
    }
    Ok(Linked::new(project, ".NET", sdks, manifest.save()?, Step::new("dotnet build", &folder)))
}

fn project_file(project: &Project) -> Result<PathBuf> {
    let is_project_file =
        |path: &Path| path.extension().is_some_and(|it| it == "csproj" || it == "fsproj" || it == "vbproj");
    let entries = fs::read_dir(project.program_folder()).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_project_file(path)).collect();
    if let Some(main) = project.main_file().filter(|main| is_project_file(main)) {
        files = vec![main.to_owned()];
    }
    match <[PathBuf; 1]>::try_from(files) {
        Ok([file]) => Ok(file),
        Err(files) => Err(project.cannot_link(
            format!("this .NET project has {} project files, such as a .csproj, instead of one", files.len()),
            "name the program's project file as `main` in Pulumi.yaml",
        )),
    }
}

/// Adds a reference to `file_name` in `folder`, or corrects a reference to that file in another folder.
fn reference(root: Node<'_, '_>, folder: &str, file_name: &str) -> Option<Splice> {
    let path = format!("{folder}/{file_name}");
    let references = xml::select(root, &["ItemGroup", "ProjectReference"]);
    let mut includes = references.iter().filter_map(|reference| reference.attribute_node("Include"));
    let Some(existing) = includes.find(|it| it.value().rsplit(['/', '\\']).next() == Some(file_name)) else {
        let line = format!("<ProjectReference Include=\"{}\" />", xml_text(&path));
        let change = format!("added a reference to {path}");
        let group = references.iter().filter_map(Node::parent).find(|group| !group.has_attribute("Condition"));
        return Some(match group {
            Some(group) => xml::append(group, &[], &line, change),
            None => xml::append(root, &[], &xml::element("ItemGroup", &line), change),
        });
    };
    // Only MSBuild can tell where a path with a property, such as `$(SolutionDir)`, leads.
    let written = existing.value().replace('\\', "/");
    let is_right = written.trim_start_matches("./") == path || written.contains("$(");
    let change = format!("changed the reference to {path}");
    (!is_right).then(|| Splice { range: existing.range_value(), text: xml_text(&path), change })
}

/// A project compiles every file below its folder, which would include a second copy of an SDK there.
fn exclusion(root: Node<'_, '_>, folder: &str) -> Option<Splice> {
    let pattern = format!("{folder}/**");
    let settings = xml::select(root, &["PropertyGroup", "DefaultItemExcludes"]);
    if settings.iter().filter_map(Node::text).any(|patterns| patterns.split(';').any(|it| it.trim() == pattern)) {
        return None;
    }
    let line = format!("<DefaultItemExcludes>$(DefaultItemExcludes);{}</DefaultItemExcludes>", xml_text(&pattern));
    let change = format!("left {pattern} out of the program's own sources");
    Some(xml::append(root, &[], &xml::element("PropertyGroup", &line), change))
}

/// Escapes the characters that mean something to MSBuild, and quotes.
fn escaped(path: &str) -> String {
    let escape = |c: char| if "%$@;*?'\"".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.to_string() };
    path.chars().map(escape).collect()
}
