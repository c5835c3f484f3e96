use crdsmith_engine::Engine;
use crdsmith_engine::registry::{self, Table};

use crate::support::{Project, crd, differences};

const DOCUMENT: &str = include_str!("../../../../fixtures/cluster.openapi.yaml");

fn project(document: &str) -> Project {
    let project = Project::empty();
    project.write("crds/cluster.yaml", document);
    project
}

fn kinds(project: &Project) -> Vec<String> {
    let listing = Engine::new(project.settings.clone()).list(&project.package).unwrap();
    listing.definitions.iter().map(|it| format!("{}/{}", it.group, it.kind)).collect()
}

#[test]
fn documents_merge_in_any_order_and_the_newest_wins() {
    let start = DOCUMENT.find("  # An aggregated").unwrap();
    let end = DOCUMENT.find("  io.k8s.apimachinery.pkg.api.resource.Quantity:").unwrap();
    let newer = [&DOCUMENT[..start], &DOCUMENT[end..]]
        .concat()
        .replace("v1.30.2", "v1.100.0-eks")
        .replace("replicas", "copies");
    let project = project(DOCUMENT);
    project.write("crds/a.yaml", &newer);
    project.generate();
    let (sdk, types) = (project.sdk(), project.read("sdk/types/apps/v1/input.ts"));
    assert!(types.contains("copies") && !types.contains("replicas") && sdk.contains_key("rules/v1/rule.ts"));

    project.remove("crds/a.yaml");
    project.write("crds/z.yaml", &newer);
    assert_eq!(project.clean_build(), sdk);
    project.write("crds/z.yaml", &newer.replace("v1.100.0-eks", "v1.30.2"));
    project.refuses("defined twice");
}

#[test]
fn openapi_v3_gives_the_same_sdk() {
    let (head, definitions) = DOCUMENT.split_once("definitions:\n").unwrap();
    let indented: String = definitions.lines().map(|line| format!("  {line}\n")).collect();
    let spec = r##"{$ref: "#/definitions/io.k8s.api.apps.v1.DeploymentSpec"}"##;
    let schemas = indented
        .replace(spec, &format!("{{default: {{}}, allOf: [{spec}]}}"))
        .replace("Quantity: {type: string}", "Quantity: {oneOf: [{type: string}, {type: number}]}")
        .replace("#/definitions/", "#/components/schemas/");
    let v3 = format!("{}components:\n  schemas:\n{schemas}", head.replace("swagger: \"2.0\"", "openapi: 3.0.0"));
    assert_eq!(differences(&project(&v3).clean_build(), &project(DOCUMENT).clean_build()), [""; 0]);
}

#[test]
fn a_chosen_kind_brings_the_types_that_it_holds_and_no_other_kind() {
    let mut project = project(DOCUMENT);
    let all =
        ["apps/Deployment", "core/Secret", "extensions/Ingress", "networking.k8s.io/Ingress", "rules.example.com/Rule"];
    assert_eq!(kinds(&project), all);
    project.package.include.push("apps/*".into());
    project.generate();
    assert_eq!(kinds(&project), ["apps/Deployment"]);
    assert!(project.read("sdk/types/core/v1/input.ts").contains("interface Container "));
    assert!(!project.sdk().contains_key("core/v1/secret.ts"));
}

#[test]
fn a_crd_wins_over_a_servers_rendering_of_it() {
    let project = project(DOCUMENT);
    project.write("crds/rule.yaml", &crd("rules.example.com", "Rule", &["v1"], &["size"]));
    project.generate();
    let types = project.read("sdk/types/rules/v1/input.ts");
    assert!(types.contains("RuleSpecSize") && !types.contains("Term"));
}

#[test]
fn a_reference_to_nothing_takes_any_value_with_a_warning() {
    let project = project(&DOCUMENT.replace("  io.k8s.api.core.v1.PodTemplateSpec:", "  io.k8s.api.core.v1.Other:"));
    assert!(project.generate().diagnostics[0].message.contains("leads to no type"));
    assert!(project.read("sdk/types/apps/v1/input.ts").contains("template: any"));
}

#[test]
fn an_edit_regenerates_only_the_units_whose_text_changes() {
    let mut project = project(DOCUMENT);
    project.package.outputs.clear();
    for language in registry::languages() {
        let folder = project.path(&format!("sdk/_{}", language.key));
        language.add_to(&mut project.package, folder, Table::new()).unwrap();
    }
    project.generate();
    let edit = |document: &str| {
        project.write("crds/cluster.yaml", document);
        let report = project.generate();
        assert_eq!(differences(&project.sdk(), &project.clean_build()), [""; 0]);
        report.units_regenerated
    };
    // Deployments hold containers, but spell only their name.
    let document = DOCUMENT.replace("imagePullPolicy", "pullPolicy");
    assert_eq!(edit(&document), 5);
    // A Kind takes the name of the twin, so those that use the twin must follow.
    let rival = "  io.k8s.api.core.v1.ContainerPatch:\n    \
        x-kubernetes-group-version-kind: [{group: '', version: v1, kind: ContainerPatch}]\n    \
        properties: {metadata: *metadata}\n";
    assert!(edit(&(document + rival)) > 5);
}

#[test]
fn groups_that_hold_each_other_import_in_one_direction() {
    let back = r##"      owner: {$ref: "#/definitions/io.k8s.api.apps.v1.DeploymentSpec"}"##;
    let project = project(&DOCUMENT.replace("      imagePullPolicy", &format!("{back}\n      imagePullPolicy")));
    project.generate();
    assert!(project.read("sdk/types/apps/v1/input.ts").contains("core/v1/input"));
    assert!(!project.read("sdk/types/core/v1/input.ts").contains("apps/v1/input"));
}

#[test]
fn a_kind_that_a_document_only_holds_is_taken_from_the_one_that_serves_it() {
    let holder =
        DOCUMENT.replace("maxSurge: {", "secret: {$ref: '#/definitions/io.k8s.api.core.v1.Secret'}\n      maxSurge: {");
    let project = project(&holder.replace("v1.30.2", "v1.31.0"));
    assert!(!kinds(&project).contains(&"core/Secret".into()));
    project.write("crds/core.yaml", DOCUMENT);
    project.generate();
    assert!(kinds(&project).contains(&"core/Secret".into()));
}

#[test]
fn an_error_in_a_referenced_type_is_reported_whatever_the_filter() {
    let mut project = project(&DOCUMENT.replace("required: [name]", "required: name"));
    project.package.include.push("apps".into());
    project.refuses("required");
}

#[test]
fn a_list_of_a_named_scalar_is_typed_and_a_kind_without_properties_is_free_form() {
    let more = "  a.v1.Sizes: {type: array, items: {$ref: '#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity'}}\n  \
        io.b.v1.Free: {x-kubernetes-group-version-kind: [{group: b.io, version: v1, kind: Free}]}\n";
    let project =
        project(&(DOCUMENT.replace("fieldName: {type: string}", "sizes: {$ref: '#/definitions/a.v1.Sizes'}") + more));
    project.generate();
    assert!(project.read("sdk/types/rules/v1/output.ts").contains("sizes: string[];"));
    assert!(project.read("sdk/b/v1/free.ts").contains("spec?:"));
}
