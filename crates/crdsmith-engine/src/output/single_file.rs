//! An output that is one file, such as the Pulumi schema.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use blake3::Hash;
use crdsmith_diagnostic::{Diagnostic, codes};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::output::line_ends::with_lf;
use crate::output::mark::is_marked_by_crdsmith;
use crate::output::mode::Mode;

/// Joins what an emitter gave, first for the root and then for each module, into the text of one file.
pub(crate) type Assemble = fn(Vec<(String, String)>) -> String;

pub(crate) struct SingleFile<'a> {
    pub path: &'a Path,
    pub assemble: Assemble,
    /// The hash of the text that the file had when it was opened, if it existed.
    pub hash: Option<Hash>,
}

impl<'a> SingleFile<'a> {
    /// Refuses a file that writing would replace, unless crdsmith wrote it.
    pub fn open(path: &'a Path, assemble: Assemble, mode: Mode, force: bool) -> Result<Self, Box<Diagnostic>> {
        let text = match fs::read(path) {
            Ok(bytes) => with_lf(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self { path, assemble, hash: None }),
            Err(error) => return Err(Diagnostic::io(path, &error).into()),
        };
        let is_replaceable = text.is_empty() || is_marked_by_crdsmith(text.as_bytes());
        if !is_replaceable && mode == Mode::Write && !force {
            let help = "move it away, or pass `--force` to replace it";
            let error = Diagnostic::error(codes::PATH_IN_THE_WAY, "crdsmith did not write this file", help);
            return Err(error.about(path).into());
        }
        Ok(Self { path, assemble, hash: Some(blake3::hash(text.as_bytes())) })
    }

    /// The token of a resource that the schema in the file has, and that the schema in `new_text` lacks.
    pub fn resource_missing_from(&self, new_text: &str) -> Option<String> {
        #[derive(Default, Deserialize)]
        struct Schema {
            resources: BTreeMap<String, IgnoredAny>,
        }
        let resources = |text: &str| serde_json::from_str::<Schema>(text).unwrap_or_default().resources;
        let old_resources = resources(&fs::read_to_string(self.path).ok()?);
        let new_resources = resources(new_text);
        old_resources.into_keys().find(|token| !new_resources.contains_key(token))
    }

    pub fn write(&self, text: &str) -> Result<(), Box<Diagnostic>> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(self.path, text));
        written.map_err(|error| Diagnostic::io(self.path, &error).into())
    }
}
