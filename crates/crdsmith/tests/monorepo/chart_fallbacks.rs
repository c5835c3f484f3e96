//! Charts that do not render, that keep CRDs in other folders, or that a search comes across.

use std::fs;

use crate::charts::kinds;
use crate::support::{Repo, crd};

const REQUIRES_VALUE: &str = "kind: ConfigMap\nmetadata: {name: {{ required \"name it\" .Values.name }}}\n";

fn templated(kind: &str) -> String {
    format!("{{{{ if not .Values.off }}}}\n{}{{{{ end }}}}\n", crd(kind, "size"))
}

/// A chart with Ant in `crds/`, Bee in a template, Cat in a plain template, and Dog in a packed subchart.
fn zoo(repo: &Repo, folder: &str) {
    repo.chart(folder, "1.0.0", "size");
    repo.write(&format!("{folder}/templates/bee.yaml"), &templated("Bee"));
    repo.write(&format!("{folder}/templates/cat.yaml"), &crd("Cat", "size"));
    repo.write("../farm/Chart.yaml", "apiVersion: v2\nname: farm\nversion: 1.0.0\n");
    repo.write("../farm/crds/dog.yaml", &crd("Dog", "size"));
    repo.ok(&format!("helm package ../farm --destination {folder}/charts"));
}

