use std::fs;

use serde_json::{Value, json};

use crate::support::{Repo, crd};

fn repo(config: &str) -> Repo {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crdsmith.toml", config);
    repo
}

#[test]
fn packages_share_one_parse_and_can_be_chosen() {
    let repo = repo(
        "[defaults]\nsources = ['crds']\nnodejs = { path = 'out/{package}', compiled = true }\n\
         [package.a]\n[package.b]\nnodejs = { name = '@acme/bee' }\n[package.c-d]\nnodejs = false\npython = true\n",
    );
    assert_eq!(repo.summary("crds", "crdsmith regen b --no-cache")["units_total"], 1);
    assert!(repo.read("out/b/package.json").contains("@acme/bee") && !repo.path("out/a").exists());
    let summary = repo.summary("", "crdsmith regen --no-cache");
    assert_eq!((&summary["units_total"], &summary["files_parsed"]), (&json!(3), &json!(1)));
    assert!(repo.path("out/a/index.js").exists() && repo.path("sdk/c-d/python/pulumi_c_d").exists());
    assert!(!repo.path("out/c-d").exists() && !repo.path("crdsmith.lock").exists());

    let ran = repo.run_in("", "crdsmith regen c_d");
    assert!(ran.code == 2 && ran.text.contains("did you mean `c-d`?"), "{ran:?}");
}

#[test]
fn a_faulty_config_is_refused_with_its_line_and_the_cure() {
    let faults = [
        ("soruces = []", "unknown key `soruces`", "did you mean `sources`?"),
        ("no_patch = true", "unknown key `no_patch`", "did you mean `no-patch`?"),
        ("licence = 'MIT'", "unknown key `licence`", "did you mean `license`?"),
        ("typescript = true", "unknown key `typescript`", "did you mean `nodejs`?"),
        ("java = { basePackage = 'x' }", "unknown key `basePackage`", "did you mean `base-package`?"),
        ("go = { out = 'x' }", "unknown key `out`", "choose from `path`, `name`"),
        ("version = 1.2", "`version` has a value of the wrong type", "text in quotes"),
        ("include = 'a'", "`include` has a value of the wrong type", "a list in brackets"),
        ("java = { layout = 'long' }", "\"long\" is not a value of `layout`", "`short`, `full`"),
        ("module = { a.io = 'x' }", "has dots", "put it in quotes"),
        ("nodejs = false", "invalid TOML: duplicate key", "correct the file"),
    ];
    for (line, message, help) in faults {
        let repo = repo(&format!("[package.p]\nsources = ['crds']\nnodejs = true\n{line}\n"));
        repo.fails("crdsmith regen", &[message, help, "crdsmith.toml:4:", line.split('\'').next().unwrap()]);
    }
    let faults = [
        ("nodejs = true", "no source is given"),
        ("sources = ['crds']", "no language is asked for"),
        ("sources = ['-']\ngo = true", "standard input"),
        ("sources = [{ helm-set = [] }]", "has no `source`"),
        ("sources = [{ source = 'crds', helm-set = ['a=b'] }]", "only a `helm:` source"),
        ("sources = ['crds']\ngo = true\nversion = '1.2'", "not a semantic version"),
        ("sources = ['crds']\nnodejs = { registry = 'https://me:secret@npm.example.com' }", "no user, password"),
        ("sources = ['crds']\ngo = true\ndescription = '${env.TOKEN}'", "may not hold"),
        ("sources = ['https://me:secret@example.com/a?t=secret' 'b']", "invalid TOML"),
        (
            "sources = ['crds']\ngo.path = 'x'\n[package.q]\nsources = ['crds']\njava.path = './x/'",
            "`p` and `q` both claim",
        ),
    ];
    for (keys, message) in faults {
        let text = repo(&format!("[package.p]\n{keys}\n")).fails("crdsmith regen", &[message, "crdsmith.toml:"]);
        assert!(!text.contains("secret"), "{text}");
    }
    repo("").fails("crdsmith regen", &["has no package", "crdsmith add"]);
    Repo::new().fails("crdsmith regen", &["no crdsmith.toml", "crdsmith init"]);
}

#[test]
fn a_config_reads_the_same_however_it_was_saved() {
    let text = "[package.p]\nsources = ['crds']\ndescription = '''\n  Two\n  lines\n'''\nnodejs = true\n";
    let repo = repo(text);
    repo.ok("crdsmith regen");
    let utf16: Vec<_> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{FEFF}{text}").into(), text.replace('\n', "\r\n").into(), utf16] {
        fs::write(repo.path("crdsmith.toml"), bytes).unwrap();
        repo.ok("crdsmith regen --check");
    }
}

