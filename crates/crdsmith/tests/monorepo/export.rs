//! `crdsmith export`.

use serde_json::{Value, json};

use crate::kubectl::cluster;
use crate::support::{Repo, crd};

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");
const WEBHOOK: &str = "  conversion:\n    strategy: Webhook\n    webhook:\n      conversionReviewVersions: [v1]\n      \
                       clientConfig: {service: {name: operator, namespace: default}}\n";

/// The Kind Ant in one version.
fn piece(version: &str, is_storage: bool) -> String {
    crd("Ant", "size")
        .replace("name: v1\n", &format!("name: {version}\n"))
        .replace("storage: true", &format!("storage: {is_storage}"))
}

/// The CRDs that a command prints on standard output.
fn exported(repo: &Repo, arguments: &[&str]) -> Vec<Value> {
    let output = repo.command("crdsmith", "").arg("export").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let yaml = String::from_utf8(output.stdout).unwrap();
    yaml.split("\n---\n").map(|document| serde_yaml::from_str(&format!("{document}\n")).unwrap()).collect()
}

fn version_names(crd: &Value) -> Vec<&str> {
    crd["spec"]["versions"].as_array().unwrap().iter().map(|version| version["name"].as_str().unwrap()).collect()
}

#[test]
fn a_crd_is_whole_but_for_what_a_server_adds() {
    let repo = Repo::new();
    let written = crd("Ant", "size").replace("metadata:\n", "metadata:\n  labels: {tier: 'on'}\n")
        + "                x-kubernetes-validations: [{rule: self != '', message: Say something.}]\n";
    let server_metadata = "metadata:\n  uid: abc\n  creationTimestamp: null\n  \
                           annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}\n";
    repo.write(
        "crds/ant.yaml",
        &(written.replace("metadata:\n", server_metadata) + "status: {storedVersions: [v1]}\n"),
    );
    repo.configure("'crds'");
    assert_eq!(exported(&repo, &[]), [serde_yaml::from_str::<Value>(&written).unwrap()]);
    assert!(repo.ok("crdsmith export p").contains("tier: \"on\"\n"));
    assert_eq!(repo.summary("", "crdsmith export")["success"], true);
    assert_eq!(repo.run_in("", "crdsmith export unknown").code, 2);
    assert_eq!(repo.run_in("", "crdsmith export --include '*'").code, 2);
}

#[test]
fn pieces_are_merged_in_any_order_and_keep_the_versions_that_are_filtered_out() {
    let repo = Repo::new();
    repo.write("a.yaml", &(piece("v1alpha1", false) + WEBHOOK));
    repo.write("b.yaml", &piece("v1", true));
    repo.write("c.yaml", &crd("Bee", "size"));
    let merged = exported(&repo, &["--crds", "a.yaml", "--crds", "b.yaml"]);
    assert_eq!((merged.len(), version_names(&merged[0])), (1, vec!["v1", "v1alpha1"]));
    assert_eq!(merged[0]["spec"]["conversion"]["strategy"], "Webhook");
    assert_eq!(exported(&repo, &["--crds", "b.yaml", "--crds", "a.yaml"]), merged);
    assert_eq!(exported(&repo, &["--crds", ".", "--include", "*/v1alpha1"]), merged);
    assert!(repo.ok("crdsmith export --crds .").contains("webhook, which needs its operator"));
}

#[test]
fn a_crd_that_a_server_would_refuse_is_an_error_for_export_only() {
    let repo = Repo::new();
    repo.configure("'crds'");
    repo.write("crds/a.yaml", &piece("v1", false));
    repo.fails("crdsmith export --out out", &["no version has `storage: true`", "a.yaml"]);
    repo.write("crds/a.yaml", &piece("v1", true));
    repo.write("crds/b.yaml", &piece("v2", true));
    repo.fails("crdsmith export", &["several versions have `storage: true`: v1, v2", "a.yaml", "b.yaml"]);
    repo.ok("crdsmith regen");
    repo.write("crds/b.yaml", &crd("Bee", "size").replace("name: bees.", "name: ../bees."));
    repo.fails("crdsmith export --out out", &["its name is not its plural", "b.yaml"]);
    repo.ok("crdsmith regen");
}

