//! Gives an API server's verdict on manifests and Pulumi previews. This is not part of the stable API.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_schema::Document;
use crdsmith_sources::lock::Pins;
pub use crdsmith_validate::Counts;
use crdsmith_validate::{Batch, Input, Kinds};

use crate::engine::Engine;
use crate::manifests::definitions::{Definitions, WholeDefinitions};
use crate::manifests::objects::Manifests;
use crate::options::{InvalidOptions, Package};
use crate::report::Report;

/// What [`Engine::validate`] found.
#[derive(Debug, Default)]
pub struct Validation {
    /// The faults of the objects and of their sources, and what was not checked.
    pub report: Report,
    /// How many objects fared how.
    pub counts: Counts,
    /// Whether the manifests hold objects but no CRD, and so need definitions from elsewhere.
    pub needs_definitions: bool,
}

impl Engine {
    /// Checks the objects in the sources of `manifests` against `definitions`, and against the CRDs among the objects.
    #[doc(hidden)]
    pub fn validate(
        &mut self,
        manifests: &Package,
        definitions: Option<&Definitions>,
        deny_unchecked: bool,
    ) -> Result<Validation, InvalidOptions> {
        let started = Instant::now();
        let (manifests, previews) = self.read_manifests_and_previews(manifests)?;
        let objects = manifests.objects.iter().map(|object| Input { document: &object.document, file: &object.file });
        let inputs = objects.chain(previews.iter().map(|(file, document)| Input { document, file }));
        let batch = self.in_pool(&mut Pins::new(), |_| Batch::new(inputs))?;
        let needs_definitions = !batch.has_crds() && !batch.kinds().is_empty();

        let WholeDefinitions { found, mut known, left_out, report } = match definitions {
            Some(definitions) => self.whole_definitions(definitions, &batch.kinds())?,
            None => WholeDefinitions::default(),
        };
        known.extend(left_out);
        let mut verdict = self.in_pool(&mut Pins::new(), |_| batch.check(Kinds::new(found.values(), known)))?;
        if deny_unchecked {
            verdict.deny_unchecked();
        }

        // The warnings about the definitions concern SDKs, and generating reports them.
        let mut diagnostics: Vec<_> = report.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        diagnostics.extend(manifests.error_if_empty().filter(|_| previews.is_empty()));
        diagnostics.extend_from_slice(&manifests.diagnostics);
        diagnostics.extend(verdict.diagnostics);
        manifests.hide_secrets(&mut diagnostics);
        let report = Report { diagnostics, elapsed: started.elapsed(), ..Report::default() }.sorted();
        Ok(Validation { report, counts: verdict.counts, needs_definitions })
    }

    fn read_manifests_and_previews(&mut self, manifests: &Package) -> Result<(Manifests, Previews), InvalidOptions> {
        let previews = Mutex::new(Previews::new());
        let manifests = self.read_manifests_with(manifests, |document, file| {
            crdsmith_validate::is_preview(document).then(|| {
                previews.lock().unwrap_or_else(PoisonError::into_inner).push((Arc::clone(file), document.clone()));
                Manifests::default()
            })
        })?;
        let mut previews = previews.into_inner().unwrap_or_else(PoisonError::into_inner);
        previews.sort_by(|(first, _), (second, _)| first.cmp(second));
        Ok((manifests, previews))
    }
}

/// Each with the name of its file.
type Previews = Vec<(Arc<str>, Document)>;
