//! Gives a path one spelling.

use std::io;
use std::path::{self, Path, PathBuf};

/// The absolute path without `.` and `..`, and with links resolved in the part of it that exists.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    // `link/..` is the folder above the link's target, so links are resolved before `..` is removed. Removing it may
    // then reveal more links, as in `missing/../link`.
    let normal = path_clean::clean(resolve_links(&path::absolute(path)?));
    Ok(resolve_links(&normal))
}

fn resolve_links(path: &Path) -> PathBuf {
    let resolve = |existing: &Path| {
        let mut real = existing.canonicalize().ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::real_path;

    #[test]
    fn every_spelling_of_a_missing_folder_gives_one_path() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        std::fs::create_dir_all(root.join("real/inner")).unwrap();
        std::os::unix::fs::symlink(root.join("real/inner"), root.join("link")).unwrap();
        for spelling in ["real/inner/sdk", "./link/sdk/", "link/../inner/sdk", "missing/../link/sdk", "link/sdk/a/.."] {
            assert_eq!(real_path(&root.join(spelling)).unwrap(), root.join("real/inner/sdk"), "{spelling}");
        }
    }
}
