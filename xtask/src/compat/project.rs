//! A scratch folder in which crdsmith runs as it would in a user's project.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::shell::Run;

/// The source that [`Project::publish`] creates.
pub const GIT_SOURCE: &str = "git+upstream#v1:crd.yaml";

/// A project folder, with a home folder beside it so that the user's cache and git settings play no part.
pub struct Project {
    scratch: TempDir,
}

impl Project {
    pub fn new() -> Result<Self> {
        let project = Self { scratch: tempfile::tempdir()? };
        fs::create_dir(project.path(""))?;
        Ok(project)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.scratch.path().join("project").join(relative)
    }

    pub fn write(&self, relative: &str, text: &str) -> Result<()> {
        let path = self.path(relative);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        Ok(fs::write(path, text)?)
    }

    /// Runs a binary, whatever its exit code.
    pub fn run<'a>(&self, binary: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Result<Output> {
        self.command(binary).args(arguments).output().with_context(|| format!("cannot start {}", binary.display()))
    }

    /// Runs a binary with arguments that are separated by spaces. It must succeed. Returns its standard output.
    pub fn stdout(&self, binary: &Path, arguments: &str) -> Result<String> {
        let output = self.run(binary, arguments.split_whitespace())?;
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{} {arguments}` failed:\n{stdout}{stderr}", binary.display());
        Ok(stdout)
    }

    /// Commits a CRD to the git repository behind [`GIT_SOURCE`], and moves the tag to that commit.
    pub fn publish(&self, crd: &str) -> Result<()> {
        self.write("upstream/crd.yaml", crd)?;
        for arguments in ["init", "add --all", "commit --message change", "tag --force v1"] {
            let mut git = self.command(Path::new("git"));
            git.args(["-C", "upstream", "-c", "user.name=Test", "-c", "user.email=test@example.com"]);
            git.args(arguments.split(' ')).verdict()?;
        }
        Ok(())
    }

    fn command(&self, program: &Path) -> Command {
        let home = self.scratch.path().join("home");
        let mut command = Command::new(program);
        command.env("HOME", &home).env("XDG_CACHE_HOME", home.join("cache")).env("XDG_CONFIG_HOME", &home);
        command.env("NO_PROXY", "127.0.0.1").env("NO_COLOR", "1");
        command.current_dir(self.path("")).stdin(Stdio::null());
        command
    }
}

/// A CRD in the group `<kind>.example.com`, whose `spec` has one string field.
pub fn crd(kind: &str, field: &str) -> String {
    let lowercase = kind.to_lowercase();
    format!(
        "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: {lowercase}s.{lowercase}.example.com}}
spec:
  group: {lowercase}.example.com
  scope: Namespaced
  names: {{kind: {kind}, plural: {lowercase}s}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                {field}: {{type: string}}
"
    )
}

/// The first line of a program's standard error, which is where crdsmith says why it failed.
pub fn first_error_line(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned()
}
