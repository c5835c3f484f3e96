//! Spells paths for manifests and for messages.

use std::env;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::Result;

/// The path of `target` as a manifest in `folder` writes it, such as `./sdk` or `../../sdk`. Both paths are absolute.
pub(crate) fn for_manifest(folder: &Path, target: &Path) -> Result<String> {
    let path = relative(folder, target);
    // pip and Maven would replace `${NAME}` with the value of a variable.
    if path.contains(char::is_control) || path.contains("${") {
        let message = "a manifest cannot hold a path with a control character or `${`";
        let error = Diagnostic::error(codes::CANNOT_LINK, message, "give the SDK another `path` in the config");
        return Err(error.about(target).into());
    }
    Ok(if path == ".." || path.starts_with("../") { path } else { format!("./{path}") })
}

/// Whether `written`, a path in a manifest in `folder`, leads to `target`.
pub(crate) fn leads_to(folder: &Path, written: &str, target: &Path) -> bool {
    folder.join(written.replace('\\', "/")).canonicalize().is_ok_and(|path| path == target)
}

/// An absolute path as the way there from the current folder.
pub(crate) fn shown(path: &Path) -> String {
    match env::current_dir().and_then(|folder| folder.canonicalize()) {
        Ok(current) if path.is_absolute() => relative(&current, path),
        _ => path.display().to_string(),
    }
}

fn relative(folder: &Path, target: &Path) -> String {
    let Some((levels_up, rest)) =
        folder.ancestors().enumerate().find_map(|(levels, above)| Some((levels, target.strip_prefix(above).ok()?)))
    else {
        return target.display().to_string();
    };
    let path = path_clean::clean(PathBuf::from("../".repeat(levels_up)).join(rest));
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
