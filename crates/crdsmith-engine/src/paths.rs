//! Gives a path one spelling.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

/// Linux gives up after as many, which also ends a loop of links.
const MOST_LINKS: usize = 40;

/// The absolute path without `.` and `..`, and with links resolved, even those whose targets do not exist yet.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    // `link/..` is the folder above the link's target, so links are resolved before `..` is removed. Removing it may
    // then reveal more links, as in `missing/../link`.
    let normal = path_clean::clean(resolve_links(&path::absolute(path)?));
    let mut real = resolve_links(&normal);
    for _ in 0..MOST_LINKS {
        let Some(followed) = follow_dangling_link(&real) else { break };
        real = resolve_links(&path_clean::clean(resolve_links(&followed)));
    }
    Ok(real)
}

/// Replaces the link in a path with the link's target. `path` has no other links than dangling ones.
fn follow_dangling_link(path: &Path) -> Option<PathBuf> {
    let (link, target) = path.ancestors().find_map(|link| Some((link, fs::read_link(link).ok()?)))?;
    let mut followed = link.with_file_name(target);
    followed.extend(path.strip_prefix(link).ok()?);
    Some(followed)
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
        std::os::unix::fs::symlink("link/sdk", root.join("dangling")).unwrap();
        for spelling in
            ["dangling", "real/inner/sdk", "./link/sdk/", "link/../inner/sdk", "missing/../link/sdk", "link/sdk/a/.."]
        {
            assert_eq!(real_path(&root.join(spelling)).unwrap(), root.join("real/inner/sdk"), "{spelling}");
        }
    }
}
