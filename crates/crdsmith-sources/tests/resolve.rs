//! Which files a source stands for.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crdsmith_sources::{Context, Request, Resolved, SourceOptions};
use crdsmith_store::Store;

fn resolve(sources: &[PathBuf]) -> Resolved {
    resolve_from(Path::new(""), sources, &SourceOptions::default())
}

fn resolve_from(base: &Path, sources: &[PathBuf], options: &SourceOptions) -> Resolved {
    let requests = sources.iter().map(|it| Request { text: it.as_os_str(), base, options });
    let context = Context {
        store: Store::new(None),
        offline: true,
        timeout: Duration::ZERO,
        list_of_generated: ".list",
        wanted: crdsmith_sources::Wanted::Definitions,
    };
    crdsmith_sources::resolve(&[requests.collect()], &mut Default::default(), &context).remove(0)
}

#[test]
fn folders_and_globs_find_manifests_and_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let kept = ["[x].yaml", "a.yaml", "b c/d.YML", "b c/é.json", "sdk/own.json"];
    for path in kept.iter().chain(&["notes.md", ".git/a.yaml", "node_modules/a.json", "sdk/.list", "sdk/a.json"]) {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), "").unwrap();
    }
    fs::write(root.path().join("sdk/.list"), "a.json\n").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("b c/loop")).unwrap();
    let found = |sources: &[&str]| {
        let sources: Vec<_> = sources.iter().map(|source| root.path().join(source)).collect();
        let Resolved { inputs, failures, .. } = resolve(&sources);
        let names = inputs.into_iter().map(|input| input.name[root.path().as_os_str().len() + 1..].to_owned());
        names.chain(failures.into_iter().map(|failure| failure.code.to_string())).collect::<Vec<_>>()
    };
    assert_eq!(found(&["", "a.yaml"]), kept);
    assert_eq!(found(&["*"]), kept);
    assert_eq!(found(&["*.yaml"]), kept[..2]);
    assert_eq!(found(&["**/*.{json,YML}"]), kept[2..]);
    assert_eq!(found(&["[x].yaml", "notes.md"]), ["[x].yaml", "notes.md"]);
    assert_eq!(found(&["*.txt", "gone"]), ["no-files-found", "no-such-file"]);
}

#[test]
#[cfg(unix)]
fn a_dangling_link_gets_a_warning_where_it_would_be_read() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("a.yaml"), "").unwrap();
    for link in ["b.yaml", "notes.md"] {
        std::os::unix::fs::symlink("gone", root.path().join(link)).unwrap();
    }
    for source in ["", "*.yaml"] {
        let resolved = resolve(&[root.path().join(source)]);
        assert_eq!((resolved.failures.len(), resolved.warnings.len()), (0, 1), "{resolved:?}");
        assert!(matches!(&resolved.dangling_links[..], [only] if only.ends_with("b.yaml")), "{resolved:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_however_the_folder_is_spelled() {
    let root = tempfile::tempdir().unwrap();
    for folder in ["crds", "common/project"] {
        fs::create_dir_all(root.path().join(folder)).unwrap();
    }
    fs::write(root.path().join("common/a.yaml"), "").unwrap();
    std::os::unix::fs::symlink("../common", root.path().join("crds/linked")).unwrap();
    for source in ["crds", "common/project/../../crds"] {
        let inputs = resolve(&[root.path().join(source)]).inputs;
        assert!(matches!(&inputs[..], [only] if only.name.ends_with("linked/a.yaml")), "{inputs:?}");
    }
}

/// A folder named `test` with these empty files.
fn project(files: &[&str]) -> (tempfile::TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let base = root.path().join("test");
    for file in files {
        fs::create_dir_all(base.join(file).parent().unwrap()).unwrap();
        fs::write(base.join(file), "").unwrap();
    }
    (root, base)
}

#[test]
fn an_input_says_whether_it_was_named_or_found() {
    let (_root, base) = project(&["a.yaml", "b.yaml"]);
    for search in ["", "*.yaml"] {
        let inputs = resolve(&[base.join(search), base.join("b.yaml")]).inputs;
        assert_eq!(inputs.iter().map(|input| input.is_named).collect::<Vec<_>>(), [false, true]);
    }
}

#[test]
fn ignore_takes_a_name_a_path_from_the_searched_folder_or_a_path_as_written() {
    let (_root, base) = project(&["repo/a.yaml", "repo/test/b.yaml", "repo/deep/test/c.json"]);
    let found = |source: &str, glob: &str| {
        let mut options = SourceOptions::default();
        options.ignore.push(glob.into());
        let Resolved { inputs, failures, .. } = resolve_from(&base, &[source.into()], &options);
        let stems = inputs.iter().map(|input| Path::new(&input.name).file_stem().unwrap().display().to_string());
        stems.chain(failures.iter().map(|failure| failure.code.to_string())).collect::<String>()
    };
    for (glob, expected) in [
        ("**/test/**", "a"),
        ("test/", "a"),
        ("*.json", "ab"),
        ("test/**", "ac"),
        ("./repo/test", "ac"),
        ("*", "no-files-found"),
        ("[", "invalid-option"),
    ] {
        assert_eq!([found("repo", glob), found("./repo/**/*", glob)], [expected; 2], "{glob}");
    }
    assert_eq!(found("repo/test/b.yaml", "test"), "b");
}

#[test]
fn watching_covers_every_file_of_a_found_chart_and_the_files_that_a_kustomization_names() {
    let (_root, base) = project(&["deploy/zoo/Chart.yaml", "overlay/.hidden/a.yaml", "patch.yaml"]);
    let base = base.canonicalize().unwrap();
    let kustomization = "resources: [.hidden/a.yaml]\npatches: [{path: ../patch.yaml}]\n";
    fs::write(base.join("overlay/kustomization.yaml"), kustomization).unwrap();
    let watched_whole = |text: &str| {
        let places = Request { text: text.as_ref(), base: &base, options: &SourceOptions::default() }.places();
        places.iter().filter(|place| place.any_file).map(|place| place.path.canonicalize().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(watched_whole("deploy"), [base.join("deploy/zoo")]);
    let expected = ["overlay", "overlay/.hidden/a.yaml", "patch.yaml"].map(|path| base.join(path));
    assert_eq!(watched_whole("kustomize:overlay"), expected);
}
