//! What `diff` says of the names in SDKs, and how it words a report.

use serde_json::{Value, json};

use crate::support::Repo;

const ALL: &str = "TypeScript, Python, Go, C#, Java";

/// `root` has the root schema's keywords, in YAML's flow style.
fn crd_with_root(group: &str, kind: &str, root: &str) -> String {
    format!(
        "---\n{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {{group: {group}, \
         names: {{kind: {kind}}}, versions: [{{name: v1, schema: {{openAPIV3Schema: {{type: object, {root}}}}}}}]}}}}\n"
    )
}

fn crd(group: &str, kind: &str, spec: &str) -> String {
    crd_with_root(group, kind, &format!("properties: {{spec: {{type: object, {spec}}}}}"))
}

fn car(properties: &str) -> String {
    crd("cars.io", "Car", &format!("properties: {{{properties}}}"))
}

/// The lines of the report that are breaking, without that word.
fn breaks(old: &str, new: &str, flags: &str) -> Vec<String> {
    let repo = Repo::new();
    repo.write("old.yaml", old);
    repo.write("new.yaml", new);
    let ran = repo.run_in("", &format!("crdsmith diff old.yaml new.yaml {flags}"));
    let lines: Vec<String> =
        ran.text.lines().filter_map(|line| line.strip_prefix("breaking: ")).map(Into::into).collect();
    assert_eq!(ran.code, i32::from(!lines.is_empty()), "{}", ran.text);
    lines
}

const NONE: [&str; 0] = [];
const BOX: &str = "{type: object, properties: {fooBar: {type: string}}}";

#[test]
fn an_ordinary_addition_is_compatible() {
    let (old, mode) = (car(&format!("a: {BOX}, b: {BOX}, mode: {{type: string, enum: [x]}}")), "enum: [w, x, z]");
    let new = old.replace("enum: [x]", mode).replacen("fooBar:", &format!("c: {BOX}, fooBar:"), 1)
        + &crd("cars.io", "Bus", "");
    assert_eq!(breaks(&old, &new, ""), NONE);
    assert_eq!(breaks(&old, &new, "--strict"), NONE);
}

#[test]
fn a_new_field_or_kind_takes_a_name() {
    let retry = format!("retry: {{type: object, properties: {{policy: {BOX}}}}}");
    assert_eq!(
        breaks(&car(&retry), &car(&format!("{retry}, retryPolicy: {BOX}")), ""),
        [format!(
            "Car cars.io/v1 spec.retry.policy: type renamed in {ALL}: CarSpecRetryPolicy -> CarSpecRetry_Policy \
             (the old name now stands for spec.retryPolicy)"
        )]
    );
    let with_patch = car(&retry) + &crd("cars.io", "CarPatch", "");
    let lines = breaks(&car(&retry), &with_patch, "--language go");
    assert_eq!(
        lines[0],
        "Car cars.io/v1: class renamed in Go: CarPatch -> Car_Patch (the old name now stands for the Kind CarPatch)"
    );
    assert_eq!(breaks(&car(&retry), &with_patch, "--no-patch"), NONE);
}

#[test]
fn a_sibling_group_renames_a_module_unless_the_module_has_a_name() {
    let old = car("") + &crd("cars.io", "Bus", "");
    let new = old.clone() + &crd("cars.m.io", "Car", "");
    assert_eq!(
        breaks(&old, &new, "--language python"),
        ["Bus, Car cars.io/v1: module renamed in Python: cars -> cars_io"]
    );
    assert_eq!(breaks(&old, &new, "--module cars.m.io=cars_m"), NONE);
}

#[test]
fn an_object_that_keeps_unknown_fields_loses_its_type() {
    let old = car(&format!("box: {BOX}"));
    let new = old.replace("box: {", "box: {x-kubernetes-preserve-unknown-fields: true, ");
    assert_eq!(
        breaks(&old, &new, ""),
        [format!(
            "Car cars.io/v1 spec.box: type removed in {ALL}: CarSpecBox \
             (a plain map takes its place, and sends a key such as foo_bar as it is, not as fooBar)"
        )]
    );
    assert_eq!(breaks(&old, &new, "--strict --language nodejs"), NONE);
}

#[test]
fn a_loosening_breaks_only_the_languages_whose_types_change() {
    let size = |keywords: &str| car(&format!("size: {{{keywords}}}"));
    assert_eq!(
        breaks(&size("type: string"), &size("type: string, nullable: true"), ""),
        ["Car cars.io/v1 spec.size: member type changed in TypeScript: string -> string | null"]
    );
    assert_eq!(breaks(&size("type: integer"), &size("type: number"), "--language nodejs"), NONE);
    let required = crd("cars.io", "Car", "required: [size], properties: {size: {type: string}}");
    assert_eq!(breaks(&required, &size("type: string"), ""), NONE);
    assert_eq!(
        breaks(&required, &size("type: string"), "--strict --language nodejs --language go"),
        ["Car cars.io/v1 spec.size: member type changed in Go: string -> *string"]
    );
}

