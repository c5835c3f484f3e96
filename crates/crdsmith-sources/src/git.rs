//! `git+` and `github:` sources. Files are read from the commit's objects, so no line-end setting or filter applies.

use std::path::Path;
use std::process::Command;

use crdsmith_diagnostic::codes;
use globset::GlobBuilder;
use tempfile::TempDir;

use crate::error::{Result, error, temporary_file_error};
use crate::fetch::Files;
use crate::local::{is_glob, is_manifest};
use crate::tool::{self, Deadline, Output};
use crate::walk::is_passed_over;

const HELP: &str = "check the URL, the reference and your access, for example with `git ls-remote`";

/// One commit, in a temporary repository.
pub(crate) struct Checkout {
    folder: TempDir,
    deadline: Deadline,
    pub commit: String,
}

impl Checkout {
    /// Fetches the commit that `reference` names. A relative `url` starts from `base`.
    pub fn fetch(url: &str, reference: &str, base: &Path, deadline: Deadline) -> Result<Self> {
        let fetch_into_new_repository = |object_format: &str| -> Result<_> {
            let folder = tempfile::tempdir().map_err(temporary_file_error)?;
            let checkout = Self { folder, deadline, commit: String::new() };
            let object_format = format!("--object-format={object_format}");
            checkout.git(&["init", "--quiet", "--bare", "--template=", &object_format], b"")?;
            let (output, revision) = checkout.fetch_objects(url, reference, base)?;
            Ok((checkout, output, revision))
        };
        let is_sha256 = reference.len() == 64 && looks_like_commit(reference);
        let (mut checkout, mut output, mut revision) =
            fetch_into_new_repository(if is_sha256 { "sha256" } else { "sha1" })?;
        if output.failed_with(&["mismatched algorithms"]) {
            (checkout, output, revision) = fetch_into_new_repository("sha256")?;
        }
        output.stdout_or(codes::GIT_FAILED, HELP)?;
        let commit =
            checkout.git(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")], b"").map_err(|_| {
                let help = "check the reference; if the commit was pinned and is gone, run `crdsmith update`";
                error(codes::NO_SUCH_COMMIT, format!("the repository has no commit {reference}"), help)
            })?;
        checkout.commit = String::from_utf8_lossy(&commit).trim().to_owned();
        Ok(checkout)
    }

    /// Fetches as little as the server allows. Returns git's output, and the name that the commit now has here.
    fn fetch_objects<'r>(&self, url: &str, reference: &'r str, base: &Path) -> Result<(Output, &'r str)> {
        let fetch = |options: &[&str], refspecs: &[&str]| {
            let mut git = self.command();
            git.current_dir(base.join(".")).args(["fetch", "--quiet", "--no-tags"]).args(options);
            tool::run(git.args(["--", url]).args(refspecs), b"", self.deadline)
        };
        let shallow = fetch(&["--depth=1"], &[reference])?;
        // Some servers serve only the commits that a branch or tag names, and no server knows an abbreviated commit.
        if looks_like_commit(reference) && shallow.failed_with(&["remote ref", "our ref", "unadvertised", "dumb http"])
        {
            let everything = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"];
            return Ok((fetch(&[], &everything)?, reference));
        }
        // A plain file server cannot make a shallow copy.
        if shallow.failed_with(&["dumb http"]) {
            return Ok((fetch(&[], &[reference])?, "FETCH_HEAD"));
        }
        Ok((shallow, "FETCH_HEAD"))
    }

    /// Reads the file at `path`, or the files that a search of the folder or glob `path` finds.
    pub fn files(&self, path: &str) -> Result<Files> {
        let listing = self.git(&["ls-tree", "-r", "-z", "--name-only", &self.commit], b"")?;
        let all_names = listing.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok());
        // `cat-file` takes one name on each line.
        let all_names: Vec<_> = all_names.filter(|name| !name.is_empty() && !name.contains('\n')).collect();
        let names = select(&all_names, path);
        if names.is_empty() {
            let message = format!("the commit {} has no YAML or JSON file at {path:?}", self.commit);
            return Err(error(
                codes::NO_FILES_FOUND,
                message,
                "check the path, which starts from the repository's root",
            ));
        }
        let queries: String = names.iter().map(|name| format!("{}:{name}\n", self.commit)).collect();
        let answers =
            self.git(&["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"], queries.as_bytes())?;
        let mut unread = &answers[..];
        let mut files = Files::new();
        for name in names {
            let Some(bytes) = next_blob(&mut unread) else {
                let message = format!("{name} is a link or a submodule, and leads to no file of this commit");
                return Err(error(codes::UNREADABLE_SOURCE, message, "name what it leads to"));
            };
            files.push((name.to_owned(), bytes.to_owned()));
        }
        Ok(files)
    }

    fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        tool::run(self.command().args(arguments), input, self.deadline)?.stdout_or(codes::GIT_FAILED, HELP)
    }

    fn command(&self) -> Command {
        let mut git = Command::new("git");
        // When a git hook runs crdsmith, these variables point at the user's own repository.
        for name in ["WORK_TREE", "INDEX_FILE", "OBJECT_DIRECTORY", "COMMON_DIR", "NAMESPACE", "QUARANTINE_PATH"] {
            git.env_remove(format!("GIT_{name}"));
        }
        // Fetches run in parallel, so git must not ask on the terminal. Credential helpers still work.
        git.env("GIT_DIR", self.folder.path()).env("GIT_TERMINAL_PROMPT", "0").env("LC_ALL", "C");
        // Killing git leaves its HTTP helper running, so the helper needs a timeout of its own.
        let stall_timeout = format!("http.lowSpeedTime={}", (self.deadline.allowed.as_secs() + 1).min(30));
        git.args([
            "-c",
            "http.lowSpeedLimit=1",
            "-c",
            &stall_timeout,
            "-c",
            "gc.auto=0",
            "-c",
            "maintenance.auto=false",
        ]);
        git
    }
}

fn looks_like_commit(reference: &str) -> bool {
    reference.len() >= 7 && reference.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Selects the names that `path` stands for, as a file, as a folder, or else as a glob.
fn select<'a>(names: &[&'a str], path: &str) -> Vec<&'a str> {
    let root = Path::new(path);
    let selected: Vec<_> = names.iter().copied().filter(|&name| name == path || is_found_in(root, name)).collect();
    if !selected.is_empty() || !is_glob(root) {
        return selected;
    }
    let Ok(glob) = GlobBuilder::new(path).literal_separator(true).build() else { return Vec::new() };
    let glob = glob.compile_matcher();
    let base = root.ancestors().find(|folder| !is_glob(folder)).unwrap_or(root);
    let matches = |name: &str| Path::new(name).ancestors().any(|path| glob.is_match(path));
    names.iter().copied().filter(|name| is_found_in(base, name) && matches(name)).collect()
}

/// Whether a search of `folder` finds the file `name`.
fn is_found_in(folder: &Path, name: &str) -> bool {
    Path::new(name).strip_prefix(folder).is_ok_and(|inside| is_manifest(inside) && !inside.iter().any(is_passed_over))
}

/// Takes the next answer of `git cat-file --batch`, which is a line `blob SIZE`, the content and a line break.
fn next_blob<'a>(answers: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (header, rest) = answers.split_at(answers.iter().position(|&byte| byte == b'\n')?);
    let size: usize = str::from_utf8(header).ok()?.strip_prefix("blob ")?.parse().ok()?;
    let (blob, rest) = rest[1..].split_at_checked(size)?;
    *answers = rest.get(1..)?;
    Some(blob)
}
