//! Sets up `git` so that the user's settings apply, and nothing can ask a question on the terminal.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crdsmith_diagnostic::codes;

use crate::error::Result;
use crate::tool::{self, Deadline, Output};

pub(super) const HELP: &str = "check the URL, the reference and your access, for example with `git ls-remote`";

/// When a git hook runs crdsmith, these variables point at the user's own repository.
const HOOK_VARIABLES: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_QUARANTINE_PATH",
];

/// The config keys that decide how a server is reached.
const CONNECTION_KEYS: &str = r"^(url|http|credential|protocol|ssh)\.|^core\.(sshcommand|askpass|gitproxy)$";

/// Runs git in one folder, with one environment.
pub(super) struct Git {
    folder: OsString,
    variables: Vec<(String, OsString)>,
    pub deadline: Deadline,
}

impl Git {
    /// Runs git on the repository that `folder` is in, if any.
    pub fn in_folder(folder: &Path, deadline: Deadline) -> Self {
        Self { folder: folder.join(".").into(), variables: Vec::new(), deadline }
    }

    /// Runs git on an existing repository. A partial clone may have to connect to its own remote.
    pub fn for_local_repository(repository: &Path, deadline: Deadline) -> Result<Self> {
        let mut git = Self::in_folder(repository, deadline);
        git.forbid_ssh_questions(&git.connection_settings()?);
        Ok(git)
    }

    /// Creates a bare repository in `git_dir`, which connects to servers as `git fetch` in `base` would.
    pub fn for_new_repository(git_dir: &Path, object_format: &str, base: &Path, deadline: Deadline) -> Result<Self> {
        let mut git = Self::in_folder(base, deadline);
        let mut settings = git.connection_settings()?;
        git.forbid_ssh_questions(&settings);
        git.variables.push(("GIT_DIR".into(), git_dir.into()));
        git.stdout(&["init", "--quiet", "--bare", "--template=", &format!("--object-format={object_format}")], b"")?;

        // The new repository has the global settings already, and a header that is set twice would be sent twice.
        for global in git.connection_settings()? {
            if let Some(index) = settings.iter().position(|setting| *setting == global) {
                settings.remove(index);
            }
        }
        // The settings may hold tokens, which other users could read on a command line.
        let mut count: usize = env::var("GIT_CONFIG_COUNT").ok().and_then(|count| count.parse().ok()).unwrap_or(0);
        for (key, value) in settings {
            git.variables.push((format!("GIT_CONFIG_KEY_{count}"), key.into()));
            git.variables.push((format!("GIT_CONFIG_VALUE_{count}"), value.into()));
            count += 1;
        }
        git.variables.push(("GIT_CONFIG_COUNT".into(), count.to_string().into()));
        Ok(git)
    }

    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Output> {
        tool::run(self.command().args(arguments), input, self.deadline)
    }

    pub fn stdout(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        self.run(arguments, input)?.stdout_or(codes::GIT_FAILED, HELP)
    }

    pub fn command(&self) -> Command {
        let mut git = Command::new("git");
        for name in HOOK_VARIABLES {
            git.env_remove(name);
        }
        git.current_dir(&self.folder).env("LC_ALL", "C").envs(self.variables.iter().cloned());
        // `git replace` in a local repository must not change what a pinned commit holds.
        git.args(["--no-replace-objects", "-c", "gc.auto=0", "-c", "maintenance.auto=false"]);
        // Killing git leaves its HTTP helper running, so the helper needs a timeout of its own.
        let stall_timeout = format!("http.lowSpeedTime={}", self.deadline.allowed.as_secs().min(29) + 1);
        git.args(["-c", "http.lowSpeedLimit=1", "-c", &stall_timeout]);
        git
    }

    fn connection_settings(&self) -> Result<Vec<(String, String)>> {
        // git fails if no key matches.
        let output = self.run(&["config", "--null", "--get-regexp", CONNECTION_KEYS], b"")?;
        let listing = output.stdout_or(codes::GIT_FAILED, HELP).unwrap_or_default();
        let listing = String::from_utf8_lossy(&listing);
        let settings = listing.split_terminator('\0').map(|entry| entry.split_once('\n').unwrap_or((entry, "true")));
        Ok(settings.map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
    }

    /// OpenSSH before 8.4 ignores the `SSH_ASKPASS_REQUIRE` that every program gets, but obeys `BatchMode`.
    /// The user's own ssh command or askpass program is left alone.
    fn forbid_ssh_questions(&mut self, settings: &[(String, String)]) {
        let has_own_setup =
            ["GIT_SSH_COMMAND", "GIT_SSH", "SSH_ASKPASS"].iter().any(|name| env::var_os(name).is_some())
                || settings.iter().any(|(key, _)| key == "core.sshcommand");
        if !has_own_setup {
            self.variables.push(("GIT_SSH_COMMAND".into(), "ssh -o BatchMode=yes".into()));
        }
    }
}
