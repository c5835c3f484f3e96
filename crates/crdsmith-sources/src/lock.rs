//! `crdsmith.lock`: what each remote source stood for when it was last moved.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, value};

use crate::{Failure, Trouble};

const FORMAT: i64 = 1;
const HEADER: &str = "# Written by crdsmith. Commit it, and move its pins with `crdsmith update`.\n";

/// By [`Request::pin_name`](crate::Request::pin_name).
pub type Pins = BTreeMap<String, Pin>;

/// A commit, or a digest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub(crate) commit: Option<String>,
    /// A chart's.
    pub(crate) version: Option<String>,
    pub(crate) digest: Option<String>,
}

impl Pin {
    fn is_sound(&self) -> bool {
        let is_hex = |text: &str, length| text.len() == length && text.bytes().all(|it| it.is_ascii_hexdigit());
        match (&self.commit, &self.digest) {
            (Some(commit), None) => is_hex(commit, 40) || is_hex(commit, 64),
            (None, Some(digest)) => digest.strip_prefix("sha256:").is_some_and(|hex| is_hex(hex, 64)),
            _ => false,
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = [&self.commit, &self.version, &self.digest].into_iter().flatten().map(|it| &**it).collect();
        f.write_str(&parts.join(" "))
    }
}

/// The pins in a file. One that does not exist has none.
pub fn read(path: &Path) -> Result<Pins, Failure> {
    match fs::read_to_string(path) {
        Ok(text) => parse(&text).map_err(|trouble| trouble.of(&path.to_string_lossy())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Pins::new()),
        Err(error) => Err(Failure::unreadable(path.display(), &error)),
    }
}

/// Replaces the file by a rename.
pub fn write(path: &Path, pins: &Pins) -> io::Result<()> {
    let mut text = format!("{HEADER}format = {FORMAT}\n");
    for (name, Pin { commit, version, digest }) in pins {
        let keys = [("commit", commit), ("version", version), ("digest", digest)];
        let table = Table::from_iter(keys.into_iter().filter_map(|(key, text)| Some((key, value(text.as_ref()?)))));
        text += &format!("\n[source.{}]\n{table}", toml_edit::Key::new(name));
    }
    let temporary = path.with_file_name(format!(".crdsmith.lock.{}", std::process::id()));
    fs::write(&temporary, text).and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

fn parse(text: &str) -> Result<Pins, Trouble> {
    #[derive(Deserialize)]
    struct Lock {
        #[serde(default)]
        source: Pins,
    }
    let damaged = |cause: &str| {
        Trouble::new(format!("the lock cannot be read: {cause}"), "restore it, or delete it to pin each source anew")
    };
    if text.lines().any(|line| line.starts_with("<<<<<<<")) {
        return Err(damaged("it has a merge conflict"));
    }
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| damaged(error.message()))?;
    match document.get("format").and_then(Item::as_integer) {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => {
            return Err(Trouble::new(format!("the lock has the newer format {format}"), "upgrade crdsmith"));
        }
        _ => return Err(damaged("it lacks its format number")),
    }
    let Lock { source } = toml_edit::de::from_document(document).map_err(|error| damaged(error.message()))?;
    match source.iter().find(|(name, pin)| !pin.is_sound() || pin.commit.is_some() != name.starts_with("git")) {
        Some((name, _)) => Err(damaged(&format!("the pin of {name} is malformed"))),
        None => Ok(source),
    }
}
