//! Reads the CRDs of a chart that the user named with `helm:`.

mod cache;
mod chart;
mod contents;
mod failure;
mod found;
mod objects;
mod pull;
mod render;
mod versions;

use std::collections::HashSet;

pub(crate) use chart::Chart;
use crdsmith_diagnostic::Severity;
pub(crate) use found::{FoundChart, chart_folders};
pub(crate) use pull::{identity, is_archive, is_exact, pull};
pub(crate) use render::{capability_flags, hide_cluster, values_files};
pub(crate) use versions::versions;

use self::cache::ChartCrds;
use self::contents::{Contents, Role, defined_names};
use self::failure::renders_no_crd;
use self::render::Rendering;
use crate::error::Result;
use crate::tool::Deadline;
use crate::{Context, Files, Request, Wanted};

/// Renders a chart. If the chart lacks a value, a dependency or a Kubernetes version, takes its plain CRDs instead.
pub(crate) fn read(
    chart: Chart<'_>,
    request: &Request<'_>,
    context: &Context,
    deadline: Deadline,
) -> Result<ChartCrds> {
    if context.wanted == Wanted::Objects {
        return Ok(ChartCrds { files: objects::render_objects(chart, request, deadline)?, partial_warning: None });
    }
    cache::get_or_insert("named", chart, request, context, deadline, || {
        let rendering = render::render(chart, request, deadline)?;
        let contents = Contents::of(chart, context);
        match rendering {
            Ok(Rendering { mut files, rendered_charts, partial_warning }) => {
                let contents = contents?;
                add_other_folders(&mut files, &contents, |chart| chart.is_empty() || rendered_charts.contains(chart));
                if files.is_empty() {
                    let mut error = partial_warning.unwrap_or_else(|| renders_no_crd(&contents));
                    error.severity = Severity::Error;
                    return Err(error.into());
                }
                Ok(ChartCrds { files, partial_warning })
            }
            Err(failure) => {
                let Some(contents) = contents.ok().filter(|_| failure.lacks_prerequisite()) else {
                    return Err(failure.into_error());
                };
                let plain = contents.files.iter().filter(|file| !file.is_templated && file.role != Role::Other);
                let mut files: Files = plain.map(|file| (file.path.clone(), file.bytes.clone())).collect();
                add_other_folders(&mut files, &contents, |_| true);
                if files.is_empty() {
                    return Err(failure.into_error());
                }
                Ok(ChartCrds { files, partial_warning: Some(failure.into_warning(&contents)) })
            }
        }
    })
}

/// Some charts keep CRDs in a folder such as `files/`, and install the CRDs with a job. Adds each such file, unless
/// `files` has one of its CRDs already. `is_enabled` takes the folder of a subchart, or `""` for the chart itself.
fn add_other_folders(files: &mut Files, contents: &Contents, is_enabled: impl Fn(&str) -> bool) {
    let candidates: Vec<_> = contents.in_other_folders().filter(|file| is_enabled(file.chart_folder())).collect();
    if candidates.is_empty() {
        return;
    }
    let known: HashSet<String> = files.iter().flat_map(|(_, bytes)| defined_names(bytes).unwrap_or_default()).collect();
    for file in candidates {
        let is_new = match defined_names(&file.bytes) {
            Some(names) => !names.is_empty() && !names.iter().any(|name| known.contains(name)),
            // A broken CRD is passed on, so that it is reported instead of lost.
            None => true,
        };
        if is_new {
            files.push((file.path.clone(), file.bytes.clone()));
        }
    }
}
