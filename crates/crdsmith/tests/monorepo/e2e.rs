//! SDKs under the real Pulumi engine and Kubernetes provider, against a real API server: `cargo xtask e2e`.
//!
//! That builds `tests/e2e/main.*` against two SDKs: `plain`, and `flagged` with `--provider-version 4.23.0` and
//! `--alias-package machines`. A program runs `up`, `preview` or `destroy` on a stack, with the resources of a step,
//! and prints the engine's counts of changes and one typed output. A stack's object has the stack's name.

mod converted;
mod previews;

use serde_json::{Value, json};

use crate::kubectl::cluster;
use crate::support::Repo;

const TOKEN: &str = "kubernetes:shop.example.com/v1:Machine";
// The command that starts each language's program.
const NODEJS: &str = "node {}/nodejs/{sdk}/main.js";
const PYTHON: &str = "python {}/python/{sdk}/main.py";
const GO: &str = "{}/go/{sdk}/main";

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn nodejs() {
    all(NODEJS);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn python() {
    all(PYTHON);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn go() {
    all(GO);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn nodejs_converted() {
    converted::all(NODEJS);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn python_converted() {
    converted::all(PYTHON);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn go_converted() {
    converted::all(GO);
}

#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn nodejs_tutorial() {
    let (repo, _servers) = cluster_for_pulumi();
    let project = format!("{}/tutorial", built());
    let pulumi = |action: &str| -> Value {
        let printed = repo.ok(&format!("node {project}/tutorial.mjs {project} {action}"));
        serde_json::from_str(printed.lines().last().unwrap()).unwrap()
    };
    // The stack, the component, the CRD and the Widget.
    assert_eq!(pulumi("up"), json!({"create": 4}));
    let widget: Value = serde_json::from_str(&repo.ok("kubectl get widget demo --output json")).unwrap();
    assert_eq!(widget["spec"], json!({"size": 3, "colour": "blue", "giftWrapped": true}));
    assert_eq!(pulumi("preview"), json!({"same": 4}));
    assert_eq!(pulumi("destroy"), json!({"delete": 4}));
    repo.fails("kubectl get widget demo", &["NotFound"]);
}

/// A preview is the same in every language, so one language is enough.
#[test]
#[ignore = "needs `cargo xtask e2e`"]
fn nodejs_previews() {
    let (repo, _servers) = cluster_for_pulumi();
    let built = built();
    repo.ok(&format!("kubectl apply --filename {built}/machines.crd.yaml"));
    repo.ok("kubectl wait --for condition=established crd/machines.shop.example.com");
    let program = NODEJS.replace("{}", &built);
    let crd = format!("{}/machines.crd.yaml", std::env::var("CRDSMITH_E2E").unwrap());
    previews::faults_are_caught_without_a_cluster(&Stack { repo: &repo, program: &program, name: "previewed" }, &crd);
}

/// The folder that `cargo xtask e2e` has built the programs in, quoted for a command line.
fn built() -> String {
    shlex::try_quote(&std::env::var("CRDSMITH_E2E").unwrap()).unwrap().into_owned()
}

/// A folder whose commands reach an empty cluster, and keep Pulumi's state in that folder. The cluster ends when the
/// second value is dropped.
fn cluster_for_pulumi() -> (Repo, impl Sized) {
    let mut repo = Repo::new();
    repo.env.extend([
        ("PULUMI_BACKEND_URL", format!("file://{}", repo.path("").display())),
        ("PULUMI_CONFIG_PASSPHRASE", "test".into()),
        ("PULUMI_SKIP_UPDATE_CHECK", "true".into()),
        ("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true".into()),
    ]);
    let servers = cluster(&repo);
    // The provider deletes in the foreground, which only the garbage collector completes. A Namespace needs its
    // controller.
    let collector = repo.start(
        "kube-controller-manager --controllers garbagecollector,namespace --secure-port 0 --leader-elect=false \
         --kubeconfig ../home/.kube/config",
    );
    (repo, (collector, servers))
}

fn all(program: &str) {
    let (repo, _servers) = cluster_for_pulumi();
    let built = built();
    repo.ok(&format!("kubectl apply --filename {built}/machines.crd.yaml"));
    repo.ok("kubectl wait --for condition=established crd/machines.shop.example.com");

    let program = program.replace("{}", &built);
    let stack = |name| Stack { repo: &repo, program: &program, name };
    an_object_is_created_updated_and_destroyed(&stack("life"));
    anothers_object_is_patched_and_read(&stack("shared"));
    an_object_moves_to_another_version(&stack("moved"));
    a_stack_of_crd2pulumis_is_taken_over(&stack("switched"));
    a_stack_of_an_extensions_is_taken_over(&stack("extended"));
}

fn an_object_is_created_updated_and_destroyed(stack: &Stack<'_>) {
    assert_eq!(stack.up("plain", "create"), (json!({"create": 2}), json!("A-1")));
    let created = stack.object();
    assert_eq!(created["spec"], with(spec(), "mode", "quiet"));
    stack.assert_settled("plain", "create");

    assert_eq!(stack.up("plain", "update").0, json!({"update": 1}));
    assert_eq!(stack.object()["spec"], with(created["spec"].clone(), "size", 2));
    assert_eq!(stack.object()["metadata"]["uid"], created["metadata"]["uid"]);
    stack.assert_settled("plain", "update");

    stack.run("plain", "destroy", "update");
    stack.repo.fails("kubectl get machine life", &["NotFound"]);
}

fn anothers_object_is_patched_and_read(stack: &Stack<'_>) {
    stack.repo.write("../object.json", &stack.inputs().to_string());
    stack.repo.ok("kubectl create --filename ../object.json");
    let before = stack.object()["spec"].clone();
    assert_eq!(stack.up("plain", "patch").1, "blue");
    assert_eq!(stack.object()["spec"], with(before.clone(), "colour", "blue"));
    stack.assert_settled("plain", "patch");

    // This drops the patch too, which takes its field back and leaves the object.
    assert_eq!(stack.up("plain", "get").1, "A-1");
    stack.run("plain", "destroy", "get");
    assert_eq!(stack.object()["spec"], before);
}

fn an_object_moves_to_another_version(stack: &Stack<'_>) {
    assert_eq!(stack.up("plain", "alpha").1, "shop.example.com/v1alpha1");
    let before = stack.object();
    assert_eq!(stack.up("plain", "stable"), (json!({"update": 1}), json!("shop.example.com/v1")));
    let after = stack.object();
    assert_eq!((&after["metadata"]["uid"], &after["spec"]), (&before["metadata"]["uid"], &before["spec"]));
    stack.assert_settled("plain", "stable");
}

fn a_stack_of_crd2pulumis_is_taken_over(stack: &Stack<'_>) {
    stack.up("plain", &format!("untyped '{}'", stack.inputs()));
    let before = stack.object();
    assert_eq!(stack.up("flagged", "create").0, json!({}));
    assert_eq!((stack.object(), stack.providers()), (before.clone(), vec!["default_4_23_0".to_owned()]));

    assert_eq!(stack.up("plain", "create").0, json!({}));
    assert_eq!(stack.object(), before);
    assert!(matches!(&stack.providers()[..], [only] if only != "default_4_23_0"), "{:?}", stack.providers());
    stack.assert_settled("plain", "create");
}

/// This provider is older than extensions, so the state is given their tokens by an edit.
fn a_stack_of_an_extensions_is_taken_over(stack: &Stack<'_>) {
    stack.up("flagged", "create");
    let before = stack.object();
    stack.repo.write("../state.json", &stack.state().replace(TOKEN, &TOKEN.replace("kubernetes:", "machines:")));
    stack.repo.ok("pulumi stack import --stack organization/e2e/extended --file ../state.json");
    assert_eq!(stack.run("plain", "preview", "create").0, json!({"create": 1, "delete": 1}));
    assert_eq!(stack.up("flagged", "create").0, json!({}));
    assert_eq!(stack.object(), before);
    assert!(stack.state().contains(TOKEN));
}

/// What the step `create` sends.
fn spec() -> Value {
    json!({
        "size": 1, "ratio": 0.5, "enabled": false, "max-retries": 3, "from": "here", "podCIDRs": ["192.0.2.0/24"],
        "port": 8080, "parts": [{"partNumber": "A-1"}], "limits": {"open_files": {"softLimit": 7}},
        "extra": {"snake_key": {"camelKey": [1, "two"]}},
    })
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

struct Stack<'a> {
    repo: &'a Repo,
    program: &'a str,
    name: &'a str,
}

impl Stack<'_> {
    /// The counts of all changes but `same`, and the output.
    fn run(&self, sdk: &str, action: &str, step: &str) -> (Value, Value) {
        let text = self.repo.ok(&format!("{} {action} {} {step}", self.program.replace("{sdk}", sdk), self.name));
        let mut result: Value = serde_json::from_str(text.lines().last().unwrap()).expect(&text);
        result["changes"].as_object_mut().unwrap().remove("same");
        (result["changes"].take(), result["seen"].take())
    }

    fn up(&self, sdk: &str, step: &str) -> (Value, Value) {
        self.run(sdk, "up", step)
    }

    #[track_caller]
    fn assert_settled(&self, sdk: &str, step: &str) {
        assert_eq!(self.run(sdk, "preview", step).0, json!({}));
    }

    fn inputs(&self) -> Value {
        json!({"apiVersion": "shop.example.com/v1", "kind": "Machine", "metadata": {"name": self.name}, "spec": spec()})
    }

    /// With its `resourceVersion`, which any write changes.
    fn object(&self) -> Value {
        serde_json::from_str(&self.repo.ok(&format!("kubectl get machine {} --output json", self.name))).unwrap()
    }

    fn state(&self) -> String {
        self.repo.ok(&format!("pulumi stack export --stack organization/e2e/{} --file ../state.json", self.name));
        self.repo.read("../state.json")
    }

    fn providers(&self) -> Vec<String> {
        let state: Value = serde_json::from_str(&self.state()).unwrap();
        let urns = state["deployment"]["resources"].as_array().unwrap().iter().map(|it| it["urn"].as_str().unwrap());
        urns.filter_map(|urn| Some(urn.split_once("pulumi:providers:kubernetes::")?.1.to_owned())).collect()
    }
}