#[test]
fn kinds_without_a_crd_to_install_are_named_and_skipped() {
    let repo = Repo::new();
    repo.write("ant.yaml", &crd("Ant", "size"));
    repo.write("old.yaml", &crd("Bee", "size").replace("k8s.io/v1\n", "k8s.io/v1beta1\n"));
    repo.write(
        "template.yaml",
        "apiVersion: templates.gatekeeper.sh/v1\nkind: ConstraintTemplate\nmetadata: {name: wasp}\n\
         spec: {crd: {spec: {names: {kind: Wasp}}}}\n",
    );
    std::fs::copy(format!("{FIXTURES}/cluster.openapi.yaml"), repo.path("openapi.yaml")).unwrap();
    let sources = "--crds ant.yaml --crds old.yaml --crds template.yaml --crds openapi.yaml";
    let text = repo.ok(&format!("crdsmith export {sources} --out ../out"));
    for phrase in [
        "Exported 1 CRD ",
        "bee.example.com/v1/Bee, because Kubernetes 1.22",
        "/Wasp",
        "an OpenAPI document holds no CRDs",
    ] {
        assert!(text.contains(phrase), "{phrase}\n{text}");
    }
    repo.fails("crdsmith export --crds old.yaml", &["there is no CRD to export"]);
}

#[test]
fn packages_may_share_a_crd_but_not_disagree_on_it() {
    let repo = Repo::new();
    repo.write(
        "crdsmith.toml",
        "[package.a]\nsources = ['a.yaml']\ngo = true\n[package.b]\nsources = ['b.yaml']\ngo = true\n",
    );
    repo.write("a.yaml", &crd("Ant", "size"));
    repo.write("b.yaml", &crd("Ant", "size"));
    assert_eq!(exported(&repo, &[]).len(), 1);
    repo.write("b.yaml", &crd("Ant", "weight"));
    repo.fails("crdsmith export", &["two different CRDs", "a.yaml", "b.yaml"]);
    assert!(repo.ok("crdsmith export b").contains("weight:"));
}

#[test]
fn a_folder_gets_a_file_for_each_crd_and_keeps_the_users_files() {
    let repo = Repo::new();
    repo.configure("'all.yaml'");
    repo.write("all.yaml", &[crd("Ant", "size"), crd("Bee", "size")].join("---\n"));
    repo.write("out/bees.bee.example.com.yaml", "mine");
    repo.fails("crdsmith export --out out", &["bees.bee.example.com.yaml", "--force"]);
    assert!(repo.ok("crdsmith export --out out --force").contains("Exported 2 CRDs to out: 2 files written"));
    assert_eq!(exported(&repo, &["--crds", "out"]), exported(&repo, &[]));

    repo.write("all.yaml", &[crd("Ant", "weight"), crd("Bee", "size")].join("---\n"));
    assert_eq!(repo.summary("", "crdsmith export --out out")["files_written"], 1);
}

#[test]
#[ignore = "needs kubectl, etcd, kube-apiserver and openssl"]
fn a_server_accepts_the_export_and_gives_back_annotations_and_conversion() {
    let repo = Repo::new();
    let _servers = cluster(&repo);
    let cases = shlex::try_quote(&format!("{FIXTURES}/cases")).unwrap().into_owned();
    let annotated = crd("Ant", "size").replace("metadata:\n", "metadata:\n  annotations: {owner: first}\n");
    repo.write("ant.yaml", &(annotated + WEBHOOK));
    for case in ["descriptions", "odd-enums", "yaml-features", "defaults", "wide-numbers", "reserved-words"] {
        repo.ok(&format!("crdsmith export --crds {cases}/{case}.crd.yaml --crds ant.yaml --out ../out"));
        // kubectl reads the original and the export alike.
        repo.ok("kubectl apply --server-side --filename ../out");
        let specs = || repo.ok("kubectl get crd --output jsonpath={.items[*].spec}");
        let from_export = specs();
        repo.ok(&format!("kubectl apply --server-side --validate=false --filename {cases}/{case}.crd.yaml"));
        assert_eq!(specs(), from_export, "{case}");
    }

    repo.write("crdsmith.toml", "[package.p]\nsources = ['cluster:test#crds']\ninclude = ['ant.*']\ngo = true\n");
    repo.ok("crdsmith regen");
    repo.ok("kubectl annotate --overwrite crd ants.ant.example.com owner=second");
    repo.forget_cache();
    let ant = &exported(&repo, &[])[0];
    assert_eq!(ant["metadata"], json!({ "name": "ants.ant.example.com", "annotations": { "owner": "second" } }));
    assert_eq!(ant["spec"]["conversion"]["webhook"]["clientConfig"]["service"]["name"], "operator");
}
