//! Files, folders and globs.

use std::io;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use crate::{Body, Context, Failure, Found, Input, drain, read_file, walk};

/// A path that exists is never a glob.
pub(crate) fn find(path: &Path, context: &Context) -> Found {
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => vec![Ok(file(path.to_owned()))],
        Ok(metadata) if metadata.is_dir() => {
            let found = search(path, context);
            or_failure(found, path, "this folder holds no .yaml, .yml or .json file")
        }
        // A pipe can be read once only, and has no time stamp to go by.
        Ok(_) => vec![drain(path.display().to_string(), read_file(path))],
        Err(_) if is_glob(path) => or_failure(glob(path, context), path, "this glob matches no file"),
        Err(error) => vec![Err(Failure::unreadable(path.display(), &error))],
    }
}

fn file(path: PathBuf) -> Input {
    Input { name: path.display().to_string(), body: Body::File(path) }
}

fn or_failure(found: Found, path: &Path, message: &str) -> Found {
    if found.is_empty() { vec![Err(failure(path, message.into()))] } else { found }
}

fn failure(path: &Path, message: String) -> Failure {
    Failure { name: path.display().to_string(), message, help: "check the path".into() }
}

/// Whether a search takes a file of this name.
pub fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_glob(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?', '[', '{']))
}

/// The folder that a glob starts from.
pub(crate) fn glob_base(pattern: &Path) -> &Path {
    pattern.ancestors().find(|it| !is_glob(it) || it.is_dir()).unwrap_or(Path::new(""))
}

/// A file that matches is taken, and a folder that matches is searched. A final `*` stands for YAML and JSON only.
fn glob(pattern: &Path, context: &Context) -> Found {
    let base = glob_base(pattern);
    let rest = pattern.strip_prefix(base).unwrap_or(pattern).to_string_lossy();
    let matcher = match GlobBuilder::new(&rest).literal_separator(true).build() {
        Ok(glob) => glob.compile_matcher(),
        Err(error) => return vec![Err(failure(pattern, format!("this glob is malformed: {}", error.kind())))],
    };
    let root = if base.as_os_str().is_empty() { Path::new(".") } else { base };
    if !root.is_dir() {
        return Vec::new();
    }
    let depth = if rest.contains("**") { usize::MAX } else { Path::new(&*rest).components().count() };
    let mut found = Vec::new();
    for (path, kind) in walk::entries(root, depth, context.list_of_generated) {
        let matched = path.strip_prefix(root).ok().filter(|it| it.file_name().is_some() && matcher.is_match(it));
        match (matched.map(|it| base.join(it)), kind) {
            (matched, Err(error)) => found.extend(obstacle(&path, &error, matched.is_some())),
            (Some(path), Ok(kind)) if kind.is_dir() => found.extend(search(&path, context)),
            (Some(path), Ok(kind)) if kind.is_file() && (is_manifest(&path) || !rest.ends_with('*')) => {
                found.push(Ok(file(path)));
            }
            _ => {}
        }
    }
    found
}

fn search(root: &Path, context: &Context) -> Found {
    let entries = walk::entries(root, usize::MAX, context.list_of_generated).into_iter();
    let found = entries.filter_map(|(path, kind)| match kind {
        Ok(kind) => (kind.is_file() && is_manifest(&path)).then(|| Ok(file(path))),
        Err(error) => obstacle(&path, &error, is_manifest(&path)),
    });
    found.collect()
}

/// The failure, if what could not be read may hold CRDs. Passing it over would remove their SDK.
fn obstacle(path: &Path, error: &io::Error, is_wanted: bool) -> Option<Result<Input, Failure>> {
    (error.kind() != io::ErrorKind::NotFound || is_wanted).then(|| Err(Failure::unreadable(path.display(), error)))
}
