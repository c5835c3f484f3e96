//! Parses the text of a source, such as `git+URL#REF:PATH`.

use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::error::{Result, error};
use crate::{Request, helm, redacted, secrets};

pub(crate) enum Source {
    Stdin,
    /// A file, folder, pipe or glob.
    Local(PathBuf),
    Fetched(Fetched),
}

/// A source that needs a program or the network.
pub(crate) struct Fetched {
    /// The source as the user wrote it, without the `:PATH` of a git source.
    label: String,
    pub origin: Origin,
}

pub(crate) enum Origin {
    Url(String),
    Git(Repository),
    GitChart(Repository),
    RemoteChart { location: String, version: Option<String> },
    Cluster { context: String, only_crds: bool },
    LocalChart(PathBuf),
    Kustomization(PathBuf),
}

/// A path in a commit.
pub(crate) struct Repository {
    pub url: String,
    pub reference: String,
    /// Empty for the whole repository.
    pub path: String,
}

impl Request<'_> {
    /// The name of the source's pin, if it is remote.
    pub fn pin_name(&self) -> Option<String> {
        let Ok(Source::Fetched(fetched)) = Source::parse(self) else { return None };
        (!matches!(fetched.origin, Origin::LocalChart(_) | Origin::Kustomization(_))).then(|| fetched.key())
    }
}

impl Fetched {
    /// The name that messages use for this source.
    pub fn name(&self) -> String {
        redacted(&self.label)
    }

    /// Reads the path of a git source as a chart. The chart shares its pin with other sources in the same commit.
    fn into_chart(self) -> Self {
        match self.origin {
            Origin::Git(repository) => Self { origin: Origin::GitChart(repository), ..self },
            _ => self,
        }
    }

    /// The key of the source's pin. Two paths in one git commit have the same key.
    ///
    /// A URL's query may choose the content, and may also be a secret, so the key holds a hash of the query.
    pub fn key(&self) -> String {
        match self.label.split_once("://").and_then(|(_, rest)| rest.split_once('?')) {
            Some((_, query)) => format!("{} (query {})", self.name(), &blake3::hash(query.as_bytes()).to_hex()[..12]),
            None => self.name(),
        }
    }
}

impl Source {
    /// A path that exists is that path, whatever it looks like.
    pub fn parse(request: &Request<'_>) -> Result<Self> {
        let (path, text) = (request.base.join(request.text), request.text.to_str().unwrap_or_default());
        if text == "-" {
            return Ok(Self::Stdin);
        }
        let Some((scheme, rest)) = text.split_once(':').filter(|_| !path.exists()) else {
            return match text.strip_prefix("git+").filter(|_| !path.exists()) {
                Some(_) => git(text).map(Self::Fetched),
                None => Ok(Self::Local(path)),
            };
        };
        if secrets::has_unescaped_secret(text) {
            return Err(invalid(
                "the URL is malformed",
                "percent-encode any `/`, `?`, `#`, quote or space in its password or query",
            ));
        }
        let labelled = |origin| Fetched { label: text.to_owned(), origin };
        Ok(Self::Fetched(match scheme {
            "http" | "https" if rest.starts_with("//") => {
                let url = text.split('#').next().unwrap_or(text).to_owned();
                Fetched { origin: Origin::Url(raw_github_url(&url).unwrap_or_else(|| url.clone())), label: url }
            }
            "github" => github(rest)?,
            "helm" if rest.starts_with("git+") && !request.base.join(rest).exists() => git(rest)?.into_chart(),
            "helm" if rest.starts_with("github:") => github(&rest["github:".len()..])?.into_chart(),
            "helm" => labelled(chart(rest, request.base)?),
            "kustomize" => labelled(Origin::Kustomization(request.base.join(".").join(rest))),
            "cluster" => {
                let context = rest.strip_suffix("#crds");
                labelled(Origin::Cluster { context: context.unwrap_or(rest).to_owned(), only_crds: context.is_some() })
            }
            "oci" => {
                return Err(invalid("an OCI source must be a chart", "write a chart as helm:oci://HOST/CHART@VERSION"));
            }
            _ if scheme.starts_with("git+") => git(text)?,
            _ if rest.starts_with("//") => {
                return Err(invalid("this kind of URL cannot be read", "write a repository as git+URL#REF:PATH"));
            }
            _ => return Ok(Self::Local(path)),
        }))
    }
}

fn invalid(message: impl Into<String>, help: &str) -> Box<Diagnostic> {
    error(codes::INVALID_SOURCE, message, help)
}

