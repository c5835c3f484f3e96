//! Fetches sources in parallel, checks each source against its pin, and caches the results.

use std::collections::BTreeMap;

use crdsmith_diagnostic::codes;
use crdsmith_store::Shelf;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::error::{Result, about_source, error, temporary_file_error};
use crate::git::Checkout;
use crate::lock::{Pin, Pins};
use crate::source::{Fetched, Origin};
use crate::tool::Deadline;
use crate::{Body, Context, Input, Request, Resolved, cache, helm, http, kubectl};

/// Fetches mostly wait, so there may be more of them than cores.
const MAX_PARALLEL_FETCHES: usize = 8;

/// The path of each file inside its source, with the file's content. The path is empty if the source is one stream.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// One source to fetch for one package.
pub(crate) struct Job<'a> {
    /// The index of the package.
    pub package: usize,
    pub request: Request<'a>,
    pub source: Fetched,
}

/// Runs every job, and returns each job's package index and outcome. Jobs under one key share a pin and a download.
pub(crate) fn run_all(
    jobs_by_key: &BTreeMap<String, Vec<Job<'_>>>,
    pins: &mut Pins,
    context: &Context,
) -> Vec<(usize, Resolved)> {
    if jobs_by_key.is_empty() {
        return Vec::new();
    }
    let run_group = |(key, jobs): (&String, &Vec<Job<'_>>)| {
        let mut fetch = Fetch::new(key, pins.get(key).cloned(), context);
        let outcomes: Vec<_> = jobs.iter().map(|job| (job.package, fetch.run(job))).collect();
        (fetch.pin.map(|pin| (key.clone(), pin)), outcomes)
    };
    let run_groups = || Vec::from_iter(jobs_by_key).into_par_iter().with_max_len(1).map(run_group).unzip();
    let threads = jobs_by_key.len().min(MAX_PARALLEL_FETCHES);
    let (new_pins, outcomes): (Vec<_>, Vec<_>) = match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(run_groups),
        Err(_) => run_groups(),
    };
    pins.extend(new_pins.into_iter().flatten());
    outcomes.into_iter().flatten().collect()
}

/// The state that the jobs under one key share.
struct Fetch<'a> {
    /// The cache key of the pin of the last download, which `--offline` uses for a source that has no pin.
    last_pin_key: String,
    pin: Option<Pin>,
    context: &'a Context,
    deadline: Deadline,
    checkout: Option<Result<Checkout>>,
    download: Option<Result<Vec<u8>>>,
}

impl<'a> Fetch<'a> {
    fn new(key: &str, mut pin: Option<Pin>, context: &'a Context) -> Self {
        let last_pin_key = format!("last {key}");
        if pin.is_none() && context.offline {
            pin = cache::get(&context.store, &last_pin_key);
        }
        let deadline = Deadline::after(context.timeout);
        Self { last_pin_key, pin, context, deadline, checkout: None, download: None }
    }

    fn run(&mut self, job: &Job<'_>) -> Resolved {
        let source_name = job.source.name();
        let to_input = |(path, bytes): (String, _)| {
            let name = if path.is_empty() { source_name.clone() } else { format!("{source_name}:{path}") };
            Input { name, body: Body::Bytes(bytes) }
        };
        match self.files(&job.source.origin, &job.request) {
            Ok(files) => Resolved { inputs: files.into_iter().map(to_input).collect(), ..Resolved::default() },
            Err(error) => Resolved::from_failure(about_source(*error, &job.request.text.to_string_lossy())),
        }
    }

