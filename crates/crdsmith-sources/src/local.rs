//! Files, folders and globs.

use std::io;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use globset::GlobBuilder;

use crate::{Body, Context, Input, Resolved, read_file, unreadable, walk};

/// Finds the files that a path stands for. A path that exists is never taken as a glob.
pub(crate) fn find(path: &Path, context: &Context) -> Resolved {
    let mut found = Resolved::default();
    let nothing_found = match path.metadata() {
        Ok(metadata) if metadata.is_file() => {
            found.inputs.push(file_input(path.to_owned()));
            return found;
        }
        Ok(metadata) if metadata.is_dir() => {
            search_folder(path, context, &mut found);
            "this folder holds no .yaml, .yml or .json file"
        }
        // A pipe can be read only once, and has no time stamp that would show a change.
        Ok(_) => return Resolved::from_stream(path.display().to_string(), read_file(path)),
        Err(_) if is_glob(path) => {
            search_glob(path, context, &mut found);
            "this glob matches no file"
        }
        Err(cause) => return Resolved::from_failure(unreadable(path.display(), &cause)),
    };
    if found.inputs.is_empty() && found.failures.is_empty() {
        found.failures.push(Diagnostic::error(codes::NO_FILES_FOUND, nothing_found, "check the path").about(path));
    }
    found
}

fn file_input(path: PathBuf) -> Input {
    Input { name: path.display().to_string(), body: Body::File(path) }
}

/// Whether a search takes a file of this name: one that ends in `.yaml`, `.yml` or `.json`.
pub fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_glob(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?', '[', '{']))
}

/// The folder that a glob starts from, such as `crds` for `crds/**/*.yaml`.
pub(crate) fn glob_base(pattern: &Path) -> &Path {
    pattern.ancestors().find(|folder| !is_glob(folder) || folder.is_dir()).unwrap_or(Path::new(""))
}

/// Takes each file that matches, and searches each folder that matches. A final `*` matches only YAML and JSON files.
fn search_glob(pattern: &Path, context: &Context, found: &mut Resolved) {
    let base = glob_base(pattern);
    let below_base = pattern.strip_prefix(base).unwrap_or(pattern).to_string_lossy();
    let matcher = match GlobBuilder::new(&below_base).literal_separator(true).build() {
        Ok(glob) => glob.compile_matcher(),
        Err(cause) => {
            let message = format!("this glob is malformed: {}", cause.kind());
            found.failures.push(Diagnostic::error(codes::INVALID_SOURCE, message, "check the path").about(pattern));
            return;
        }
    };
    let root = if base.as_os_str().is_empty() { Path::new(".") } else { base };
    if !root.is_dir() {
        return;
    }
    let depth = if below_base.contains("**") { usize::MAX } else { Path::new(&*below_base).components().count() };
    for (path, file_type) in walk::entries(root, depth, context.list_of_generated) {
        let relative = path.strip_prefix(root).unwrap_or(&path);
        let matches = relative.file_name().is_some() && matcher.is_match(relative);
        match file_type {
            Err(cause) => found.failures.extend(unreadable_entry(&path, &cause, matches)),
            Ok(file_type) if matches && file_type.is_dir() => search_folder(&base.join(relative), context, found),
            Ok(file_type) if matches && file_type.is_file() && (is_manifest(&path) || !below_base.ends_with('*')) => {
                found.inputs.push(file_input(base.join(relative)));
            }
            Ok(_) => {}
        }
    }
}

fn search_folder(root: &Path, context: &Context, found: &mut Resolved) {
    for (path, file_type) in walk::entries(root, usize::MAX, context.list_of_generated) {
        match file_type {
            Ok(file_type) if file_type.is_file() && is_manifest(&path) => found.inputs.push(file_input(path)),
            Ok(_) => {}
            Err(cause) => found.failures.extend(unreadable_entry(&path, &cause, is_manifest(&path))),
        }
    }
}

/// An entry that cannot be read may hold CRDs, and skipping the entry would remove their SDK, so it is an error.
/// The exception is a dangling link whose name the search would not have taken.
fn unreadable_entry(path: &Path, cause: &io::Error, name_matches: bool) -> Option<Diagnostic> {
    let is_dangling_link = cause.kind() == io::ErrorKind::NotFound;
    (name_matches || !is_dangling_link).then(|| unreadable(path.display(), cause))
}
