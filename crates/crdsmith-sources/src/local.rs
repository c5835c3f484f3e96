//! Files, folders and globs.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use globset::GlobBuilder;
use walkdir::{DirEntry, WalkDir};

use crate::{Body, Context, Failure, Found, Input, drain, read_file};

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
    for entry in entries(root, depth, context) {
        let within =
            |path: &Path| path.strip_prefix(root).ok().filter(|it| it.file_name().is_some()).map(Path::to_owned);
        match entry {
            Ok(entry) => match within(entry.path()).filter(|it| matcher.is_match(it)).map(|it| base.join(it)) {
                Some(path) if entry.file_type().is_dir() => found.extend(search(&path, context)),
                Some(path) if entry.file_type().is_file() && (is_manifest(&path) || !rest.ends_with('*')) => {
                    found.push(Ok(file(path)));
                }
                _ => {}
            },
            Err(error) => found.extend(obstacle(&error, |path| within(path).is_some_and(|it| matcher.is_match(it)))),
        }
    }
    found
}

fn search(root: &Path, context: &Context) -> Found {
    let found = entries(root, usize::MAX, context).into_iter().filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_manifest(entry.path())).then(|| Ok(file(entry.into_path()))),
        Err(error) => obstacle(&error, is_manifest),
    });
    found.collect()
}

/// The failure, if what could not be read may hold CRDs. Passing it over would remove their SDK.
fn obstacle(error: &walkdir::Error, wanted: impl Fn(&Path) -> bool) -> Option<Result<Input, Failure>> {
    // A link back up the tree has no I/O error, and leads to nothing new.
    let (path, cause) = (error.path()?, error.io_error()?);
    let dangles = cause.kind() == io::ErrorKind::NotFound;
    (!path.file_name().is_some_and(is_passed_over) && (!dangles || wanted(path)))
        .then(|| Err(Failure::unreadable(path.display(), cause)))
}

/// Follows links, as Bazel's sandboxes need. Leaves out hidden names, installed packages and generated files.
fn entries(root: &Path, depth: usize, context: &Context) -> Vec<walkdir::Result<DirEntry>> {
    let mut generated = HashSet::new();
    let enter = |entry: &DirEntry| {
        if entry.file_name() == context.list_of_generated && entry.file_type().is_file() {
            let list = fs::read_to_string(entry.path()).unwrap_or_default();
            generated.extend(list.lines().map(|line| entry.path().with_file_name(line)));
        }
        entry.depth() == 0 || !is_passed_over(entry.file_name())
    };
    let walk = WalkDir::new(root).follow_links(true).max_depth(depth).into_iter();
    let mut entries: Vec<_> = walk.filter_entry(enter).collect();
    entries.retain(|entry| !entry.as_ref().is_ok_and(|entry| generated.contains(entry.path())));
    entries
}

/// Whether a search leaves out a file or folder of this name: a hidden one, or installed packages.
pub fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}
