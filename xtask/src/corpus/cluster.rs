//! Reads a whole catalog through `cluster:`, with the real kubectl and a mock API server on loopback that pages.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use crdsmith_benches::read_tree;
use serde_json::json;

use crate::cost::Cost;
use crate::shell::{Run, cargo, on_path, target};
use crate::tools;

const CRDS_PATH: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
/// An API server may return fewer items than it is asked for.
const MAX_PAGE_SIZE: usize = 100;

/// The SDK from the cluster must equal the SDK from the catalog's files.
pub fn check(catalog: &Path) -> Result<String> {
    let cluster = Arc::new(MockCluster { items: items(catalog)?, pages_served: AtomicUsize::new(0) });
    let scratch = tempfile::tempdir()?;
    let kubeconfig = scratch.path().join("kubeconfig");
    write_kubeconfig(&kubeconfig, serve(Arc::clone(&cluster))?)?;

    let binary = binary()?;
    let path = if on_path("kubectl").is_some() { env::var_os("PATH").unwrap_or_default() } else { tools::path()? };
    let generate = |source: &OsStr, folder: &str| {
        let sdk = scratch.path().join(folder);
        let mut crdsmith = Command::new(&binary);
        crdsmith.args(["--quiet", "--no-cache", "--nodejsPath"]).arg(&sdk).arg(source);
        let cost = Cost::of(crdsmith.env("KUBECONFIG", &kubeconfig).env("PATH", &path))?;
        anyhow::Ok((read_tree(&sdk)?, cost))
    };
    let (from_cluster, cost) = generate("cluster:mock#crds".as_ref(), "from-cluster")?;
    let (from_files, _) = generate(catalog.as_os_str(), "from-files")?;

    let differing = from_cluster.iter().zip(&from_files).find(|(actual, expected)| actual != expected);
    let first_path = differing.map(|((path, _), _)| path);
    ensure!(from_cluster == from_files, "the SDKs differ, first at {first_path:?}");
    let (crds, pages) = (cluster.items.len(), cluster.pages_served.load(Ordering::Relaxed));
    Ok(format!(
        "{crds} CRDs in {pages} pages give the same {} files as the folder, in {:.1} s and {:.0} MB",
        from_files.len(),
        cost.seconds,
        cost.megabytes
    ))
}

/// The binary that `CRDSMITH` names, or else a release build.
fn binary() -> Result<PathBuf> {
    if let Some(path) = env::var_os("CRDSMITH") {
        return Ok(std::path::absolute(path)?);
    }
    cargo(&["build", "--locked", "--quiet", "--release", "--package", "crdsmith"]).run()?;
    Ok(target().join("release/crdsmith"))
}

/// Each CRD as an API server lists it: in JSON, and without `apiVersion` and `kind`.
fn items(catalog: &Path) -> Result<Vec<String>> {
    let mut items = Vec::new();
    for (_, bytes) in read_tree(catalog)? {
        for document in crdsmith_schema::read_documents(&bytes).documents {
            let object = document.value;
            if object["kind"] == "CustomResourceDefinition" {
                items.push(json!({ "metadata": object["metadata"], "spec": object["spec"] }).to_string());
            }
        }
    }
    Ok(items)
}

fn write_kubeconfig(path: &Path, server: SocketAddr) -> Result<()> {
    let config = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{ "name": "mock", "cluster": { "server": format!("http://{server}") } }],
        "contexts": [{ "name": "mock", "context": { "cluster": "mock" } }],
    });
    Ok(fs::write(path, config.to_string())?)
}

/// Answers requests on another thread until xtask ends.
fn serve(cluster: Arc<MockCluster>) -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    thread::spawn(move || {
        for connection in listener.incoming().flatten() {
            if let Err(error) = cluster.answer(&connection) {
                eprintln!("the mock API server failed: {error:#}");
            }
        }
    });
    Ok(address)
}

struct MockCluster {
    items: Vec<String>,
    pages_served: AtomicUsize,
}

impl MockCluster {
    fn answer(&self, mut connection: &TcpStream) -> Result<()> {
        let lines = BufReader::new(connection).lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let request_target = head.first().and_then(|line| line.split(' ').nth(1)).context("the request is empty")?;
        let (status, body) =
            self.page(request_target).map_or(("404 Not Found", String::new()), |page| ("200 OK", page));
        let headers = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        Ok(write!(connection, "HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}")?)
    }

    /// `None` for any other path, and for a request that has no `limit`.
    fn page(&self, request_target: &str) -> Option<String> {
        let query = request_target.strip_prefix(CRDS_PATH)?.strip_prefix('?')?;
        let number = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.parse::<usize>().ok());
        let start = number("continue=").unwrap_or(0);
        let end = self.items.len().min(start + number("limit=")?.min(MAX_PAGE_SIZE));
        let token = if end < self.items.len() { end.to_string() } else { String::new() };
        let items = self.items.get(start..end)?.join(",");
        self.pages_served.fetch_add(1, Ordering::Relaxed);
        Some(format!(r#"{{"metadata":{{"continue":"{token}"}},"items":[{items}]}}"#))
    }
}
