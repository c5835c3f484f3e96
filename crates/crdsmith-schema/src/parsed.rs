//! The entry points that read definitions, and their result.

use std::io::{self, Read};

use crdsmith_diagnostic::{Diagnostic, codes};
use serde::{Deserialize, Serialize};

use crate::fields::Fields;
use crate::yaml::{self, Batch, Tree};
use crate::{Gvk, Located, defining, objects, openapi};

/// Reads a YAML stream or a run of JSON values as kubectl would. Objects that define no Kind are skipped.
pub fn parse(bytes: &[u8]) -> Parsed {
    yaml::read_bytes(bytes, &|tree| read_tree(tree, Keep::Projection), Parsed::from_batch)
}

/// Like [`parse`], and also fills [`Located::whole`], which takes several times the memory.
pub fn parse_whole(bytes: &[u8]) -> Parsed {
    yaml::read_bytes(bytes, &|tree| read_tree(tree, Keep::Whole), Parsed::from_batch)
}

/// Reads a source of any length in bounded memory, and calls `each` with what every few megabytes hold.
///
/// Joined with [`Parsed::append`], the parts are what [`parse`] or [`parse_whole`] gives. After a syntax error, the
/// reader may be left before its end.
pub fn parse_stream(reader: impl Read, keep: Keep, mut each: impl FnMut(Parsed)) -> io::Result<()> {
    /// How far past an error a sign is looked for that the source declares a definition.
    const MAX_SEARCHED_BYTES: usize = 1 << 30;
    let (mut declares_definitions, mut searched_bytes) = (false, 0);
    yaml::read_stream(reader, &|tree| read_tree(tree, keep), |batch| {
        searched_bytes += batch.unparsed.len();
        let parsed = Parsed::from_batch(batch);
        declares_definitions |= parsed.declares_definitions;
        each(parsed);
        !declares_definitions && searched_bytes < MAX_SEARCHED_BYTES
    })
}

/// How much of each definition the caller wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// What an SDK is made from.
    Projection,
    /// [`Located::whole`] too.
    Whole,
}

/// What one source holds.
#[derive(Debug, Default)]
pub struct Parsed {
    /// Every valid version of every CRD, and every Kind and type of every OpenAPI document, in the source's order.
    pub definitions: Vec<Located>,
    /// Errors and warnings, in the source's order.
    pub problems: Vec<Problem>,
    /// Whether the source sets out to define a Kind, even if it is broken or cut short. If this is false, the problems
    /// are those of some other file, such as a `tsconfig.json` with comments.
    pub declares_definitions: bool,
}

impl Parsed {
    /// Adds what a later part of the same source holds.
    pub fn append(&mut self, mut later: Self) {
        self.definitions.append(&mut later.definitions);
        self.problems.append(&mut later.problems);
        self.declares_definitions |= later.declares_definitions;
    }

    fn from_batch(batch: Batch<'_, Self>) -> Self {
        let mut all = Self::default();
        batch.results.into_iter().for_each(|parsed| all.append(parsed));
        all.problems.extend(batch.diagnostic.map(Problem::from));
        all.declares_definitions = all.declares_definitions || defining::is_declared_in(batch.unparsed);
        all
    }
}

/// A diagnostic, and the part of the source that it concerns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Its location lacks the file's name, which [`Diagnostic::in_file`] adds.
    pub diagnostic: Diagnostic,
    /// The only definition that is affected, if the rest of the source is sound. Excluding that definition helps.
    pub gvk: Option<Gvk>,
}

impl Problem {
    /// The `metadata.name` of a CRD that lacks its group, names or versions, as a kustomize patch does.
    ///
    /// A file that is cut short can have the very same text. So the document is a patch, and the problem can be
    /// dropped, if a definition has this name as its [`crate::Origin::crd`], or if a kustomization lists the file.
    pub fn possible_patch_of(&self) -> Option<&str> {
        self.diagnostic.crd.as_deref().filter(|_| self.diagnostic.code == codes::INCOMPLETE_DEFINITION)
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, gvk: None }
    }
}

fn read_tree(tree: &Tree<'_>, keep: Keep) -> Option<Parsed> {
    let mut parsed = Parsed::default();
    objects::collect(tree.root, tree.list, Fields(tree.text), keep, &mut parsed);
    openapi::collect(tree.root, Fields(tree.text), keep, &mut parsed);
    // Without a `---` between them, a later object replaces a CRD.
    let mut lost_kinds = tree.repeated_keys.iter().filter_map(|repeated| repeated.lost_kind.as_deref());
    if parsed.definitions.is_empty() && parsed.problems.is_empty() && !lost_kinds.any(defining::is_kind) {
        return None;
    }
    let crd = tree.root.get("metadata").text_at("name").map(str::to_owned);
    let warnings = tree.repeated_keys.iter().map(|repeated| repeated.warning(tree.text).in_crd(crd.clone()).into());
    parsed.problems.splice(0..0, warnings);
    Some(Parsed { declares_definitions: true, ..parsed })
}
