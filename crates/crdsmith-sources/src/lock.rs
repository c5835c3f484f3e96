//! `crdsmith.lock`: the commit or digest that each remote source is pinned to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crdsmith_diagnostic::{Diagnostic, codes};
use same_file::Handle;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, value};

use crate::error::{Result, about_source, error, unreadable};

const FORMAT: i64 = 1;
const HEADER: &str = "# Written by crdsmith. Commit it, and move its pins with `crdsmith update`.\n";

/// The pin of each source, by [`Request::pin_name`](crate::Request::pin_name).
pub type Pins = BTreeMap<String, Pin>;

/// The commit of a git source, or the SHA-256 digest of any other remote source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub(crate) commit: Option<String>,
    /// The version of a chart.
    pub(crate) version: Option<String>,
    pub(crate) digest: Option<String>,
}

impl Pin {
    fn is_well_formed(&self) -> bool {
        let is_hex = |text: &str, length| text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match (&self.commit, &self.digest) {
            (Some(commit), None) => is_hex(commit, 40) || is_hex(commit, 64),
            (None, Some(digest)) => digest.strip_prefix("sha256:").is_some_and(|hex| is_hex(hex, 64)),
            _ => false,
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> =
            [&self.commit, &self.version, &self.digest].into_iter().flatten().map(String::as_str).collect();
        f.write_str(&parts.join(" "))
    }
}

/// Reads the pins in a lock file. A file that does not exist has no pins.
pub fn read(path: &Path) -> Result<Pins> {
    match fs::read_to_string(path) {
        Ok(text) => parse(&text).map_err(|error| about_source(*error, &path.to_string_lossy()).into()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Pins::new()),
        Err(cause) => Err(unreadable(path.display(), &cause).into()),
    }
}

/// Applies `change` to the pins in a lock file, and returns the pins before and after.
///
/// Other processes wait meanwhile, so runs of different packages never lose each other's pins. `change` may be called
/// twice. If it changes nothing, no file is written.
pub fn update(path: &Path, change: impl Fn(&mut Pins)) -> Result<(Pins, Pins)> {
    let read_and_change = || -> Result<(Pins, Pins)> {
        let before = read(path)?;
        let mut after = before.clone();
        change(&mut after);
        Ok((before, after))
    };
    let (before, after) = read_and_change()?;
    if before == after {
        return Ok((before, after));
    }
    let _guard = WriteGuard::acquire(path).map_err(|cause| Diagnostic::io(path, &cause))?;
    let (before, after) = read_and_change()?;
    write(path, &after).map_err(|cause| Diagnostic::io(path, &cause))?;
    Ok((before, after))
}

/// An exclusive lock on a hidden file beside `crdsmith.lock`. The hidden file exists only while the lock is held.
///
/// `crdsmith.lock` itself cannot be locked, since it may not exist yet and is replaced by a rename.
struct WriteGuard {
    path: PathBuf,
    _file: Handle,
}

impl WriteGuard {
    fn acquire(lock_path: &Path) -> io::Result<Self> {
        let path = lock_path.with_file_name(".crdsmith.lock.writing");
        loop {
            let file = fs::File::options().append(true).create(true).open(&path)?;
            // Some network file systems have no locks. Writing unguarded is better than not writing at all.
            let _ = file.lock();
            // The process that held the lock has removed the file, and a third process may have made a new file.
            let file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(current) if current == file => return Ok(Self { path, _file: file }),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

impl Drop for WriteGuard {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Replaces the lock file in one step.
fn write(path: &Path, pins: &Pins) -> io::Result<()> {
    let mut text = format!("{HEADER}format = {FORMAT}\n");
    for (name, Pin { commit, version, digest }) in pins {
        let mut table = Table::new();
        for (key, field) in [("commit", commit), ("version", version), ("digest", digest)] {
            if let Some(field) = field {
                table.insert(key, value(field));
            }
        }
        text += &format!("\n[source.{}]\n{table}", toml_edit::Key::new(name));
    }
    crdsmith_store::write_atomically(path, text.as_bytes())
}

fn parse(text: &str) -> Result<Pins> {
    #[derive(Deserialize)]
    struct Lock {
        #[serde(default)]
        source: Pins,
    }
    let damaged = |cause: &str| {
        let message = format!("the lock cannot be read: {cause}");
        error(codes::INVALID_LOCK, message, "restore it, or delete it to pin each source anew")
    };
    if text.lines().any(|line| line.starts_with("<<<<<<<")) {
        return Err(damaged("it has a merge conflict"));
    }
    let document: DocumentMut = text.parse().map_err(|cause: toml_edit::TomlError| damaged(cause.message()))?;
    match document.get("format").and_then(Item::as_integer) {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => {
            let message = format!("the lock has the newer format {format}");
            return Err(error(codes::LOCK_TOO_NEW, message, "upgrade crdsmith"));
        }
        _ => return Err(damaged("it lacks its format number")),
    }
    let Lock { source: pins } = toml_edit::de::from_document(document).map_err(|cause| damaged(cause.message()))?;
    for (name, pin) in &pins {
        let needs_commit = name.starts_with("git");
        if !pin.is_well_formed() || pin.commit.is_some() != needs_commit {
            return Err(damaged(&format!("the pin of {name} is malformed")));
        }
    }
    Ok(pins)
}
