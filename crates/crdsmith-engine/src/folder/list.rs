//! `.crdsmith-files`: a format line, then the generated paths, sorted, one on each line.
//!
//! A run appends paths before it writes their files, and sorts the list when it ends. So the reader takes any order,
//! and forgives a last line that was cut short.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crdsmith_diagnostic::codes;

use super::Outcome;
use crate::Diagnostic;

pub(crate) const LIST: &str = ".crdsmith-files";
pub(super) const TEMPORARY: &str = ".crdsmith-files.new";
const HEADER: &str = "# crdsmith-files format ";
const FORMAT: &str = "1";

pub(crate) struct List {
    pub paths: BTreeSet<String>,
    /// Whether there is a list on disk that could be read.
    pub exists: bool,
    /// Whether that list is as a finished run leaves it, but for its line ends.
    pub is_tidy: bool,
}

impl List {
    pub(super) fn absent() -> Self {
        Self { paths: BTreeSet::new(), exists: false, is_tidy: false }
    }

    pub(super) fn read(root: &Path) -> Outcome<Option<Self>> {
        const REBUILD: &str = "restore it, or pass `--force` to rebuild it";
        let path = root.join(LIST);
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if !metadata.is_file() => {
                return Err(Diagnostic::error(
                    codes::INVALID_FILE_LIST,
                    "the list of generated files is no plain file",
                    REBUILD,
                )
                .about(&path)
                .into());
            }
            _ => fs::read(&path).map_err(|error| Diagnostic::io(&path, &error))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let unreadable = |index: usize, line: &str, message: &str, help: &str| {
            let place = crate::Location::position(index + 1, 1, line, 0);
            let location = Some(crate::diagnostic::location(path.display(), Some(&place)));
            Err(Box::new(Diagnostic::error(codes::INVALID_FILE_LIST, message, help).at(location)))
        };
        let mut lines = text.trim_start_matches('\u{FEFF}').lines().enumerate().peekable();
        let header = lines.next().map_or("", |(_, line)| line);
        match header.strip_prefix(HEADER) {
            Some(FORMAT) => {}
            Some(_) => {
                let help = "upgrade crdsmith, or pass `--force` to rebuild the list";
                return unreadable(0, header, "the list of generated files has a newer format", help);
            }
            None => return unreadable(0, header, "the list of generated files lacks its format line", REBUILD),
        }
        let mut paths = Vec::new();
        while let Some((index, line)) = lines.next() {
            if is_inside(line) {
                paths.push(line);
            } else if !line.is_empty() && (lines.peek().is_some() || text.ends_with('\n')) {
                return unreadable(index, line, "this line of the list is not a path inside the folder", REBUILD);
            }
        }
        let is_tidy = text.ends_with('\n') && paths.is_sorted_by(|a, b| a < b);
        Ok(Some(Self { paths: paths.into_iter().map(str::to_owned).collect(), exists: true, is_tidy }))
    }
}

/// Whether the path stays inside the folder on every system.
pub(super) fn is_inside(path: &str) -> bool {
    !path.contains(|c: char| c.is_control() || matches!(c, '\\' | ':' | '<' | '>'))
        && path.as_bytes().split(|&byte| byte == b'/').all(|part| !matches!(part, b"" | b"." | b".."))
}

/// Replaces the list by a rename, so that it is never seen half written. The folder's lock guards the temporary name.
pub(super) fn replace<'p>(root: &Path, paths: impl IntoIterator<Item = &'p str>) -> io::Result<()> {
    let temporary = root.join(TEMPORARY);
    let _ = fs::remove_file(&temporary);
    let mut file = io::BufWriter::with_capacity(1 << 16, File::create_new(&temporary)?);
    writeln!(file, "{HEADER}{FORMAT}")?;
    paths.into_iter().try_for_each(|path| writeln!(file, "{path}"))?;
    drop(file.into_inner()?);
    fs::rename(temporary, root.join(LIST))
}

/// One write in append mode, so that threads need not take turns.
pub(super) fn append<'p>(root: &Path, paths: impl Iterator<Item = &'p str>) -> io::Result<()> {
    match paths.flat_map(|path| [path, "\n"]).collect::<String>() {
        text if text.is_empty() => Ok(()),
        text => File::options().append(true).open(root.join(LIST))?.write_all(text.as_bytes()),
    }
}
