//! The versions of a source: which version its text names, which others there are, and the text that names another.

mod earlier;
mod url;
mod version;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use crdsmith_diagnostic::codes;
use percent_encoding::percent_decode_str;

use self::version::Version;
use crate::error::{Result, about_source, error};
use crate::lock::Pin;
use crate::secrets::redacted_source;
use crate::source::{Origin, Source};
use crate::tool::Deadline;
use crate::{Request, git, helm};

/// Stands for the version in the name of a URL.
const PLACEHOLDER: &str = "{version}";

/// A source that can name a version: a git repository, a remote chart, or a URL with a version in it.
#[derive(Clone)]
pub struct Versioned {
    /// The repository or chart, without its version and its credentials. All versions of a source have the same name.
    pub name: String,
    text: String,
    base: PathBuf,
    /// The bytes of `text` that are the version. The range is empty if the text leaves the version out.
    range: Range<usize>,
    /// What a text that leaves the version out lacks before a version: `#` or `@`.
    missing_separator: &'static str,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Git { url: String },
    Chart { location: String },
    Url { repository: Option<String> },
}

impl Versioned {
    /// Returns `None` for a source that has no versions, such as a folder or a cluster.
    pub fn of(request: &Request<'_>) -> Option<Self> {
        let Ok(Source::Fetched(fetched)) = Source::parse(request) else { return None };
        let text = request.text.to_str()?;
        let versioned = |name: &str, (range, missing_separator), kind| {
            let (text, base) = (text.to_owned(), request.base.to_owned());
            Some(Self { name: redacted_source(name), text, base, range, missing_separator, kind })
        };
        match fetched.origin {
            Origin::Git(repository) | Origin::GitChart(repository) => {
                let (address, place) = reference_in(text);
                versioned(address, place, Kind::Git { url: repository.url })
            }
            Origin::RemoteChart { location, version } if !helm::is_archive(&location) => {
                let (location, place) = chart_version_in(text, &location, version.as_deref())?;
                versioned(&format!("helm:{location}"), place, Kind::Chart { location: location.to_owned() })
            }
            Origin::Url(_) | Origin::RemoteChart { .. } => {
                let address = &text[..address_end(text)];
                let url::VersionInUrl { range, repository } = url::find(address)?;
                let repository = repository.map(|url| url.strip_prefix("helm:").unwrap_or(&url).to_owned());
                let name = repository.clone().unwrap_or_else(|| {
                    let version = &address[range.clone()];
                    let numbers = Version::parse(version).map_or(version, |version| version.without_prefix());
                    let rest = address[range.end..].replace(numbers, PLACEHOLDER);
                    format!("{}{PLACEHOLDER}{rest}", &address[..range.start])
                });
                versioned(&name, (range, ""), Kind::Url { repository })
            }
            Origin::Cluster { .. } | Origin::LocalChart(_) | Origin::Kustomization(_) => None,
        }
    }

    /// The tag, branch, commit, version or range that the text names. It is empty if the text names none.
    pub fn written_version(&self) -> String {
        let written = &self.text[self.range.clone()];
        match self.kind {
            Kind::Url { .. } => percent_decode_str(written).decode_utf8_lossy().into_owned(),
            Kind::Git { .. } | Kind::Chart { .. } => written.to_owned(),
        }
    }

    /// The version in use. For a chart's range, such as `1.x`, that is the version in the pin.
    pub fn current_version(&self, pin: Option<&Pin>) -> String {
        let written = self.written_version();
        pin.filter(|_| self.is_range(&written)).and_then(|pin| pin.version.clone()).unwrap_or(written)
    }

    /// Whether `version` lets this source choose among several versions, as `1.x` does for a chart.
    pub fn is_range(&self, version: &str) -> bool {
        matches!(self.kind, Kind::Chart { .. }) && !helm::is_exact(version)
    }

    /// Whether the text names a release or a chart, rather than a branch or a commit.
    pub fn names_a_release(&self) -> bool {
        let written = self.written_version();
        matches!(self.kind, Kind::Chart { .. }) || Version::parse(&written).is_some_and(|it| it.numbers.len() > 1)
    }

