//! Takes each Kind from the best candidate that has it, and sorts the candidates into packages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crdsmith_engine::Package;

use super::candidates::{Candidate, Form, Part};
use super::probe::{GroupKind, Probe, kinds_of};
use super::repository::Repository;
use super::standing::{Standing, newest_first};
use super::{PassedOver, names};
use crate::scaffold::keys::FoundSource;

pub struct ChosenPackage {
    pub sources: Vec<FoundSource>,
    /// The globs of the package's own Kinds, if its sources also have Kinds that another package has.
    pub include: Vec<String>,
    /// The folders and charts that the sources are in.
    pub folders: Vec<PathBuf>,
    pub kinds: BTreeSet<GroupKind>,
    /// The names that suit all of the folders, the best first.
    names: Vec<String>,
}

/// The folder that each Kind was taken from.
type Taken = BTreeMap<GroupKind, PathBuf>;

pub fn choose(
    mut candidates: Vec<Candidate>,
    repository: &Repository,
    probe: &mut Probe,
    passed_over: &mut Vec<PassedOver>,
) -> BTreeMap<String, ChosenPackage> {
    candidates.sort_by_cached_key(|it| {
        let depth = it.folder.iter().count();
        (it.standing, it.form, Reverse(it.kinds().len()), newest_first(&it.folder), depth, it.folder.clone())
    });
    // A repository that has nothing but examples, or nothing but test data, gets those.
    let best_standing = candidates.first().map(|candidate| candidate.standing);
    let mut packages = Vec::<ChosenPackage>::new();
    let mut taken = Taken::new();
    for candidate in candidates {
        let (copied, mut new): (BTreeSet<_>, BTreeSet<_>) =
            candidate.kinds().into_iter().partition(|kind| taken.contains_key(kind));
        let is_copy = new.is_empty();
        let original = main_origin(&copied, &taken);
        if Some(candidate.standing) != best_standing {
            new.retain(|kind| {
                candidate.standing != Standing::TestData && is_missing_own_group(kind, &taken, repository)
            });
        }
        if new.is_empty() {
            let reason = match original.filter(|_| is_copy) {
                Some(original) => format!("another copy of the CRDs in {}", names::shown(&original)),
                None => candidate.standing.reason().into(),
            };
            // The line about a whole folder says enough about the files inside it.
            passed_over.retain(|it| it.path.parent() != Some(&candidate.folder) || it.path.is_dir());
            passed_over.push(PassedOver { path: candidate.folder, reason });
            continue;
        }
        if let Some(original) = original {
            let reason = format!("its copy of the Kinds that {} has too", names::shown(&original));
            passed_over.push(PassedOver { path: candidate.folder.clone(), reason });
        }
        taken.extend(new.iter().map(|kind| (kind.clone(), candidate.folder.clone())));
        let names = names::from_place(&candidate, &new, repository);
        let package = ChosenPackage { names, ..package_of(candidate, new, probe) };
        match packages.iter_mut().find(|other| other.can_take(&package)) {
            Some(other) => other.take(package),
            None => packages.push(package),
        }
    }
    let mut by_name = BTreeMap::new();
    for package in packages {
        let choices = [&package.names[..], &[names::from_groups(&package.kinds)]].concat();
        by_name.insert(names::first_free(choices, |name| by_name.contains_key(name)), package);
    }
    by_name
}

/// The folder that most of these Kinds were taken from.
fn main_origin(kinds: &BTreeSet<GroupKind>, taken: &Taken) -> Option<PathBuf> {
    let mut counts = BTreeMap::<&PathBuf, usize>::new();
    for folder in kinds.iter().filter_map(|kind| taken.get(kind)) {
        *counts.entry(folder).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(folder, _)| folder.clone())
}

/// Some projects keep their own CRDs only in a folder such as `examples`. Their Go code shows that the group is theirs.
fn is_missing_own_group(kind: &GroupKind, taken: &Taken, repository: &Repository) -> bool {
    let implementation = repository.implemented_groups.get(&kind.group).and_then(|file| file.parent());
    implementation.is_some_and(|folder| Standing::of(folder) == Standing::Own)
        && !taken.keys().any(|other| other.group == kind.group)
}

/// The package that takes the Kinds `wanted` from a candidate.
fn package_of(candidate: Candidate, wanted: BTreeSet<GroupKind>, probe: &mut Probe) -> ChosenPackage {
    let Candidate { folder, form, mut parts, .. } = candidate;
    parts.retain(|part| !kinds_of(&part.definitions).is_disjoint(&wanted));
    parts.sort_by(|a, b| a.source.text.cmp(&b.source.text));
    let unwanted: BTreeSet<_> = parts.iter().flat_map(|part| &kinds_of(&part.definitions) - &wanted).collect();
    let glob_of = |GroupKind { group, kind }: &GroupKind| {
        if unwanted.iter().any(|other| other.group == *group) { format!("{group}/*/{kind}") } else { group.clone() }
    };
    let mut include: Vec<_> = if unwanted.is_empty() { Vec::new() } else { wanted.iter().map(glob_of).collect() };
    include.dedup();
    let sources = if form != Form::RenderedChart && can_stand_for(&folder, &parts, probe) {
        vec![FoundSource::plain(&folder)]
    } else {
        parts.into_iter().map(|part| part.source).collect()
    };
    ChosenPackage { sources, include, folders: vec![folder], kinds: wanted, names: Vec::new() }
}

/// A folder is a better source than its files, since it takes in new CRDs. But a search of the folder must find the
/// same Kinds, and the repository's root would take in every CRD that is added anywhere.
fn can_stand_for(folder: &Path, parts: &[Part], probe: &mut Probe) -> bool {
    let kinds: BTreeSet<_> = parts.iter().flat_map(|part| kinds_of(&part.definitions)).collect();
    folder != Path::new("") && probe.list(&Package::new([folder])).is_ok_and(|found| kinds_of(&found) == kinds)
}

impl ChosenPackage {
    /// The Kinds of one API group belong in one SDK, even if each has a folder of its own.
    fn can_take(&self, other: &Self) -> bool {
        let shares_group = other.kinds.iter().any(|kind| self.kinds.iter().any(|own| own.group == kind.group));
        shares_group && self.include.is_empty() && other.include.is_empty()
    }

    fn take(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.folders.extend(other.folders);
        self.kinds.extend(other.kinds);
        self.names.retain(|name| other.names.contains(name));
    }
}
