//! Finds each folder and chart that defines Kinds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::codes;
use crdsmith_engine::{Diagnostic, Listed, Package};

use super::probe::{GroupKind, Probe, kinds_of};
use super::repository::{Repository, mentions_definitions};
use super::standing::{Standing, newest_first, words_of};
use super::{PassedOver, chart};
use crate::scaffold::keys::FoundSource;

/// The files of one folder that define Kinds, or one chart that has to be rendered.
pub struct Candidate {
    pub folder: PathBuf,
    pub standing: Standing,
    pub form: Form,
    /// The folder of the chart that the candidate is, or is in.
    pub chart: Option<PathBuf>,
    /// The files, which agree with each other, or the one chart.
    pub parts: Vec<Part>,
}

/// Ordered from the most likely to be the original to the least. Charts and bundles are usually made from a folder
/// such as `config/crd/bases`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    CrdFolder,
    FolderInChart,
    RenderedChart,
    OtherFolder,
}

pub struct Part {
    pub source: FoundSource,
    pub definitions: Vec<Listed>,
}

impl Candidate {
    pub fn kinds(&self) -> BTreeSet<GroupKind> {
        self.parts.iter().flat_map(|part| kinds_of(&part.definitions)).collect()
    }
}

pub fn find(repository: &Repository, probe: &mut Probe, passed_over: &mut Vec<PassedOver>) -> Vec<Candidate> {
    let mut by_chart = BTreeMap::<Option<&Path>, Vec<&Path>>::new();
    for path in &repository.files {
        let chart = chart_around(path, repository);
        if mentions_definitions(path) || (chart.is_some() && is_packed_subchart(path)) {
            by_chart.entry(chart).or_default().push(path);
        }
    }
    let mut candidates = Vec::new();
    for (chart, mut files) in by_chart {
        if let Some(chart) = chart.filter(|chart| files.iter().any(|file| needs_rendering(file, chart, probe))) {
            match chart::with_most_crds(chart, probe) {
                Ok((source, definitions)) => {
                    candidates.push(Candidate {
                        folder: chart.to_owned(),
                        standing: Standing::of(chart),
                        form: Form::RenderedChart,
                        chart: Some(chart.to_owned()),
                        parts: vec![Part { source, definitions }],
                    });
                    continue;
                }
                Err(_) if files.iter().all(|file| is_packed_subchart(file)) => {}
                Err(error) => passed_over.push(PassedOver { path: chart.to_owned(), reason: error.message }),
            }
            files.retain(|file| !needs_rendering(file, chart, probe));
        }
        let mut by_folder = BTreeMap::<&Path, Vec<&Path>>::new();
        for file in files {
            by_folder.entry(file.parent().unwrap_or(file)).or_default().push(file);
        }
        for (folder, files) in by_folder {
            let parts = agreeing_parts(files, probe, passed_over);
            if !parts.is_empty() {
                let form = if chart.is_some() { Form::FolderInChart } else { form_of(folder) };
                let (standing, chart) = (Standing::of(folder), chart.map(Path::to_owned));
                candidates.push(Candidate { folder: folder.to_owned(), standing, form, chart, parts });
            }
        }
    }
    candidates
}

/// The folder of the chart that has this file. A subchart is part of its parent.
fn chart_around<'p>(file: &'p Path, repository: &Repository) -> Option<&'p Path> {
    let is_chart = |folder: &&Path| repository.files.contains(&folder.join("Chart.yaml"));
    let mut chart = file.ancestors().skip(1).find(is_chart)?;
    while let Some(parent) = chart.parent().filter(|it| it.ends_with("charts")).and_then(Path::parent).filter(is_chart)
    {
        chart = parent;
    }
    Some(chart)
}

fn is_packed_subchart(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "tgz")
        && file.parent().is_some_and(|it| it.ends_with("charts"))
}

/// A chart whose CRDs are all plain files is read as folders, so that `regen` needs no helm.
fn needs_rendering(file: &Path, chart: &Path, probe: &mut Probe) -> bool {
    let is_template = file.strip_prefix(chart).is_ok_and(|inside| inside.iter().any(|part| part == "templates"));
    is_template
        || is_packed_subchart(file)
        || probe.list(&Package::new([file])).is_err_and(|error| error.code == codes::UNRENDERED_TEMPLATE)
}

fn form_of(folder: &Path) -> Form {
    let is_named_for_crds = words_of(&folder.to_string_lossy()).iter().any(|word| word == "crd" || word == "crds");
    if is_named_for_crds { Form::CrdFolder } else { Form::OtherFolder }
}

/// Reads the files of one folder. Of two files that disagree, such as two releases, takes the newer.
fn agreeing_parts(mut files: Vec<&Path>, probe: &mut Probe, passed_over: &mut Vec<PassedOver>) -> Vec<Part> {
    files.sort_by_cached_key(|file| newest_first(file));
    let mut parts = Vec::<Part>::new();
    for file in files {
        let definitions = match probe.list(&Package::new([file])) {
            Ok(definitions) => definitions,
            // A role or a patch may mention CRDs, and define none.
            Err(error) if error.code == codes::NO_DEFINITIONS => continue,
            Err(error) => {
                passed_over.push(PassedOver { path: file.to_owned(), reason: broken(&error) });
                continue;
            }
        };
        let overlaps = |part: &&Part| definitions.iter().any(|definition| has_version(part, definition));
        let copies: Vec<&Part> = parts.iter().filter(overlaps).collect();
        if let Some(copy) = copies.first() {
            let is_new = |definition: &Listed| !copies.iter().any(|part| has_version(part, definition));
            let together = copies.iter().map(|part| part.source.text.as_os_str()).chain([file.as_os_str()]);
            if !definitions.iter().any(is_new) || probe.list(&Package::new(together)).is_err() {
                let reason = format!("another copy of the CRDs in {}", copy.source.text.display());
                passed_over.push(PassedOver { path: file.to_owned(), reason });
                continue;
            }
        }
        parts.push(Part { source: FoundSource::plain(file), definitions });
    }
    parts
}

fn has_version(part: &Part, wanted: &Listed) -> bool {
    part.definitions
        .iter()
        .any(|it| (&it.kind, &it.group, &it.version) == (&wanted.kind, &wanted.group, &wanted.version))
}

fn broken(error: &Diagnostic) -> String {
    match error.location.as_ref().and_then(|location| location.line) {
        _ if error.code == codes::INCOMPLETE_DEFINITION => format!("a patch or an incomplete CRD: {}", error.message),
        Some(line) => format!("an error in line {line}: {}", error.message),
        None => format!("an error: {}", error.message),
    }
}
