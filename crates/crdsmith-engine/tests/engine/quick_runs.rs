//! In watch mode a save runs quickly, and must still leave what a clean build gives.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crdsmith_engine::{Engine, Output, Package, Report};

use crate::properties::languages;
use crate::support::{Project, crd};

struct Watching<'p> {
    project: &'p Project,
    reports: Receiver<Report>,
}

impl Watching<'_> {
    fn next(&self) -> Report {
        self.reports.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    /// Replaces the file in one step, so that the save causes a single run.
    fn save(&self, path: &str, text: &str) -> Report {
        self.project.write("draft", text);
        std::fs::rename(self.project.path("draft"), self.project.path(path)).unwrap();
        self.next()
    }
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn watch(project: &Project, test: impl FnOnce(&Watching<'_>)) {
    watch_packages(project, std::slice::from_ref(&project.package), test);
}

fn watch_packages(project: &Project, packages: &[Package], test: impl FnOnce(&Watching<'_>)) {
    let (stop, (sender, reports)) = (AtomicBool::new(false), mpsc::channel());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let on_run = |report: &Report| _ = sender.send(report.clone());
            Engine::new(project.settings.clone()).watch(packages, &stop, on_run).unwrap();
        });
        let (_stop, watching) = (StopOnDrop(&stop), Watching { project, reports });
        assert!(watching.next().succeeded());
        test(&watching);
    });
}

#[test]
fn a_save_looks_at_no_other_module_and_a_full_run_follows() {
    let project = Project::new();
    watch(&project, |watching| {
        project.write("sdk/b/v1/bee.ts", "damaged");
        let quick = watching.save("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["size", "legs"]));
        assert_eq!((quick.files_parsed, quick.units_regenerated, quick.units_total, quick.files_written), (1, 1, 2, 2));
        assert_eq!(watching.next().files_written, 1);
        assert_eq!(project.sdk(), project.clean_build());
    });
}

#[test]
fn every_sort_of_save_gives_a_clean_build_at_once() {
    let in_language = |index| {
        let mut project = Project::new();
        project.package.outputs = vec![Output::new(project.path("sdk"), languages(false).remove(index))];
        project
    };
    let mut with_schema = Project::new();
    with_schema.package.outputs[0].path = with_schema.path("sdk/nodejs");
    with_schema.package.schema_path = Some(with_schema.path("sdk/schema.json"));
    for project in (0..languages(false).len()).map(in_language).chain([with_schema]) {
        watch(&project, |watching| {
            for text in [
                crd("a.io", "Ant", &["v1"], &["size"]).replace("string", "integer"),
                crd("a.io", "Ant", &["v1"], &["size", "legs"]),
                crd("a.io", "Ant", &["v1"], &["legs"]),
                crd("a.io", "Ant", &["v1", "v2"], &["legs"]),
                crd("b.io", "Ant", &["v1", "v2"], &["legs"]),
                crd("b.io", "Ant", &["v1", "v2"], &["legs"]).replace("string", "boolean"),
            ] {
                assert!(watching.save("crds/ant.yaml", &text).succeeded());
                assert_eq!(project.sdk(), project.clean_build(), "{text}");
            }
        });
    }
}

#[test]
fn a_save_that_makes_two_copies_differ_is_an_error() {
    let project = Project::new();
    project.write("crds/copy.yaml", &project.read("crds/ant.yaml"));
    watch(&project, |watching| {
        let before = project.sdk();
        assert!(!watching.save("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["legs"])).succeeded());
        assert_eq!(project.sdk(), before);
    });
}

#[test]
fn a_save_reports_the_warnings_of_a_full_run() {
    let odd = |group, kind| crd(group, kind, &["v1"], &["size"]).replace("{spec:", "{id: {type: Odd}, spec:");
    let project = Project::new();
    project.write("crds/bee.yaml", &odd("b.io", "Bee"));
    // Only watch mode asks whether an API server would accept the CRDs.
    let about_id = |report: Report| {
        Vec::from_iter(report.diagnostics.into_iter().filter(|it| !it.code.as_str().ends_with("-crd")))
    };
    watch(&project, |watching| {
        let (warned, moved) = (odd("a.io", "Ant"), format!("\n{}", odd("a.io", "Ant")));
        for (text, count) in [(warned, 4), (moved, 4), (crd("a.io", "Ant", &["v1"], &["size"]), 2)] {
            let reported = about_id(watching.save("crds/ant.yaml", &text));
            assert_eq!((reported.len(), &reported), (count, &about_id(project.check())));
        }
    });
}

#[test]
fn a_removed_sdk_is_written_again_by_the_next_save() {
    let project = Project::new();
    watch(&project, |watching| {
        std::fs::remove_dir_all(project.path("sdk")).unwrap();
        watching.save("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["legs"]));
        assert_eq!(project.sdk(), project.clean_build());
    });
}

#[test]
fn a_save_of_a_file_with_many_groups_regenerates_only_the_edited_group() {
    let project = Project::empty();
    let bundle = |field| crd("a.io", "Ant", &["v1"], &[field]) + &crd("b.io", "Bee", &["v1"], &["size"]);
    project.write("crds/all.yaml", &bundle("size"));
    watch(&project, |watching| {
        assert_eq!(watching.save("crds/all.yaml", &format!("# A note.\n{}", bundle("size"))).units_regenerated, 0);
        assert_eq!(watching.save("crds/all.yaml", &bundle("legs")).units_regenerated, 1);
        assert_eq!(project.sdk(), project.clean_build());
    });
}

#[test]
#[cfg(unix)]
fn a_save_also_reaches_a_package_that_links_to_the_file() {
    let project = Project::new();
    std::os::unix::fs::symlink("crds/ant.yaml", project.path("link.yaml")).unwrap();
    let mut linking = Package::new([project.path("link.yaml")]);
    linking.outputs.push(Output::new(project.path("other-sdk"), languages(false).remove(0)));
    watch_packages(&project, &[project.package.clone(), linking], |watching| {
        let report = watching.save("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["legs"]));
        assert_eq!((report.succeeded(), report.units_regenerated), (true, 2));
    });
}

#[test]
fn the_full_run_still_follows_if_watching_stops_first() {
    let project = Project::new();
    watch(&project, |watching| {
        project.write("sdk/b/v1/bee.ts", "damaged");
        watching.save("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["legs"]));
    });
    assert_eq!(project.sdk(), project.clean_build());
}
