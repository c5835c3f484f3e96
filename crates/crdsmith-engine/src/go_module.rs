//! Finds where a folder lies in a Go module.

use std::fs;
use std::path::{self, Path};

/// The import path that the nearest `go.mod` gives a folder, which need not exist yet.
pub fn go_import_path(folder: &Path) -> Option<String> {
    let absolute = path_clean::clean(path::absolute(folder).ok()?);
    let (root, manifest) =
        absolute.ancestors().find_map(|it| Some((it, fs::read_to_string(it.join("go.mod")).ok()?)))?;
    let below = absolute.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some([module_path(&manifest)?.into()].into_iter().chain(below).collect::<Vec<_>>().join("/"))
}

/// The path may be quoted, and may stand in parentheses on a later line.
fn module_path(manifest: &str) -> Option<&str> {
    let lines = manifest.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let words = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || "()\"`".contains(c)));
    words.filter(|word| !word.is_empty()).skip_while(|&word| word != "module").nth(1)
}
