//! Reads a chart that a search of a folder or glob came across.
//!
//! The search keeps the chart's plain files, and a rendering takes the place of its templates. helm runs only if a
//! template or a packed subchart defines a Kind, so a repository of many charts is read quickly, and without helm.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::Diagnostic;

use super::cache::{self, ChartCrds};
use super::chart::Chart;
use super::contents::{Contents, Role, slash_path};
use super::failure::{RenderFailure, renders_no_crd};
use super::{objects, render};
use crate::tool::Deadline;
use crate::{Context, Files, Request, Wanted};

/// How a chart changes the files that a search found. Paths start from the chart's folder.
#[derive(Default)]
pub(crate) struct FoundChart {
    /// The files outside `templates/` that have to be rendered too.
    templated: Vec<String>,
    /// The files to add to those that the search found.
    pub added: Files,
    /// An error, if the chart is read for its objects.
    pub warning: Option<Diagnostic>,
    /// Whether CRDs may be missing because the chart did not render.
    pub is_partial: bool,
    /// Whether `added` takes the place of every file of the chart.
    replaces_all: bool,
}

/// The folder of each chart among these files. A subchart is part of its parent, and is not returned.
pub(crate) fn chart_folders<'p>(files: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    let manifests = files.filter(|path| path.file_name().is_some_and(|name| name == "Chart.yaml"));
    let folders: BTreeSet<&Path> = manifests.filter_map(Path::parent).collect();
    let is_subchart = |folder: &Path| {
        let charts_folder = folder.parent().filter(|parent| parent.ends_with("charts"));
        charts_folder.and_then(Path::parent).is_some_and(|parent| folders.contains(parent))
    };
    folders.iter().filter(|folder| !is_subchart(folder)).map(|&folder| folder.to_owned()).collect()
}

impl FoundChart {
    pub fn read(chart: Chart<'_>, request: &Request<'_>, context: &Context) -> Self {
        if context.wanted == Wanted::Objects {
            return match objects::render_objects(chart, request, Deadline::after(context.timeout)) {
                Ok(added) => Self { added, replaces_all: true, ..Self::default() },
                Err(error) => Self { warning: Some(*error), replaces_all: true, ..Self::default() },
            };
        }
        let contents = match Contents::of(chart, context) {
            Ok(contents) => contents,
            Err(error) => {
                let warning = RenderFailure::other(error).into_warning(&Contents::default());
                return Self { warning: Some(warning), is_partial: true, ..Self::default() };
            }
        };
        let mut found = Self::default();
        if contents.files.iter().any(|file| file.is_templated || file.is_packed) {
            let ChartCrds { files, partial_warning } = render_or_warn(chart, &contents, request, context);
            found.is_partial = partial_warning.is_some();
            let hides_crds = files.is_empty() && contents.files.iter().all(|file| file.is_templated);
            found.warning = partial_warning;
            if hides_crds && !found.is_partial {
                found.warning = Some(with_advice_to_name_it(renders_no_crd(&contents).into_warning()));
            }
            found.added = files;
        }
        for file in contents.files {
            let is_rendered = found.added.iter().any(|(path, _)| *path == file.path);
            if file.is_templated {
                found.templated.push(file.path);
            } else if file.role != Role::Templates && !file.is_packed {
                // The search has this file already.
                found.added.retain(|(path, _)| *path != file.path);
            } else if !is_rendered && (!file.is_packed || (found.is_partial && file.role != Role::Other)) {
                found.added.push((file.path, file.bytes));
            }
        }
        found
    }

    /// Whether a file that the search found must be dropped, because it is a template.
    pub fn replaces(&self, path_in_chart: &Path) -> bool {
        let path = slash_path(path_in_chart);
        self.replaces_all || Role::of(&path) == Role::Templates || self.templated.contains(&path)
    }
}

/// The user did not ask for this chart by name, so no failure of the chart fails the run.
fn render_or_warn(chart: Chart<'_>, contents: &Contents, request: &Request<'_>, context: &Context) -> ChartCrds {
    let deadline = Deadline::after(context.timeout);
    let unrendered = |failure: RenderFailure| ChartCrds {
        files: Files::new(),
        partial_warning: Some(failure.into_warning(contents)),
    };
    let outcome = cache::get_or_insert("found", chart, request, context, deadline, || {
        Ok(match render::render(chart, request, deadline)? {
            Ok(rendering) => ChartCrds { files: rendering.files, partial_warning: rendering.partial_warning },
            Err(failure) if failure.needs_options() => {
                let warning = with_advice_to_name_it(failure.into_warning(contents));
                ChartCrds { files: Files::new(), partial_warning: Some(warning) }
            }
            Err(failure) => unrendered(failure),
        })
    });
    outcome.unwrap_or_else(|error| unrendered(RenderFailure::other(error)))
}

/// Only a `helm:` source takes values, so advice to give the chart a value needs a step before it.
fn with_advice_to_name_it(mut warning: Diagnostic) -> Diagnostic {
    let first_step =
        |option: &str| format!("leave the chart out with `{option}`, and add it as a `helm:` source; then");
    let config_help = format!("{} {}", first_step("ignore"), warning.clone().for_config().help);
    warning.help = format!("{} {}", first_step("--ignore"), warning.help);
    warning.with_config_help(config_help)
}
