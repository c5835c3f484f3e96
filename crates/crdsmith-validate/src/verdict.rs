//! Gathers the findings of all objects into diagnostics and counts.

use std::collections::BTreeMap;

use crdsmith_diagnostic::{Diagnostic, Severity, codes};
use serde::Serialize;

use crate::finding::Finding;
use crate::subject::Subject;

/// One mistake in a generated list can repeat itself without end.
pub(crate) const MAX_FAULTS_PER_OBJECT: usize = 100;

/// The result of checking a [`crate::Batch`].
#[derive(Debug, Default)]
pub struct Verdict {
    /// An error for each refusal, and a warning for each Kind or rule that is not checked.
    pub diagnostics: Vec<Diagnostic>,
    /// How many objects fared how.
    pub counts: Counts,
}

/// Each object is one of valid, invalid and unchecked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// All objects, CRDs included.
    pub objects: usize,
    /// The objects that passed every check that could be made.
    pub valid: usize,
    /// The objects that an API server would refuse.
    pub invalid: usize,
    /// The objects that were not checked at all, most often because their Kind is unknown.
    pub unchecked_objects: usize,
    /// How often a rule could not be applied to a value of the other objects.
    pub unchecked_rules: usize,
}

/// What was found in one object.
pub(crate) struct Outcome<'a> {
    pub subject: &'a Subject<'a>,
    pub findings: Vec<Finding>,
    pub crd_name: Option<&'a str>,
}

impl Verdict {
    pub(crate) fn of(outcomes: Vec<Outcome<'_>>) -> Self {
        let mut verdict = Self::default();
        // What is not checked is reported once, at its first place, with the count of the other places.
        let mut unchecked = BTreeMap::<String, (Diagnostic, usize)>::new();
        for Outcome { subject, findings, crd_name } in outcomes {
            verdict.counts.add(&findings);
            let diagnostic = |finding| match (subject.diagnostic(finding), crd_name) {
                (diagnostic, Some(name)) => diagnostic.in_crd(name.to_owned()),
                (diagnostic, None) => diagnostic,
            };
            let (skipped, mut faults): (Vec<_>, Vec<_>) = findings.into_iter().partition(Finding::is_unchecked);
            for finding in skipped {
                let entry = unchecked.entry(finding.message.clone());
                entry.and_modify(|(_, others)| *others += 1).or_insert_with(|| (diagnostic(finding), 0));
            }
            // Refusals come first, so that the limit never leaves only warnings.
            faults.sort_by_key(|fault| !fault.is_refusal());
            let left_out = faults.len().saturating_sub(MAX_FAULTS_PER_OBJECT);
            faults.truncate(MAX_FAULTS_PER_OBJECT);
            if let Some(last) = faults.last_mut().filter(|_| left_out > 0) {
                last.message.push_str(&format!(" ({left_out} more faults of this object are not shown)"));
            }
            verdict.diagnostics.extend(faults.into_iter().map(diagnostic));
        }
        for (mut diagnostic, others) in unchecked.into_values() {
            if others > 0 {
                diagnostic.message.push_str(&format!(" ({} places)", others + 1));
            }
            verdict.diagnostics.push(diagnostic);
        }
        verdict
    }

    /// Makes an error of everything that is not checked.
    pub fn deny_unchecked(&mut self) {
        for diagnostic in &mut self.diagnostics {
            if diagnostic.code == codes::UNCHECKED_KIND || diagnostic.code == codes::UNCHECKED_RULE {
                diagnostic.severity = Severity::Error;
            }
        }
    }
}

impl Counts {
    fn add(&mut self, findings: &[Finding]) {
        self.objects += 1;
        self.unchecked_rules += findings.iter().filter(|finding| finding.code == codes::UNCHECKED_RULE).count();
        if findings.iter().any(Finding::is_refusal) {
            self.invalid += 1;
        } else if findings.iter().any(|finding| finding.code == codes::UNCHECKED_KIND) {
            self.unchecked_objects += 1;
        } else {
            self.valid += 1;
        }
    }
}
