//! Lists and reads the files of a commit.

use std::path::Path;

use crdsmith_diagnostic::codes;
use globset::GlobBuilder;

use super::command::Git;
use crate::Files;
use crate::error::{Result, error};
use crate::ignored::Ignored;
use crate::local::{is_glob, is_manifest};
use crate::walk::is_passed_over;

/// How many links to folders one chart may have.
const MAX_LINKED_FOLDERS: usize = 100;

/// What a path in a commit leads to, once links are followed.
enum Object {
    File(Vec<u8>),
    /// The hash of the folder's tree.
    Folder(String),
    /// A submodule, or a link that leads to nothing in the commit.
    Missing,
}

/// Reads the file at `path`, or the files that a search of the folder or glob `path` finds.
pub(super) fn manifests(git: &Git, commit: &str, path: &str, ignored: &Ignored) -> Result<Files> {
    let mut names = select(list(git, commit)?, path);
    names.retain(|name| name == path || !ignored.contains(Path::new(name)));
    if names.is_empty() {
        let message = format!("the commit {commit} has no YAML or JSON file at {path:?}");
        return Err(error(codes::NO_FILES_FOUND, message, "check the path, which starts from the repository's root"));
    }
    let objects = read(git, commit, &names)?;
    let mut files = Files::new();
    for (name, object) in names.into_iter().zip(objects) {
        let Object::File(bytes) = object else {
            let message = format!("{name} is a link or a submodule, and leads to no file of this commit");
            return Err(error(codes::UNREADABLE_SOURCE, message, "name what it leads to"));
        };
        files.push((name, bytes));
    }
    Ok(files)
}

/// Reads every file of the chart at `path`. Charts often link to their CRDs, so links to folders are followed too.
pub(super) fn chart(git: &Git, commit: &str, path: &str) -> Result<Files> {
    let no_chart = || {
        let message = format!("the commit {commit} has no chart at {path:?}");
        error(codes::NO_FILES_FOUND, message, "name the folder that holds Chart.yaml, from the repository's root")
    };
    let tree = match read(git, commit, &[path.to_owned()])?.pop() {
        Some(Object::Folder(tree)) => tree,
        Some(Object::File(archive)) if path.ends_with(".tgz") => return Ok(vec![(String::new(), archive)]),
        _ => return Err(no_chart()),
    };
    let chart_prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
    let mut files = Files::new();
    // Each folder that is still to be read: its path in the chart, and the trees that lead to it, ending with its own.
    let mut folders = vec![(String::new(), vec![tree])];
    let mut links_followed = 0;
    while let Some((prefix, trees)) = folders.pop() {
        let names = list(git, trees.last().map_or("", String::as_str))?;
        let full_names: Vec<_> = names.iter().map(|name| format!("{chart_prefix}{prefix}{name}")).collect();
        for (name, object) in names.iter().zip(read(git, commit, &full_names)?) {
            match object {
                Object::File(bytes) => files.push((format!("{prefix}{name}"), bytes)),
                Object::Folder(tree) if !trees.contains(&tree) => {
                    links_followed += 1;
                    folders.push((format!("{prefix}{name}/"), [&trees[..], &[tree]].concat()));
                }
                Object::Folder(_) | Object::Missing => {}
            }
        }
        if links_followed > MAX_LINKED_FOLDERS {
            let message = format!("the chart at {path:?} has more than {MAX_LINKED_FOLDERS} links to folders");
            return Err(error(codes::SOURCE_TOO_LARGE, message, "name the published chart instead"));
        }
    }
    if !files.iter().any(|(name, _)| name == "Chart.yaml") {
        return Err(no_chart());
    }
    Ok(files)
}

/// The folder that a search of `path` starts from: the path itself, or the part before its first glob.
pub(crate) fn search_root(path: &str) -> &Path {
    Path::new(path).ancestors().find(|folder| !is_glob(folder)).unwrap_or(Path::new(""))
}

/// The path of every file and link below a commit or tree.
fn list(git: &Git, tree: &str) -> Result<Vec<String>> {
    let listing = git.stdout(&["ls-tree", "-r", "-z", "--full-tree", "--name-only", tree], b"")?;
    let names = listing.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok());
    // `cat-file` takes one name on each line.
    Ok(names.filter(|name| !name.is_empty() && !name.contains('\n')).map(str::to_owned).collect())
}

/// Selects the names that `path` stands for, as a file, as a folder, or else as a glob.
fn select(mut names: Vec<String>, path: &str) -> Vec<String> {
    let root = Path::new(path);
    let is_at_path = |name: &String| name == path || is_found_in(root, name);
    match GlobBuilder::new(path).literal_separator(true).build() {
        Ok(glob) if is_glob(root) && !names.iter().any(is_at_path) => {
            let glob = glob.compile_matcher();
            let base = search_root(path);
            names.retain(|name| is_found_in(base, name) && Path::new(name).ancestors().any(|path| glob.is_match(path)));
        }
        _ => names.retain(is_at_path),
    }
    names
}

/// Whether a search of `folder` finds the file `name`.
fn is_found_in(folder: &Path, name: &str) -> bool {
    Path::new(name).strip_prefix(folder).is_ok_and(|inside| is_manifest(inside) && !inside.iter().any(is_passed_over))
}

/// Returns an object for each name.
fn read(git: &Git, commit: &str, names: &[String]) -> Result<Vec<Object>> {
    let queries: String = names.iter().map(|name| format!("{commit}:{name}\n")).collect();
    let format = "--batch=%(objecttype) %(objectsize) %(objectname)";
    let answers = git.stdout(&["cat-file", format, "--follow-symlinks"], queries.as_bytes())?;
    let mut unread = &answers[..];
    Ok(names.iter().map(|_| next_object(&mut unread).unwrap_or(Object::Missing)).collect())
}

/// Takes the next answer of `git cat-file --batch`: a line such as `blob 120 HASH`, the content and a line break.
/// A broken link has a line such as `dangling 12` and content too. A submodule has only a line that ends in `missing`.
fn next_object(answers: &mut &[u8]) -> Option<Object> {
    let (header, rest) = answers.split_at(answers.iter().position(|&byte| byte == b'\n')? + 1);
    *answers = rest;
    let header = str::from_utf8(header).ok()?.trim_end();
    if header.ends_with(" missing") {
        return None;
    }
    let mut words = header.split(' ');
    let (object_type, size) = (words.next()?, words.next()?.parse().ok()?);
    let (content, rest) = rest.split_at_checked(size)?;
    *answers = rest.get(1..)?;
    match object_type {
        "blob" => Some(Object::File(content.to_owned())),
        "tree" => Some(Object::Folder(words.next()?.to_owned())),
        _ => None,
    }
}
