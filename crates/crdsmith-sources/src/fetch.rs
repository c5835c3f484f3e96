//! Fetches sources side by side, holds each to its pin, and keeps what it gave.

use std::collections::BTreeMap;

use crdsmith_store::Shelf;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::git::Checkout;
use crate::lock::{Pin, Pins};
use crate::source::{Fetched, Origin};
use crate::tool::{self, Deadline};
use crate::{Body, Context, Found, Input, Request, Trouble, helm, http, kubectl};

/// Fetches mostly wait, so there may be more of them than cores.
const AT_ONCE: usize = 8;

/// Each with its path inside the source, which is empty if the source is one stream.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

pub(crate) struct Order<'a> {
    pub package: usize,
    pub request: Request<'a>,
    pub fetched: Fetched,
}

/// Orders with the same key share a pin and a download.
pub(crate) fn all(
    orders: &BTreeMap<String, Vec<Order<'_>>>,
    pins: &mut Pins,
    context: &Context,
) -> Vec<(usize, Found)> {
    if orders.is_empty() {
        return Vec::new();
    }
    let serve = |(key, orders): (&String, &Vec<Order<'_>>)| {
        let mut fetch = Fetch::new(key, pins.get(key).cloned(), context);
        let found: Vec<_> = orders.iter().map(|order| (order.package, fetch.inputs(order))).collect();
        (fetch.pin.map(|pin| (key.clone(), pin)), found)
    };
    let serve_all = || Vec::from_iter(orders).into_par_iter().with_max_len(1).map(serve).unzip();
    let (obtained, found): (Vec<_>, Vec<_>) =
        match rayon::ThreadPoolBuilder::new().num_threads(orders.len().min(AT_ONCE)).build() {
            Ok(pool) => pool.install(serve_all),
            Err(_) => serve_all(),
        };
    pins.extend(obtained.into_iter().flatten());
    found.into_iter().flatten().collect()
}

struct Fetch<'a> {
    /// Where the store has the pin of the last download.
    last: String,
    pin: Option<Pin>,
    context: &'a Context,
    deadline: Deadline,
    checkout: Option<Result<Checkout, Trouble>>,
    download: Option<Result<Vec<u8>, Trouble>>,
}

impl<'a> Fetch<'a> {
    fn new(key: &str, pin: Option<Pin>, context: &'a Context) -> Self {
        let (last, deadline) = (format!("last {key}"), Deadline::after(context.timeout));
        let pin = pin.or_else(|| recall(context, &last).filter(|_| context.offline));
        Self { last, pin, context, deadline, checkout: None, download: None }
    }

    fn inputs(&mut self, order: &Order<'_>) -> Found {
        let name = order.fetched.name();
        let input = |(path, bytes): (String, _)| {
            let name = if path.is_empty() { name.clone() } else { format!("{name}:{path}") };
            Ok(Input { name, body: Body::Bytes(bytes) })
        };
        match self.files(&order.fetched.origin, &order.request) {
            Ok(files) => files.into_iter().map(input).collect(),
            Err(trouble) => vec![Err(trouble.of(&order.request.text.to_string_lossy()))],
        }
    }

    fn files(&mut self, origin: &Origin, request: &Request<'_>) -> Result<Files, Trouble> {
        let (context, deadline) = (self.context, self.deadline);
        let stream = |bytes| vec![(String::new(), bytes)];
        match origin {
            Origin::Git { url, reference, path } => self.in_repository(url, reference, path, request),
            Origin::Url(url) => {
                let token = request.options.token_env.as_deref();
                self.pinned(|_| Ok((http::download(url, token, deadline)?, None))).map(stream)
            }
            Origin::Cluster { context, only_crds } => {
                self.pinned(|_| Ok((kubectl::definitions(context, *only_crds, deadline)?, None))).map(stream)
            }
            Origin::RemoteChart { location, version } => {
                let archive = self.pinned(|pinned| {
                    let (archive, version) = helm::pull(location, pinned.or(version.as_deref()), deadline)?;
                    Ok((archive, Some(version)))
                })?;
                kept(context, &helm::rendering_key(None, &digest(&archive), request)?, || {
                    let file = tempfile::NamedTempFile::with_suffix(".tgz");
                    let file = file.and_then(|file| std::fs::write(&file, &archive).map(|()| file));
                    helm::render(file.map_err(|error| tool::no_scratch(&error))?.path(), request, deadline)
                })
            }
            Origin::LocalChart(chart) => {
                let key = || helm::rendering_key(Some(chart), "", request);
                let before = key()?;
                if let Some(files) = recall(context, &before) {
                    return Ok(files);
                }
                let files = helm::render(chart, request, deadline)?;
                // The chart may have been edited while helm read it.
                if key()? == before {
                    keep(context, &before, &files);
                }
                Ok(files)
            }
            Origin::Kustomization(folder) => kubectl::kustomize(folder, deadline).map(stream),
        }
    }

