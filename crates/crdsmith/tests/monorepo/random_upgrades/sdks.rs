//! If `diff` finds only compatible changes, the new SDK declares all that the old SDK did, with types that still fit.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_engine::{Engine, Impact, Output, Package, registry};

use super::declarations::{self, Declarations, Owner, words};
use super::edits::edit_package;
use super::{Upgrade, diff, engine, seeds};
use crate::support::Repo;

#[test]
fn compatible_changes_keep_every_name_of_every_sdk() {
    let mut engine = engine();
    // For each language, how many upgrades were compatible, and how many broke only its SDK.
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    let mut failures = Vec::new();
    for seed in seeds(80) {
        let repo = Repo::new();
        let upgrade = Upgrade::random(seed, edit_package);
        let mut packages = upgrade.packages(&repo);
        for package in &mut packages {
            // An alias has no members in the text.
            (package.strict, package.share) = (seed % 2 == 1, false);
        }
        let changes = diff(&mut engine, &packages);
        let (of_crds, of_sdks): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.languages.is_empty());
        if of_crds.iter().any(|change| change.impact == Impact::Breaking) {
            continue;
        }
        for backend in registry::languages() {
            let (compatible, broken) = counts.entry(backend.key).or_default();
            if of_sdks.iter().any(|change| change.languages.iter().any(|language| language == backend.key)) {
                *broken += 1;
                continue;
            }
            *compatible += 1;
            let [old, new] = [0, 1]
                .map(|side| generate(&mut engine, &repo, &packages[side], backend, &format!("{}{side}", backend.key)));
            let lost = lost_declarations(&old, &new, backend.key, upgrade.new[0].has_status_subresource);
            if !lost.is_empty() {
                failures.push(format!("{} lost {lost:#?}\n{}", backend.key, upgrade.describe(&changes)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    println!("compatible and breaking upgrades in each language: {counts:?}");
    assert!(
        counts.len() == 5 && counts.values().all(|&(compatible, broken)| compatible > broken && broken > 0),
        "{counts:?}"
    );
}

/// Shows that the test above would notice a renamed type, a renamed member and a changed type in each language.
#[test]
fn the_text_of_an_sdk_shows_what_is_lost() {
    let (repo, mut engine) = (Repo::new(), engine());
    let car = crate::support::crd("Car", "fuel");
    for backend in registry::languages() {
        let mut sdk_of = |folder: &str, crd: &str| {
            repo.write("car.yaml", crd);
            generate(
                &mut engine,
                &repo,
                &Package::new([repo.path("car.yaml")]),
                backend,
                &format!("{}/{folder}", backend.key),
            )
        };
        let old = sdk_of("old", &car);
        for (from, to) in [("Car", "Bus"), ("fuel", "charge"), ("type: string", "type: boolean")] {
            let lost = lost_declarations(&old, &sdk_of("new", &car.replace(from, to)), backend.key, true);
            assert!(!lost.is_empty(), "{}: {from}", backend.key);
        }
    }
}

fn generate(
    engine: &mut Engine,
    repo: &Repo,
    package: &Package,
    backend: &registry::Backend,
    folder: &str,
) -> Declarations {
    let mut package = package.clone();
    package.outputs = vec![Output::new(repo.path(folder), backend.default_language().unwrap())];
    let report = engine.generate(&[package]).unwrap();
    assert!(report.succeeded(), "{report}");
    declarations::read(&repo.texts(folder))
}

fn lost_declarations(old: &Declarations, new: &Declarations, language: &str, ignores_status: bool) -> Vec<String> {
    let mut lost = Vec::new();
    for (owner, members) in old {
        let Some(new_members) = new.get(owner) else {
            lost.push(format!("{owner:?}"));
            continue;
        };
        let role = Role::of(owner);
        // Such a status is an input only in the items of a List, which no program can create.
        if role == Role::Input && ignores_status && owner.1.starts_with("AntStatus") {
            continue;
        }
        let has_unions = ["nodejs", "python"].contains(&language);
        let still_fits = |member: &&String| has_unions && new_members.iter().any(|new| union_fits(member, new, role));
        lost.extend(members.difference(new_members).filter(|it| !still_fits(it)).map(|it| format!("{owner:?}: {it}")));
    }
    lost
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
}

impl Role {
    fn of((scope, name): &Owner) -> Self {
        let is_input = scope.to_lowercase().contains("input") || name.ends_with("Args");
        if is_input { Self::Input } else { Self::Output }
    }
}

/// An input may gain alternatives, or lose its enum. An output may lose alternatives, and its enum may gain values.
fn union_fits(old: &str, new: &str, role: Role) -> bool {
    fn name(member: &str) -> &str {
        member.split(['?', ':', '(']).next().unwrap()
    }
    let is_literal = |word: &&str| *word == "Literal" || word.starts_with(|c: char| c == '"' || c.is_ascii_digit());
    let [old_words, new_words] = [old, new].map(|member| words(member).collect::<BTreeSet<_>>());
    // A keyword of a Python constructor is an input, though the class has outputs.
    let is_input = role == Role::Input || old.contains("pulumi.Input[");
    name(old) == name(new)
        && if is_input {
            let takes_anything = new_words.contains("Any") && !old_words.contains("Any");
            let is_no_longer_an_enum = !new_words.iter().any(is_literal);
            takes_anything || old_words.difference(&new_words).all(|word| is_no_longer_an_enum && is_literal(word))
        } else {
            new_words.difference(&old_words).all(is_literal) && !old_words.difference(&new_words).any(is_literal)
        }
}
