//! `crdsmith.lock`: the commit or digest that each remote source is pinned to.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use crdsmith_diagnostic::codes;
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

/// Replaces the lock file in one step.
pub fn write(path: &Path, pins: &Pins) -> io::Result<()> {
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
