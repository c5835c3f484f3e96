//! What each sort of change costs.

use std::fs::{self, File};

use crdsmith_engine::{DriftKind, Output, Report, Severity};

use crate::properties::languages;
use crate::support::{Project, crd, differences};

/// Files parsed, units regenerated, files written and files removed.
fn cost(report: &Report) -> [usize; 4] {
    [report.files_parsed, report.units_regenerated, report.files_written, report.files_removed]
}

#[test]
fn no_change_costs_nothing() {
    let report = Project::generated().generate();
    assert_eq!((report.units_total, cost(&report)), (2, [0; 4]));
}

#[test]
fn a_comment_or_a_move_regenerates_nothing() {
    let project = Project::generated();
    project.write("crds/ant.yaml", &format!("# A note.\n{}", project.read("crds/ant.yaml")));
    assert_eq!(cost(&project.generate()), [1, 0, 0, 0]);
    fs::rename(project.path("crds/ant.yaml"), project.path("crds/moved.yaml")).unwrap();
    assert_eq!(cost(&project.generate()), [0; 4]);
}

#[test]
fn a_new_field_rewrites_only_the_types_of_its_group() {
    let project = Project::generated();
    let before = project.sdk();
    project.write("crds/bee.yaml", &crd("b.io", "Bee", &["v1"], &["size", "wings"]));
    assert_eq!(cost(&project.generate()), [1, 1, 2, 0]);
    assert_eq!(differences(&before, &project.sdk()), ["types/b/v1/input.ts", "types/b/v1/output.ts"]);
}

#[test]
fn five_languages_parse_each_file_once_and_keep_going_alike() {
    let mut project = Project::new();
    let output = |(index, language)| Output::new(project.path(&format!("sdk/{index}")), language);
    project.package.outputs = languages(false).into_iter().enumerate().map(output).collect();
    assert_eq!(cost(&project.generate())[..2], [3, 10]);

    let before = project.sdk();
    project.settings.keep_going = true;
    project.write("crds/ant.yaml", "kind: CustomResourceDefinition\nspec: [");
    project.write("crds/bee.yaml", "kind: CustomResourceDefinition\nspec: [");
    let report = project.run();
    assert!(report.diagnostics.iter().all(|it| it.severity == Severity::Warning), "{report:#?}");
    assert_eq!(differences(&before, &project.sdk()), [""; 0]);
}

#[test]
fn a_removed_crd_leaves_no_file_or_folder() {
    let project = Project::generated();
    project.remove("crds/bee.yaml");
    assert_eq!(cost(&project.generate()), [0, 0, 3, 9]);
    assert_eq!(project.sdk(), project.clean_build());
}

