//! Bad input, with and without `keep_going`.

use crdsmith_engine::Severity;

use crate::support::{Project, crd, differences};

#[test]
fn one_run_reports_every_broken_file_and_writes_nothing() {
    let project = Project::new();
    project.write("crds/x.yaml", "a: [");
    project.write("crds/y.json", "{\"a\": ");
    let files: Vec<_> = project.run().diagnostics.into_iter().map(|it| it.location.unwrap().file).collect();
    assert_eq!(files, ["crds/x.yaml", "crds/y.json"].map(|path| project.path(path).display().to_string()));
    assert!(!project.path("sdk").exists());
}

#[test]
fn finding_nothing_is_an_error_that_keeps_the_output() {
    let mut project = Project::generated();
    project.settings.keep_going = true;
    project.package.include = vec!["other.io".into()];
    project.refuses("filtered out");
    project.write("pod.yaml", "kind: Pod");
    project.package.sources = vec![project.path("pod.yaml").into()];
    project.refuses("no CRD was found");
}

#[test]
fn the_same_version_twice_must_be_equal() {
    let project = Project::generated();
    project.write("crds/copy.yaml", &format!("# A copy.\n{}", project.read("crds/ant.yaml")));
    assert_eq!(project.generate().files_written, 0);
    project.write("crds/copy.yaml", &crd("a.io", "Ant", &["v1"], &["legs"]));
    project.refuses("a.io/v1/Ant is defined twice");
    let text = project.run().diagnostics[0].to_string();
    assert!(text.contains("copy.yaml:8") && text.contains("ant.yaml:8"), "{text}");
}

#[test]
fn excluding_a_broken_version_excuses_it() {
    let mut project = Project::generated();
    project.write("crds/cat.yaml", &crd("c.io", "Cat", &["v1"], &["size"]).replace("string", "[]"));
    project.refuses("must hold a string");
    project.package.exclude = vec!["*/Cat".into()];
    assert_eq!(project.generate().diagnostics, []);
}

#[test]
fn keep_going_keeps_a_broken_crds_output_and_updates_the_rest() {
    for (broken, edited, group, kind) in [("ant", "bee", "b", "Bee"), ("bee", "ant", "a", "Ant")] {
        let mut project = Project::generated();
        (project.settings.keep_going, project.settings.cache_dir) = (true, None);
        let (before, sound) = (project.sdk(), project.read(&format!("crds/{broken}.yaml")));
        project.write(&format!("crds/{broken}.yaml"), "a: [");
        project.write(&format!("crds/{edited}.yaml"), &crd(&format!("{group}.io"), kind, &["v1"], &["more"]));

        let report = project.run();
        assert!(!report.succeeded() && report.skipped == 1);
        assert!(report.diagnostics.iter().all(|it| it.severity == Severity::Warning));
        assert_eq!(
            differences(&before, &project.sdk()),
            ["input", "output"].map(|it| format!("types/{group}/v1/{it}.ts"))
        );

        project.write(&format!("crds/{broken}.yaml"), &sound);
        project.generate();
        assert_eq!(project.sdk(), project.clean_build());
    }
}

#[test]
fn keep_going_skips_a_broken_crd_that_never_had_output() {
    let mut project = Project::new();
    let clean = project.clean_build();
    project.settings.keep_going = true;
    project.write("crds/asp.yaml", &crd("a.io", "Asp", &["V1"], &["size"]));
    assert_eq!((project.run().skipped, project.sdk()), (1, clean));
}
