//! The objects of one run, and the choice of checks for each.

use std::collections::BTreeSet;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::Gvk;
use rayon::prelude::*;

use crate::crd::{self, Pieces};
use crate::finding::{Finding, closest};
use crate::kinds::{Kinds, Lookup};
use crate::object::{self, Request};
use crate::path::Path;
use crate::preview;
use crate::subject::{Input, Subject, api_version_of};
use crate::verdict::{Outcome, Verdict};

/// Objects that are deployed together.
#[derive(Debug)]
pub struct Batch<'a> {
    subjects: Vec<Subject<'a>>,
    preview_diagnostics: Vec<Diagnostic>,
}

impl<'a> Batch<'a> {
    /// Takes each input as an object, or as a preview that holds objects.
    pub fn new(inputs: impl IntoIterator<Item = Input<'a>>) -> Self {
        let mut batch = Self { subjects: Vec::new(), preview_diagnostics: Vec::new() };
        for input in inputs {
            if preview::is_preview(input.document) {
                batch.subjects.extend(preview::subjects(input));
                batch.preview_diagnostics.extend(preview::failures(input));
                batch.preview_diagnostics.extend(preview::missing_sames(input));
            } else {
                batch.subjects.push(Subject::of_manifest(input));
            }
        }
        batch
    }

    /// The Kinds whose definitions [`Batch::check`] can use. A CRD needs no definition.
    pub fn kinds(&self) -> BTreeSet<Gvk> {
        self.subjects.iter().filter(|subject| !subject.is_crd()).filter_map(|subject| subject.gvk.clone()).collect()
    }

    /// Whether any of the objects is a CRD.
    pub fn has_crds(&self) -> bool {
        self.subjects.iter().any(Subject::is_crd)
    }

    /// Drops every object but the CRDs.
    pub fn into_crds(mut self) -> Self {
        self.subjects.retain(Subject::is_crd);
        self
    }

    /// Checks each object against its Kind, which a CRD of the batch may define too.
    pub fn check(self, mut kinds: Kinds) -> Verdict {
        kinds.add_crds_among(&self.subjects);
        let pieces = Pieces::of(&self.subjects);
        let outcomes = self.subjects.par_iter().map(|subject| check_subject(subject, &kinds, &pieces));
        let mut verdict = Verdict::of(outcomes.collect());
        let of_sources = kinds.loaded().par_iter().filter_map(|(gvk, kind)| crd::check_source(kind, &gvk.version));
        verdict.diagnostics.par_extend(of_sources.flatten_iter());
        verdict.diagnostics.extend(self.preview_diagnostics);
        verdict
    }
}

fn check_subject<'s>(subject: &'s Subject<'s>, kinds: &'s Kinds, pieces: &Pieces<'_>) -> Outcome<'s> {
    let outcome = |findings| Outcome { subject, findings, crd_name: None };
    if subject.is_crd() {
        return outcome(crd::check(subject, pieces));
    }
    let Some(gvk) = &subject.gvk else {
        let message = "a resource without a known `apiVersion` and `kind`, such as a Helm release, is not checked";
        let help = "check a chart's objects with `crdsmith validate helm:CHART`";
        return outcome(vec![Finding::new(codes::UNCHECKED_KIND, &Path::Root, message, help)]);
    };
    match kinds.look_up(gvk) {
        Lookup::Found(kind) => {
            let request = Request { object: &subject.object, previous: subject.previous.as_ref(), gaps: &subject.gaps };
            Outcome { crd_name: kind.crd_name.as_deref(), ..outcome(object::check(kind, &kinds.types, &request)) }
        }
        Lookup::NotServed(others) => outcome(vec![unserved_version(gvk, &others)]),
        Lookup::Unknown => outcome(vec![unknown_kind(gvk, kinds)]),
    }
}

fn unserved_version(gvk: &Gvk, others: &[String]) -> Finding {
    let message = format!("the version {} of {} is not served", gvk.version, gvk.kind);
    let help = match others {
        [] => "use a version that has `served: true` in the CRD".to_owned(),
        _ => format!("the other versions are {}", others.join(", ")),
    };
    Finding::new(codes::UNSERVED_VERSION, &Path::Root.key("apiVersion"), message, help)
}

fn unknown_kind(gvk: &Gvk, kinds: &Kinds) -> Finding {
    let message = format!("{} of {} is not checked, because its definition is missing", gvk.kind, api_version_of(gvk));
    let help = match closest(&gvk.kind, kinds.names_in_group(gvk)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => {
            "add its CRD, or an OpenAPI document for a built-in Kind, to the sources, and do not exclude it".to_owned()
        }
    };
    Finding::new(codes::UNCHECKED_KIND, &Path::Root.key("kind"), message, help)
}
