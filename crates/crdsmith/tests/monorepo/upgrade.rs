//! `outdated`, `update --to`, the report by package, and the rules that keep module names.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Repo, crd};

const UPSTREAM: &str = "../upstream";

/// Tags a commit whose `crds/ant.yaml` has the Kind Ant with one field.
fn release(repo: &Repo, tag: &str, field: &str) {
    repo.write("../upstream/crds/ant.yaml", &crd("Ant", field));
    repo.write("../upstream/version", tag);
    repo.commit(UPSTREAM);
    repo.ok_in(UPSTREAM, &format!("git tag --annotate --message release {tag}"));
}

/// The tags v1.9.0, v1.10.0, v2.0.0-rc.1 and v2.0.0. The field `size` becomes `weight` in the third.
fn released() -> Repo {
    let repo = Repo::new();
    for (tag, field) in [("v1.9.0", "size"), ("v1.10.0", "size"), ("v2.0.0-rc.1", "weight"), ("v2.0.0", "weight")] {
        release(&repo, tag, field);
    }
    repo
}

fn configure(repo: &Repo, tags: &[(&str, &str)]) {
    let package = |(name, tag): &(&str, &str)| format!("[package.{name}]\nsources = ['git+{UPSTREAM}#{tag}:crds']\n");
    repo.write("crdsmith.toml", &format!("[defaults]\nnodejs = true\n{}", String::from_iter(tags.iter().map(package))));
}

/// The JSON objects of one type that a command prints.
pub fn objects(repo: &Repo, command: &str, object_type: &str) -> Vec<Value> {
    let text = repo.ok(&format!("crdsmith {command} --format json"));
    let objects = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    objects.filter(|object| object["type"] == object_type).collect()
}

/// Each version that `outdated` lists for the first source, with whether the version breaks anything.
pub fn newer(repo: &Repo) -> Vec<String> {
    let source = objects(repo, "outdated", "source").remove(0);
    let in_words = |newer: &Value| {
        let verdict = newer["breaking"].as_u64().map_or("unknown", |count| if count > 0 { "breaks" } else { "fits" });
        format!("{} {verdict}", newer["version"].as_str().unwrap())
    };
    source["newer"].as_array().unwrap().iter().map(in_words).collect()
}

/// `PACKAGE FROM TO` for each package in the report of an update.
fn moves(repo: &Repo, command: &str) -> Vec<String> {
    let in_words = |update: Value| {
        let words = [&update["package"], &update["versions"][0]["from"], &update["versions"][0]["to"]];
        words.map(|word| word.as_str().unwrap_or("-")).join(" ")
    };
    objects(repo, command, "update").into_iter().map(in_words).collect()
}

#[test]
#[ignore = "needs git"]
fn outdated_lists_newer_tags_and_writes_nothing() {
    let repo = released();
    configure(&repo, &[("p", "v1.9.0"), ("q", "main"), ("r", "v2.0.0")]);
    let before = repo.files();
    assert_eq!(newer(&repo), ["v1.10.0 fits", "v2.0.0 breaks"]);
    let text = repo.ok("crdsmith outdated --newest 1 --no-cache");
    assert!(
        !text.contains("v1.10.0") && text.contains("main is not in a list") && text.contains("v2.0.0 is the newest")
    );
    assert_eq!(repo.files(), before);

    configure(&repo, &[("p", "v2.0.0-rc.1")]);
    repo.ok_in(UPSTREAM, "git mv crds moved");
    repo.commit(UPSTREAM);
    repo.ok_in(UPSTREAM, "git tag v3.0.0-rc.1");
    assert_eq!(newer(&repo), ["v2.0.0 fits", "v3.0.0-rc.1 unknown"]);
    repo.fails("crdsmith outdated --offline", &["without the network"]);
    repo.configure("'git+../gone#v1.0.0'");
    repo.fails("crdsmith outdated", &["git+../gone"]);
}

