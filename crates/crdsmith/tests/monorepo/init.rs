//! Which CRDs `init` takes from an untidy repository, and what it says of the others.

use crate::support::{Repo, crd};

/// The config from its first package on.
fn packages(repo: &Repo) -> String {
    let config = repo.read("crdsmith.toml");
    config.find("[package.").map_or(String::new(), |start| config[start..].to_owned())
}

#[track_caller]
fn assert_says(said: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{phrases:?}\n{said}");
}

#[test]
fn takes_an_operators_own_crds_once() {
    let repo = Repo::new();
    repo.write("go.mod", "module example.com/acme/ant-operator/v2\n");
    repo.write("api/v1/groupversion_info.go", "// +groupName=ant.example.com\npackage v1\n");
    repo.write("config/crd/bases/ant.yaml", &crd("Ant", "size"));
    repo.write("config/crd/patches/webhook.yaml", crd("Ant", "size").split_once("spec:").unwrap().0);
    repo.write("bundle/manifests/ant.yaml", &crd("Ant", "old"));
    repo.write("chart/Chart.yaml", "apiVersion: v2\nname: ants\nversion: 1.0.0\n");
    repo.write("chart/crds/ant.yaml", &crd("Ant", "size"));
    repo.write("acceptance-tests/crds/bee.yaml", &crd("Bee", "size"));
    repo.write("third_party/crds/cat.yaml", &crd("Cat", "size"));

    let said = repo.ok("crdsmith init");
    assert_eq!(packages(&repo), "[package.ant-operator]\nsources = [\"config/crd/bases\"]\n");
    assert_says(
        &said,
        &[
            "ant-operator: 1 Kind in config/crd/bases",
            "bundle/manifests: another copy of the CRDs in config/crd/bases",
            "chart/crds: another copy",
            "acceptance-tests/crds: test data",
            "third_party/crds: a third party's",
            "`crdsmith regen`",
            "`crdsmith link`",
        ],
    );
    assert!(!said.contains("patches"), "{said}");
    assert_says(&repo.read("crdsmith.toml"), &["[defaults]\nnodejs = { compiled = true }\nno-list = true\n"]);
    repo.ok("crdsmith regen");
    assert!(repo.path("sdk/ant-operator/nodejs/ant/v1/ant.d.ts").exists());
}

#[test]
fn takes_the_newest_release_and_each_kind_once() {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    for (release, field) in [("1.9.0", "old"), ("1.10.0", "size"), ("1.11.0-rc1", "untried")] {
        repo.write(&format!("deploy/zoo-{release}.yaml"), &format!("{}---\n{}", crd("Ant", field), crd("Bee", field)));
    }
    assert_says(
        &repo.ok("crdsmith init"),
        &["deploy/zoo-1.9.0.yaml: another copy of the CRDs in deploy/zoo-1.10.0.yaml"],
    );
    let expected = "[package.ant-crds]\nsources = [\"crds\"]\n\n\
                    [package.bee-crds]\nsources = [\"deploy/zoo-1.10.0.yaml\"]\ninclude = [\"bee.example.com\"]\n";
    assert_eq!(packages(&repo), expected);
    assert_eq!(repo.summary("", "crdsmith regen")["units_total"], 2);
}

#[test]
fn puts_the_folders_of_one_group_in_one_package() {
    let repo = Repo::new();
    repo.write("apis/ant/definition.yaml", &crd("Ant", "size").replace("ant.example", "zoo.example"));
    repo.write("apis/bee/definition.yaml", &crd("Bee", "size").replace("bee.example", "zoo.example"));
    repo.ok("crdsmith init");
    assert_eq!(packages(&repo), "[package.zoo-crds]\nsources = [\n    \"apis/ant\",\n    \"apis/bee\",\n]\n");
}

#[test]
fn takes_examples_only_for_want_of_better() {
    let repo = Repo::new();
    repo.write("examples/ant.yaml", &crd("Ant", "size"));
    repo.write("test/bee.yaml", &crd("Bee", "size"));
    repo.ok("crdsmith init");
    assert_eq!(packages(&repo), "[package.ant-crds]\nsources = [\"examples\"]\n");

    repo.ok("rm crdsmith.toml");
    repo.write("deploy/cat.yaml", &crd("Cat", "size"));
    repo.write("pkg/apis/doc.go", "// +groupName=ant.example.com\n");
    repo.ok("crdsmith init");
    assert_says(&packages(&repo), &["\"examples\"", "\"deploy\""]);
}

#[test]
fn names_what_it_passed_over_when_it_takes_nothing() {
    let repo = Repo::new();
    assert_says(&repo.ok("crdsmith init"), &["No CRD was found"]);
    repo.ok("rm crdsmith.toml");
    repo.write(".gitignore", "out\n");
    repo.write("out/ant.yaml", &crd("Ant", "size"));
    repo.write("vendor/zoo/bee.yaml", &crd("Bee", "size"));
    let said = repo.ok("crdsmith init");
    assert_says(&said, &["out: ignored by git", "vendor/zoo: a dependency", "crdsmith add"]);
    assert!(!said.contains("No CRD") && packages(&repo).is_empty(), "{said}");
}

#[test]
#[ignore = "needs git"]
fn takes_a_tracked_file_that_gitignore_lists() {
    let repo = Repo::new();
    repo.write("zoo/ant-crds.yaml", &crd("Ant", "size"));
    repo.commit("");
    repo.write(".gitignore", "*-crds.yaml\n");
    repo.write("zoo/bee-crds.yaml", &crd("Bee", "size"));
    repo.write("zoo/new.yaml", &crd("Cat", "size"));
    repo.ok("crdsmith init");
    assert_eq!(packages(&repo), "[package.zoo]\nsources = [\n    \"zoo/ant-crds.yaml\",\n    \"zoo/new.yaml\",\n]\n");
}
