//! How a program reaches an SDK: by the name that its project depends on, or else by a relative path.

use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_program::SdkImport;
use serde_json::Value;

use crate::language::Language;
use crate::options::Output;
use crate::paths::real_path;
use crate::sdk::dependency_name;

const NPM_SECTIONS: [&str; 4] = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const PYTHON_MANIFESTS: [&str; 3] = ["requirements.txt", "pyproject.toml", "Pipfile"];

/// How a program in `folder` imports an SDK.
pub(super) fn import_of(output: &Output, folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> SdkImport {
    let (folder, sdk) = (absolute(folder), absolute(&output.path));
    let name = match (&output.language, dependency_name(output)) {
        (Language::Nodejs(_), Some(name)) => {
            folder.ancestors().find_map(|project| npm_dependency(project, &name, &sdk))
        }
        (Language::Python(_), Some(name)) => {
            folder.ancestors().any(|project| is_python_dependency(project, &name, &sdk)).then_some(name)
        }
        // Go has no relative imports.
        (Language::Go(options), None) => {
            let message = format!("no go.mod gives this SDK an import path, so the program uses `{}`", options.name);
            let help = "run `go mod init` in a folder above the SDK, or set the SDK's import path";
            diagnostics.push(Diagnostic::warning(codes::UNKNOWN_IMPORT_PATH, message, help).about(&output.path));
            Some(options.name.clone())
        }
        (_, name) => name,
    };
    name.map_or_else(|| SdkImport::Path(way_between(&folder, &sdk)), SdkImport::Name)
}

/// A project may depend on the SDK's folder under a name of its own choice.
fn npm_dependency(project: &Path, name: &str, sdk: &Path) -> Option<String> {
    let manifest: Value = serde_json::from_str(&text_of(&project.join("package.json"))?).ok()?;
    let leads_to_sdk = |version: &Value| {
        let path = version.as_str().map(|text| text.split_once(':').map_or(text, |(_protocol, path)| path));
        path.is_some_and(|path| absolute(&project.join(path)) == sdk)
    };
    let mut dependencies = NPM_SECTIONS.iter().filter_map(|section| manifest[section].as_object()).flatten();
    dependencies.find(|(listed, version)| *listed == name || leads_to_sdk(version)).map(|(listed, _)| listed.clone())
}

/// Whether one of the project's manifests mentions the SDK's distribution or its folder.
fn is_python_dependency(project: &Path, name: &str, sdk: &Path) -> bool {
    let is_sdk = |word: &str| {
        word.replace(['-', '.'], "_").eq_ignore_ascii_case(name)
            || (word.contains('/') && absolute(&project.join(word)) == sdk)
    };
    PYTHON_MANIFESTS.iter().filter_map(|file| text_of(&project.join(file))).any(|text| {
        let without_comments = text.lines().filter_map(|line| line.split('#').next());
        without_comments.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"./_-".contains(c))).any(is_sdk)
    })
}

fn text_of(file: &Path) -> Option<String> {
    Some(encoding_rs::UTF_8.decode(&crdsmith_sources::read_file(file).ok()?).0.into_owned())
}

/// The absolute path without links. An empty path is the current folder.
pub(super) fn absolute(path: &Path) -> PathBuf {
    real_path(&Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// For example, `../sdk/nodejs`. Both paths are absolute.
fn way_between(from: &Path, to: &Path) -> String {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".into());
    let parts: Vec<_> = up.chain(to.iter().skip(shared).map(|part| part.to_string_lossy())).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}
