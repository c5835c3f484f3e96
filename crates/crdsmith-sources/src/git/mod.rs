//! `git+` and `github:` sources. Files are read from the commit's objects, so no line-end setting or filter applies.

mod command;
mod files;

use std::path::{Path, PathBuf};

use crdsmith_diagnostic::codes;
use percent_encoding::percent_decode_str;
use tempfile::TempDir;

use self::command::{Git, HELP};
pub(crate) use self::files::search_root;
use crate::Files;
use crate::error::{Result, error, temporary_file_error};
use crate::ignored::Ignored;
use crate::secrets::redacted_source;
use crate::tool::{self, Deadline, Output};

/// One commit, in a repository on this machine.
pub(crate) struct Checkout {
    git: Git,
    /// The repository that a remote commit was fetched into.
    _temporary: Option<TempDir>,
    pub commit: String,
}

impl Checkout {
    /// Finds the commit that `reference` names, and fetches the commit if `url` is remote. A path starts from `base`.
    pub fn open(url: &str, reference: &str, base: &Path, deadline: Deadline) -> Result<Self> {
        // A partial clone cannot serve a fetch, but can get the files that it lacks when it is read in place.
        if let Some(repository) = local_path(url, base).filter(|path| is_repository(path)) {
            let git = Git::for_local_repository(&repository, deadline)?;
            return Ok(Self { commit: find_commit(&git, reference, reference)?, git, _temporary: None });
        }
        let fetch_into_new_repository = |object_format: &str| -> Result<_> {
            let folder = tempfile::tempdir().map_err(temporary_file_error)?;
            let git = Git::for_new_repository(folder.path(), object_format, base, deadline)?;
            let (output, revision) = fetch(&git, url, reference)?;
            Ok((folder, git, output, revision))
        };
        let is_sha256 = reference.len() == 64 && looks_like_commit(reference);
        let (mut folder, mut git, mut output, mut revision) =
            fetch_into_new_repository(if is_sha256 { "sha256" } else { "sha1" })?;
        if output.failed_with(&["mismatched algorithms"]) {
            (folder, git, output, revision) = fetch_into_new_repository("sha256")?;
        }
        output.stdout_or(codes::GIT_FAILED, HELP)?;
        Ok(Self { commit: find_commit(&git, revision, reference)?, git, _temporary: Some(folder) })
    }

    /// Reads the file at `path`, or the files that a search of the folder or glob `path` finds.
    pub fn manifests(&self, path: &str, ignored: &Ignored) -> Result<Files> {
        files::manifests(&self.git, &self.commit, path, ignored)
    }

    /// Reads every file of the chart at `path`, named from the chart's folder. An archive is one file with no name.
    pub fn chart(&self, path: &str) -> Result<Files> {
        files::chart(&self.git, &self.commit, path)
    }
}

/// The names of a repository's tags. A path starts from `base`.
pub(crate) fn tags(url: &str, base: &Path, deadline: Deadline) -> Result<Vec<String>> {
    let git = Git::for_local_repository(base, deadline)?;
    // git would read a relative path from the root of the repository that `base` is in.
    let path = local_path(url, base).and_then(|path| std::path::absolute(path).ok()).filter(|path| path.exists());
    let mut command = git.command();
    command.args(["ls-remote", "--tags", "--refs", "--"]).arg(path.unwrap_or_else(|| url.into()));
    let listing = tool::run_with_retries(&mut command, deadline)?.stdout_or(codes::GIT_FAILED, HELP)?;
    let listing = String::from_utf8_lossy(&listing);
    Ok(listing.lines().filter_map(|line| Some(line.split_once("\trefs/tags/")?.1.to_owned())).collect())
}

/// Tells apart the repositories that one URL stands for in different folders, or under different `insteadOf` settings.
pub(crate) fn identity(url: &str, base: &Path, deadline: Deadline) -> String {
    if let Some(path) = local_path(url, base) {
        return path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path).display().to_string();
    }
    let rewritten = Git::in_folder(base, deadline).stdout(&["ls-remote", "--get-url", "--", url], b"");
    redacted_source(String::from_utf8_lossy(&rewritten.unwrap_or_default()).trim())
}

/// Returns `None` for a URL that names a server, such as `https://host/repo` or `git@host:repo`.
fn local_path(url: &str, base: &Path) -> Option<PathBuf> {
    if let Some(path) = url.strip_prefix("file://") {
        return Some(PathBuf::from(&*percent_decode_str(path).decode_utf8_lossy()));
    }
    let path = base.join(url);
    (!url.contains(':') || path.exists()).then_some(path)
}

/// Whether this very folder is a repository. git itself would also accept any folder inside a repository.
fn is_repository(folder: &Path) -> bool {
    let git_dir = folder.join(".git");
    git_dir.is_file() || [folder, &git_dir].iter().any(|dir| dir.join("HEAD").is_file() && dir.join("objects").is_dir())
}

/// Fetches as little as the server allows. Returns git's output, and the name that the commit now has here.
fn fetch<'r>(git: &Git, url: &str, reference: &'r str) -> Result<(Output, &'r str)> {
    let run = |options: &[&str], refspecs: &[&str]| {
        let mut command = git.command();
        command.args(["fetch", "--quiet", "--no-tags"]).args(options).args(["--", url]).args(refspecs);
        tool::run_with_retries(&mut command, git.deadline)
    };
    let shallow = run(&["--depth=1"], &[reference])?;
    // Some servers serve only the commits that a branch or tag names, and no server knows an abbreviated commit.
    if looks_like_commit(reference) && shallow.failed_with(&["remote ref", "our ref", "unadvertised", "dumb http"]) {
        let everything = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"];
        return Ok((run(&[], &everything)?, reference));
    }
    // A plain file server cannot make a shallow copy.
    if shallow.failed_with(&["dumb http"]) {
        return Ok((run(&[], &[reference])?, "FETCH_HEAD"));
    }
    Ok((shallow, "FETCH_HEAD"))
}

/// The full hash of `revision`, which the user knows as `reference`.
fn find_commit(git: &Git, revision: &str, reference: &str) -> Result<String> {
    let output = git.run(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")], b"")?;
    if output.failed_with(&["Needed a single revision"]) {
        let help = "check the reference; if the commit was pinned and is gone, run `crdsmith update`";
        return Err(error(codes::NO_SUCH_COMMIT, format!("the repository has no commit {reference}"), help));
    }
    Ok(String::from_utf8_lossy(&output.stdout_or(codes::GIT_FAILED, HELP)?).trim().to_owned())
}

fn looks_like_commit(reference: &str) -> bool {
    reference.len() >= 7 && reference.bytes().all(|byte| byte.is_ascii_hexdigit())
}