#[test]
#[ignore = "needs git"]
fn update_to_changes_only_the_version_in_the_config() {
    let repo = released();
    let config = "# Ours.\n[package.p]  # é\nsources = [\n  # v1.9.0 is tested\n  \
                  { source = 'git+../upstream#TAG:crds', ignore = ['x'] }, # why\n  \"git+../upstream#TAG:crds/ant.yaml\",\n]\n\
                  nodejs = true\n";
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        fs::write(repo.path("crdsmith.toml"), encode(&config.replace("TAG", "v1.9.0"))).unwrap();
        repo.ok("crdsmith regen");
        let before = repo.files();
        assert!(repo.ok("crdsmith update p --to latest --dry-run").contains("spec.size"));
        assert_eq!(repo.files(), before);

        assert_eq!(moves(&repo, "update p --to 2.0.0"), ["p v1.9.0 v2.0.0"]);
        assert_eq!(fs::read(repo.path("crdsmith.toml")).unwrap(), encode(&config.replace("TAG", "v2.0.0")));
        assert!(repo.has("Ant", "weight") && !repo.read("crdsmith.lock").contains("v1.9.0"));
    }
    repo.ok("crdsmith regen --check");
    repo.fails("crdsmith update p --to v9.0.0", &["v9.0.0"]);
    repo.fails("crdsmith update p --to v1.9.0:other", &["cannot be a version"]);
    assert_eq!(repo.run_in("", "crdsmith update --to v1.9.0").code, 2);
}

#[test]
#[ignore = "needs git"]
fn a_failed_update_leaves_the_config_as_it_was() {
    let repo = released();
    configure(&repo, &[("p", "v1.9.0")]);
    repo.write("sdk/p/nodejs/mine.txt", "not generated");
    let before = repo.texts("");
    assert_eq!(repo.run_in("", "crdsmith update p --to v2.0.0").code, 1);
    assert_eq!(repo.texts(""), before);
}

#[test]
#[ignore = "needs git"]
fn update_to_moves_one_upstream_and_no_other_package() {
    let repo = released();
    repo.write("../other/bee.yaml", &crd("Bee", "size"));
    repo.commit("../other");
    repo.ok_in("../other", "git tag v1.0.0");
    repo.configure("'git+../upstream#v1.9.0', 'git+../other#v1.0.0'");
    repo.fails("crdsmith update p --to v2.0.0", &["several sources", "git+../upstream, git+../other"]);
    assert_eq!(moves(&repo, "update p --to v2.0.0 --source upstream"), ["p v1.9.0 v2.0.0"]);

    let shared = "[defaults]\nnodejs = true\nsources = ['git+../upstream#v1.9.0:{package}']\n[package.crds]\n";
    repo.write("crdsmith.toml", &format!("{shared}[package.version]\n"));
    repo.fails("crdsmith update crds --to v2.0.0", &["`version` would move too"]);
    repo.write("crdsmith.toml", shared);
    repo.ok("crdsmith update crds --to v2.0.0");
    assert_eq!(repo.read("crdsmith.toml"), shared.replace("v1.9.0", "v2.0.0"));
}

#[test]
#[ignore = "needs git"]
fn update_finds_each_packages_old_version_after_tags_were_edited() {
    let repo = released();
    configure(&repo, &[("p", "v1.9.0"), ("q", "v1.9.0")]);
    repo.ok("crdsmith regen");

    // The old pin is still in use, and a new package has no old content.
    configure(&repo, &[("new", "v1.10.0"), ("p", "v1.9.0"), ("q", "v2.0.0-rc.1")]);
    repo.forget_cache();
    let changes = objects(&repo, "update", "change");
    assert!(changes.iter().any(|change| change["path"] == "spec.size" && change["impact"] == "breaking"));
    assert!(changes.iter().all(|change| change["package"] == "q"));

    // Two old pins could be either package's, and one package is updated at a time.
    configure(&repo, &[("p", "v2.0.0"), ("q", "main")]);
    assert_eq!(moves(&repo, "update q"), ["q v2.0.0-rc.1 main"]);
    assert!(objects(&repo, "update p", "change").iter().any(|change| change["path"] == "spec.size"));
    assert_eq!(repo.read("crdsmith.lock").matches("[source.").count(), 2);
    repo.ok("crdsmith regen --check");
}