    fn in_repository(
        &mut self,
        url: &str,
        reference: &str,
        path: &str,
        request: &Request<'_>,
    ) -> Result<Files, Trouble> {
        let key = |commit: &str| format!("git {commit} {path}");
        let pinned = self.pin.as_ref().and_then(|pin| pin.commit.as_deref());
        if let Some(files) = pinned.and_then(|commit| recall(self.context, &key(commit))) {
            return Ok(files);
        }
        let checkout = self.checkout.get_or_insert_with(|| {
            online(self.context)?;
            Checkout::fetch(url, pinned.unwrap_or(reference), request.base, self.deadline)
        });
        let checkout = checkout.as_ref().map_err(Trouble::clone)?;
        let files = kept(self.context, &key(&checkout.commit), || checkout.files(path))?;
        let pin = Pin { commit: Some(checkout.commit.clone()), ..Pin::default() };
        self.settle(pin);
        Ok(files)
    }

    /// Bytes that a digest pins. `download` takes the pinned version, and gives that of what it got.
    fn pinned(
        &mut self,
        download: impl FnOnce(Option<&str>) -> Result<(Vec<u8>, Option<String>), Trouble>,
    ) -> Result<Vec<u8>, Trouble> {
        let Pin { digest: expected, version, .. } = self.pin.clone().unwrap_or_default();
        let store = &self.context.store;
        if let Some(bytes) = expected.as_ref().and_then(|digest| store.get(Shelf::Downloads, digest.as_bytes())) {
            return Ok(bytes);
        }
        if let Some(outcome) = &self.download {
            return outcome.clone();
        }
        let outcome = online(self.context).and_then(|()| download(version.as_deref())).and_then(|(bytes, version)| {
            let found = digest(&bytes);
            if let Some(expected) = expected.filter(|expected| *expected != found) {
                let message = format!("the content no longer matches its pin: it was {expected}, and is {found}");
                return Err(Trouble::new(message, "if you trust the change, run `crdsmith update`"));
            }
            store.put(Shelf::Downloads, found.as_bytes(), &bytes);
            self.settle(Pin { commit: None, version, digest: Some(found) });
            Ok(bytes)
        });
        self.download.insert(outcome).clone()
    }

    fn settle(&mut self, pin: Pin) {
        keep(self.context, &self.last, &pin);
        self.pin = Some(pin);
    }
}

fn online(context: &Context) -> Result<(), Trouble> {
    if context.offline {
        return Err(Trouble::new("this source is not in the cache", "run once without `--offline`"));
    }
    Ok(())
}

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold("sha256:".into(), |text, byte| text + &format!("{byte:02x}"))
}

fn kept(context: &Context, key: &str, make: impl FnOnce() -> Result<Files, Trouble>) -> Result<Files, Trouble> {
    recall(context, key).map_or_else(|| make().inspect(|files| keep(context, key, files)), Ok)
}

fn recall<T: DeserializeOwned>(context: &Context, key: &str) -> Option<T> {
    postcard::from_bytes(&context.store.get(Shelf::Downloads, versioned(key).as_bytes())?).ok()
}

fn keep(context: &Context, key: &str, value: &impl Serialize) {
    if let Ok(bytes) = postcard::to_stdvec(value) {
        context.store.put(Shelf::Downloads, versioned(key).as_bytes(), &bytes);
    }
}

/// Another release may choose other files, or encode them in another way.
fn versioned(key: &str) -> String {
    format!("{} {key}", env!("CARGO_PKG_VERSION"))
}