    fn files(&mut self, origin: &Origin, request: &Request<'_>) -> Result<Files> {
        let (store, deadline) = (&self.context.store, self.deadline);
        let one_stream = |bytes| vec![(String::new(), bytes)];
        match origin {
            Origin::Git { url, reference, path } => self.files_in_repository(url, reference, path, request),
            Origin::Url(url) => {
                let token_env = request.options.token_env.as_deref();
                self.pinned_download(|_| Ok((http::download(url, token_env, deadline)?, None))).map(one_stream)
            }
            Origin::Cluster { context, only_crds } => self
                .pinned_download(|_| Ok((kubectl::definitions(context, *only_crds, deadline)?, None)))
                .map(one_stream),
            Origin::RemoteChart { location, version } => {
                let archive = self.pinned_download(|pinned_version| {
                    let (archive, version) = helm::pull(location, pinned_version.or(version.as_deref()), deadline)?;
                    Ok((archive, Some(version)))
                })?;
                let key = helm::rendering_key(None, &sha256_digest(&archive), request)?;
                cache::get_or_insert(store, &key, || {
                    let file = tempfile::NamedTempFile::with_suffix(".tgz").map_err(temporary_file_error)?;
                    std::fs::write(&file, &archive).map_err(temporary_file_error)?;
                    helm::render(file.path(), request, deadline)
                })
            }
            Origin::LocalChart(chart) => {
                let key = helm::rendering_key(Some(chart), "", request)?;
                if let Some(files) = cache::get(store, &key) {
                    return Ok(files);
                }
                let files = helm::render(chart, request, deadline)?;
                // The chart may have been edited while helm read it.
                if helm::rendering_key(Some(chart), "", request)? == key {
                    cache::put(store, &key, &files);
                }
                Ok(files)
            }
            Origin::Kustomization(folder) => kubectl::kustomize(folder, deadline).map(one_stream),
        }
    }

    fn files_in_repository(&mut self, url: &str, reference: &str, path: &str, request: &Request<'_>) -> Result<Files> {
        let store = &self.context.store;
        let key = |commit: &str| format!("git {commit} {path}");
        let pinned_commit = self.pin.as_ref().and_then(|pin| pin.commit.as_deref());
        if let Some(files) = pinned_commit.and_then(|commit| cache::get(store, &key(commit))) {
            return Ok(files);
        }
        let checkout = self.checkout.get_or_insert_with(|| {
            require_network(self.context)?;
            Checkout::fetch(url, pinned_commit.unwrap_or(reference), request.base, self.deadline)
        });
        let checkout = checkout.as_ref().map_err(Clone::clone)?;
        let files = cache::get_or_insert(store, &key(&checkout.commit), || checkout.files(path))?;
        let pin = Pin { commit: Some(checkout.commit.clone()), ..Pin::default() };
        self.set_pin(pin);
        Ok(files)
    }

    /// Returns the bytes of a source that is pinned by digest, from the cache if possible.
    ///
    /// For a chart, `download` takes the pinned version and returns the version that it got.
    fn pinned_download(
        &mut self,
        download: impl FnOnce(Option<&str>) -> Result<(Vec<u8>, Option<String>)>,
    ) -> Result<Vec<u8>> {
        let Pin { digest: pinned_digest, version: pinned_version, .. } = self.pin.clone().unwrap_or_default();
        let store = &self.context.store;
        if let Some(bytes) = pinned_digest.as_ref().and_then(|digest| store.get(Shelf::Downloads, digest.as_bytes())) {
            return Ok(bytes);
        }
        if let Some(outcome) = &self.download {
            return outcome.clone();
        }
        let outcome = require_network(self.context).and_then(|()| {
            let (bytes, version) = download(pinned_version.as_deref())?;
            let digest = sha256_digest(&bytes);
            if let Some(pinned) = pinned_digest.filter(|pinned| *pinned != digest) {
                let message = format!("the content no longer matches its pin: it was {pinned}, and is {digest}");
                return Err(error(codes::PIN_MISMATCH, message, "if you trust the change, run `crdsmith update`"));
            }
            store.put(Shelf::Downloads, digest.as_bytes(), &bytes);
            self.set_pin(Pin { commit: None, version, digest: Some(digest) });
            Ok(bytes)
        });
        self.download.insert(outcome).clone()
    }

    fn set_pin(&mut self, pin: Pin) {
        cache::put(&self.context.store, &self.last_pin_key, &pin);
        self.pin = Some(pin);
    }
}

fn require_network(context: &Context) -> Result<()> {
    if context.offline {
        return Err(error(codes::NOT_IN_CACHE, "this source is not in the cache", "run once without `--offline`"));
    }
    Ok(())
}

fn sha256_digest(bytes: &[u8]) -> String {
    let hex: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("sha256:{hex}")
}
