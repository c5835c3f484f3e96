use crdsmith_engine::{DriftKind, Engine};
use serde_json::Value;

use crate::support::{Project, crd};

fn project() -> Project {
    let mut project = Project::new();
    project.package.outputs.clear();
    project.package.schema_path = Some(project.path("out/schema.json"));
    project
}

#[test]
fn the_schema_follows_its_sources() {
    let project = project();
    assert_eq!(project.check().drift[0].kind, DriftKind::Missing);
    assert_eq!(project.generate().files_written, 1);
    let schema: Value = serde_json::from_str(&project.read("out/schema.json")).unwrap();
    let spec = &schema["resources"]["kubernetes:a.io/v1:Ant"]["inputProperties"]["spec"];
    assert_eq!(spec["$ref"], "#/types/kubernetes:a.io/v1:AntSpec");
    assert!(schema["types"]["kubernetes:a.io/v1:AntSpec"]["properties"]["size"].is_object());

    project.write("out/schema.json", &project.read("out/schema.json").replace('\n', "\r\n"));
    assert!(project.check().succeeded() && project.generate().files_written == 0);
    project.write("crds/bee.yaml", &crd("b.io", "Bee", &["v1"], &["sting"]));
    assert_eq!(project.check().drift[0].kind, DriftKind::Stale);
    project.generate();
    assert!(project.read("out/schema.json").contains("BeeSpecSting"));
}

#[test]
fn what_the_binder_refuses_is_left_out_with_a_warning_on_every_run() {
    let project = project();
    project.write("crds/bee.yaml", &crd("b.io", "Bee", &["v1"], &["pulumi", "sting"]));
    for _ in 0..2 {
        assert!(project.generate().diagnostics[0].message.contains("the key \"pulumi\""));
    }
}

#[test]
fn another_file_is_replaced_only_by_force() {
    let mut project = project();
    project.write("out/schema.json", "{}");
    project.refuses("did not write this file");
    assert_eq!(project.read("out/schema.json"), "{}");
    project.settings.force = true;
    assert_eq!(project.generate().files_written, 1);
    assert!(Engine::new(project.settings.clone()).generate(&[project.package.clone(), project.package]).is_err());
}

#[test]
fn the_schema_is_cached_like_an_sdk_but_has_no_units_in_the_report() {
    let project = project();
    let first = project.generate();
    assert_eq!((first.units_total, first.units_regenerated, first.files_parsed), (0, 0, 3));
    let second = project.generate();
    assert_eq!((second.files_parsed, second.files_written), (0, 0));

    project.remove("crds/bee.yaml");
    assert_eq!(project.generate().files_written, 1);
    assert!(!project.read("out/schema.json").contains("Bee"));
}

#[test]
fn keep_going_updates_the_schema_unless_it_would_lose_a_resource() {
    let mut project = project();
    project.settings.keep_going = true;
    project.write("crds/bee.yaml", &crd("b.io", "Bee", &["V1"], &["size"]));
    assert_eq!(project.run().files_written, 1);
    project.write("crds/ape.yaml", &crd("a.io", "Ape", &["v1"], &["tail"]));
    assert_eq!(project.run().files_written, 1);
    assert!(project.read("out/schema.json").contains("ApeSpecTail"));

    project.write("crds/ant.yaml", &crd("a.io", "Ant", &["V1"], &["size"]));
    for report in [project.run(), project.run(), project.check()] {
        let is_told = report.diagnostics.iter().any(|it| it.message.contains("schema is left as it was"));
        assert!(is_told && report.files_written == 0, "{report:#?}");
    }
    assert!(project.read("out/schema.json").contains("AntSpec"));
}
