//! Caches what a chart gave, under everything that decides it: the chart, the options and the version of Helm.

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use blake3::Hasher;
use crdsmith_diagnostic::Diagnostic;

use super::chart::{Chart, files_below};
use super::render::{capability_flags, values_files};
use crate::error::{Result, read_error};
use crate::tool::{self, Deadline};
use crate::{Context, Files, Request, cache, read_file};

/// Helm's executable has over 40 MB. A smaller `helm` is a launcher, which may start any version.
const MIN_HELM_BYTES: u64 = 20 << 20;

/// The files of a chart that define Kinds.
pub(crate) struct ChartCrds {
    pub files: Files,
    /// Set if the chart did not render as it is, so that `files` may lack some CRDs.
    pub partial_warning: Option<Diagnostic>,
}

/// Returns the cached files, or else calls `read`. `purpose` keeps apart the results of different callers.
pub(super) fn get_or_insert(
    purpose: &str,
    chart: Chart<'_>,
    request: &Request<'_>,
    context: &Context,
    deadline: Deadline,
    read: impl FnOnce() -> Result<ChartCrds>,
) -> Result<ChartCrds> {
    let key = || inputs_hash(chart, request).map(|hash| format!("{purpose} chart {hash}"));
    let key_before = key()?;
    if !context.store.keeps() {
        return read();
    }
    let version = helm_version(context, deadline);
    // Where helm is not installed, the rendering of any version is better than an error.
    if let Some((cached_version, files)) = cache::get::<(Option<String>, Files)>(&context.store, &key_before)
        && (version.is_none() || version == cached_version)
    {
        return Ok(ChartCrds { files, partial_warning: None });
    }
    let crds = read()?;
    // The chart may have been edited while helm read it.
    if crds.partial_warning.is_none() && key()? == key_before {
        cache::put(&context.store, &key_before, &(version, &crds.files));
    }
    Ok(crds)
}

fn inputs_hash(chart: Chart<'_>, request: &Request<'_>) -> Result<blake3::Hash> {
    let mut hasher = Hasher::new();
    match chart {
        Chart::OnDisk(path) => hash_path(&mut hasher, path)?,
        Chart::Archive(bytes) => hash_file(&mut hasher, Path::new(""), bytes),
        Chart::Files(files) => files.iter().for_each(|(name, bytes)| hash_file(&mut hasher, Path::new(name), bytes)),
    }
    for path in values_files(request) {
        hash_path(&mut hasher, &path)?;
    }
    hasher.update(format!("{:?} {:?}", request.options.helm_set, capability_flags("", request.options)).as_bytes());
    Ok(hasher.finalize())
}

/// Hashes a file, or every file below a folder.
fn hash_path(hasher: &mut Hasher, root: &Path) -> Result<()> {
    let unreadable = |cause: io::Error| {
        let mut error = read_error(&cause);
        error.message = format!("{}: {}", root.components().collect::<PathBuf>().display(), error.message);
        error
    };
    root.metadata().map_err(unreadable)?;
    for path in files_below(root) {
        hash_file(hasher, path.strip_prefix(root).unwrap_or(&path), &read_file(&path).map_err(unreadable)?);
    }
    Ok(())
}

fn hash_file(hasher: &mut Hasher, name: &Path, bytes: &[u8]) {
    hasher.update(name.as_os_str().as_encoded_bytes()).update(b"\0").update(blake3::hash(bytes).as_bytes());
}

/// Starting helm takes longer than a whole run with no change, so its version is cached until its file changes.
fn helm_version(context: &Context, deadline: Deadline) -> Option<String> {
    let ask_helm = || {
        let output = tool::run(Command::new("helm").args(["version", "--short"]), b"", deadline)?;
        Ok(String::from_utf8_lossy(&output.stdout()?).into_owned())
    };
    match executable_stamp() {
        Some(stamp) => cache::get_or_insert(&context.store, &format!("helm version {stamp}"), ask_helm).ok(),
        None => ask_helm().ok(),
    }
}

/// The path, size and time of the `helm` on the PATH, unless that is a version manager's launcher or a link to one.
fn executable_stamp() -> Option<String> {
    let name = format!("helm{}", env::consts::EXE_SUFFIX);
    let on_path =
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|path| path.is_file())?;
    let (path, metadata) = (on_path.canonicalize().ok()?, on_path.metadata().ok()?);
    let is_helm_itself = path.ends_with(&name) && metadata.len() >= MIN_HELM_BYTES;
    is_helm_itself.then(|| format!("{} {} {:?}", path.display(), metadata.len(), metadata.modified().ok()))
}
