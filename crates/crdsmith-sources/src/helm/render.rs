//! Runs `helm template`.

use std::collections::{BTreeMap, HashSet};
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use crdsmith_diagnostic::{Diagnostic, codes};

use super::chart::Chart;
use super::contents::split_chart_folder;
use super::failure::RenderFailure;
use crate::error::{Result, error, temporary_file_error};
use crate::tool::{self, Deadline};
use crate::{Files, Request, SourceOptions, sniff};

pub(super) struct Rendering {
    /// The rendered files. Where only definitions are wanted, other documents are dropped, since they may hold secrets.
    pub files: Files,
    /// The folder, such as `charts/cache/`, of each subchart that rendered anything and so is enabled.
    pub rendered_charts: HashSet<String>,
    /// Set if the chart was rendered without some of its dependencies.
    pub partial_warning: Option<Diagnostic>,
}

/// The outer error says that helm could not be run to its end, and the inner error that helm refused the chart.
type Outcome = Result<std::result::Result<Rendering, RenderFailure>>;

/// A checkout of a chart seldom has its dependencies, and the chart's own templates seldom need them. So a chart that
/// lacks dependencies is tried again with empty subcharts in their place.
pub(super) fn render(chart: Chart<'_>, request: &Request<'_>, deadline: Deadline) -> Outcome {
    let failure = match run_helm(chart, request, deadline, sniff::mentions_defining_kind)? {
        Ok(rendering) => return Ok(Ok(rendering)),
        Err(failure) => failure,
    };
    if !failure.missing_dependencies.is_empty()
        && let Some(files) = chart.with_empty_dependencies(&failure.missing_dependencies)
        && let Ok(rendering) = run_helm(Chart::Files(&files), request, deadline, sniff::mentions_defining_kind)?
    {
        return Ok(Ok(Rendering { partial_warning: Some(failure.into_dependency_warning()), ..rendering }));
    }
    Ok(Err(failure))
}

/// Keeps the documents for which `keep` is true.
pub(super) fn run_helm(
    chart: Chart<'_>,
    request: &Request<'_>,
    deadline: Deadline,
    keep: fn(&[u8]) -> bool,
) -> Outcome {
    let (path, _temporary) = chart.on_disk().map_err(temporary_file_error)?;
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds", "--skip-tests", "--namespace=default"]);
    hide_cluster(&mut helm);
    helm.args(request.options.helm_set.iter().map(|value| format!("--set={value}")));
    helm.args(values_files(request).map(|path| OsString::from_iter(["--values=".as_ref(), path.as_os_str()])));
    helm.args(capability_flags("--", request.options));
    let output = tool::run(helm.args(["--", "release"]).arg(path), b"", deadline)?;
    if !output.succeeded() {
        return Ok(Err(RenderFailure::new(&output, &request.options.helm_set)));
    }
    let rendered = output.stdout()?;
    if rendered.contains(&0) {
        let message = "a file of this chart is not UTF-8, which helm needs";
        return Err(error(codes::CHART_DOES_NOT_RENDER, message, "save its CRDs as UTF-8"));
    }
    Ok(Ok(split_into_files(&String::from_utf8_lossy(&rendered), keep)))
}

pub(crate) fn values_files(request: &Request<'_>) -> impl Iterator<Item = PathBuf> {
    request.options.helm_values.iter().map(|path| request.base.join(".").join(path))
}

/// The flags that describe the cluster to a chart. Their names start with `--` for helm, and `--helm-` for kustomize.
pub(crate) fn capability_flags(prefix: &str, options: &SourceOptions) -> Vec<String> {
    let kube_version = options.helm_kube_version.iter().map(|version| format!("{prefix}kube-version={version}"));
    let api_versions = options.helm_api_versions.iter().map(|version| format!("{prefix}api-versions={version}"));
    kube_version.chain(api_versions).collect()
}

/// Keeps the user's namespace and kubeconfig from helm, so that a chart renders the same for everyone.
pub(crate) fn hide_cluster(command: &mut Command) {
    for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"HELM_KUBE")) {
        command.env_remove(name);
    }
    command.env("HELM_NAMESPACE", "default").env("KUBECONFIG", if cfg!(windows) { "NUL" } else { "/dev/null" });
}

/// helm starts each document with a comment such as `# Source: shop/templates/crds.yaml`.
fn split_into_files(rendered: &str, keep: fn(&[u8]) -> bool) -> Rendering {
    let (mut files, mut rendered_charts) = (BTreeMap::<String, String>::new(), HashSet::new());
    for document in format!("\n{rendered}").split("\n---\n# Source: ") {
        let Some((source, text)) = document.split_once('\n') else { continue };
        let path = source.split_once('/').map_or(source, |(_chart_name, path)| path);
        rendered_charts.insert(split_chart_folder(path).0.to_owned());
        if keep(text.as_bytes()) {
            let file = files.entry(path.to_owned()).or_default();
            let separator = if file.is_empty() { "" } else { "---\n" };
            file.extend([separator, text.trim_start_matches('\u{FEFF}'), "\n"]);
        }
    }
    Rendering {
        files: files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect(),
        rendered_charts,
        partial_warning: None,
    }
}