    /// The source's text with another version. Everything else stays, credentials included.
    pub fn with_version(&self, version: &str) -> Result<String> {
        let punctuation = if matches!(self.kind, Kind::Chart { .. }) { "._-+^~<>=*,| " } else { "._-+/" };
        let is_legal = version.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c));
        if version.is_empty() || !is_legal {
            let message = format!("{version:?} cannot be a version of {}", self.name);
            return Err(error(codes::NO_SUCH_VERSION, message, "`crdsmith outdated` lists the newer versions"));
        }
        let (before, after) = (&self.text[..self.range.start], &self.text[self.range.end..]);
        let Kind::Url { .. } = self.kind else {
            return Ok(format!("{before}{}{version}{after}", self.missing_separator));
        };
        // A file's name often repeats the version, as in `download/v1.2.0/shop-1.2.0.yaml`.
        let (path, query) = after.split_at(address_end(after));
        let written = self.written_version();
        let path = match (Version::parse(&written), Version::parse(version)) {
            (Some(old), Some(new)) if old.numbers.len() > 1 => path.replace(old.without_prefix(), new.without_prefix()),
            _ => path.to_owned(),
        };
        let escapes_slashes = self.text[self.range.clone()].contains('%');
        let version = if escapes_slashes { version.replace('/', "%2F") } else { version.to_owned() };
        Ok(format!("{before}{version}{path}{query}"))
    }

    fn without_version(&self) -> String {
        let (before, after) = (&self.text[..self.range.start], &self.text[self.range.end..]);
        format!("{}{after}", before.strip_suffix('@').unwrap_or(before))
    }

    /// The versions after `current`, oldest first.
    ///
    /// Returns `None` if there is no way to tell: `current` is a branch or a commit, or the source is a file server.
    pub fn newer_versions(&self, current: &str, timeout: Duration) -> Result<Option<Vec<String>>> {
        let Some(current) = Version::parse(current) else { return Ok(None) };
        let Some(all) = self.list(current.text, timeout)? else { return Ok(None) };
        // `release-1.2` may be a branch, and `1234567` a commit.
        let is_release = current.numbers.len() > 2 || all.iter().any(|tag| tag == current.text);
        Ok(is_release.then(|| current.newer_among(&all)))
    }

    /// The source's own spelling of a version that a user typed: `v1.2.0` for `1.2.0`, if the tags have a `v`.
    ///
    /// With no `timeout` the network is not used, and the version is spelled as `current` is.
    pub fn spelling_of(&self, typed: &str, current: &str, timeout: Option<Duration>) -> String {
        let (Some(wanted), Some(current)) = (Version::parse(typed), Version::parse(current)) else {
            return typed.to_owned();
        };
        if !matches!(wanted.prefix, "" | "v") {
            return typed.to_owned();
        }
        // If the versions cannot be listed, fetching the chosen version reports the cause.
        let Some(Ok(Some(all))) = timeout.map(|timeout| self.list(current.text, timeout)) else {
            return format!("{}{}", current.prefix, wanted.without_prefix());
        };
        let versions = all.iter().filter_map(|tag| Version::parse(tag));
        let spellings =
            versions.filter(|it| it.is_in_series_of(&current) && it.without_prefix() == wanted.without_prefix());
        spellings.max_by_key(|it| it.text == typed).map_or(typed, |it| it.text).to_owned()
    }

    /// The tags or versions that the source has. Some that are older than `current` may be left out.
    fn list(&self, current: &str, timeout: Duration) -> Result<Option<Vec<String>>> {
        let deadline = Deadline::after(timeout);
        let listed = match &self.kind {
            Kind::Git { url } => git::tags(url, &self.base, deadline),
            Kind::Url { repository: Some(url) } => git::tags(&format!("{url}.git"), &self.base, deadline),
            Kind::Url { repository: None } => return Ok(None),
            Kind::Chart { location } => helm::versions(location, current, timeout),
        };
        listed.map(Some).map_err(|error| about_source(*error, &self.text).into())
    }
}

/// Where a version is or would be, and the separator that the text lacks.
type Place = (Range<usize>, &'static str);

/// Splits `git+URL#REF:PATH` or `github:OWNER/REPO@REF:PATH`, each with or without `helm:`, into its repository and
/// the place of `REF`.
fn reference_in(text: &str) -> (&str, Place) {
    let start = if text.starts_with("helm:") { "helm:".len() } else { 0 };
    let end_before_path = |from: usize| text[from..].find(':').map_or(text.len(), |colon| from + colon);
    let (separator, searched_end) = match text[start..].starts_with("github:") {
        true => ("@", end_before_path(start + "github:".len())),
        false => ("#", text.len()),
    };
    match text[..searched_end].find(separator) {
        Some(at) => (&text[start..at], (at + 1..end_before_path(at), "")),
        None => (&text[start..searched_end], (searched_end..searched_end, separator)),
    }
}

/// The chart without any tag, and the place of its version. A chart that is named by its digest has no version.
fn chart_version_in<'a>(text: &str, location: &'a str, version: Option<&str>) -> Option<(&'a str, Place)> {
    let at_end = |version: &str| (text.len() - version.len()..text.len(), "");
    let last_part = location.rsplit('/').next()?;
    match (version, last_part.split_once(':')) {
        _ if last_part.contains('@') => None,
        (Some(version), _) => Some((location, at_end(version))),
        (None, Some((_, tag))) => Some((&location[..location.len() - tag.len() - 1], at_end(tag))),
        (None, None) => Some((location, (text.len()..text.len(), "@"))),
    }
}

/// Where the query or the fragment of a URL starts.
fn address_end(url: &str) -> usize {
    url.find(['?', '#']).unwrap_or(url.len())
}

#[cfg(test)]
mod tests;
