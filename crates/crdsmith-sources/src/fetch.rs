//! Fetches the sources that need a program or the network, in parallel.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use crate::download::Download;
use crate::error::{Result, about_source};
use crate::git::{self, Checkout};
use crate::helm::{self, Chart, FoundChart};
use crate::ignored::Ignored;
use crate::lock::Pins;
use crate::pinned::PinnedSource;
use crate::source::{Fetched, Origin, Repository};
use crate::{Context, Files, Request, Resolved, cluster, http, kustomize};

/// Fetches mostly wait, so there may be more of them than cores.
const MAX_PARALLEL_FETCHES: usize = 8;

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
        let Some(first) = jobs.first() else { return (None, Vec::new()) };
        let mut pinned = PinnedSource::new(&first.source, &first.request, pins.get(key).cloned(), context);
        let mut outcomes = Vec::new();
        for job in jobs {
            let failed =
                |error: Box<_>| Resolved::from_failure(about_source(*error, &job.request.text.to_string_lossy()));
            outcomes.push((job.package, run(job, &mut pinned, context).unwrap_or_else(failed)));
        }
        (pinned.pin.map(|pin| (key.clone(), pin)), outcomes)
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

fn run(job: &Job<'_>, pinned: &mut PinnedSource<'_>, context: &Context) -> Result<Resolved> {
    let (request, name, deadline) = (&job.request, job.source.name(), pinned.deadline);
    let read_chart = |chart: Chart<'_>, name: &str, separator: &str| -> Result<Resolved> {
        let folder = if let Chart::OnDisk(folder) = chart { folder } else { Path::new("") };
        let ignored = Ignored::new(&request.options.ignore, folder, request.base)?;
        let mut crds = helm::read(chart, request, context, deadline)?;
        crds.files.retain(|(path, _)| !ignored.contains(&folder.join(path)));
        let mut resolved = Resolved::default();
        resolved.add_files(name, separator, crds.files, true);
        if let Some(warning) = crds.partial_warning {
            resolved.add_warning(&request.text.to_string_lossy(), warning, true);
        }
        Ok(resolved)
    };
    match &job.source.origin {
        Origin::Url(url) => {
            let token_env = request.options.token_env.as_deref();
            let bytes = pinned.download("", |_| Ok(Download::new(http::download(url, token_env, deadline)?, None)))?;
            Ok(Resolved::from_stream(name, Ok(bytes.as_slice())))
        }
        Origin::Cluster { context, only_crds } => {
            let snapshot =
                pinned.download("annotated cluster ", |_| cluster::snapshot(context, *only_crds, deadline))?;
            let mut resolved = Resolved::default();
            resolved.add_files(&name, ":", cluster::documents(&snapshot), true);
            Ok(resolved)
        }
        Origin::Kustomization(folder) => {
            Ok(Resolved::from_stream(name, Ok(kustomize::build(folder, request.options, deadline)?)))
        }
        Origin::Git(repository) => search_repository(repository, &name, request, pinned, context),
        Origin::LocalChart(path) => read_chart(Chart::OnDisk(path), &name, ":"),
        Origin::RemoteChart { location, version } => {
            let archive = pinned.download("", |pinned| helm::pull(location, version.as_deref(), pinned, deadline))?;
            read_chart(Chart::Archive(&archive), &name, ":")
        }
        Origin::GitChart(repository) => {
            let files = chart_files(repository, &repository.path, request, pinned)?;
            let chart = match &files[..] {
                [(path, archive)] if path.is_empty() => Chart::Archive(archive),
                _ => Chart::Files(&files),
            };
            let (name, separator) = name_in_repository(&format!("helm:{name}"), &repository.path);
            read_chart(chart, &name, separator)
        }
    }
}

fn search_repository(
    repository: &Repository,
    name: &str,
    request: &Request<'_>,
    pinned: &mut PinnedSource<'_>,
    context: &Context,
) -> Result<Resolved> {
    let (path, patterns) = (&repository.path, &request.options.ignore);
    let ignored = Ignored::new(patterns, git::search_root(path), Path::new(""))?;
    let read = |checkout: &Checkout| checkout.manifests(path, &ignored);
    let mut files = pinned.read_commit(repository, request.base, &format!("search {path:?} {patterns:?}"), read)?;
    let mut resolved = Resolved::default();
    let is_named = matches!(&files[..], [(only, _)] if only == path);
    if !is_named {
        for folder in helm::chart_folders(files.iter().map(|(path, _)| Path::new(path))) {
            let folder_name = folder.to_string_lossy();
            let chart = chart_files(repository, &folder_name, request, pinned)?;
            let mut chart = FoundChart::read(Chart::Files(&chart), request, context);
            files.retain(|(path, _)| !Path::new(path).strip_prefix(&folder).is_ok_and(|inside| chart.replaces(inside)));
            chart.added.retain(|(path, _)| !ignored.contains(&folder.join(path)));
            let (name, separator) = name_in_repository(&format!("helm:{name}"), &folder_name);
            resolved.add_found_chart(&name, separator, chart);
        }
    }
    resolved.add_files(name, ":", files, is_named);
    Ok(resolved)
}

fn chart_files(
    repository: &Repository,
    folder: &str,
    request: &Request<'_>,
    pinned: &mut PinnedSource<'_>,
) -> Result<Files> {
    pinned.read_commit(repository, request.base, &format!("chart {folder}"), |checkout| checkout.chart(folder))
}

/// The name of a folder in a commit, and what stands between that name and the path of a file in the folder.
fn name_in_repository(commit_name: &str, folder: &str) -> (String, &'static str) {
    if folder.is_empty() { (commit_name.to_owned(), ":") } else { (format!("{commit_name}:{folder}"), "/") }
}
