//! Checks a remote source against its pin, and takes the source from the cache where it can.

use std::path::Path;
use std::rc::Rc;

use crdsmith_diagnostic::codes;
use crdsmith_store::Shelf;

use crate::download::Download;
use crate::error::{Result, error};
use crate::git::{self, Checkout};
use crate::lock::Pin;
use crate::source::{Fetched, Origin, Repository};
use crate::tool::Deadline;
use crate::{Context, Files, Request, cache, cluster, helm, secrets};

/// One remote source, which is fetched at most once however many packages use it.
pub(crate) struct PinnedSource<'a> {
    /// The pin from the lock, or the pin of what was fetched.
    pub pin: Option<Pin>,
    pub deadline: Deadline,
    source: &'a Fetched,
    request: &'a Request<'a>,
    context: &'a Context,
    checkout: Option<Result<Checkout>>,
    download: Option<Result<Rc<Vec<u8>>>>,
}

impl<'a> PinnedSource<'a> {
    pub fn new(source: &'a Fetched, request: &'a Request<'a>, pin: Option<Pin>, context: &'a Context) -> Self {
        let deadline = Deadline::after(context.timeout);
        let mut pinned = Self { pin, deadline, source, request, context, checkout: None, download: None };
        if pinned.pin.is_none() && context.offline {
            pinned.pin = cache::get(&context.store, &pinned.last_pin_key());
        }
        pinned
    }

    /// Returns files of the pinned commit. `selection` tells apart the `read` functions that return different files.
    pub fn read_commit(
        &mut self,
        repository: &Repository,
        base: &Path,
        selection: &str,
        read: impl FnOnce(&Checkout) -> Result<Files>,
    ) -> Result<Files> {
        let store = &self.context.store;
        let key = |commit: &str| format!("git {commit} {selection}");
        let pinned_commit = self.pin.as_ref().and_then(|pin| pin.commit.as_deref());
        if let Some(files) = pinned_commit.and_then(|commit| cache::get(store, &key(commit))) {
            return Ok(files);
        }
        let is_first_read = self.checkout.is_none();
        let checkout = self.checkout.get_or_insert_with(|| {
            require_network(self.context)?;
            Checkout::open(&repository.url, pinned_commit.unwrap_or(&repository.reference), base, self.deadline)
        });
        let checkout = checkout.as_ref().map_err(Clone::clone)?;
        let files = cache::get_or_insert(store, &key(&checkout.commit), || read(checkout))?;
        if is_first_read || self.pin.is_none() {
            let pin = Pin { commit: Some(checkout.commit.clone()), ..Pin::default() };
            self.set_pin(pin);
        }
        Ok(files)
    }

    /// Returns the bytes of a source that is pinned by digest. For a chart, `download` takes the pinned version.
    ///
    /// `key_prefix` sets apart, in the cache, bytes that are not the very bytes that the digest was taken of.
    pub fn download(
        &mut self,
        key_prefix: &str,
        download: impl FnOnce(Option<&str>) -> Result<Download>,
    ) -> Result<Rc<Vec<u8>>> {
        if let Some(outcome) = &self.download {
            return outcome.clone();
        }
        let outcome = self.cached_or_downloaded(key_prefix, download).map(Rc::new);
        self.download.insert(outcome).clone()
    }

    fn cached_or_downloaded(
        &mut self,
        key_prefix: &str,
        download: impl FnOnce(Option<&str>) -> Result<Download>,
    ) -> Result<Vec<u8>> {
        let Pin { digest: pinned_digest, version: pinned_version, .. } = self.pin.clone().unwrap_or_default();
        let store = &self.context.store;
        let key = |digest: &str| format!("{key_prefix}{digest}").into_bytes();
        if let Some(bytes) = pinned_digest.as_ref().and_then(|digest| store.get(Shelf::Downloads, &key(digest))) {
            return Ok(bytes);
        }
        require_network(self.context)?;
        let Download { bytes, digest, version } = download(pinned_version.as_deref())?;
        if let Some(pinned) = pinned_digest.filter(|pinned| *pinned != digest) {
            let message = format!("the content no longer matches its pin: it was {pinned}, and is {digest}");
            return Err(error(codes::PIN_MISMATCH, message, "if you trust the change, run `crdsmith update`"));
        }
        store.put(Shelf::Downloads, &key(&digest), &bytes);
        // The same content keeps its pin, even if this release would record another version for it.
        self.set_pin(Pin { commit: None, version: pinned_version.or(version), digest: Some(digest) });
        Ok(bytes)
    }

    fn set_pin(&mut self, pin: Pin) {
        if self.context.store.keeps() {
            cache::put(&self.context.store, &self.last_pin_key(), &pin);
        }
        self.pin = Some(pin);
    }

    /// The cache key of the pin of the last download, which `--offline` uses for a source that has no pin.
    ///
    /// All projects share the cache, and a text such as `git+.` or `cluster:` means something else in each project.
    /// So the key also holds what the text stands for.
    fn last_pin_key(&self) -> String {
        let identity = match &self.source.origin {
            Origin::Git(repository) | Origin::GitChart(repository) => {
                git::identity(&repository.url, self.request.base, self.deadline)
            }
            Origin::Cluster { context, .. } => cluster::identity(context, self.deadline),
            Origin::RemoteChart { location, .. } => helm::identity(location, self.deadline).unwrap_or_default(),
            Origin::Url(url) => secrets::user(url).to_owned(),
            Origin::LocalChart(_) | Origin::Kustomization(_) => String::new(),
        };
        format!("last {} of {identity}", self.source.key())
    }
}

fn require_network(context: &Context) -> Result<()> {
    if context.offline {
        return Err(error(codes::NOT_IN_CACHE, "this source is not in the cache", "run once without `--offline`"));
    }
    Ok(())
}
