//! Times `crdsmith validate`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use crdsmith_benches::Catalog;
use serde_json::{Value, json};

use super::Target::{AtLeast, AtMost};
use super::{ALL_LANGUAGES, Session, ratio};
use crate::corpus::api_server::ApiServer;
use crate::corpus::validate::read_verdicts;
use crate::cost::Cost;
use crate::shell::{Run, command, target};

/// Two operators with many CEL rules, and two with few.
const OPERATORS: [&str; 4] = ["cert-manager", "flux", "gateway-api", "karpenter"];
const KUBECTL_VALIDATE: &str = "sigs.k8s.io/kubectl-validate@v0.0.4";

/// Checks one object against all CRDs, with a warm cache.
pub fn one_object(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let generate = || session.run(&catalog.sources(), &catalog.output(), &ALL_LANGUAGES[..1], &[]);
    generate()?;
    // The cache does not trust the modification time of a file that was only just written.
    thread::sleep(Duration::from_millis(100));
    generate()?;

    let manifest = catalog.output().with_file_name("object.json");
    let mut validate = validator(session, &manifest);
    validate.arg("--cache-dir").arg(catalog.output().with_file_name("cache")).arg("--crds").arg(catalog.sources());
    // The object is of the first CRD, from the median size upwards, that requires no field.
    let mut files: Vec<_> = catalog.files.iter().map(|(_, bytes)| bytes).collect();
    files.sort_by_key(|bytes| bytes.len());
    let mut objects = files[files.len() / 2..].iter().filter_map(|bytes| empty_object(bytes));
    let is_valid = |object: &Value| fs::write(&manifest, object.to_string()).is_ok() && validate.verdict().is_ok();
    objects.find(is_valid).context("no CRD takes an empty object")?;

    let [checked, same] = Cost::medians(session.rounds, || Ok([Cost::of(&validate)?, generate()?]))?;
    ratio("`validate` of one object ÷ run with no change", checked, same, AtMost(2.0));
    Ok(())
}

/// Compares with kubectl-validate, on the same valid objects and CRDs. Neither tool has a cache.
pub fn against_kubectl_validate(session: &mut Session, _: &Catalog) -> Result<()> {
    let Some(corpus) = &session.corpus else { return Ok(()) };
    let folder = tempfile::tempdir()?;
    let examples = Examples::write(corpus, folder.path())?;
    let tools = target().join("tools/go");
    command("go").args(["install", KUBECTL_VALIDATE]).env("GOBIN", &tools).verdict()?;

    // With a context that does not exist, kubectl-validate asks no cluster for schemas.
    let kubeconfig = folder.path().join("kubeconfig");
    fs::write(&kubeconfig, "current-context: none\n")?;
    let mut theirs = Command::new(tools.join("kubectl-validate"));
    theirs.env("KUBECONFIG", kubeconfig).arg(&examples.manifest);
    for source in &examples.sources {
        theirs.arg("--local-crds").arg(source);
    }
    let ours = examples.validator(session);
    let [theirs, ours] = Cost::medians(session.rounds, || Ok([Cost::of(&theirs)?, Cost::of(&ours)?]))?;
    ratio(&format!("kubectl-validate ÷ `validate`, {} objects", examples.objects.len()), theirs, ours, AtLeast(10.0));
    Ok(())
}

/// Compares with a real API server's dry run of the same valid objects. The server has the CRDs already, and gets the
/// objects over open connections, eight at a time. crdsmith starts without a cache.
pub fn against_server(session: &mut Session, _: &Catalog) -> Result<()> {
    let Some(corpus) = &session.corpus else { return Ok(()) };
    let (folder, cluster) = (tempfile::tempdir()?, ApiServer::start(corpus)?);
    let examples = Examples::write(corpus, folder.path())?;
    let (validate, objects) = (examples.validator(session), &examples.objects);
    let mut crds = Vec::new();
    for source in &examples.sources {
        crds.extend(crdsmith_benches::read_tree(source)?.iter().flat_map(|(_, bytes)| crds_in(bytes)));
    }
    install(&cluster, &crds, folder.path())?;
    let dry_run = requests(&cluster, &crds, objects, folder.path())?;

    // The server prepares each CRD's validators on first use, which is not timed.
    Cost::of(&dry_run)?;
    let [theirs, ours] = Cost::medians(session.rounds, || Ok([Cost::of(&dry_run)?, Cost::of(&validate)?]))?;
    ratio(&format!("a server's dry run ÷ `validate`, {} objects", objects.len()), theirs, ours, AtLeast(1.0));
    Ok(())
}

