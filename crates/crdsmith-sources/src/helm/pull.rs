//! Downloads a chart with `helm pull`.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use crdsmith_diagnostic::codes;
use serde::Deserialize;

use crate::download::Download;
use crate::error::{Result, error, read_error, temporary_file_error};
use crate::read_file;
use crate::secrets::redacted_source;
use crate::tool::{self, Deadline};

/// Downloads a chart's archive. `version` is what the user wrote, and `pinned_version` is what the lock holds.
pub(crate) fn pull(
    location: &str,
    version: Option<&str>,
    pinned_version: Option<&str>,
    deadline: Deadline,
) -> Result<Download> {
    let folder = tempfile::tempdir().map_err(temporary_file_error)?;
    let mut helm = Command::new("helm");
    helm.args(["pull", "--destination"]).arg(folder.path());
    let (scheme, address) = location.split_once("://").unwrap_or_default();
    let (parent, last_part) = location.trim_end_matches('/').rsplit_once('/').unwrap_or_default();
    // As in `shop:1.2.0` or `shop@sha256:...`.
    let has_tag_or_digest = scheme == "oci" && last_part.contains(':');
    // An exact version is the tag itself. A lock of an older release holds the version in Chart.yaml, which may differ.
    let names_one_artifact = has_tag_or_digest || (scheme == "oci" && version.is_some_and(is_exact));
    let version = if names_one_artifact { version } else { pinned_version.or(version) };
    helm.args(version.map(|version| format!("--version={version}")));
    let (chart, help) = match scheme {
        "" => (location, "there is no such folder; check the path, or add the repository with `helm repo add`"),
        "oci" => {
            helm.args(is_loopback(address).then_some("--plain-http"));
            (location, "check the address and the version, and log in with `helm registry login`")
        }
        _ if is_archive(location) => (location, "check the URL and the network"),
        _ => {
            helm.arg(format!("--repo={parent}"));
            (last_part, "check the version, and that the source is the repository's URL, then `/` and the chart's name")
        }
    };
    tool::run_with_retries(helm.args(["--", chart]), deadline)?.stdout_or(codes::CHART_DOWNLOAD_FAILED, help)?;

    let archive = only_file_in(folder.path()).map_err(|cause| read_error(&cause))?;
    let chart_version = chart_version(&archive, help, deadline)?;
    let tag = if scheme == "oci" && !names_one_artifact { pulled_tag(&archive, last_part) } else { None };
    let bytes = read_file(&archive).map_err(|cause| read_error(&cause))?;
    Ok(Download::new(bytes, Some(tag.unwrap_or(chart_version))))
}

pub(crate) fn is_archive(location: &str) -> bool {
    location.split('?').next().is_some_and(|path| path.ends_with(".tgz") || path.ends_with(".tar.gz"))
}

/// Tells apart the repositories that a name such as `acme/shop` stands for under different `helm repo add`s.
pub(crate) fn identity(location: &str, deadline: Deadline) -> Option<String> {
    #[derive(Deserialize)]
    struct Repository {
        name: String,
        url: String,
    }
    let (name, _chart) = location.split_once('/').filter(|_| !location.contains("://"))?;
    let output = tool::run(Command::new("helm").args(["repo", "list", "--output=json"]), b"", deadline).ok()?;
    let repositories: Vec<Repository> = serde_json::from_slice(&output.stdout().ok()?).ok()?;
    repositories.iter().find(|repository| repository.name == name).map(|repository| redacted_source(&repository.url))
}

pub(crate) fn is_exact(version: &str) -> bool {
    semver::Version::parse(version.strip_prefix('v').unwrap_or(version)).is_ok()
}

/// A registry on this machine seldom has a certificate, and needs none.
pub(super) fn is_loopback(address: &str) -> bool {
    let authority = address.split('/').next().unwrap_or(address);
    let host = authority.rsplit_once(':').map_or(authority, |(host, _)| host).trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn only_file_in(folder: &Path) -> io::Result<PathBuf> {
    let entry = fs::read_dir(folder)?.next().ok_or(io::ErrorKind::NotFound)??;
    Ok(entry.path())
}

/// The version in Chart.yaml. This also refuses a download that is not a chart, such as a login page.
fn chart_version(archive: &Path, help: &str, deadline: Deadline) -> Result<String> {
    #[derive(Deserialize)]
    struct Metadata {
        version: String,
    }
    let output = tool::run(Command::new("helm").args(["show", "chart"]).arg(archive), b"", deadline)?;
    let metadata: Metadata = serde_yaml::from_slice(&output.stdout_or(codes::CHART_DOWNLOAD_FAILED, help)?)
        .map_err(|_| error(codes::CHART_DOWNLOAD_FAILED, "the chart has no version", help))?;
    Ok(metadata.version)
}

/// helm saves an OCI chart as `NAME-TAG.tgz`. A tag has `_` where a version has `+`.
fn pulled_tag(archive: &Path, name: &str) -> Option<String> {
    let tag = archive.file_stem()?.to_str()?.strip_prefix(name)?.strip_prefix('-')?;
    Some(tag.replace('_', "+"))
}
