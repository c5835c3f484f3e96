//! A real API server on loopback, which the corpus's `with-cluster` starts.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::shell::command;

/// The server runs until this is dropped.
pub struct ApiServer {
    script: Child,
    kubeconfig: String,
    kubectl: String,
}

impl ApiServer {
    pub fn start(corpus: &Path) -> Result<Self> {
        let mut script = command(corpus.join("acceptance/with-cluster"))
            .args(["--no-pulumi", "sh", "-c", r#"echo "$KUBECONFIG"; command -v kubectl; cat"#])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut lines = BufReader::new(script.stdout.take().context("with-cluster has no output")?).lines();
        let mut next_line = || anyhow::Ok(lines.next().context("the API server did not start")??);
        Ok(Self { kubeconfig: next_line()?, kubectl: next_line()?, script })
    }

    pub fn kubectl(&self, arguments: &[&str]) -> Command {
        let mut kubectl = command(&self.kubectl);
        kubectl.env("KUBECONFIG", &self.kubeconfig).args(arguments);
        kubectl
    }
}

impl Drop for ApiServer {
    /// Waiting closes the input of `cat`, and the script then stops its servers.
    fn drop(&mut self) {
        let _ = self.script.wait();
    }
}
