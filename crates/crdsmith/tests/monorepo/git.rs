use std::fs;
use std::os::unix::fs::symlink;

use crate::server::Server;
use crate::support::{Repo, crd};

const UPSTREAM: &str = "../remote/acme/zoo.git";

/// A repository whose annotated tag `v1` has the Kind Bee with the field `first`.
fn with_upstream() -> (Repo, String) {
    let repo = Repo::new();
    let commit = release(&repo, "first");
    (repo, commit)
}

fn release(repo: &Repo, field: &str) -> String {
    repo.write(&format!("{UPSTREAM}/deploy/crds/bee.yaml"), &crd("Bee", field));
    repo.write(&format!("{UPSTREAM}/deploy/crds/.hidden/broken.yaml"), "kind: CustomResourceDefinition");
    repo.write(&format!("{UPSTREAM}/deploy/crds-old/broken.yaml"), "kind: CustomResourceDefinition");
    let commit = repo.commit(UPSTREAM);
    repo.ok_in(UPSTREAM, "git tag --force --annotate --message release v1");
    commit
}

fn url(repo: &Repo) -> String {
    format!("git+file://{}", repo.path(UPSTREAM).display()).replace(' ', "%20")
}

#[test]
#[ignore = "needs helm"]
fn a_folder_a_tag_and_a_chart_regenerate_from_a_subfolder_and_then_rest() {
    let (repo, _) = with_upstream();
    repo.write("crds/cat.yaml", &crd("Cat", "size"));
    repo.chart("charts/zoo", "1.0.0", "size");
    repo.configure(&format!("'crds', 'git+{UPSTREAM}#v1:deploy/crds', 'helm:charts/zoo'"));
    repo.ok_in("charts/zoo/crds", "crdsmith regen");
    assert!(repo.has("Ant", "size") && repo.has("Bee", "first") && repo.has("Cat", "size"));

    let before = repo.files();
    for folder in ["charts/zoo/crds", ""] {
        let summary = repo.summary(folder, "crdsmith regen");
        assert!(summary["files_parsed"] == 0 && summary["units_regenerated"] == 0, "{summary}");
    }
    assert_eq!(repo.files(), before);
}

#[test]
#[ignore = "needs git"]
fn a_moved_tag_changes_nothing_until_update() {
    let (repo, first) = with_upstream();
    // A repository that is named by its own path would be read in place, not fetched.
    let remote = "git+https://git.test/zoo.git";
    repo.ok(&format!("git config --global url.{}.insteadOf {}", &url(&repo)[4..], &remote[4..]));
    repo.configure(&format!("'{remote}#v1:deploy/crds'"));
    repo.fails("crdsmith regen --check", &["missing: crdsmith.lock"]);
    assert!(repo.ok("crdsmith regen").contains(&format!("#v1 at {first}")));
    let lock = format!("format = 1\n\n[source.\"{remote}#v1\"]\ncommit = \"{first}\"\n");
    assert!(repo.read("crdsmith.lock").ends_with(&lock), "{}", repo.read("crdsmith.lock"));
    repo.commit("");

    let second = release(&repo, "second");
    repo.ok("git clone --quiet --config core.autocrlf=true . ../clone");
    assert!(repo.read("../clone/sdk/p/nodejs/index.ts").contains("\r\n"));
    // The older protocol gives only what a branch or tag names.
    for protocol in ["2", "0"] {
        repo.ok(&format!("git config --global protocol.version {protocol}"));
        repo.forget_cache();
        repo.ok_in("../clone", "crdsmith regen --check");
    }

    repo.fails("crdsmith update --offline", &["without the network"]);
    assert!(repo.ok("crdsmith update").contains(&format!("from {first} to {second}")));
    assert!(repo.has("Bee", "second") && repo.read("crdsmith.lock").contains(&second));
    assert!(repo.ok("crdsmith update").contains("No pin has moved"));

    fs::remove_dir_all(repo.path(UPSTREAM)).unwrap();
    fs::remove_dir_all(repo.path("sdk")).unwrap();
    repo.ok("crdsmith regen");
    assert!(repo.has("Bee", "second"));
}

