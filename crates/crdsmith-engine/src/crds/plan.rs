//! Decides which CRDs a package has, and which documents each is merged from. Nothing is parsed here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crdsmith_db::SourceRef;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::ModuleName;
use crdsmith_schema::{CrdOutline, Form, Group, Gvk, Kind};

use crate::stages::catalog::Catalog;

/// How many skipped Kinds one warning names. An OpenAPI document has about a hundred.
const KINDS_PER_WARNING: usize = 20;

/// The CRDs of the Kinds that a package selects.
#[derive(Default)]
pub(crate) struct CrdPlan {
    /// Sorted by group and Kind.
    pub modules: BTreeMap<ModuleName, Vec<PlannedCrd>>,
    /// The selected versions of the Kinds that those CRDs define.
    pub kinds: BTreeSet<Gvk>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One CRD with all its versions, even those that the package filters out: a cluster may store objects in them.
pub(crate) struct PlannedCrd {
    /// The documents to merge, all different. The first has the storage version, and an earlier document wins.
    pub pieces: Vec<Piece>,
}

/// A document that holds some or all versions of a CRD.
#[derive(Clone)]
pub(crate) struct Piece {
    /// Any version in the document.
    pub source: SourceRef,
    pub outline: CrdOutline,
}

/// Why a Kind has no CRD to install.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Skipped {
    V1beta1,
    Derived,
    OpenApi,
}

impl CrdPlan {
    pub fn of(catalog: &Catalog<'_>) -> Self {
        let mut documents = documents_by_kind(catalog);
        let installable: BTreeSet<_> = documents.values().flatten().map(|piece| gvk_of(catalog, piece)).collect();
        let mut plan = Self::default();
        let mut skipped = BTreeMap::<Skipped, Vec<SourceRef>>::new();
        for (module, members) in &catalog.index.modules {
            for member in members.iter().filter(|member| !member.links.is_only_referenced) {
                let entry = catalog.entry(member.source);
                if !installable.contains(&member.gvk) {
                    let reason = match (&entry.crd, entry.outline.form) {
                        (Some(_), _) => Skipped::V1beta1,
                        (None, Form::Crd) => Skipped::Derived,
                        (None, _) => Skipped::OpenApi,
                    };
                    skipped.entry(reason).or_default().push(member.source);
                    continue;
                }
                plan.kinds.insert(member.gvk.clone());
                if let Some(pieces) = documents.remove(&(&member.gvk.group, &member.gvk.kind)) {
                    let crd = PlannedCrd::new(pieces);
                    let problems = [crd.name_error(catalog), crd.storage_error(catalog), crd.webhook_warning(catalog)];
                    plan.diagnostics.extend(problems.into_iter().flatten());
                    plan.modules.entry(module.clone()).or_default().push(crd);
                }
            }
        }
        for (reason, sources) in skipped {
            plan.diagnostics.extend(sources.chunks(KINDS_PER_WARNING).map(|some| reason.warning(catalog, some)));
        }
        plan
    }
}

fn gvk_of<'c>(catalog: &'c Catalog<'_>, piece: &Piece) -> &'c Gvk {
    &catalog.entry(piece.source).outline.gvk
}

/// A piece for each version of each `v1` CRD in the sources.
fn documents_by_kind<'c>(catalog: &'c Catalog<'_>) -> BTreeMap<(&'c Group, &'c Kind), Vec<Piece>> {
    let mut documents = BTreeMap::<_, Vec<Piece>>::new();
    for (file, source_file) in catalog.inputs.files.iter().enumerate() {
        for (entry, found) in source_file.summary.entries.iter().enumerate() {
            let Some(outline) = found.crd.clone().filter(|outline| !outline.is_v1beta1) else { continue };
            let gvk = &found.outline.gvk;
            let piece = Piece { source: SourceRef { file, entry }, outline };
            documents.entry((&gvk.group, &gvk.kind)).or_default().push(piece);
        }
    }
    documents
}

impl PlannedCrd {
    /// The order of the pieces depends on their content alone, so the order of the sources cannot matter.
    fn new(mut pieces: Vec<Piece>) -> Self {
        pieces.sort_by_key(|Piece { outline, .. }| {
            (outline.storage_versions.is_empty(), Reverse(outline.size), *outline.digest.as_bytes())
        });
        pieces.dedup_by_key(|piece| piece.outline.digest);
        Self { pieces }
    }

    fn name_error(&self, catalog: &Catalog<'_>) -> Option<Diagnostic> {
        let piece = self.pieces.first().filter(|piece| !piece.outline.has_valid_name)?;
        let message = "the CRD cannot be installed, because its name is not its plural followed by its group";
        let help = format!(
            "set `metadata.name` to `PLURAL.{}`, and `spec.names.plural` to match",
            gvk_of(catalog, piece).group
        );
        Some(catalog.point_at(piece.source, Diagnostic::error(codes::CRD_NAME, message, help)))
    }

    fn storage_error(&self, catalog: &Catalog<'_>) -> Option<Diagnostic> {
        let mut stored = BTreeMap::new();
        for piece in &self.pieces {
            for version in &piece.outline.storage_versions {
                stored.entry(version.as_str()).or_insert(piece.source);
            }
        }
        let first = self.pieces.first()?.source;
        let error = match stored.len() {
            1 => return None,
            0 => Diagnostic::error(
                codes::STORAGE_VERSION,
                "the CRD cannot be installed, because no version has `storage: true`",
                "mark the version in which objects are stored, or add the file that has that version",
            ),
            _ => {
                let versions = stored.keys().copied().collect::<Vec<_>>().join(", ");
                let other_document = stored.values().find(|&&source| source != first);
                Diagnostic::error(
                    codes::STORAGE_VERSION,
                    format!("the CRD cannot be installed, because several versions have `storage: true`: {versions}"),
                    "keep `storage: true` on one version, or leave out the files of an older release",
                )
                .with_related(other_document.map(|&source| catalog.location(source)))
            }
        };
        Some(catalog.point_at(first, error))
    }

    fn webhook_warning(&self, catalog: &Catalog<'_>) -> Option<Diagnostic> {
        let piece = self.pieces.iter().find(|piece| piece.outline.has_conversion_webhook)?;
        let message = "the CRD converts between its versions with a webhook, which needs its operator";
        let help = "install the operator too, and create the objects after it";
        Some(catalog.point_at(piece.source, Diagnostic::warning(codes::CONVERSION_WEBHOOK, message, help)))
    }
}

impl Skipped {
    fn warning(self, catalog: &Catalog<'_>, sources: &[SourceRef]) -> Diagnostic {
        let (reason, help) = match self {
            Self::V1beta1 => {
                ("Kubernetes 1.22 removed `apiextensions.k8s.io/v1beta1`", "take the CRDs from a newer release")
            }
            Self::Derived => (
                "Crossplane, kro or Gatekeeper makes the CRD",
                "apply the XRD, ResourceGraphDefinition or ConstraintTemplate instead",
            ),
            Self::OpenApi => (
                "an OpenAPI document holds no CRDs",
                "a built-in Kind needs no CRD; to read only the CRDs of a cluster, use `cluster:CONTEXT#crds`",
            ),
        };
        let kinds: Vec<_> = sources.iter().map(|&source| catalog.entry(source).outline.gvk.to_string()).collect();
        let message = format!("there is no CRD to install for {}, because {reason}", kinds.join(", "));
        Diagnostic::warning(codes::CRD_SKIPPED, message, help).at(sources.first().map(|&first| catalog.location(first)))
    }
}
