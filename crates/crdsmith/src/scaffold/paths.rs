//! Rewrites paths that start from the current folder so that they start from the config's folder.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

/// A source whose local path, if it has one, starts from `root`.
pub fn rebased_source(source: &OsStr, root: &Path) -> String {
    let text = source.to_string_lossy();
    for prefix in ["helm:git+", "helm:", "kustomize:", "git+"] {
        let Some(rest) = text.strip_prefix(prefix) else { continue };
        // In `git+REPOSITORY#REF:PATH`, only the repository can be a local path.
        let end = if prefix.ends_with("git+") { rest.find('#').unwrap_or(rest.len()) } else { rest.len() };
        let (path, reference) = rest.split_at(end);
        let path = if Path::new(path).exists() { rebased(path.as_ref(), root) } else { path.into() };
        return [prefix, &path, reference].concat();
    }
    let is_path = text != "-" && (Path::new(source).exists() || !text.contains(':'));
    if is_path { rebased(source.as_ref(), root) } else { text.into() }
}

/// The way from `root` to `path`, with `/` between its parts. An absolute path outside `root` stays absolute.
pub fn rebased(path: &Path, root: &Path) -> String {
    let (target, root) = (normalized(path), normalized(root));
    if path.is_absolute() && !target.starts_with(&root) {
        return path.display().to_string();
    }
    let shared = target.iter().zip(&root).take_while(|(a, b)| a == b).count();
    let up = root.iter().skip(shared).map(|_| "..".into());
    let down = target.iter().skip(shared).map(OsStr::to_string_lossy);
    let parts: Vec<_> = up.chain(down).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}

/// An absolute path without `.` or `..`.
fn normalized(path: &Path) -> PathBuf {
    path_clean::clean(path::absolute(Path::new(".").join(path)).unwrap_or_default())
}
