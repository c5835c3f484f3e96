//! Reads a chart for all of its objects, as `helm template` prints them.

use super::chart::Chart;
use super::render;
use crate::error::Result;
use crate::tool::Deadline;
use crate::{Files, Request};

/// The result is never cached, because it may hold Secrets. A chart that does not render whole is an error, because
/// objects would be missing.
pub(crate) fn render_objects(chart: Chart<'_>, request: &Request<'_>, deadline: Deadline) -> Result<Files> {
    match render::run_helm(chart, request, deadline, |_| true)? {
        Ok(rendering) => Ok(rendering.files),
        Err(failure) => Err(failure.into_error()),
    }
}
