//! Every symbol of every language occurs in the generated files.

use std::collections::BTreeSet;

use crdsmith_emit::{ObjectSymbols, Symbol, escape};
use crdsmith_engine::registry;

use crate::sdk::{Sdk, generate};

const FIXTURES: [&str; 8] = [
    "fixtures/widgets.crd.yaml",
    "fixtures/orders.crd.yaml",
    "fixtures/hostile.crd.yaml",
    "fixtures/cluster.openapi.yaml",
    "tests/dotnet/awkward.crd.yaml",
    "tests/go/awkward.crd.yaml",
    "tests/java/edges.crd.yaml",
    "tests/python/names.crd.yaml",
];

#[test]
fn each_symbol_is_in_a_generated_file() {
    for language in registry::languages().map(|backend| backend.key) {
        for fixture in FIXTURES {
            for strict in [false, true] {
                let sdk = generate(language, fixture, strict);
                assert!(!sdk.symbols.resources.is_empty() && !sdk.symbols.objects.is_empty(), "{language} {fixture}");
                assert_eq!(missing_names(&sdk), BTreeSet::new(), "{language} {fixture}, strict: {strict}");
                assert_versions_have_folders(&sdk);
            }
        }
    }
}

/// Java's full layout joins a version to the end of its group, as in `tools/example/com_v1`.
fn assert_versions_have_folders(sdk: &Sdk) {
    for (module, versions) in &sdk.symbols.modules {
        for version in versions {
            let is_version = |folder: &str| folder == version || folder.ends_with(&format!("_{version}"));
            let is_inside = |path: &str| path.split('/').skip_while(|folder| folder != module).skip(1).any(is_version);
            assert!(sdk.files.iter().any(|(path, _)| is_inside(path)), "no folder for {module} {version}");
        }
    }
}

/// The symbols whose words the SDK lacks.
fn missing_names(sdk: &Sdk) -> BTreeSet<String> {
    let printed: BTreeSet<&str> = sdk.files.iter().flat_map(|(path, text)| words(path).chain(words(text))).collect();
    let resources = sdk.symbols.resources.values().flat_map(|resource| [&resource.class, &resource.args]);
    let objects: Vec<&ObjectSymbols> = resources.chain(sdk.symbols.objects.values()).collect();
    let enums = sdk.symbols.enums.values();

    let mut names: Vec<&String> = Vec::new();
    let symbols = objects.iter().map(|object| &object.symbol).chain(enums.clone().map(|found| &found.symbol));
    for Symbol { import, name, related } in symbols {
        assert!(!name.is_empty(), "a symbol in {import} has no name");
        names.extend([import, name]);
        names.extend(related);
    }
    for member in objects.iter().flat_map(|object| &object.members) {
        assert!(!member.name.is_empty() && !member.spelled_type.is_empty(), "{member:?}");
        names.extend([&member.name, &member.spelled_type]);
        names.extend(&member.related);
    }
    for resource in sdk.symbols.resources.values() {
        names.extend(resource.unsent_args.iter().map(|member| &member.name).chain(&resource.other_properties));
    }
    names.extend(enums.flat_map(|found| &found.constants).map(|(_, name)| name));
    let is_printed = |name: &str| words(name).all(|word| printed.contains(word));
    names.into_iter().filter(|name| !is_printed(name) && !is_printed(&with_unicode_escapes(name))).cloned().collect()
}

/// Java's sources are ASCII, so they spell the name `Größe` as `Gr\u00f6\u00dfe`.
fn with_unicode_escapes(name: &str) -> String {
    let mut escaped = String::new();
    escape::push_escaped(&mut escaped, name, &[], escape::as_utf16);
    escaped
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}
