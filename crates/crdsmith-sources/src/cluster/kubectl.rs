//! Asks a cluster's API server through the user's `kubectl`.

use std::io::BufReader;
use std::process::Command;

use crdsmith_diagnostic::{Diagnostic, codes};
use serde::de::DeserializeSeed;
use serde_json::Value;

use crate::error::{Result, error};
use crate::tool::{self, Deadline};

const HELP: &str = "check the context and your access, for example with `kubectl get crd`";

pub(super) struct Kubectl<'a> {
    /// Empty for the current context.
    context: &'a str,
    deadline: Deadline,
    /// What each path needs in front to reach the cluster, such as `/k8s/clusters/c-1` behind Rancher.
    path_prefix: String,
}

impl<'a> Kubectl<'a> {
    pub fn new(context: &'a str, deadline: Deadline) -> Result<Self> {
        let server = context_and_server(context, deadline).map(|(_, server)| server).unwrap_or_default();
        let address = server.split_once("://").map_or(&*server, |(_, address)| address);
        let server_path = address.find('/').map_or("", |slash| address[slash..].trim_end_matches('/'));
        let needs_prefix = !server_path.is_empty() && drops_server_path(deadline)?;
        Ok(Self { context, deadline, path_prefix: if needs_prefix { server_path.to_owned() } else { String::new() } })
    }

    /// Gets a path, and reads the answer as it streams from disk. `expected` names the answer for an error.
    pub fn get<T, S>(&self, path: &str, expected: &str, reader: S) -> Result<T>
    where
        S: for<'de> DeserializeSeed<'de, Value = T>,
    {
        let mut kubectl = command(self.context);
        kubectl.arg("get").arg(format!("--raw={}{path}", self.path_prefix));
        let answer =
            tool::run_with_retries(&mut kubectl, self.deadline)?.stdout_file_or(codes::CLUSTER_UNREADABLE, HELP)?;
        let mut json = serde_json::Deserializer::from_reader(BufReader::with_capacity(1 << 16, answer));
        reader.deserialize(&mut json).map_err(|cause| unexpected_answer(expected, &cause.to_string()))
    }
}

pub(super) fn unexpected_answer(expected: &str, cause: &str) -> Box<Diagnostic> {
    error(codes::CLUSTER_UNREADABLE, format!("the cluster's answer is not {expected}: {cause}"), HELP)
}

/// Tells apart the clusters that one context name stands for under different kubeconfigs.
pub(crate) fn identity(context: &str, deadline: Deadline) -> String {
    context_and_server(context, deadline).map(|(name, server)| format!("{name} {server}")).unwrap_or_default()
}

/// Returns `None` if the kubeconfig lacks the context, as it does for a program that runs inside a cluster.
fn context_and_server(context: &str, deadline: Deadline) -> Option<(String, String)> {
    let config = json_output(command(context).args(["config", "view", "--minify", "--output=json"]), deadline).ok()?;
    let server = config["clusters"][0]["cluster"]["server"].as_str()?;
    Some((config["contexts"][0]["name"].as_str()?.to_owned(), server.to_owned()))
}

/// Before 1.34, `kubectl get --raw` replaces the path of the server's URL instead of adding to that path.
fn drops_server_path(deadline: Deadline) -> Result<bool> {
    let version = json_output(Command::new("kubectl").args(["version", "--client", "--output=json"]), deadline)?;
    // As in `v1.33.2-eks-1`. Some builds leave the fields `major` and `minor` empty.
    let mut numbers = version["clientVersion"]["gitVersion"].as_str().unwrap_or_default().split('.');
    let (major, minor) = (numbers.next(), numbers.next().and_then(|minor| minor.parse::<u32>().ok()));
    Ok(major == Some("v1") && minor.is_some_and(|minor| minor < 34))
}

fn command(context: &str) -> Command {
    let mut kubectl = Command::new("kubectl");
    if !context.is_empty() {
        kubectl.arg(format!("--context={context}"));
    }
    kubectl
}

fn json_output(kubectl: &mut Command, deadline: Deadline) -> Result<Value> {
    let output = tool::run(kubectl, b"", deadline)?.stdout_or(codes::CLUSTER_UNREADABLE, HELP)?;
    serde_json::from_slice(&output)
        .map_err(|cause| error(codes::CLUSTER_UNREADABLE, format!("`kubectl` did not print JSON: {cause}"), HELP))
}
