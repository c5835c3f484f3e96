//! Kinds that are derived from other objects, beside real CRDs.

use crdsmith_engine::{Dotnet, Language};

use crate::support::{Project, crd, differences};

fn xrd(group: &str, kind: &str) -> String {
    crd(group, kind, &["v1"], &["derived"])
        .replace("apiextensions.k8s.io", "apiextensions.crossplane.io")
        .replace("CustomResourceDefinition", "CompositeResourceDefinition")
}

#[test]
fn a_real_crd_wins_in_either_order() {
    let project = Project::generated();
    let before = project.sdk();
    for file in ["crds/0.yaml", "crds/z.yaml"] {
        project.write(file, &xrd("a.io", "Ant"));
        assert_eq!(project.generate().diagnostics, []);
        assert_eq!(differences(&project.sdk(), &before), [""; 0]);
        project.remove(file);
    }
}

#[test]
fn only_the_derived_group_takes_its_full_name_in_a_clash() {
    let project = Project::generated();
    project.write("crds/xrd.yaml", &xrd("a.com", "Ant"));
    assert_eq!(project.generate().diagnostics.len(), 1);
    assert!(project.read("sdk/a/v1/ant.ts").contains("kubernetes:a.io/v1:Ant"));
    assert!(project.read("sdk/a_com/v1/ant.ts").contains("kubernetes:a.com/v1:Ant"));
}

#[test]
fn a_derived_kind_that_would_rename_the_module_of_its_groups_crds_is_left_out() {
    let project = Project::new();
    project.write("crds/asp.yaml", &crd("a.com", "Asp", &["v1"], &["size"]));
    project.generate();
    let before = project.sdk();
    project.write("crds/xrd.yaml", &xrd("a.com", "Ant"));
    let diagnostics = project.generate().diagnostics;
    assert!(diagnostics[0].message.contains("left out of the module `a`"), "{diagnostics:?}");
    assert_eq!(differences(&project.sdk(), &before), [""; 0]);
}

#[test]
fn a_derived_module_does_not_take_the_folder_of_another_module() {
    // In C#, the modules `a_b` and `ab` differ only in case.
    let mut project = Project::empty();
    project.package.outputs[0].language = Language::Dotnet(Dotnet::default());
    project.write("crds/ant.yaml", &crd("ab.io", "Ant", &["v1"], &["size"]));
    project.generate();
    let before = project.sdk();
    project.write("crds/xrd.yaml", &xrd("a-b.io", "Bee"));
    let diagnostics = project.generate().diagnostics;
    assert!(diagnostics.iter().any(|warning| warning.message.contains("would share a folder")), "{diagnostics:?}");
    let after = project.sdk();
    assert!(before.keys().all(|path| after.contains_key(path)), "{:?}", after.keys());
}
