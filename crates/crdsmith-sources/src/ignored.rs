//! The `--ignore` globs, which leave paths out of a search.

use std::path::{Component, Path, PathBuf};

use crdsmith_diagnostic::codes;
use globset::{GlobBuilder, GlobMatcher};

use crate::error::{Result, error};

/// The paths that one search leaves out.
pub(crate) struct Ignored {
    globs: Vec<IgnoreGlob>,
    /// The folder that the search starts from.
    root: PathBuf,
    /// The folder that the user's paths start from.
    base: PathBuf,
}

struct IgnoreGlob {
    matcher: GlobMatcher,
    /// Whether the glob matches at any depth, as `testdata` and `**/test/**` do. Such a glob is not tried on the
    /// folders above the root, or else a project that is itself in a folder `test` would lose all its files.
    is_floating: bool,
}

impl Ignored {
    pub fn new(patterns: &[String], root: &Path, base: &Path) -> Result<Self> {
        let mut globs = Vec::new();
        for pattern in patterns {
            let is_bare_name = !pattern.trim_end_matches('/').contains('/');
            // A folder that matches takes its content with it, so `test/**` is the same as `test`.
            let trimmed = pattern.trim_start_matches("./").trim_end_matches('/').trim_end_matches("/**");
            let glob = if is_bare_name { format!("**/{trimmed}") } else { trimmed.to_owned() };
            let built = GlobBuilder::new(&glob).literal_separator(true).build().map_err(|cause| {
                let message = format!("the glob {pattern:?} is malformed: {}", cause.kind());
                let error = error(codes::INVALID_OPTION, message, "correct `--ignore`");
                error.with_config_help("correct the `ignore` key")
            })?;
            globs.push(IgnoreGlob { matcher: built.compile_matcher(), is_floating: glob.starts_with("**/") });
        }
        Ok(Self { globs, root: without_dots(root), base: without_dots(base) })
    }

    /// Whether a glob matches the path or a folder above it, counted from the root or as the user would write it.
    pub fn contains(&self, path: &Path) -> bool {
        if self.globs.is_empty() {
            return false;
        }
        let path = without_dots(path);
        let from_root = path.strip_prefix(&self.root).unwrap_or(&path);
        let as_written = path.strip_prefix(&self.base).unwrap_or(&path);
        self.globs.iter().any(|glob| {
            let matches =
                |path: &Path| path.ancestors().any(|it| it.file_name().is_some() && glob.matcher.is_match(it));
            matches(from_root) || (!glob.is_floating && matches(as_written))
        })
    }
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}
