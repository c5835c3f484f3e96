//! What the text of a source means.

use std::path::{Path, PathBuf};

use crate::{Request, Trouble, helm, redacted, secrets};

pub(crate) enum Source {
    Stdin,
    /// A file, folder, pipe or glob.
    Local(PathBuf),
    Fetched(Fetched),
}

/// A source that takes a program or the network.
pub(crate) struct Fetched {
    /// As written, without a path inside it.
    label: String,
    pub origin: Origin,
}

pub(crate) enum Origin {
    Url(String),
    Git { url: String, reference: String, path: String },
    RemoteChart { location: String, version: Option<String> },
    Cluster { context: String, only_crds: bool },
    LocalChart(PathBuf),
    Kustomization(PathBuf),
}

impl Request<'_> {
    /// The name of the source's pin, if it is remote.
    pub fn pin_name(&self) -> Option<String> {
        let Ok(Source::Fetched(fetched)) = Source::parse(self) else { return None };
        (!matches!(fetched.origin, Origin::LocalChart(_) | Origin::Kustomization(_))).then(|| fetched.key())
    }
}

impl Fetched {
    /// What messages call it.
    pub fn name(&self) -> String {
        redacted(&self.label)
    }

    /// The same for sources that share a pin. A query may choose the content, and may be a secret, so its hash stands
    /// for it.
    pub fn key(&self) -> String {
        match self.label.split_once("://").and_then(|(_, rest)| rest.split_once('?')) {
            Some((_, query)) => format!("{} (query {})", self.name(), &blake3::hash(query.as_bytes()).to_hex()[..12]),
            None => self.name(),
        }
    }
}

impl Source {
    /// A path that exists is that path, whatever it looks like.
    pub fn parse(request: &Request<'_>) -> Result<Self, Trouble> {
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
            return Err(Trouble::new(
                "the URL is malformed",
                "percent-encode any `/`, `?`, `#`, quote or space in its password or query",
            ));
        }
        let whole = |origin| Fetched { label: text.to_owned(), origin };
        Ok(Self::Fetched(match scheme {
            "http" | "https" if rest.starts_with("//") => {
                let url = text.split('#').next().unwrap_or(text).to_owned();
                Fetched { label: url.clone(), origin: Origin::Url(url) }
            }
            "github" => github(rest)?,
            "helm" => whole(chart(rest, request.base)?),
            "kustomize" => whole(Origin::Kustomization(request.base.join(".").join(rest))),
            "cluster" => {
                let context = rest.strip_suffix("#crds");
                whole(Origin::Cluster { context: context.unwrap_or(rest).to_owned(), only_crds: context.is_some() })
            }
            "oci" => return Err(Trouble::new("this is no source", "write a chart as helm:oci://HOST/CHART@VERSION")),
            _ if scheme.starts_with("git+") => git(text)?,
            _ if rest.starts_with("//") => {
                return Err(Trouble::new("this sort of URL cannot be read", "write a repository as git+URL#REF:PATH"));
            }
            _ => return Ok(Self::Local(path)),
        }))
    }
}

fn git(text: &str) -> Result<Fetched, Trouble> {
    let (repository, inside) = text.split_once('#').unwrap_or((text, ""));
    let (reference, path) = inside.split_once(':').unwrap_or((inside, ""));
    let label = if reference.is_empty() { repository.to_owned() } else { format!("{repository}#{reference}") };
    let url = repository.strip_prefix("git+").unwrap_or_default();
    if url.is_empty() || url.starts_with('-') {
        return Err(Trouble::new("this names no repository", "write it as git+URL#REF:PATH"));
    }
    in_repository(label, url.to_owned(), reference, path)
}

fn github(text: &str) -> Result<Fetched, Trouble> {
    let (pinned, path) = text.split_once(':').unwrap_or((text, ""));
    let (repository, reference) = pinned.split_once('@').unwrap_or((pinned, ""));
    let is_name = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if !repository.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name)) {
        return Err(Trouble::new("this names no repository", "write it as github:OWNER/REPO@REF:PATH"));
    }
    let url = format!("https://github.com/{}.git", repository.trim_end_matches(".git"));
    in_repository(format!("github:{pinned}"), url, reference, path)
}

fn in_repository(label: String, url: String, reference: &str, path: &str) -> Result<Fetched, Trouble> {
    // To git, these would make an option or a pattern of it.
    if reference.starts_with(['-', '+']) || reference.contains(|c: char| c.is_control() || " ~^*?[\\".contains(c)) {
        return Err(Trouble::new(format!("{reference:?} cannot be a git reference"), "name a tag, branch or commit"));
    }
    let reference = if reference.is_empty() { "HEAD" } else { reference }.to_owned();
    let path = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
    Ok(Fetched { label, origin: Origin::Git { url, reference, path } })
}

fn chart(text: &str, base: &Path) -> Result<Origin, Trouble> {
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
        return Err(Trouble::new("a local chart has only one version", "leave out the `@` and the version"));
    }
    if helm::is_archive(location) && version.is_some() {
        return Err(Trouble::new("an archive has only one version", "leave out the `@` and the version"));
    } else if !helm::is_archive(location) && text.contains('?') {
        return Err(Trouble::new("a chart in a repository takes no query", "give `helm repo add` the login instead"));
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