#[test]
#[ignore = "needs git"]
fn update_moves_the_named_packages_pins_and_regenerates_all_that_share_them() {
    let (repo, first) = with_upstream();
    let package = |name, reference| format!("[package.{name}]\nsources = ['{}#{reference}:deploy/crds']\n", url(&repo));
    let [p, q, r] = [("p", "v1"), ("q", "v1"), ("r", "main")].map(|(name, reference)| package(name, reference));
    repo.write("crdsmith.toml", &format!("[defaults]\nnodejs = true\n{p}{q}{r}"));
    repo.ok("crdsmith regen");
    release(&repo, "second");
    repo.ok("crdsmith update q");
    assert!(repo.has("Bee", "second") && repo.read("crdsmith.lock").contains(&format!("main\"]\ncommit = \"{first}")));
    repo.ok("crdsmith regen --check");

    repo.write("crdsmith.toml", &format!("[defaults]\nnodejs = true\n{p}"));
    repo.fails("crdsmith regen --check", &["stale: crdsmith.lock"]);
    repo.ok("crdsmith regen");
    assert!(!repo.read("crdsmith.lock").contains(&first));
}

#[test]
#[ignore = "needs git"]
fn references_and_paths_of_every_sort_are_read() {
    let (mut repo, commit) = with_upstream();
    fs::create_dir(repo.path(&format!("{UPSTREAM}/linked"))).unwrap();
    symlink("../deploy/crds/bee.yaml", repo.path(&format!("{UPSTREAM}/linked/bee.yaml"))).unwrap();
    repo.commit(UPSTREAM);
    repo.ok_in(UPSTREAM, "git update-server-info");
    let server = Server::start(repo.path(UPSTREAM));
    let url = url(&repo);
    let remote = url.trim_start_matches("git+").trim_end_matches("acme/zoo.git");
    repo.ok(&format!("git config --global url.{remote}.insteadOf https://github.com/"));
    // A hook is given the last two.
    let hook = repo.path("elsewhere").display().to_string();
    repo.env = vec![("GIT_ALLOW_PROTOCOL", "file:http".into()), ("GIT_DIR", hook.clone()), ("GIT_WORK_TREE", hook)];
    let sources = [
        format!("github:acme/zoo@{commit}:deploy/crds"),
        format!("github:acme/zoo@{}:deploy/crds", &commit[..8]),
        format!("{url}#{commit}:deploy/crds/bee.yaml"),
        format!("{url}#{}:./deploy/crds/", &commit[..8]),
        format!("{url}#:linked"),
        format!("{url}#refs/heads/main:**/b?e.yaml"),
        format!("{url}#v1:*/crds"),
        format!("git+http://{}/.git#v1:deploy/crds", server.address),
        "github:acme/zoo@v1:deploy/crds".into(),
    ];
    for source in sources {
        let listing = repo.ok(&format!("crdsmith list '{source}'"));
        assert!(listing.starts_with("bee.example.com/v1/Bee") && listing.contains("/bee.yaml:"), "{listing}");
    }
    assert!(!repo.path("elsewhere").exists());

    let faults = [
        (format!("{url}#v9"), "has no commit v9"),
        ("github:acme/zoo@v9".into(), "couldn't find remote ref v9"),
        (format!("github:acme/zoo@{}", "1".repeat(40)), "has no commit 1111"),
        (format!("{url}#{}", "1".repeat(40)), "has no commit 1111"),
        (format!("{url}#v1:gone"), "no YAML or JSON file at \"gone\""),
        (format!("{url}#v1"), "#v1:deploy/crds-old/broken.yaml:1"),
        (format!("{url}#--upload-pack=x"), "cannot be a git reference"),
        ("git+--upload-pack=x#v1".into(), "names no repository"),
        ("github:acme/gone@v1".into(), "`git` failed"),
        ("github:acme".into(), "github:OWNER/REPO"),
    ];
    for (source, message) in faults {
        repo.fails(&format!("crdsmith list '{source}'"), &[source.split('#').next().unwrap(), message]);
    }
}

#[test]
#[ignore = "needs git"]
fn a_lock_that_cannot_be_trusted_is_refused() {
    let (repo, commit) = with_upstream();
    repo.configure(&format!("'{}#v1:deploy/crds'", url(&repo)));
    repo.ok("crdsmith regen");
    let lock = repo.read("crdsmith.lock");
    let faults = [
        (lock.replace("format = 1", "format = 2"), "upgrade crdsmith"),
        (lock.replace("format = 1", ""), "lacks its format number"),
        (lock.replace("commit =", "<<<<<<< HEAD\ncommit ="), "merge conflict"),
        (lock.replace(&commit, "--upload-pack=x"), "is malformed"),
        (lock[..lock.len() - 9].to_owned(), "cannot be read"),
    ];
    for (text, message) in faults {
        repo.write("crdsmith.lock", &text);
        repo.fails("crdsmith regen", &["crdsmith.lock", message]);
    }
}
