//! Folders that hold more than tidy CRDs: other files, patches, copies, and files that are being saved.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::support::{Repo, crd};

const GENERATE: &str = "crdsmith --nodejsPath sdk/p/nodejs crds";

fn with_ant_and_bee() -> Repo {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crds/bee.yaml", &crd("Bee", "size"));
    repo
}

fn first_lines(kind: &str) -> String {
    crd(kind, "size").split_once("spec:").unwrap().0.to_owned()
}

#[test]
fn a_found_file_that_defines_no_kind_is_passed_over_in_silence() {
    let repo = with_ant_and_bee();
    repo.write("crds/tsconfig.json", "{ /* checks */ \"strict\": true, // all\n}");
    repo.write("crds/template.yaml", "kind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n{{- end }}\n");
    repo.write("crds/vault.yml", "$ANSIBLE_VAULT;1.1;AES256\n6231\n");
    repo.write("crds/empty.yaml", "");
    repo.write("crds/deep.json", &"[".repeat(10_000));
    fs::write(repo.path("crds/binary.yaml"), [0, 159, 146, 150]).unwrap();
    for source in ["crds", "crds/*"] {
        assert_eq!(repo.ok(&format!("crdsmith list {source}")).lines().count(), 2);
    }
    repo.fails("crdsmith list crds crds/deep.json", &["deep.json"]);
}

#[test]
fn a_broken_crd_fails_the_folder_and_list_can_keep_going() {
    let repo = with_ant_and_bee();
    repo.write("crds/cat.yaml", &format!("{}  bad: [\n", crd("Cat", "size")));
    repo.fails("crdsmith list crds", &["error[invalid-syntax]", "crds/cat.yaml", "`--ignore`"]);
    repo.fails("crdsmith list crds --keep-going", &["warning[invalid-syntax]", "ant.example.com/v1/Ant"]);
    repo.ok("crdsmith list crds --ignore cat.yaml");
}

#[test]
fn a_file_that_is_cut_short_never_removes_its_sdk() {
    let repo = with_ant_and_bee();
    let yaml = format!("# Generated.\n---\n{}", crd("Bee", "size"));
    let json = serde_json::to_string(&serde_yaml::from_str::<serde_json::Value>(&yaml).unwrap()).unwrap();
    repo.ok(GENERATE);
    for text in [yaml, json] {
        for length in (0..60).step_by(3).chain((60..text.len()).step_by(23)) {
            repo.write("crds/bee.yaml", &text[..length]);
            let ran = repo.run_in("", GENERATE);
            assert!(repo.path("sdk/p/nodejs/bee/v1/bee.ts").exists(), "{:?}\n{ran:?}", &text[..length]);
        }
    }
    repo.write("crds/bee.yaml", "");
    repo.fails(GENERATE, &["output-preserved", "crds/bee.yaml, which is now empty"]);
}

#[test]
fn an_emptied_file_takes_no_resource_out_of_the_pulumi_schema() {
    let repo = with_ant_and_bee();
    repo.ok("crdsmith --schema-path schema.json crds");
    repo.write("crds/bee.yaml", "");
    repo.fails("crdsmith --schema-path schema.json crds", &["output-preserved", "v1:Bee", "crds/bee.yaml"]);
}

#[test]
fn a_file_that_was_always_empty_does_not_keep_a_deleted_kind() {
    let repo = with_ant_and_bee();
    File::create(repo.path("crds/values.yaml")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    repo.ok(GENERATE);
    repo.ok("rm crds/bee.yaml");
    repo.ok(GENERATE);
    assert!(!repo.has("Bee", "size"));
}

#[test]
fn a_dangling_link_fails_only_a_run_that_would_remove_files() {
    let repo = with_ant_and_bee();
    std::os::unix::fs::symlink("../cat.yaml", repo.path("crds/cat.yaml")).unwrap();
    assert!(repo.ok(GENERATE).contains("this link leads to nothing"));
    repo.write("cat.yaml", &crd("Cat", "size"));
    repo.ok(GENERATE);
    repo.ok("rm cat.yaml");
    repo.fails(GENERATE, &["output-preserved", "crds/cat.yaml"]);
}

#[test]
fn patches_are_not_crds() {
    let repo = with_ant_and_bee();
    repo.write("crds/beside-its-base.yaml", &first_lines("Ant"));
    repo.write("crds/patches/unused.yaml", &first_lines("Cat"));
    repo.write(
        "crds/overlay/listed.yaml",
        &format!("{}spec: {{conversion: {{strategy: None}}}}\n", first_lines("Dog")),
    );
    repo.write("crds/overlay/kustomization.yaml", "resources: [../eel.yaml]\npatches: [{path: ./listed.yaml}]\n");
    assert_eq!(repo.ok("crdsmith list crds").lines().count(), 2);
    repo.write("crds/eel.yaml", &first_lines("Eel"));
    repo.fails("crdsmith list crds", &["crds/eel.yaml"]);
}

#[test]
fn a_version_that_is_cut_short_is_not_taken_for_a_patch() {
    let repo = with_ant_and_bee();
    repo.write("crds/ant-v2.yaml", &crd("Ant", "size").replace("name: v1", "name: v2"));
    repo.ok(GENERATE);
    repo.write("crds/ant-v2.yaml", &first_lines("Ant"));
    repo.fails(GENERATE, &["output-preserved", "crds/ant-v2.yaml"]);
}

#[test]
fn copies_that_differ_only_in_words_give_the_fuller_sdk_in_any_order() {
    let short = crd("Ant", "size").replace("metadata:\n", "metadata:\n  labels: {from: chart}\n");
    let long = format!("{}                description: In metres.\n", crd("Ant", "size"));
    let sdks = [[&short, &long], [&long, &short], [&long, &long]].map(|[first, second]| {
        let repo = Repo::new();
        repo.write("crds/a.yaml", first);
        repo.write("crds/b.yaml", second);
        repo.ok(GENERATE);
        repo.texts("sdk")
    });
    assert!(sdks[0].values().any(|text| text.contains("In metres.")));
    assert!(sdks[0] == sdks[1] && sdks[0] == sdks[2]);
}

#[test]
fn copies_that_really_differ_say_where_and_how_to_choose() {
    let rule = "                x-kubernetes-validations: [{rule: self != ''}]\n";
    let cases = [
        (crd("Ant", "colour"), "`spec.colour`"),
        (crd("Ant", "size").replace("Namespaced", "Cluster"), "`scope`"),
        (crd("Ant", "size") + rule, "of `spec.size`"),
    ];
    for (copy, place) in cases {
        let repo = with_ant_and_bee();
        repo.write("crds/old/ant.yaml", &copy);
        repo.write("crds/older/ant.yaml", &copy);
        let said = repo.fails("crdsmith list crds", &[place, "1 more copy", "`--ignore 'crds/old/ant.yaml'`"]);
        assert_eq!(said.matches("error[").count(), 1, "{said}");
        repo.ok("crdsmith list crds --ignore crds/old/ant.yaml --ignore older");
    }
}

#[test]
fn many_warnings_of_one_kind_are_counted_and_json_has_all() {
    let repo = Repo::new();
    for number in 0..10 {
        repo.write(&format!("crds/{number}.yaml"), &crd(&format!("Ant{number}"), "on"));
    }
    let said = repo.ok("crdsmith list crds");
    assert_eq!(said.matches("warning[boolean-key]").count(), 4, "{said}");
    assert!(said.contains("7 more warnings of this kind"), "{said}");
    assert_eq!(repo.ok("crdsmith list crds --format json").matches("boolean-key").count(), 10);
}