/// The objects of the [`OPERATORS`] that an API server accepts.
struct Examples {
    /// The folders of the operators' CRDs.
    sources: Vec<PathBuf>,
    objects: Vec<Value>,
    /// A file that holds all the objects.
    manifest: PathBuf,
}

impl Examples {
    fn write(corpus: &Path, folder: &Path) -> Result<Self> {
        let sources = OPERATORS.map(|name| corpus.join(format!("corpus/operators/{name}/crds"))).into();
        let mut objects = Vec::new();
        for name in OPERATORS {
            let valid = read_verdicts(corpus, name)?.into_iter().filter(|verdict| verdict["valid"] == true);
            objects.extend(valid.map(|mut verdict| verdict["object"].take()));
        }
        let manifest = folder.join("objects.yaml");
        fs::write(&manifest, objects.iter().map(|object| format!("---\n{object}\n")).collect::<String>())?;
        Ok(Self { sources, objects, manifest })
    }

    /// The command that checks the objects without a cache.
    fn validator(&self, session: &Session) -> Command {
        let mut validate = validator(session, &self.manifest);
        validate.arg("--no-cache");
        for source in &self.sources {
            validate.arg("--crds").arg(source);
        }
        validate
    }
}

fn validator(session: &Session, manifest: &Path) -> Command {
    let mut validate = Command::new(&session.binary);
    validate.args(["validate", "--quiet", "--deny-unchecked"]).arg(manifest);
    validate
}

fn crds_in(bytes: &[u8]) -> impl Iterator<Item = Value> + use<> {
    let documents = crdsmith_schema::read_documents(bytes).documents.into_iter();
    documents.map(|document| document.value).filter(|value| value["kind"] == "CustomResourceDefinition")
}

fn empty_object(bytes: &[u8]) -> Option<Value> {
    let spec = &crds_in(bytes).next()?["spec"];
    let api_version = format!("{}/{}", spec["group"].as_str()?, spec["versions"][0]["name"].as_str()?);
    Some(json!({ "apiVersion": api_version, "kind": spec["names"]["kind"], "metadata": { "name": "example" } }))
}

fn install(cluster: &ApiServer, crds: &[Value], folder: &Path) -> Result<()> {
    let mut text = String::new();
    for mut crd in crds.iter().cloned() {
        // There is no webhook to convert between versions.
        crd["spec"]["conversion"] = Value::Null;
        text += &format!("{crd}\n");
    }
    fs::write(folder.join("crds.json"), text)?;
    cluster.kubectl(&["create", "--filename"]).arg(folder.join("crds.json")).verdict()?;
    cluster.kubectl(&["wait", "--for=condition=established", "--timeout=120s", "crd", "--all"]).verdict()?;
    // For five seconds after a CRD is established, the server delays each creation on purpose.
    thread::sleep(Duration::from_secs(6));
    Ok(())
}

/// A `curl` that sends each object as a dry run, and fails if one is refused. kubectl would throttle itself.
fn requests(cluster: &ApiServer, crds: &[Value], objects: &[Value], folder: &Path) -> Result<Command> {
    let setting =
        |path: &str| cluster.kubectl(&["config", "view", "--raw", &format!("--output=jsonpath={{{path}}}")]).verdict();
    let (server, token) = (setting(".clusters[0].cluster.server")?, setting(".users[0].user.token")?);
    ensure!(server.starts_with("https://127.0.0.1:"), "{server} is not the server that was started");
    let mut requests = Vec::new();
    for (number, object) in objects.iter().enumerate() {
        let api_version = object["apiVersion"].as_str().unwrap_or_default();
        let defines_object = |spec: &&Value| {
            spec["names"]["kind"] == object["kind"] && spec["group"].as_str() == api_version.split('/').next()
        };
        let spec = crds.iter().map(|crd| &crd["spec"]).find(defines_object).context("an object has no CRD")?;
        let scope = if spec["scope"] == "Namespaced" { "namespaces/default/" } else { "" };
        let plural = spec["names"]["plural"].as_str().unwrap_or_default();
        fs::write(folder.join(number.to_string()), object.to_string())?;
        requests.push(format!(
            "url = \"{server}/apis/{api_version}/{scope}{plural}?dryRun=All&fieldValidation=Strict\"\n\
             header = \"Authorization: Bearer {token}\"\nheader = \"Content-Type: application/json\"\n\
             data-binary = \"@{number}\"\noutput = \"/dev/null\"\nnoproxy = \"*\"\ninsecure\nfail\n"
        ));
    }
    fs::write(folder.join("requests"), requests.join("next\n"))?;
    let mut curl = Command::new("curl");
    curl.args(["--no-progress-meter", "--fail-early", "--parallel", "--parallel-max", "8", "--config", "requests"]);
    curl.current_dir(folder);
    Ok(curl)
}
