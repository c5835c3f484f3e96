//! What `--with-crds` writes, and when. The suite of each language runs the component.

use crate::support::{Repo, crd};

const LANGUAGES: &str = "--nodejsPath sdk/nodejs --pythonPath sdk/python --goPath sdk/go --dotnetPath sdk/dotnet \
                         --javaPath sdk/java";

#[test]
fn an_edit_rewrites_only_the_files_of_its_own_module() {
    let repo = Repo::new();
    let generate = format!("crdsmith all.yaml --with-crds {LANGUAGES}");
    let write = |ant: String| repo.write("all.yaml", &[ant, crd("Bee", "size")].join("---\n"));
    write(crd("Ant", "size"));
    repo.ok(&generate);
    write(crd("Ant", "size") + "# A comment.\n");
    assert_eq!(repo.summary("", &generate)["units_regenerated"], 0);

    // A short name is in no type, so only the five files that hold the CRD change.
    write(crd("Ant", "size").replace("plural: ants", "plural: ants, shortNames: [emmet]"));
    let summary = repo.summary("", &generate);
    assert_eq!((&summary["units_regenerated"], &summary["files_written"]), (&5.into(), &5.into()));
    assert_eq!(repo.texts("sdk").values().filter(|text| text.contains("emmet")).count(), 5);
    repo.ok(&format!("{generate} --check --no-cache"));
}

#[test]
fn removing_a_module_or_the_option_leaves_no_crd_behind() {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crds/bee.yaml", &crd("Bee", "size"));
    repo.ok(&format!("crdsmith crds/ant.yaml {LANGUAGES}"));
    let without_crds = repo.texts("sdk");
    repo.ok(&format!("crdsmith crds --with-crds {LANGUAGES}"));
    repo.ok(&format!("crdsmith crds/ant.yaml --with-crds {LANGUAGES}"));
    assert!(repo.texts("sdk").values().all(|text| !text.contains("bee.example.com")));
    repo.ok(&format!("crdsmith crds/ant.yaml {LANGUAGES}"));
    assert!(repo.texts("sdk") == without_crds);
}

#[test]
fn problems_of_the_crds_are_reported_on_every_run() {
    let repo = Repo::new();
    repo.write("crdsmith.toml", "[package.p]\nsources = ['crds']\nwith-crds = true\nnodejs = true\ngo = true\n");
    repo.write("crds/ant.yaml", &crd("Ant", "size").replace("storage: true", "storage: false"));
    repo.fails("crdsmith regen", &["no version has `storage: true`", "ant.yaml"]);

    repo.write("crds/ant.yaml", &(crd("Ant", "size") + "  conversion: {strategy: Webhook}\n"));
    repo.write("crds/bee.yaml", &crd("Bee", "size").replace("k8s.io/v1\n", "k8s.io/v1beta1\n"));
    for _ in 0..2 {
        let text = repo.ok("crdsmith regen");
        assert_eq!((text.matches("needs its operator").count(), text.matches("v1/Bee, because").count()), (1, 1));
    }
    assert!(repo.has("Bee", "size") && repo.read("sdk/p/nodejs/bee/_crds.ts").contains("`[]`"));
}

#[test]
fn a_converted_program_installs_the_crds_unless_something_else_does() {
    let repo = Repo::new();
    repo.write("crdsmith.toml", "[package.p]\nsources = ['ant.yaml']\nwith-crds = true\nnodejs = true\n");
    repo.write("ant.yaml", &crd("Ant", "size"));
    let ant = "apiVersion: ant.example.com/v1\nkind: Ant\nmetadata: {name: a, namespace: b}\n";
    repo.write(
        "objects.yaml",
        &format!("{ant}---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c, namespace: b}}\n"),
    );
    let convert = |arguments: &str| repo.ok(&format!("crdsmith convert --language nodejs objects.yaml {arguments}"));
    let program = convert("");
    assert!(program.contains("const crds = new crdSet.CrdSet(\"crds\");"), "{program}");
    assert_eq!(program.matches("dependsOn: [crds]").count(), 1, "{program}");
    assert!(!convert("--import").contains("CrdSet") && !convert("ant.yaml").contains("CrdSet"));
}
