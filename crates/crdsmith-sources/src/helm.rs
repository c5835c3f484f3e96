//! `helm:` sources.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use blake3::Hasher;
use crdsmith_diagnostic::{Diagnostic, codes};
use walkdir::WalkDir;

use crate::error::{Result, error, read_error, temporary_file_error};
use crate::fetch::Files;
use crate::tool::{self, Deadline};
use crate::{Request, read_file};

/// Downloads a chart, and returns its archive and its version.
pub(crate) fn pull(location: &str, version: Option<&str>, deadline: Deadline) -> Result<(Vec<u8>, String)> {
    let folder = tempfile::tempdir().map_err(temporary_file_error)?;
    let mut helm = Command::new("helm");
    helm.args(["pull", "--destination"]).arg(folder.path()).args(version.map(|version| format!("--version={version}")));
    let (scheme, address) = location.split_once("://").unwrap_or_default();
    let (chart, help) = match (scheme, location.trim_end_matches('/').rsplit_once('/')) {
        ("", _) => (location, "there is no such folder; check the path, or add the repository with `helm repo add`"),
        ("oci", _) => {
            helm.args(is_loopback(address).then_some("--plain-http"));
            (location, "check the address and the version, and log in with `helm registry login`")
        }
        (_, Some((repository, chart))) if !is_archive(location) => {
            helm.arg(format!("--repo={repository}"));
            (chart, "check the version, and that the source is the repository's URL, then `/` and the chart's name")
        }
        _ => (location, "check the URL and the network"),
    };
    tool::run(helm.args(["--", chart]), b"", deadline)?.stdout_or(codes::CHART_DOWNLOAD_FAILED, help)?;

    let archive = only_file_in(folder.path()).map_err(|cause| read_error(&cause))?;
    let description = tool::run(Command::new("helm").args(["show", "chart"]).arg(&archive), b"", deadline)?
        .stdout_or(codes::CHART_DOWNLOAD_FAILED, help)?;
    #[derive(serde::Deserialize)]
    struct Chart {
        version: String,
    }
    let chart: Chart = serde_yaml::from_slice(&description)
        .map_err(|_| error(codes::CHART_DOWNLOAD_FAILED, "the chart has no version", help))?;
    Ok((read_file(&archive).map_err(|cause| read_error(&cause))?, chart.version))
}

fn only_file_in(folder: &Path) -> io::Result<PathBuf> {
    let entry = fs::read_dir(folder)?.next().ok_or(io::ErrorKind::NotFound)??;
    Ok(entry.path())
}

pub(crate) fn is_archive(location: &str) -> bool {
    location.split('?').next().is_some_and(|path| path.ends_with(".tgz") || path.ends_with(".tar.gz"))
}

/// A registry on this machine seldom has a certificate, and needs none.
fn is_loopback(address: &str) -> bool {
    let authority = address.split('/').next().unwrap_or(address);
    let host = authority.rsplit_once(':').map_or(authority, |(host, _)| host).trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Renders a chart, and returns the rendered files that hold CRDs. Other files may hold secrets, so they are dropped.
pub(crate) fn render(chart: &Path, request: &Request<'_>, deadline: Deadline) -> Result<Files> {
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds", "--skip-tests"]);
    helm.args(request.options.helm_set.iter().map(|value| format!("--set={value}")));
    helm.args(values_files(request).map(|path| OsString::from_iter(["--values=".as_ref(), path.as_os_str()])));
    let help = "check the chart with `helm template`; one with dependencies needs `helm dependency build` first";
    let rendered = tool::run(helm.args(["--", "release"]).arg(chart), b"", deadline)?
        .stdout_or(codes::CHART_DOES_NOT_RENDER, help)
        .map_err(|error| without_values(error, &request.options.helm_set))?;
    if rendered.contains(&0) {
        let message = "a file of this chart is not UTF-8, which helm needs";
        return Err(error(codes::CHART_DOES_NOT_RENDER, message, "save its CRDs as UTF-8"));
    }

    // helm starts each document with a comment such as `# Source: shop/templates/crds.yaml`.
    let mut files = BTreeMap::<String, String>::new();
    for document in format!("\n{}", String::from_utf8_lossy(&rendered)).split("\n---\n# Source: ") {
        let Some((source, text)) = document.split_once('\n') else { continue };
        if text.contains("CustomResourceDefinition") {
            let path_in_chart = source.split_once('/').map_or(source, |(_chart_name, path)| path);
            let file = files.entry(path_in_chart.to_owned()).or_default();
            let separator = if file.is_empty() { "" } else { "---\n" };
            file.extend([separator, text.trim_start_matches('\u{FEFF}'), "\n"]);
        }
    }
    if files.is_empty() {
        let cause = "many charts hide their CRDs behind a value";
        let help = format!("{cause}: pass, for example, `--helm-set crds.enabled=true`");
        let config_help = format!("{cause}: give the source, for example, `helm-set = [\"crds.enabled=true\"]`");
        let error = Diagnostic::error(codes::CHART_WITHOUT_CRDS, "this chart renders no CRD", help);
        return Err(error.with_config_help(config_help).into());
    }
    Ok(files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect())
}

/// helm quotes a `--set` value that it cannot parse, and the value may be a secret.
fn without_values(mut error: Box<Diagnostic>, settings: &[String]) -> Box<Diagnostic> {
    for (_key, values) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        for value in values.split([',', '=']) {
            error.message = error.message.replace(&format!("{value:?}"), "\"...\"");
        }
    }
    error
}

pub(crate) fn values_files(request: &Request<'_>) -> impl Iterator<Item = PathBuf> {
    request.options.helm_values.iter().map(|path| request.base.join(".").join(path))
}

/// The cache key of a rendering. It covers the values, and either the files of a local chart or an archive's digest.
pub(crate) fn rendering_key(local: Option<&Path>, digest: &str, request: &Request<'_>) -> Result<String> {
    let mut hasher = Hasher::new();
    for root in local.map(Path::to_owned).into_iter().chain(values_files(request)) {
        let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        let is_part_of_chart =
            |entry: &walkdir::DirEntry| entry.file_name() != ".git" && entry.file_name() != "node_modules";
        let unreadable = |cause: io::Error| {
            let mut error = read_error(&cause);
            error.message = format!("{}: {}", root.components().collect::<PathBuf>().display(), error.message);
            error
        };
        root.metadata().map_err(unreadable)?;
        for entry in walk.filter_entry(is_part_of_chart).flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(&root).unwrap_or(entry.path());
            hasher.update(name.as_os_str().as_encoded_bytes()).update(b"\0");
            hasher.update(blake3::hash(&read_file(entry.path()).map_err(unreadable)?).as_bytes());
        }
    }
    Ok(format!("chart {digest} {} {:?}", hasher.finalize(), request.options.helm_set))
}
