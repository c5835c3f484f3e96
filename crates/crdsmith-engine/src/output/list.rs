//! `.crdsmith-files`: a format line, then the generated paths, sorted, one on each line.
//!
//! A run appends paths before it writes their files, and sorts the list when it ends. So the reader takes any order,
//! and forgives a last line that was cut short. Of a list with a merge conflict, it takes the paths of both sides.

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
    /// Whether there is a list on disk that could be read whole. If not, `paths` may lack some generated files.
    pub exists: bool,
    /// Whether the list on disk is sorted and ends with a line break, as a finished run leaves it.
    pub is_finished: bool,
}

impl List {
    /// `None` if the folder has no list. With `force`, a damaged list gives the paths that can still be read.
    pub(super) fn read(root: &Path, force: bool) -> Result<Option<Self>, Box<Diagnostic>> {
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
            Box::new(Diagnostic::error(codes::INVALID_FILE_LIST, message, help).at(location))
        };
        let all_lines: Vec<_> = text.trim_start_matches('\u{FEFF}').lines().collect();
        let lines = both_sides_of_conflicts(&all_lines);
        let mut damage = None;
        let (index, first_line) = lines.first().copied().unwrap_or_default();
        if !first_line.starts_with(HEADER) {
            damage = Some(invalid(index, first_line, "the list of generated files lacks its format line", REBUILD));
        }
        let mut paths = Vec::new();
        for &(index, line) in &lines {
            let is_cut_short = index + 1 == all_lines.len() && !text.ends_with('\n');
            // Each side of a conflict may have a format line.
            match line.strip_prefix(HEADER) {
                Some(FORMAT) => {}
                Some(_) => {
                    let help = "upgrade crdsmith, or pass `--force` to rebuild the list";
                    return Err(invalid(index, line, "the list of generated files has a newer format", help));
                }
                None if is_inside(line) => paths.push(line),
                None if line.is_empty() || is_cut_short => {}
                None => {
                    let message = "this line of the list is not a path inside the folder";
                    damage.get_or_insert_with(|| invalid(index, line, message, REBUILD));
                }
            }
        }
        let is_whole = match damage {
            Some(error) if !force => return Err(error),
            _ => damage.is_none(),
        };
        let has_only_paths = is_whole && paths.len() + 1 == all_lines.len();
        let is_finished = has_only_paths && text.ends_with('\n') && paths.is_sorted_by(|a, b| a < b);
        Ok(Some(Self { paths: paths.into_iter().map(str::to_owned).collect(), exists: is_whole, is_finished }))
    }
}

/// Numbers the lines from 0, and leaves out git's conflict markers. Also leaves out the common ancestor's lines, which
/// the `diff3` style puts between `|||||||` and `=======`.
fn both_sides_of_conflicts<'t>(lines: &[&'t str]) -> Vec<(usize, &'t str)> {
    let mut kept = Vec::new();
    let mut is_in_ancestor = false;
    for (index, &line) in lines.iter().enumerate() {
        match line.get(..7) {
            Some("|||||||") => is_in_ancestor = true,
            Some("<<<<<<<" | "=======" | ">>>>>>>") => is_in_ancestor = false,
            _ if is_in_ancestor => {}
            _ => kept.push((index, line)),
        }
    }
    kept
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