/// The URL of the file itself, for a link to GitHub's page about a file.
fn raw_github_url(url: &str) -> Option<String> {
    let (page, query) = url.split_once('?').unwrap_or((url, ""));
    let path = page.strip_prefix("https://github.com/").or_else(|| page.strip_prefix("https://www.github.com/"))?;
    let [owner, repository, "blob", reference_and_path] = path.splitn(4, '/').collect::<Vec<_>>()[..] else {
        return None;
    };
    // `raw` and `plain` choose how the page shows the file.
    let parameters = query.split('&').filter(|pair| !matches!(pair.split('=').next(), Some("" | "raw" | "plain")));
    let query = parameters.collect::<Vec<_>>().join("&");
    let separator = if query.is_empty() { "" } else { "?" };
    Some(format!("https://raw.githubusercontent.com/{owner}/{repository}/{reference_and_path}{separator}{query}"))
}

/// Parses `git+URL#REF:PATH`.
fn git(text: &str) -> Result<Fetched> {
    let (repository, inside) = text.split_once('#').unwrap_or((text, ""));
    let (reference, path) = inside.split_once(':').unwrap_or((inside, ""));
    let label = if reference.is_empty() { repository.to_owned() } else { format!("{repository}#{reference}") };
    let url = repository.strip_prefix("git+").unwrap_or_default();
    if url.is_empty() || url.starts_with('-') {
        return Err(invalid("this names no repository", "write it as git+URL#REF:PATH"));
    }
    in_repository(label, url.to_owned(), reference, path)
}

/// Parses the `OWNER/REPO@REF:PATH` after `github:`.
fn github(text: &str) -> Result<Fetched> {
    let (pinned, path) = text.split_once(':').unwrap_or((text, ""));
    let (repository, reference) = pinned.split_once('@').unwrap_or((pinned, ""));
    let is_name = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if !repository.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name)) {
        return Err(invalid("this names no repository", "write it as github:OWNER/REPO@REF:PATH"));
    }
    let url = format!("https://github.com/{}.git", repository.trim_end_matches(".git"));
    in_repository(format!("github:{pinned}"), url, reference, path)
}

fn in_repository(label: String, url: String, reference: &str, path: &str) -> Result<Fetched> {
    // git would take a reference with these characters as an option or a pattern.
    if reference.starts_with(['-', '+']) || reference.contains(|c: char| c.is_control() || " ~^*?[\\".contains(c)) {
        return Err(invalid(format!("{reference:?} cannot be a git reference"), "name a tag, branch or commit"));
    }
    let reference = if reference.is_empty() { "HEAD" } else { reference }.to_owned();
    let path = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
    Ok(Fetched { label, origin: Origin::Git(Repository { url, reference, path }) })
}

/// Parses the `CHART@VERSION` after `helm:`.
fn chart(text: &str, base: &Path) -> Result<Origin> {
    let local = |text: &str| base.join(".").join(text);
    if local(text).exists() {
        return Ok(Origin::LocalChart(local(text)));
    }
    // An `@` may also end a password, or start a digest.
    let (location, version) = match text.rsplit_once('@') {
        Some((location, version)) if !version.contains(['/', ':']) => (location, Some(version.to_owned())),
        _ => (text, None),
    };
    if local(location).exists() {
        return Err(invalid("a local chart has only one version", "leave out the `@` and the version"));
    }
    if location.starts_with("oci://") && !secrets::user(location).is_empty() {
        return Err(invalid("an OCI address takes no user or password", "log in with `helm registry login` instead"));
    }
    if helm::is_archive(location) && version.is_some() {
        return Err(invalid("an archive has only one version", "leave out the `@` and the version"));
    } else if !helm::is_archive(location) && text.contains('?') {
        return Err(invalid("a chart in a repository takes no query", "give `helm repo add` the login instead"));
    }
    let is_in_named_repository = location.starts_with(|c: char| c.is_ascii_alphanumeric())
        && location.matches('/').count() == 1
        && !location.ends_with(".tgz");
    Ok(if location.contains("://") || is_in_named_repository {
        Origin::RemoteChart { location: location.to_owned(), version }
    } else {
        Origin::LocalChart(local(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SourceOptions;

    #[test]
    fn a_github_page_stands_for_its_file_and_keeps_its_pin_name() {
        let raw = "https://raw.githubusercontent.com/acme/shop/v1/crds/blob/a.yaml";
        for (text, expected) in [
            ("https://github.com/acme/shop/blob/v1/crds/blob/a.yaml#L3", raw),
            ("https://www.github.com/acme/shop/blob/v1/crds/blob/a.yaml?plain=1", raw),
            ("https://github.com/acme/shop/releases/blob/a.yaml", "https://github.com/acme/shop/releases/blob/a.yaml"),
        ] {
            let request = Request { text: text.as_ref(), base: Path::new(""), options: &SourceOptions::default() };
            let Ok(Source::Fetched(Fetched { origin: Origin::Url(url), .. })) = Source::parse(&request) else {
                panic!("{text} is not a URL");
            };
            assert_eq!(url, expected);
            assert!(request.pin_name().unwrap().contains("github.com/acme/shop/"));
        }
    }
}