#[test]
fn every_key_of_the_schema_changes_the_output() {
    let schema: Value = serde_json::from_str(&Repo::new().ok("crdsmith config-schema")).unwrap();
    let sdk = |line: &str| {
        let defaults = "[defaults]\nnodejs = {}\npython = {}\ngo = { module = true }\ndotnet = {}\njava = {}\n";
        let repo = repo(&format!("{defaults}[package.p]\nsources = ['crds']\n{line}"));
        repo.write("crds/widgets.yaml", include_str!("../../../../fixtures/widgets.crd.yaml"));
        repo.ok("crdsmith regen --no-cache");
        repo.texts("sdk")
    };
    let plain = sdk("");
    let package = schema["definitions"]["package"]["properties"].as_object().unwrap();
    for (key, about) in package.iter().filter(|(key, _)| !["sources", "force"].contains(&key.as_str())) {
        let inner = about["properties"].as_object().into_iter().flatten();
        let mut keys: Vec<_> = inner.map(|(inner, about)| (format!("{key}.{inner}"), about)).collect();
        keys.push((key.clone(), about));
        for (key, about) in keys {
            let value = match (&*key, about["type"].as_str()) {
                ("version" | "provider-version", _) => "'4.23.0'",
                ("include" | "exclude", _) => "['ant.*']",
                ("module", _) => "{ 'ant.example.com' = 'other' }",
                ("schema-path", _) => "'sdk/schema.json'",
                ("java.layout", _) => "'short'",
                ("go.module", _) | (_, None) => "false",
                (_, Some("boolean")) => "true",
                (_, Some("array")) => "['other']",
                _ => "'other'",
            };
            assert!(sdk(&format!("{key} = {value}")) != plain, "{key} changes nothing");
        }
    }
}

#[test]
fn manifests_say_what_publishing_needs() {
    let repo = repo(
        r#"[package.p]
        sources = ["crds"]
        description = 'Ants & "bees" <b>\ $(x) {{name}}'
        license = "MIT OR Apache-2.0"
        repository = "https://example.com/ants"
        nodejs = { registry = "https://npm.example.com" }
        python = true
        dotnet = true
        java = { group-id = "com.example.infra", artifact-id = "ant-crds" }"#,
    );
    repo.ok("crdsmith regen");
    let description = r#"Ants & "bees" <b>\ $(x) {{name}}"#;
    let npm: Value = serde_json::from_str(&repo.read("sdk/p/nodejs/package.json")).unwrap();
    assert_eq!(
        [&npm["description"], &npm["license"], &npm["repository"]["url"], &npm["publishConfig"]["registry"]],
        [description, "MIT OR Apache-2.0", "https://example.com/ants", "https://npm.example.com"]
    );
    let python: toml_edit::DocumentMut = repo.read("sdk/p/python/pyproject.toml").parse().unwrap();
    let project = &python["project"];
    assert_eq!(
        [&project["description"], &project["license"], &project["urls"]["Repository"]].map(|it| it.as_str().unwrap()),
        [description, "MIT OR Apache-2.0", "https://example.com/ants"]
    );
    let expected = [
        ("dotnet/Pulumi.P.csproj", r#"<Description>Ants &amp; "bees" &lt;b&gt;\ %24(x) {{name}}</Description>"#),
        ("dotnet/Pulumi.P.csproj", "<PackageLicenseExpression>MIT OR Apache-2.0<"),
        ("dotnet/Pulumi.P.csproj", "<RepositoryUrl>https://example.com/ants<"),
        ("java/pom.xml", r#"<description>Ants &amp; "bees" &lt;b&gt;\ $(x) {{name}}</description>"#),
        ("java/pom.xml", "<groupId>com.example.infra</groupId>\n  <artifactId>ant-crds<"),
        ("java/pom.xml", "<name>MIT OR Apache-2.0<"),
    ];
    for (file, text) in expected {
        assert!(repo.read(&format!("sdk/p/{file}")).contains(text), "{file} lacks {text}");
    }
}

#[test]
fn check_names_drift_and_writes_nothing() {
    let repo = repo("[package.p]\nsources = ['crds']\nnodejs = true\n");
    repo.fails("crdsmith regen --check", &["missing: sdk/p/nodejs/index.ts"]);
    repo.ok("crdsmith regen");
    repo.write("crds/ant.yaml", &crd("Ant", "colour"));
    repo.fails("crdsmith regen --check", &["stale: sdk/p/nodejs/types/ant/v1/input.ts"]);
}

#[test]
fn cache_clean_empties_the_cache_and_nothing_else() {
    let repo = repo("[package.p]\nsources = ['crds']\nnodejs = true\n");
    repo.write("../cache/outputs/mine.txt", "mine");
    repo.ok("crdsmith regen --cache-dir ../cache");
    assert!(repo.texts("../cache").len() > 1);
    repo.ok("crdsmith cache clean --cache-dir ../cache");
    assert_eq!(repo.texts("../cache").into_values().collect::<Vec<_>>(), ["mine"]);
    assert_eq!(repo.summary("", "crdsmith regen --cache-dir ../cache")["files_parsed"], 1);
}

#[test]
fn a_secret_that_is_wrongly_written_is_not_printed() {
    let repo = Repo::new();
    for source in [
        "'http://me:SEC RET@127.0.0.1:1/a.yaml'",
        "'helm:http://127.0.0.1:1/shop?token=SECRET@1.0.0'",
        "{ source = 'http://127.0.0.1:1/a.yaml', token = 'SECRET' }",
        "{ source = 'helm:shop', helm-set = [\n'pw=SECRET' 'b'] }",
    ] {
        repo.configure(source);
        assert!(!repo.fails("crdsmith regen", &[]).contains("RET"), "{source}");
    }
}
