//! Programs that `convert` wrote from `tests/e2e/converted/*.yaml`, for an SDK with `--with-crds`.

use serde_json::{Value, json};

use super::{Stack, built, cluster_for_pulumi, with};

const SDK: &str = "converted";
const MANIFESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/e2e/converted");

pub fn all(program: &str) {
    let (repo, _servers) = cluster_for_pulumi();
    let program = program.replace("{}", &built());
    let stack = |name| Stack { repo: &repo, program: &program, name };
    a_program_comes_up_on_an_empty_cluster_and_leaves_its_crds(&stack("press"));
    an_object_made_with_kubectl_is_adopted(&stack("lathe"));
}

fn a_program_comes_up_on_an_empty_cluster_and_leaves_its_crds(stack: &Stack<'_>) {
    let crds = || stack.repo.ok("kubectl get crd --output name").matches("customresourcedefinition").count();
    // The stack, the component with two CRDs, the Namespace, the LimitRange and the Machine.
    let all_created = json!({"create": 7});
    assert_eq!(stack.run(SDK, "preview", "install").0, all_created);
    assert_eq!(crds(), 0);
    assert_eq!(stack.up(SDK, "install").0, all_created);
    let spec = stack.repo.ok("kubectl get machine press --namespace works --output jsonpath={.spec}");
    assert_eq!(serde_json::from_str::<Value>(&spec).unwrap(), written_spec("install.yaml"));
    stack.assert_settled(SDK, "install");

    stack.run(SDK, "destroy", "install");
    stack.repo.fails("kubectl get machine press --namespace works", &["NotFound"]);
    assert_eq!(crds(), 2);
}

fn an_object_made_with_kubectl_is_adopted(stack: &Stack<'_>) {
    stack.repo.ok(&format!("kubectl apply --filename {}/adopt.yaml", shlex::try_quote(MANIFESTS).unwrap()));
    let before = stack.object();
    assert_eq!(before["spec"], with(written_spec("adopt.yaml"), "mode", "quiet"));
    let changes = stack.up(SDK, "adopt").0;
    assert_eq!((&changes["import"], &changes["create"]), (&json!(1), &json!(1)), "only the stack is new: {changes}");
    let after = stack.object();
    assert_eq!((&after["metadata"]["uid"], &after["spec"]), (&before["metadata"]["uid"], &before["spec"]));
    stack.assert_settled(SDK, "adopt");
}

/// The `spec` of the first object in a manifest.
fn written_spec(file: &str) -> Value {
    let text = std::fs::read_to_string(format!("{MANIFESTS}/{file}")).unwrap();
    serde_yaml::from_str::<Value>(text.split("---\n").next().unwrap()).unwrap()["spec"].take()
}
