//! Lists the versions of a chart in a repository or an OCI registry.

use std::process::Command;
use std::time::Duration;

use crdsmith_diagnostic::codes;
use serde::Deserialize;

use super::pull::{is_loopback, pull};
use crate::error::{Result, error, temporary_file_error};
use crate::http;
use crate::tool::{self, Deadline};

const HELP: &str = "check the chart's address and your login";

/// The chart's versions, in no order. Some that are older than `current` may be left out.
pub(crate) fn versions(location: &str, current: &str, timeout: Duration) -> Result<Vec<String>> {
    let deadline = Deadline::after(timeout);
    let location = location.trim_end_matches('/');
    let (repository, chart) = location.rsplit_once('/').unwrap_or_default();
    if let Some(address) = location.strip_prefix("oci://") {
        return match http::registry_tags(address, is_loopback(address), deadline)? {
            // A tag has `_` where a version has `+`.
            Some(tags) => Ok(tags.iter().map(|tag| tag.replace('_', "+")).collect()),
            None => newer_in_private_registry(location, current, timeout),
        };
    }
    if !location.contains("://") {
        return search(&|| Command::new("helm"), &["update", "--", repository], location, deadline);
    }
    // helm searches only the repositories that it knows, so this repository is added to a temporary list.
    let folder = tempfile::tempdir().map_err(temporary_file_error)?;
    let helm = || {
        let mut helm = Command::new("helm");
        helm.env("HELM_REPOSITORY_CONFIG", folder.path().join("repositories.yaml"));
        helm.env("HELM_REPOSITORY_CACHE", folder.path());
        helm
    };
    search(&helm, &["add", "--", "upstream", repository], &format!("upstream/{chart}"), deadline)
}

/// Downloads a repository's index with `helm repo ARGUMENTS`, and finds the versions of `REPOSITORY/CHART` in it.
fn search(helm: &dyn Fn() -> Command, arguments: &[&str], chart: &str, deadline: Deadline) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Found {
        name: String,
        version: String,
    }
    let run =
        |command: &mut Command| tool::run_with_retries(command, deadline)?.stdout_or(codes::VERSIONS_UNAVAILABLE, HELP);
    // Helm 3 exits 0 after this failure, and would go on with the index that it has.
    if String::from_utf8_lossy(&run(helm().arg("repo").args(arguments))?).contains("Unable to get an update") {
        return Err(error(codes::VERSIONS_UNAVAILABLE, "`helm repo update` cannot reach the repository", HELP));
    }
    let output = run(helm().args(["search", "repo", "--versions", "--devel", "--output=json", "--", chart]))?;
    let found: Vec<Found> = serde_json::from_slice(&output).unwrap_or_default();
    let versions: Vec<_> = found.into_iter().filter(|found| found.name == chart).map(|found| found.version).collect();
    if versions.is_empty() {
        return Err(error(codes::VERSIONS_UNAVAILABLE, "the repository's index does not have the chart", HELP));
    }
    Ok(versions)
}

/// Only helm has the login for a private registry, and no command of helm lists tags. But `helm pull` takes the newest
/// version in a range, so each pull asks for the newest version below the previous answer.
fn newer_in_private_registry(location: &str, current: &str, timeout: Duration) -> Result<Vec<String>> {
    if current.starts_with('v') {
        let message = "the registry needs a login, and helm cannot list tags that start with `v`";
        return Err(error(codes::VERSIONS_UNAVAILABLE, message, "look the version up, and pass it to `update --to`"));
    }
    let mut versions: Vec<String> = Vec::new();
    loop {
        let below = versions.last().map(|newest| format!(" <{newest}")).unwrap_or_default();
        match pull(location, Some(&format!(">{current}{below}")), None, Deadline::after(timeout)) {
            Ok(download) => match download.version.filter(|version| !versions.contains(version)) {
                Some(version) => versions.push(version),
                None => return Ok(versions),
            },
            Err(failure) if failure.message.to_lowercase().contains("could not locate a version") => {
                return Ok(versions);
            }
            Err(failure) => return Err(failure),
        }
    }
}
