//! Finds the version in a URL, and the git repository whose tags that version is among.

use std::ops::Range;

use super::version::Version;

/// What precedes a tag or branch in the path of a URL on GitLab. The repository's path has any length.
const GITLAB_MARKERS: [&str; 2] = ["/-/raw/", "/-/releases/"];
/// What precedes the tag of a release's file on GitHub, Gitea and Forgejo.
const RELEASE_MARKER: &str = "/releases/download/";

/// Where a URL names its version.
pub(super) struct VersionInUrl {
    /// The bytes of the URL that are the version.
    pub range: Range<usize>,
    /// The URL of the git repository, without `.git`. A plain file server has none.
    pub repository: Option<String>,
}

/// `url` ends before any query or fragment.
pub(super) fn find(url: &str) -> Option<VersionInUrl> {
    let host_start = url.find("://")? + "://".len();
    let path_start = host_start + url[host_start..].find('/')?;
    in_repository(url, path_start).or_else(|| {
        let range = version_folder(url, path_start).or_else(|| version_in_file_name(url))?;
        Some(VersionInUrl { range, repository: None })
    })
}

fn in_repository(url: &str, path_start: usize) -> Option<VersionInUrl> {
    let (origin, path) = url.split_at(path_start);
    let segment_at = |start: usize| Some(start..start + url[start..].find('/')?);
    if let Some(marker) = path.find(RELEASE_MARKER) {
        // A release's tag may hold a `/`, and its file's name may not.
        let range = path_start + marker + RELEASE_MARKER.len()..url.rfind('/')?;
        let repository = Some(url[..path_start + marker].to_owned());
        return (!range.is_empty()).then_some(VersionInUrl { range, repository });
    }
    for marker in GITLAB_MARKERS {
        if let Some((project, _)) = path.split_once(marker) {
            let range = segment_at(path_start + project.len() + marker.len())?;
            return Some(VersionInUrl { range, repository: Some(format!("{origin}{project}")) });
        }
    }
    let ["", owner, name, rest] = path.splitn(4, '/').collect::<Vec<_>>()[..] else { return None };
    let reference_and_file = match origin {
        "https://raw.githubusercontent.com" => rest,
        "https://github.com" | "https://www.github.com" => rest.strip_prefix("blob/").or(rest.strip_prefix("raw/"))?,
        _ => return None,
    };
    if reference_and_file.starts_with("refs/heads/") {
        return None;
    }
    let reference_and_file = reference_and_file.strip_prefix("refs/tags/").unwrap_or(reference_and_file);
    let range = segment_at(url.len() - reference_and_file.len())?;
    Some(VersionInUrl { range, repository: Some(format!("https://github.com/{owner}/{name}")) })
}

/// The first folder that is a version, as in `/shop/v1.2.0/crds.yaml`. A folder such as `v1` is an API version.
fn version_folder(url: &str, path_start: usize) -> Option<Range<usize>> {
    let mut start = path_start;
    for folder in url[path_start..url.rfind('/')?].split('/') {
        if Version::parse(folder).is_some_and(|version| version.numbers.len() > 1) {
            return Some(start..start + folder.len());
        }
        start += folder.len() + 1;
    }
    None
}

/// Three numbers in the file's name, as in `shop-1.2.0.tgz`.
fn version_in_file_name(url: &str) -> Option<Range<usize>> {
    let name_start = url.rfind('/')? + 1;
    let name = &url[name_start..];
    let runs = name.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers = runs.map(|run| run.trim_matches('.')).find(|run| run.split('.').count() == 3)?;
    let start = name_start + name.find(numbers)?;
    Some(start..start + numbers.len())
}