#[test]
#[ignore = "needs helm"]
fn a_chart_that_lacks_something_gives_its_plain_crds_and_fitting_advice() {
    let chart = "apiVersion: v2\nname: zoo\nversion: 1.0.0\n";
    for (file, text, advice) in [
        ("templates/map.yaml", REQUIRES_VALUE.to_owned(), "`--helm-set KEY=VALUE`"),
        ("templates/map.yaml", "name: {{ .Values.a.b }}".into(), "`--helm-set KEY=VALUE`"),
        ("values.schema.json", r#"{"required": ["name"]}"#.into(), "`--helm-set KEY=VALUE`"),
        ("Chart.yaml", format!("{chart}kubeVersion: <1.10.0\n"), "`--helm-kube-version`"),
    ] {
        let repo = Repo::new();
        zoo(&repo, "zoo");
        repo.write(&format!("zoo/{file}"), &text);
        repo.ok("tar -czf zoo.tgz zoo");
        for source in ["helm:zoo", "helm:zoo.tgz"] {
            assert_eq!(kinds(&repo, source), ["Ant", "Cat", "Dog"]);
        }
        let printed = repo.ok("crdsmith list helm:zoo");
        assert!(["warning", "templates/bee.yaml", advice].iter().all(|part| printed.contains(part)), "{printed}");
    }
}

#[test]
#[ignore = "needs helm"]
fn a_chart_is_rendered_without_a_missing_dependency_unless_its_templates_use_the_dependency() {
    let repo = Repo::new();
    zoo(&repo, "zoo");
    let dependencies = "[{name: farm, version: 1.0.0}, {name: gone, version: 1.0.0}, {name: gone, alias: other}]";
    repo.write("zoo/Chart.yaml", &format!("apiVersion: v2\nname: zoo\nversion: 1.0.0\ndependencies: {dependencies}\n"));
    for source in ["helm:zoo", "zoo"] {
        assert_eq!(kinds(&repo, source), ["Ant", "Bee", "Cat", "Dog"]);
    }
    repo.configure("'helm:zoo'");
    assert!(
        repo.ok("crdsmith regen").contains("any CRDs of gone are missing") && !repo.path("zoo/charts/gone").exists()
    );
    fs::remove_file(repo.path("zoo/charts/farm-1.0.0.tgz")).unwrap();
    repo.fails("crdsmith regen", &["read only in part", "`helm dependency build`"]);

    repo.write("zoo/templates/map.yaml", "{{ include \"gone.name\" . }}");
    assert_eq!(kinds(&repo, "helm:zoo"), ["Ant", "Cat"]);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_that_is_read_in_part_removes_no_generated_file() {
    for source in ["'helm:zoo'", "'zoo'"] {
        let repo = Repo::new();
        zoo(&repo, "zoo");
        repo.configure(source);
        repo.ok("crdsmith regen");
        repo.write("zoo/templates/map.yaml", REQUIRES_VALUE);
        repo.fails("crdsmith regen", &["helm:zoo", "read only in part", "the source's `helm-set`"]);
        assert!(repo.has("Bee", "size"));
    }
}

#[test]
#[ignore = "needs helm"]
fn a_mistake_in_the_values_or_in_a_template_is_an_error() {
    let repo = Repo::new();
    zoo(&repo, "zoo");
    repo.write("values.yaml", "{");
    for flag in ["--helm-set a", "--helm-values values.yaml", "--helm-kube-version new"] {
        repo.fails(&format!("crdsmith list helm:zoo {flag}"), &["correct `--helm-set`"]);
    }
    repo.write("zoo/templates/bee.yaml", "{{ if }}");
    repo.fails("crdsmith list helm:zoo", &["bee.yaml", "`helm template`"]);
}

#[test]
#[ignore = "needs helm"]
fn crds_in_other_folders_are_found_unless_they_are_rendered_or_not_the_charts_own() {
    let repo = Repo::new();
    repo.write("zoo/Chart.yaml", "apiVersion: v2\nname: zoo\nversion: 1.0.0\n");
    repo.write("zoo/files/ant.yaml", &crd("Ant", "'{{ size }}'"));
    assert_eq!(kinds(&repo, "helm:zoo"), ["Ant"]);

    repo.write("zoo/files/bee.yaml", &crd("Bee", "before"));
    repo.write("zoo/files/cat.yaml", &crd("Cat", "{{ .Chart.Name }}"));
    let template = "{{ .Files.Get \"files/bee.yaml\" | replace \"before\" \"after\" }}\n---\n{{ tpl (.Files.Get \"files/cat.yaml\") . }}";
    repo.write("zoo/templates/crds.yaml", template);
    repo.write("zoo/tests/dog.yaml", &crd("Dog", "size"));
    repo.write("zoo/old/eel.yaml", &crd("Eel", "size"));
    repo.write("zoo/.helmignore", "old/\n");
    repo.ok("helm package zoo");
    for source in ["helm:zoo", "helm:zoo-1.0.0.tgz"] {
        assert_eq!(kinds(&repo, source), ["Ant", "Bee", "Cat"]);
    }
    assert_eq!(kinds(&repo, "helm:zoo --ignore files"), ["Bee", "Cat"]);
}

#[test]
#[ignore = "needs helm and git"]
fn a_chart_in_a_folder_a_glob_or_a_commit_is_rendered() {
    let mut repo = Repo::new();
    zoo(&repo, "deploy/zoo");
    repo.write("deploy/eel.yaml", &crd("Eel", "size"));
    repo.commit("");
    for source in [".", "deploy", "'**/*.yaml'", "'git+.#main'"] {
        assert_eq!(kinds(&repo, source), ["Ant", "Bee", "Cat", "Dog", "Eel"], "{source}");
    }
    assert_eq!(kinds(&repo, ". --ignore deploy/zoo/charts --ignore bee.yaml"), ["Ant", "Cat", "Eel"]);

    repo.write("deploy/zoo/templates/broken.yaml", "{{ if }}");
    assert_eq!(kinds(&repo, "."), ["Ant", "Cat", "Dog", "Eel"]);

    // helm is not needed where no template defines a Kind.
    fs::remove_dir_all(repo.path("deploy/zoo/charts")).unwrap();
    fs::remove_file(repo.path("deploy/zoo/templates/bee.yaml")).unwrap();
    repo.env.push(("PATH", repo.path("deploy").display().to_string()));
    assert_eq!(kinds(&repo, "."), ["Ant", "Cat", "Eel"]);
    assert!(!repo.ok("crdsmith list .").contains("warning"));
}
