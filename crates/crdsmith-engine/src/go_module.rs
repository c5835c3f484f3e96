//! Finds where a folder lies in a Go module.

use std::fs;
use std::path::{self, Path};

use crdsmith_emit::MARK;

/// The import path that the nearest `go.mod` gives a folder, which need not exist yet.
///
/// A `go.mod` that crdsmith generated does not count, because a run's result must not depend on an earlier run's.
pub fn go_import_path(folder: &Path) -> Option<String> {
    import_path(folder, 0)
}

/// As [`go_import_path`], for a folder whose own `go.mod` is about to be replaced by a generated one.
pub(crate) fn import_path_of_new_module(folder: &Path) -> Option<String> {
    import_path(folder, 1)
}

/// Starts looking for a `go.mod` this many levels above the folder.
fn import_path(folder: &Path, levels_above: usize) -> Option<String> {
    let absolute = path_clean::clean(path::absolute(folder).ok()?);
    let users_manifest = |root: &Path| fs::read_to_string(root.join("go.mod")).ok().filter(|text| !text.contains(MARK));
    let (root, manifest) =
        absolute.ancestors().skip(levels_above).find_map(|root| Some((root, users_manifest(root)?)))?;
    let below = absolute.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some([module_path(&manifest)?.into()].into_iter().chain(below).collect::<Vec<_>>().join("/"))
}

/// The path may be quoted, and may stand in parentheses on a later line.
fn module_path(manifest: &str) -> Option<&str> {
    let lines = manifest.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let words = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || "()\"`".contains(c)));
    words.filter(|word| !word.is_empty()).skip_while(|&word| word != "module").nth(1)
}