#[test]
fn a_removed_field_is_reported_once() {
    let lines = breaks(&car(&format!("size: {{type: string}}, box: {BOX}")), &car("size: {type: string}"), "--strict");
    assert_eq!(lines, ["Car cars.io/v1 spec.box: field removed: object"]);
}

#[test]
fn members_that_an_sdk_adds_itself_count() {
    let root = |keys: &str| {
        let properties: String = keys.split(' ').map(|key| format!("{key}: {{type: string}}, ")).collect();
        crd_with_root(
            "cars.io",
            "Car",
            &format!("x-kubernetes-preserve-unknown-fields: true, properties: {{{properties}}}"),
        )
    };
    for (old, added, language, expected) in [
        ("size", "otherProperties", "go", "OtherProperties -> OtherProperties_"),
        ("isSecret", "getIsSecret", "go", "GetIsSecret -> IsSecret_"),
        ("pulumi", "pulumi_", "nodejs", "member removed in TypeScript: pulumi_"),
        ("Id", "id", "python", "member renamed in Python: id -> id_"),
    ] {
        let lines = breaks(&root(old), &root(&format!("{old} {added}")), &format!("--language {language}"));
        assert!(lines.iter().any(|line| line.contains(expected)), "{added}: {lines:?}");
    }
}

#[test]
fn json_has_an_object_for_each_kind_with_the_languages() {
    let repo = Repo::new();
    let both =
        |size: &str| ["Bus", "Car"].map(|kind| crd("cars.io", kind, &format!("properties: {{size: {size}}}"))).concat();
    repo.write("old.yaml", &both("{type: string}"));
    repo.write("new.yaml", &both("{type: string, nullable: true}"));
    let text = repo.fails("crdsmith diff old.yaml new.yaml --format json --quiet", &[]);
    let objects: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = json!({
        "type": "change", "impact": "breaking", "group": "cars.io", "kind": "Car", "version": "v1", "path": "spec.size",
        "aspect": "sdk-member-type", "old": "string", "new": "string | null", "languages": ["nodejs"],
    });
    assert_eq!((&objects[0]["kind"], &objects[1]), (&json!("Bus"), &expected));
}

#[test]
fn a_change_to_review_fails_only_on_request() {
    let repo = Repo::new();
    repo.write("old.yaml", &car("size: {type: string}"));
    repo.write("new.yaml", &car("size: {type: string, pattern: a}"));
    assert_eq!(repo.ok("crdsmith diff old.yaml new.yaml --quiet"), "");
    repo.fails("crdsmith diff old.yaml new.yaml --quiet --fail-on review", &["review: Car"]);
    repo.fails("crdsmith diff old.yaml new.yaml --format json --fail-on review", &[r#""success":false"#]);
    repo.ok("crdsmith diff new.yaml old.yaml --fail-on review");
}

#[test]
fn each_side_has_its_own_options() {
    let repo = Repo::new();
    repo.write("car.yaml", &crd("cars.io", "Car", "required: [size], properties: {size: {type: string}}"));
    let mut old = crdsmith_engine::Package::new([repo.path("car.yaml")]);
    let nodejs = crdsmith_engine::Language::Nodejs(crdsmith_engine::Nodejs::default());
    old.outputs.push(crdsmith_engine::Output::new(repo.path("sdk"), nodejs));
    let mut new = old.clone();
    (new.strict, new.patch) = (true, false);
    let mut settings = crdsmith_engine::Settings::default();
    settings.cache_dir = None;
    let report = crdsmith_engine::Engine::new(settings).diff(&old, &new).unwrap();
    let found: Vec<_> =
        report.changes.iter().map(|it| format!("{} {} {:?}", it.path, it.aspect, it.languages)).collect();
    assert_eq!(found, [r#" sdk-class ["nodejs"]"#, r#"spec.size sdk-member-type ["nodejs"]"#]);
    assert!(!repo.path("sdk").exists());
}

#[test]
#[ignore = "needs helm"]
fn a_chart_that_renders_in_part_removes_no_kind() {
    let repo = Repo::new();
    for chart in ["old", "new"] {
        repo.chart(chart, "1.0.0", "size");
        repo.write(&format!("{chart}/templates/car.yaml"), &car(""));
    }
    repo.write(
        "new/templates/car.yaml",
        &format!("{{{{ fail \"no\" }}}}\n{{{{ if .Values.a }}}}\n{}{{{{ end }}}}\n", car("")),
    );
    let text = repo.ok("crdsmith diff helm:old helm:new");
    assert!(text.contains("review: Car cars.io/v1: kind not found (") && !text.contains("kind removed"), "{text}");
}
