//! `.crdsmith-files`: a format line, then the generated paths, sorted, one on each line.
//!
//! A run appends paths before it writes their files, and sorts the list when it ends. So the reader takes any order,
//! and forgives a last line that was cut short.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, Write};
use std::path::Path;

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use crdsmith_store::TEMPORARY_PREFIX;

pub(crate) const LIST: &str = ".crdsmith-files";
const HEADER: &str = "# crdsmith-files format ";
const FORMAT: &str = "1";

/// The generated files of a folder. The default is that of a folder with no list.
#[derive(Default)]
pub(crate) struct List {
    pub paths: BTreeSet<String>,
    /// Whether there is a list on disk that could be read.
    pub exists: bool,
    /// Whether the list on disk is sorted and ends with a line break, as a finished run leaves it.
    pub is_finished: bool,
}

impl List {
    /// `None` if the folder has no list.
    pub(super) fn read(root: &Path) -> Result<Option<Self>, Box<Diagnostic>> {
        const REBUILD: &str = "restore it, or pass `--force` to rebuild it";
        let path = root.join(LIST);
        let bytes = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if !metadata.is_file() => {
                let message = "the list of generated files is no plain file";
                return Err(Diagnostic::error(codes::INVALID_FILE_LIST, message, REBUILD).about(&path).into());
            }
            _ => fs::read(&path).map_err(|error| Diagnostic::io(&path, &error))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let invalid = |index: usize, line: &str, message: &str, help: &str| {
            let location = Location::position(index + 1, 1, line, 0).in_file(path.display());
            Err(Box::new(Diagnostic::error(codes::INVALID_FILE_LIST, message, help).at(location)))
        };
        let mut lines = text.trim_start_matches('\u{FEFF}').lines().enumerate().peekable();
        let header = lines.next().map_or("", |(_, line)| line);
        match header.strip_prefix(HEADER) {
            Some(FORMAT) => {}
            Some(_) => {
                let help = "upgrade crdsmith, or pass `--force` to rebuild the list";
                return invalid(0, header, "the list of generated files has a newer format", help);
            }
            None => return invalid(0, header, "the list of generated files lacks its format line", REBUILD),
        }
        let mut paths = Vec::new();
        while let Some((index, line)) = lines.next() {
            let is_cut_short = lines.peek().is_none() && !text.ends_with('\n');
            if is_inside(line) {
                paths.push(line);
            } else if !line.is_empty() && !is_cut_short {
                return invalid(index, line, "this line of the list is not a path inside the folder", REBUILD);
            }
        }
        let is_finished = text.ends_with('\n') && paths.is_sorted_by(|a, b| a < b);
        Ok(Some(Self { paths: paths.into_iter().map(str::to_owned).collect(), exists: true, is_finished }))
    }
}

/// Whether the path stays inside the folder on every system.
pub(super) fn is_inside(path: &str) -> bool {
    !path.contains(|c: char| c.is_control() || matches!(c, '\\' | ':' | '<' | '>'))
        && path.as_bytes().split(|&byte| byte == b'/').all(|part| !matches!(part, b"" | b"." | b".."))
}

/// Replaces the list atomically, so that it is never seen half written.
pub(super) fn replace<'p>(root: &Path, paths: impl IntoIterator<Item = &'p str>) -> io::Result<()> {
    for entry in fs::read_dir(root)?.flatten().filter(is_abandoned_list) {
        fs::remove_file(entry.path())?;
    }
    let mut text = format!("{HEADER}{FORMAT}\n");
    text.extend(paths.into_iter().flat_map(|path| [path, "\n"]));
    crdsmith_store::write_atomically(&root.join(LIST), text.as_bytes())
}

/// Whether a file is the temporary copy of a list, which a killed run left before it could rename the copy.
pub(super) fn is_abandoned_list(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let has_temporary_name = name != LIST && name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
    // The copy may have been cut short anywhere, even inside its header.
    let is_list = |bytes: Vec<u8>| bytes.starts_with(HEADER.as_bytes()) || HEADER.as_bytes().starts_with(&bytes);
    has_temporary_name && entry.file_type().is_ok_and(|it| it.is_file()) && fs::read(entry.path()).is_ok_and(is_list)
}

/// Adds paths with a single write in append mode, so that threads need no lock.
pub(super) fn append<'p>(root: &Path, paths: impl Iterator<Item = &'p str>) -> io::Result<()> {
    match paths.flat_map(|path| [path, "\n"]).collect::<String>() {
        text if text.is_empty() => Ok(()),
        text => File::options().append(true).open(root.join(LIST))?.write_all(text.as_bytes()),
    }
}
