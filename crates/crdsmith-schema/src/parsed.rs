//! The entry points that read definitions, and their result.

use crdsmith_diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::fields::Fields;
use crate::{Gvk, Located, crd, openapi, yaml};

/// Reads a YAML stream or a run of JSON values as Kubernetes would. Objects of other Kinds are skipped.
pub fn parse(bytes: &[u8]) -> Parsed {
    read(bytes, Keep::Projection)
}

/// Like [`parse`], and also fills [`Located::whole`], which takes several times the memory.
pub fn parse_whole(bytes: &[u8]) -> Parsed {
    read(bytes, Keep::Whole)
}

/// What one source holds.
#[derive(Debug, Default)]
pub struct Parsed {
    /// Every valid version of every CRD, and every Kind and type of every OpenAPI document, in the source's order.
    pub definitions: Vec<Located>,
    /// Errors and warnings, in the source's order.
    pub problems: Vec<Problem>,
}

/// A diagnostic, and the part of the source that it concerns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Its location lacks the file's name, which [`Diagnostic::in_file`] adds.
    pub diagnostic: Diagnostic,
    /// The only definition that is affected, if the rest of the source is sound. Excluding that definition helps.
    pub gvk: Option<Gvk>,
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, gvk: None }
    }
}

/// How much of each definition the caller wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Projection,
    Whole,
}

fn read(bytes: &[u8], keep: Keep) -> Parsed {
    let (per_document, diagnostics) = yaml::read(bytes, |document, text| {
        let mut parsed = Parsed::default();
        crd::collect(document, Fields(text), keep, &mut parsed);
        openapi::collect(document, Fields(text), keep, &mut parsed);
        (!parsed.definitions.is_empty() || !parsed.problems.is_empty()).then_some(parsed)
    });
    let mut all = Parsed::default();
    for mut parsed in per_document {
        all.definitions.append(&mut parsed.definitions);
        all.problems.append(&mut parsed.problems);
    }
    all.problems.extend(diagnostics.into_iter().map(Problem::from));
    all
}
