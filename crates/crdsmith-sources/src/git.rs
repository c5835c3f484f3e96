//! `git+` and `github:` sources. Files are read from the commit's objects, so no line-end setting or filter applies.

use std::path::Path;
use std::process::Command;

use globset::GlobBuilder;
use tempfile::TempDir;

use crate::Trouble;
use crate::fetch::Files;
use crate::local::{is_glob, is_manifest};
use crate::tool::{self, Deadline};
use crate::walk::is_passed_over;

const HELP: &str = "check the URL, the reference and your access, for example with `git ls-remote`";

/// One commit, in a temporary repository.
pub(crate) struct Checkout {
    folder: TempDir,
    deadline: Deadline,
    pub commit: String,
}

impl Checkout {
    pub fn fetch(url: &str, wanted: &str, base: &Path, deadline: Deadline) -> Result<Self, Trouble> {
        let with = |format| Self::fetch_as(format, url, wanted, base, deadline);
        match with(if wanted.len() == 64 && wanted.bytes().all(|it| it.is_ascii_hexdigit()) {
            "sha256"
        } else {
            "sha1"
        }) {
            Err(trouble) if trouble.message.contains("mismatched algorithms") => with("sha256"),
            outcome => outcome,
        }
    }

    fn fetch_as(format: &str, url: &str, wanted: &str, base: &Path, deadline: Deadline) -> Result<Self, Trouble> {
        let folder = tempfile::tempdir().map_err(|error| tool::no_scratch(&error))?;
        let mut checkout = Self { folder, deadline, commit: String::new() };
        checkout.git(&["init", "--quiet", "--bare", "--template=", &format!("--object-format={format}")], b"")?;
        let fetch = |depth: &[&str], references: &[&str]| {
            let mut git = checkout.command();
            git.current_dir(base.join(".")).args(["fetch", "--quiet", "--no-tags"]).args(depth);
            tool::run(git.args(["--", url]).args(references), b"", deadline, HELP)
        };
        let is_commit = wanted.len() >= 7 && wanted.bytes().all(|byte| byte.is_ascii_hexdigit());
        let says = |trouble: &Trouble, signs: &[&str]| signs.iter().any(|sign| trouble.message.contains(sign));
        let name = match fetch(&["--depth=1"], &[wanted]) {
            // Some servers give only what a branch or tag names, and none knows a commit by a short name.
            Err(trouble) if is_commit && says(&trouble, &["remote ref", "our ref", "unadvertised", "dumb http"]) => {
                fetch(&[], &["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"]).map(|_| wanted)
            }
            Err(trouble) if says(&trouble, &["dumb http"]) => fetch(&[], &[wanted]).map(|_| "FETCH_HEAD"),
            outcome => outcome.map(|_| "FETCH_HEAD"),
        }?;
        let commit = checkout.git(&["rev-parse", "--verify", &format!("{name}^{{commit}}")], b"").map_err(|_| {
            let help = "check the reference; if the commit was pinned and is gone, run `crdsmith update`";
            Trouble::new(format!("the repository has no commit {wanted}"), help)
        })?;
        checkout.commit = String::from_utf8_lossy(&commit).trim().to_owned();
        Ok(checkout)
    }

    /// The file at `path`, or those that a search of that folder or glob finds.
    pub fn files(&self, path: &str) -> Result<Files, Trouble> {
        let listing = self.git(&["ls-tree", "-r", "-z", "--name-only", &self.commit], b"")?;
        let all = listing.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok());
        let names = choose(&all.filter(|name| !name.contains('\n')).collect::<Vec<_>>(), path);
        if names.is_empty() {
            let message = format!("the commit {} has no YAML or JSON file at {path:?}", self.commit);
            return Err(Trouble::new(message, "check the path, which starts from the repository's root"));
        }
        let asked: String = names.iter().map(|name| format!("{}:{name}\n", self.commit)).collect();
        let answers =
            self.git(&["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"], asked.as_bytes())?;
        let mut rest = &answers[..];
        let read = |name: &str| {
            let message = || format!("{name} is a link or a submodule, and leads to no file of this commit");
            let bytes = next_blob(&mut rest).ok_or_else(|| Trouble::new(message(), "name what it leads to"))?;
            Ok((name.to_owned(), bytes.to_owned()))
        };
        names.into_iter().map(read).collect()
    }

    fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, Trouble> {
        tool::run(self.command().args(arguments), input, self.deadline, HELP)
    }

    fn command(&self) -> Command {
        let mut git = Command::new("git");
        // A hook, such as one that runs `regen --check`, is given these for the user's own repository.
        for name in ["WORK_TREE", "INDEX_FILE", "OBJECT_DIRECTORY", "COMMON_DIR", "NAMESPACE", "QUARANTINE_PATH"] {
            git.env_remove(format!("GIT_{name}"));
        }
        // Fetches run side by side, so none can ask a question. Credential helpers still work.
        git.env("GIT_DIR", self.folder.path()).env("GIT_TERMINAL_PROMPT", "0").env("LC_ALL", "C");
        // This also ends git's helper, which killing git does not.
        let patience = format!("http.lowSpeedTime={}", (self.deadline.allowed.as_secs() + 1).min(30));
        git.args(["-c", "http.lowSpeedLimit=1", "-c", &patience, "-c", "gc.auto=0", "-c", "maintenance.auto=false"]);
        git
    }
}

fn choose<'a>(names: &[&'a str], path: &str) -> Vec<&'a str> {
    let is_found_in = |name: &str, folder: &Path| {
        let inside = Path::new(name).strip_prefix(folder).unwrap_or(Path::new("."));
        is_manifest(inside) && !inside.iter().any(is_passed_over)
    };
    let root = Path::new(path);
    let plain: Vec<_> =
        names.iter().copied().filter(|&it| !it.is_empty() && (it == path || is_found_in(it, root))).collect();
    let glob =
        GlobBuilder::new(path).literal_separator(true).build().ok().filter(|_| plain.is_empty() && is_glob(root));
    let Some(glob) = glob.map(|glob| glob.compile_matcher()) else { return plain };
    let base = root.ancestors().find(|it| !is_glob(it)).unwrap_or(root);
    let matches = |name: &&str| is_found_in(name, base) && Path::new(name).ancestors().any(|it| glob.is_match(it));
    names.iter().copied().filter(matches).collect()
}

fn next_blob<'a>(answers: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (header, rest) = answers.split_at(answers.iter().position(|&byte| byte == b'\n')?);
    let size: usize = str::from_utf8(header).ok()?.strip_prefix("blob ")?.parse().ok()?;
    let (blob, rest) = rest[1..].split_at_checked(size)?;
    *answers = rest.get(1..)?;
    Some(blob)
}
