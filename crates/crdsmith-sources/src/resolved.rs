//! What the sources of a package gave.

use std::io::{self, Read};

use crdsmith_diagnostic::Diagnostic;

use crate::body::Body;
use crate::error::{about_source, unreadable};
use crate::helm::FoundChart;

/// The path of each file inside its source, with the file's content.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// What the sources of one package gave.
#[derive(Debug, Default)]
pub struct Resolved {
    /// The inputs, sorted by name and without duplicates.
    pub inputs: Vec<Input>,
    /// An error for each source or file that could not be read.
    pub failures: Vec<Diagnostic>,
    /// Warnings about sources that were read.
    pub warnings: Vec<Diagnostic>,
    /// The name of each chart that did not render as it is, and so was read only in part. A Kind may be
    /// missing for that reason alone, so a run with such a chart must not remove a generated file.
    pub partial_charts: Vec<String>,
    /// The name of each link that a search would have read, and that leads to nothing. Its target may have held CRDs,
    /// so a run with such a link must not remove a generated file either.
    pub dangling_links: Vec<String>,
}

/// One file or stream.
#[derive(Debug)]
pub struct Input {
    /// The name that messages use for this input.
    pub name: String,
    /// The content, or the path to read the content from.
    pub body: Body,
    /// Whether the user asked for this input. Otherwise a search of a folder or glob found it, and it may be any file.
    pub is_named: bool,
}

impl Resolved {
    pub(crate) fn from_failure(failure: Diagnostic) -> Self {
        Self { failures: vec![failure], ..Self::default() }
    }

    /// The outcome of reading a source that is one stream, such as a pipe.
    pub(crate) fn from_stream(name: String, stream: io::Result<impl Read>) -> Self {
        match stream.and_then(Body::from_stream) {
            Ok(body) => Self { inputs: vec![Input { name, body, is_named: true }], ..Self::default() },
            Err(cause) => Self::from_failure(unreadable(name, &cause)),
        }
    }

    /// Names each file by its source, the separator and the file's path, as in `helm:shop:crds/a.yaml`.
    pub(crate) fn add_files(&mut self, source: &str, separator: &str, files: Files, is_named: bool) {
        for (path, bytes) in files {
            self.inputs.push(Input { name: format!("{source}{separator}{path}"), body: Body::Bytes(bytes), is_named });
        }
    }

    pub(crate) fn add_warning(&mut self, source: &str, warning: Diagnostic, is_partial_chart: bool) {
        if is_partial_chart {
            self.partial_charts.push(crate::secrets::redacted_source(source));
        }
        self.warnings.push(about_source(warning, source));
    }

    pub(crate) fn add_found_chart(&mut self, name: &str, separator: &str, chart: FoundChart) {
        self.add_files(name, separator, chart.added, false);
        if let Some(warning) = chart.warning {
            self.add_warning(name, warning, chart.is_partial);
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
        self.failures.extend(other.failures);
        self.warnings.extend(other.warnings);
        self.partial_charts.extend(other.partial_charts);
        self.dangling_links.extend(other.dangling_links);
    }

    /// Sorts the inputs and drops duplicates. A file that was both named and found counts as named.
    pub(crate) fn sort_and_deduplicate(&mut self) {
        self.inputs.sort_by(|a, b| a.name.cmp(&b.name).then(b.is_named.cmp(&a.is_named)));
        self.inputs.dedup_by(|a, b| a.name == b.name && a.body == b.body);
        self.partial_charts.sort();
        self.partial_charts.dedup();
        self.dangling_links.sort();
    }
}
