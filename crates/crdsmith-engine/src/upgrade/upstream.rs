//! The repositories and charts that a package's sources come from, and which version of each the package uses.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_sources::Versioned;
use crdsmith_sources::lock::Pins;

use crate::options::{Package, Settings};

/// Stands for the newest version that `outdated` lists.
const LATEST: &str = "latest";

/// The version to move a package to.
#[derive(Clone, Debug)]
pub struct Target {
    /// A tag, branch, commit or chart version, or `latest`.
    pub version: String,
    /// A part of the name of the source to move, for a package whose sources come from several places.
    pub source: Option<String>,
}

/// One version of one repository or chart. Several sources may read it, such as two folders of one tag.
pub(super) struct Upstream {
    pub versioned: Versioned,
    pub current: String,
    /// The text of each source that reads this version.
    pub sources: Vec<(String, Versioned)>,
}

impl Upstream {
    /// The upstreams of a package, in the order of its sources.
    pub fn all_of(package: &Package, pins: &Pins) -> Vec<Self> {
        let mut upstreams: Vec<Self> = Vec::new();
        for request in package.requests() {
            let Some(versioned) = Versioned::of(&request) else { continue };
            let current = versioned.current_version(request.pin_name().and_then(|name| pins.get(&name)));
            let source = (request.text.to_string_lossy().into_owned(), versioned.clone());
            match upstreams.iter_mut().find(|known| known.versioned.name == versioned.name && known.current == current)
            {
                Some(known) => known.sources.push(source),
                None => upstreams.push(Self { versioned, current, sources: vec![source] }),
            }
        }
        upstreams
    }

    /// Whether the version in use is not known, because a chart's range has no pin yet.
    pub fn is_range(&self) -> bool {
        self.versioned.is_range(&self.current)
    }

    /// Changes the package's sources from this upstream to `version`.
    pub fn move_package(&self, package: &mut Package, version: &str) -> Result<(), Box<Diagnostic>> {
        for (text, versioned) in &self.sources {
            package.replace_source(text.as_ref(), versioned.with_version(version)?.into());
        }
        Ok(())
    }
}

impl Target {
    /// The upstreams of the package `name` that have to move, each with the version as that upstream spells it.
    pub(super) fn moves(
        &self,
        name: &str,
        package: &Package,
        pins: &Pins,
        settings: &Settings,
    ) -> Result<Vec<(Upstream, String)>, Box<Diagnostic>> {
        let timeout = (!settings.offline).then_some(settings.timeout);
        let mut moves = Vec::new();
        for upstream in self.choose(name, Upstream::all_of(package, pins))? {
            let Upstream { versioned, current, .. } = &upstream;
            let version = if self.version == LATEST {
                let newer = timeout.map(|timeout| versioned.newer_versions(current, timeout)).transpose()?;
                let Some(mut newer) = newer.flatten() else {
                    let message = format!("crdsmith cannot tell which version of {} is the latest", versioned.name);
                    return Err(no_such_version(message, "name the version instead"));
                };
                newer.pop()
            } else {
                Some(versioned.spelling_of(&self.version, current, timeout))
            };
            moves.extend(version.map(|version| (upstream, version)));
        }
        Ok(moves)
    }

    fn choose(&self, package: &str, mut upstreams: Vec<Upstream>) -> Result<Vec<Upstream>, Box<Diagnostic>> {
        if upstreams.is_empty() {
            let message = format!("no source of the package `{package}` has a version");
            return Err(no_such_version(message, "only a git repository, a remote chart or a release's URL has one"));
        }
        let names: Vec<_> = upstreams.iter().map(|upstream| upstream.versioned.name.clone()).collect();
        let help = format!("pass `update` a `--source` with a part of one of these names: {}", names.join(", "));
        match &self.source {
            Some(name) if names.contains(name) => upstreams.retain(|upstream| upstream.versioned.name == *name),
            Some(part) => upstreams.retain(|upstream| upstream.versioned.name.contains(part)),
            // A source that follows a branch is seldom the source that is meant.
            None if upstreams.len() > 1 => upstreams.retain(|upstream| upstream.versioned.names_a_release()),
            None => {}
        }
        match (&self.source, upstreams.len()) {
            (Some(_), 0) => Err(no_such_version(format!("no source of the package `{package}` has that name"), &help)),
            (Some(_), _) | (None, 1) => Ok(upstreams),
            (None, _) => {
                Err(no_such_version(format!("several sources of the package `{package}` have versions"), &help))
            }
        }
    }
}

fn no_such_version(message: String, help: &str) -> Box<Diagnostic> {
    Diagnostic::error(codes::NO_SUCH_VERSION, message, help).into()
}