#[test]
#[ignore = "needs git"]
fn update_follows_a_source_to_another_repository() {
    let repo = released();
    configure(&repo, &[("p", "v1.9.0")]);
    repo.ok("crdsmith regen");
    repo.ok("git clone --quiet ../upstream ../fork");
    repo.configure("'git+../fork#v2.0.0:crds'");
    assert!(repo.ok("crdsmith update").contains("spec.size"));
}

#[test]
#[ignore = "needs git"]
fn update_writes_the_rules_that_keep_module_names() {
    let repo = released();
    for (file, group) in [("twin", "ant.m.example.com"), ("namesake", "ant.example.org")] {
        repo.write(&format!("../upstream/crds/{file}.yaml"), &crd("Ant", "size").replace("ant.example.com", group));
    }
    release(&repo, "v3.0.0", "weight");
    configure(&repo, &[("p", "v2.0.0")]);
    repo.ok("crdsmith regen");
    assert_eq!(newer(&repo), ["v3.0.0 fits"]);
    repo.ok("crdsmith diff p p@v3.0.0");

    configure(&repo, &[("p", "v3.0.0")]);
    let rules =
        json!({ "*.m.example.com": "{label}_m", "ant.example.com": "ant", "ant.example.org": "ant_example_org" });
    assert_eq!(objects(&repo, "update --dry-run", "update")[0]["module_rules"], rules);
    assert!(!repo.read("crdsmith.toml").contains("module"));
    assert!(repo.ok("crdsmith update").contains(r#"today's names stay: "*.m.example.com" = "{label}_m""#));
    assert!(repo.has("Ant", "weight") && repo.path("sdk/p/nodejs/ant_m").is_dir());
    assert!(!repo.ok("crdsmith regen --check").contains("warning"));
}

#[test]
#[ignore = "needs git"]
fn list_and_diff_read_a_package_at_its_pins_and_with_its_options() {
    let repo = released();
    repo.write("bee.yaml", &crd("Bee", "size"));
    repo.write(
        "crdsmith.toml",
        "[package.p]\nsources = ['git+../upstream#main', 'bee.yaml']\nexclude = ['*/Bee']\nnodejs = true\n",
    );
    repo.ok("crdsmith regen");
    repo.write("../upstream/crds/cat.yaml", &crd("Cat", "size"));
    repo.commit(UPSTREAM);
    let kinds = |operand| {
        Vec::from_iter(objects(&repo, &format!("list {operand}"), "definition").iter().map(|it| it["kind"].clone()))
    };
    assert_eq!(kinds("p --offline"), ["Ant"]);
    assert_eq!(kinds("p bee.yaml"), ["Ant", "Bee"]);

    repo.fails("crdsmith diff p p@v1.9.0", &["spec.weight"]);
    assert!(repo.ok_in("sdk", "crdsmith diff package:p git+../../upstream#main").contains("Cat"));
    repo.write("p/bee.yaml", &crd("Bee", "size"));
    assert_eq!([kinds("p"), kinds("package:p")], [["Bee"], ["Ant"]]);
    repo.fails("crdsmith list package:q", &["no package \"q\""]);
}

#[test]
fn init_and_add_write_a_rule_for_twin_groups() {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crds/twin.yaml", &crd("Ant", "size").replace("ant.example.com", "ant.m.example.com"));
    let rule = r#""*.m.example.com" = "{label}_m""#;
    assert!(repo.ok("crdsmith init").contains(rule));
    assert!(repo.ok("crdsmith add p crds").contains(rule));
    assert!(!repo.ok("crdsmith add own crds --module ant.m.example.com=namespaced").contains(rule));
    assert_eq!(repo.read("crdsmith.toml").matches(rule).count(), 2);
    assert!(!repo.ok("crdsmith regen").contains("warning"));
    assert!(repo.path("sdk/p/nodejs/ant").is_dir() && repo.path("sdk/p/nodejs/ant_m").is_dir());

    // The config for a command generates the names that the command did.
    fs::remove_file(repo.path("crdsmith.toml")).unwrap();
    assert!(!repo.ok("crdsmith init crd2pulumi --nodejs crds").contains(rule));
}
