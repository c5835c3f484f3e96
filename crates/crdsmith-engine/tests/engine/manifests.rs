//! Manifests as objects, and the definitions of their Kinds.

use crdsmith_engine::manifests::{Definitions, Manifests, WholeDefinitions};
use crdsmith_engine::{Engine, Package};

use crate::support::Project;

const BEE: &str = "apiVersion: b.io/v1\nkind: Bee\nmetadata: {name: maya}\n";

fn read(project: &Project, sources: &[&str]) -> Manifests {
    let package = Package::new(sources.iter().map(|source| project.path(source)));
    Engine::new(project.settings.clone()).read_manifests(&package).unwrap()
}

fn kinds_in_order(manifests: &Manifests) -> Vec<String> {
    manifests.objects.iter().map(|object| object.gvk.to_string()).collect()
}

fn codes(manifests: &Manifests) -> Vec<&str> {
    manifests.diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

#[test]
fn objects_keep_the_order_of_the_sources_and_a_file_is_read_once() {
    let project = Project::empty();
    project.write("app/a.yaml", BEE);
    project.write("app/z.yaml", "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Namespace}\n");
    let manifests = read(&project, &["app/z.yaml", "app"]);
    assert_eq!(kinds_in_order(&manifests), ["core/v1/Namespace", "b.io/v1/Bee"]);
    assert_eq!(manifests.objects[0].location(&[]).line, Some(4));
}

#[test]
fn a_search_passes_over_other_files_and_a_named_file_must_hold_objects() {
    let project = Project::empty();
    project.write("app/bee.yaml", BEE);
    project.write("app/tsconfig.json", "{ // a comment\n}");
    project.write("app/Pulumi.yaml", "name: app\n");
    project.write("app/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n");
    let manifests = read(&project, &["app"]);
    assert_eq!((manifests.objects.len(), codes(&manifests)), (1, vec!["kustomization-skipped"]));
    assert_eq!(codes(&read(&project, &["app/Pulumi.yaml"])), ["not-an-object"]);
}

#[test]
fn a_warm_run_summarizes_no_file_and_gives_only_the_kinds_in_use() {
    let project = Project::new();
    project.write("bee.yaml", BEE);
    let kinds = read(&project, &["bee.yaml"]).kinds();
    let definitions = Definitions::of_package(Package::new([project.path("crds")]));
    let find = || Engine::new(project.settings.clone()).whole_definitions(&definitions, &kinds).unwrap();

    assert_eq!(find().report.files_parsed, 3);
    let WholeDefinitions { found, known, report, .. } = find();
    assert_eq!((report.files_parsed, known.len()), (0, 3));
    assert!(found.keys().eq(&kinds) && found.values().all(|located| located.whole.is_some()));
}