#[test]
fn a_new_package_version_regenerates_no_unit() {
    let mut project = Project::generated();
    project.package.version = "v1.2.3".into();
    assert_eq!(cost(&project.generate()), [0, 0, 1, 0]);
    assert!(project.read("sdk/package.json").contains(r#""version": "1.2.3""#));
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let project = Project::new();
    // Old enough for its stamp to be trusted.
    std::thread::sleep(std::time::Duration::from_millis(100));
    project.generate();
    let time = project.path("crds/bee.yaml").metadata().unwrap().modified().unwrap();
    project.write("crds/bee.yaml", &crd("b.io", "Bee", &["v1"], &["buzz"]));
    File::open(project.path("crds/bee.yaml")).unwrap().set_modified(time).unwrap();
    assert_eq!(project.generate().units_regenerated, 1);
}

#[test]
fn a_damaged_or_unwritable_cache_costs_only_parsing() {
    let mut project = Project::generated();
    let damages: [fn(&mut Vec<u8>); 3] = [|bytes| bytes[0] ^= 1, |bytes| bytes.truncate(40), Vec::clear];
    for damage in damages {
        for entry in walkdir::WalkDir::new(project.path("cache")).min_depth(2).into_iter().flatten() {
            let mut bytes = fs::read(entry.path()).unwrap();
            damage(&mut bytes);
            fs::write(entry.path(), bytes).unwrap();
        }
        assert_eq!(cost(&project.generate()), [3, 2, 0, 0]);
    }
    project.settings.cache_dir = Some(project.path("crds/ant.yaml/cache"));
    assert_eq!(cost(&project.generate()), [3, 2, 0, 0]);
}

#[test]
fn an_edit_parses_no_sibling() {
    let project = Project::generated();
    project.write("crds/ant.yaml", &crd("a.io", "Ant", &["v1"], &["size", "legs"]));
    assert_eq!(cost(&project.generate()), [1, 1, 2, 0]);
    assert_eq!(project.sdk(), project.clean_build());
}

#[test]
fn another_language_or_option_parses_nothing() {
    let mut project = Project::generated();
    project.package.strict = true;
    assert_eq!(cost(&project.generate())[..2], [0, 2]);
    project.package.outputs.push(Output::new(project.path("sdk/python"), languages(false).remove(1)));
    assert_eq!(cost(&project.generate())[..2], [0, 2]);
    assert_eq!(project.sdk(), project.clean_build());
}

#[test]
fn the_cache_of_a_check_serves_another_checkout_and_hides_no_drift() {
    let mut first = Project::generated();
    first.settings.cache_dir = Some(first.path("ci-cache"));
    assert_eq!(cost(&first.check()), [3, 2, 0, 0]);

    let mut second = Project::generated();
    second.settings.cache_dir = first.settings.cache_dir.clone();
    let report = second.check();
    assert_eq!((cost(&report), report.succeeded()), ([0; 4], true));

    second.write("sdk/b/v1/bee.ts", "edited");
    let report = second.check();
    assert_eq!(cost(&report), [0, 1, 0, 0]);
    assert_eq!(Vec::from_iter(report.drift.into_iter().map(|it| it.path)), [second.path("sdk/b/v1/bee.ts")]);
}

#[test]
#[cfg(unix)]
fn the_cache_of_another_checkout_hides_no_link() {
    let (first, mut second) = (Project::generated(), Project::generated());
    second.settings.cache_dir = first.settings.cache_dir.clone();
    fs::remove_dir_all(second.path("sdk/a")).unwrap();
    std::os::unix::fs::symlink(first.path("sdk/a"), second.path("sdk/a")).unwrap();
    assert!(second.check().diagnostics.iter().any(|it| it.code.as_str() == "path-in-the-way"));
}

#[test]
fn warnings_are_repeated_from_the_cache_with_todays_lines() {
    let project = Project::new();
    let text = crd("c.io", "Cat", &["v1"], &["size"]).replace("{spec:", "{id: {type: Odd}, spec:");
    project.write("crds/cat.yaml", &text);
    let first = project.generate().diagnostics;
    assert_eq!(first.iter().map(|it| it.property.as_deref()).collect::<Vec<_>>(), [Some("id"); 2]);
    assert_eq!(project.generate().diagnostics, first);

    project.write("crds/cat.yaml", &format!("\n{text}"));
    let moved = project.generate();
    let lines: Vec<_> = moved.diagnostics.iter().map(|it| it.location.as_ref().unwrap().line).collect();
    assert_eq!((moved.units_regenerated, lines), (0, vec![Some(9); 2]));
}

#[test]
fn a_check_names_what_a_run_then_mends() {
    let project = Project::generated();
    assert!(project.check().succeeded());
    project.write("sdk/a/v1/ant.ts", "edited");
    project.remove("sdk/a/v1/ape.ts");
    project.remove("crds/bee.yaml");
    let before = project.sdk();

    let report = project.check();
    let kind = |path| report.drift.iter().find(|it| it.path == project.path(path)).map(|it| it.kind);
    assert_eq!(kind("sdk/a/v1/ant.ts"), Some(DriftKind::Stale));
    assert_eq!(kind("sdk/a/v1/ape.ts"), Some(DriftKind::Missing));
    assert_eq!(kind("sdk/b/v1/bee.ts"), Some(DriftKind::Leftover));
    assert_eq!(kind("sdk/a/v1/antList.ts"), None);
    assert_eq!(project.sdk(), before);

    project.generate();
    assert_eq!(project.sdk(), project.clean_build());
}

#[test]
fn a_check_makes_no_folder_and_takes_crlf_for_no_drift() {
    let project = Project::new();
    assert!(project.check().drift.iter().all(|it| it.kind == DriftKind::Missing) && !project.check().succeeded());
    assert!(!project.path("sdk").exists());
    project.generate();
    for (path, text) in project.sdk().iter().filter(|(_, text)| !text.is_empty()) {
        project.write(&format!("sdk/{path}"), &text.replace('\n', "\r\n"));
    }
    assert_eq!(project.check().drift, []);
}

#[test]
fn a_crlf_checkout_is_not_rewritten_with_or_without_a_cache() {
    let mut project = Project::generated();
    for (path, text) in project.sdk().iter().filter(|(_, text)| !text.is_empty()) {
        project.write(&format!("sdk/{path}"), &text.replace('\n', "\r\n"));
    }
    let checkout = project.sdk();
    assert_eq!(project.generate().units_regenerated, 0);
    project.settings.cache_dir = None;
    assert_eq!(project.generate().files_written, 0);
    assert_eq!(project.sdk(), checkout);
}

#[test]
fn runs_at_the_same_time_leave_a_clean_build() {
    let project = Project::new();
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| project.generate()))));
    assert_eq!(project.sdk(), project.clean_build());
}
