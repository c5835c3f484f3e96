//! Flags and keys are two spellings of one list of options.

use crdsmith_engine::registry::{self, Key, PACKAGE_KEYS, SOURCE_KEYS, ValueKind};

use crate::support::{Repo, crd};

fn repo() -> Repo {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crds/widgets.yaml", include_str!("../../../../fixtures/widgets.crd.yaml"));
    repo
}

/// The key's flag, with a valid value that is not the default.
fn sample_flag(key: &Key) -> String {
    let value = match (&key.kind, key.value_name.as_str()) {
        (ValueKind::Switch, _) => return format!("--{}", key.flag),
        (ValueKind::Choice(choices), _) => &choices[0].0,
        (ValueKind::Map, _) => "ant.example.com=other",
        (_, "VERSION") => "4.23.0",
        (_, "GLOB") => "ant.*",
        (_, "FILE" | "DIR") => "sdk/other",
        _ => "other",
    };
    format!("--{} {value}", key.flag)
}

#[test]
fn every_key_has_a_flag_that_does_the_same() {
    let mut cases: Vec<(&str, &Key)> = PACKAGE_KEYS.iter().map(|key| ("nodejs", key)).collect();
    for language in registry::languages() {
        cases.extend(language.keys.iter().map(|key| (language.key, key)));
    }
    for (language, key) in cases {
        let command = format!("crds --{language} --{language}-path sdk/plain {}", sample_flag(key));
        let (with_flags, with_config) = (repo(), repo());
        with_flags.ok(&format!("crdsmith {command} --no-cache"));
        with_config.ok(&format!("crdsmith init -- {command}"));
        with_config.ok("crdsmith regen --no-cache");
        assert!(with_config.read("crdsmith.toml").contains(&format!("{} = ", key.name)), "{command}");
        assert!(with_flags.texts("sdk") == with_config.texts("sdk"), "{command}");
    }
}

#[test]
fn an_option_of_sources_goes_to_the_sources_that_take_it() {
    let repo = repo();
    let flags: Vec<String> = SOURCE_KEYS.iter().map(sample_flag).collect();
    repo.ok(&format!("crdsmith init -- -n crds helm:chart https://example.com/a.yaml {}", flags.join(" ")));
    let config = repo.read("crdsmith.toml");
    for line in [
        r#"    { source = "crds", ignore = ["ant.*"] },"#,
        r#"    { source = "helm:chart", helm-set = ["other"], helm-values = ["sdk/other"]"#,
        r#"    { source = "https://example.com/a.yaml", token-env = "other", ignore = ["ant.*"] },"#,
    ] {
        assert!(config.contains(line), "{config}");
    }
}

#[test]
fn advice_names_the_flag_or_the_key_that_the_user_wrote() {
    let cases = [
        ("--version 1.2", "version = '1.2'", "version"),
        ("--provider-version new", "provider-version = 'new'", "provider-version"),
        ("--exclude [", "exclude = ['[']", "exclude"),
        ("--module a.io=/", "module = { 'a.io' = '/' }", "module"),
        ("--alias-package /", "alias-package = ['/']", "alias-package"),
        ("--repository https://me:pw@example.com", "repository = 'https://me:pw@example.com'", "repository"),
        ("--nodejsNamespace / --nodejsName ok", "nodejs = { name = 'ok', namespace = '/' }", "nodejs.namespace"),
        ("-p --pythonName /", "python.name = '/'", "python.name"),
        ("-g --go-import-path /", "go.import-path = '/'", "go.import-path"),
        ("-j --java-artifact-id /", "java.artifact-id = '/'", "java.artifact-id"),
    ];
    for (flags, line, key) in cases {
        let repo = repo();
        let ran = repo.run_in("", &format!("crdsmith -n crds {flags}"));
        let flag = format!("`--{}`", key.replace('.', "-"));
        assert!(ran.code == 2 && ran.text.contains("[invalid-option]") && ran.text.contains(&flag), "{ran:?}");

        // The error points at the key, even in the defaults.
        repo.write("crdsmith.toml", &format!("[defaults]\n{line}\n[package.p]\nsources = ['crds']\ndotnet = true\n"));
        let text = repo.fails("crdsmith regen", &["[invalid-option]", &format!("`{key}`"), "crdsmith.toml:2:"]);
        assert!(!text.contains("`--") && !text.contains(":pw@"), "{text}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_located_and_never_shown() {
    let cases = [
        ("strict = 'SECRET'", "3:1", "true or false"),
        ("include = ['SECRET', 1]", "3:22", "text in quotes"),
        ("module = 2020-01-01", "3:1", "a table"),
        ("module = { 'a.io' = ['SECRET'] }", "3:12", "text in quotes"),
        ("license = nan", "3:1", "text in quotes"),
        ("nodejs = 'SECRET'", "3:1", "true or false, or a table"),
        ("nodejs = { name = '''\nSECRET''', compiled = 1 }", "4:12", "true or false"),
    ];
    for (line, position, help) in cases {
        let repo = repo();
        repo.write("crdsmith.toml", &format!("[package.p]\nsources = ['crds']\n{line}\n"));
        let text = repo.fails("crdsmith regen", &["wrong type", &format!("crdsmith.toml:{position}\n"), help]);
        assert!(!text.contains("SECRET"), "{text}");
    }
}

#[test]
fn only_options_that_units_can_show_regenerate_units() {
    let repo = repo();
    let regenerated = |flags: &str| repo.summary("", &format!("crdsmith -n crds {flags}"))["units_regenerated"].clone();
    assert_eq!(regenerated(""), 2);
    assert_eq!(regenerated("-v 2.0.0 --description text --license MIT --repository https://example.com"), 0);
    assert_eq!(regenerated("--strict"), 2);
    assert_eq!(regenerated("--strict --nodejs-compiled"), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_in_a_flag_need_not_be_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let repo = repo();
    let (folder, file) = (OsStr::from_bytes(b"caf\xE9"), OsStr::from_bytes(b"caf\xE9.json"));
    let mut command = repo.command("crdsmith", "");
    command.args(["-q", "crds", "--nodejsPath"]).arg(folder).arg("--schema-path").arg(file);
    assert!(command.status().unwrap().success());
    assert!(repo.path("").join(folder).join("index.ts").exists() && repo.path("").join(file).exists());
}
