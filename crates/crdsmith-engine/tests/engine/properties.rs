//! Output depends on the CRDs and options alone: not on history, order or threads. The seeds are fixed.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use crdsmith_engine::{Dotnet, Engine, Go, Java, JavaLayout, Language, Nodejs, Output, Python};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Project, crd, differences};

// Few enough that they meet, and chosen to clash: in their modules, their derived names and their files.
const GROUPS: [&str; 4] = ["a.io", "a.org", "b-c.io", "bc.io"];
const KINDS: [&str; 4] = ["Ant", "AntSpec", "AntPatch", "ANT"];
const VERSIONS: [&str; 2] = ["v1", "v2"];
const FIELDS: [&str; 4] = ["legs", "patch", "tls_ca", "tlsCa"];

/// Every language, each in one of two variants of its options.
pub fn languages(variant: bool) -> Vec<Language> {
    let (mut nodejs, mut python, mut go) = (Nodejs::default(), Python::default(), Go::default());
    let (mut dotnet, mut java) = (Dotnet::default(), Java::default());
    if variant {
        (nodejs.compiled, go.module, java.layout) = (true, true, JavaLayout::Short);
        (python.name, dotnet.name) = ("other".into(), "other".into());
    }
    vec![
        Language::Nodejs(nodejs),
        Language::Python(python),
        Language::Go(go),
        Language::Dotnet(dotnet),
        Language::Java(java),
    ]
}

type Key = (&'static str, &'static str, &'static str);

#[derive(Clone, Debug)]
enum Edit {
    /// Adds a version of a CRD to a file, or changes and moves it if it exists.
    Put(Key, usize, Vec<&'static str>),
    Change(Index, Vec<&'static str>),
    RemoveVersion(Index),
    RemoveCrd(Index),
    RemoveFile(usize),
    MoveFile(usize, usize),
    Comment,
    Toggle(usize),
    /// Overwrites a generated file, or deletes it.
    Damage(Index, bool),
    /// Forgets what is in memory, as between two processes.
    Restart,
}

fn put() -> impl Strategy<Value = Edit> {
    let key = (select(&GROUPS[..]), select(&KINDS[..]), select(&VERSIONS[..]));
    (key, 0..4usize, subsequence(&FIELDS[..], 0..=3)).prop_map(|(key, file, fields)| Edit::Put(key, file, fields))
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        4 => put(),
        2 => (any::<Index>(), subsequence(&FIELDS[..], 0..=3)).prop_map(|(which, fields)| Edit::Change(which, fields)),
        1 => any::<Index>().prop_map(Edit::RemoveVersion),
        1 => any::<Index>().prop_map(Edit::RemoveCrd),
        1 => (0..4usize).prop_map(Edit::RemoveFile),
        1 => (0..4usize, 0..4usize).prop_map(|(from, to)| Edit::MoveFile(from, to)),
        1 => Just(Edit::Comment),
        3 => (0..9usize).prop_map(Edit::Toggle),
        1 => any::<(Index, bool)>().prop_map(|(which, delete)| Edit::Damage(which, delete)),
        2 => Just(Edit::Restart),
    ]
}

struct World {
    project: Project,
    engine: Engine,
    /// The file and the fields of each version.
    versions: BTreeMap<Key, (usize, Vec<&'static str>)>,
    comments: usize,
    switches: [bool; 9],
}

impl World {
    fn new(edits: Vec<Edit>) -> Self {
        let project = Project::empty();
        project.write("crds/constant.yaml", &crd("z.io", "Zebra", &["v1"], &["stripes"]));
        let engine = Engine::new(project.settings.clone());
        let mut world = Self { project, engine, versions: BTreeMap::new(), comments: 0, switches: [false; 9] };
        edits.into_iter().for_each(|edit| world.apply(edit));
        world
    }

    fn apply(&mut self, edit: Edit) {
        let pick = |which: Index| self.versions.keys().nth(which.index(self.versions.len().max(1))).copied();
        match edit {
            Edit::Put(key, file, fields) => drop(self.versions.insert(key, (file, fields))),
            Edit::Change(which, fields) => {
                if let Some(key) = pick(which) {
                    self.versions.entry(key).or_default().1 = fields;
                }
            }
            Edit::RemoveVersion(which) => drop(pick(which).map(|key| self.versions.remove(&key))),
            Edit::RemoveCrd(which) => {
                let gone = pick(which).map(|(group, kind, _)| (group, kind));
                self.versions.retain(|&(group, kind, _), _| Some((group, kind)) != gone);
            }
            Edit::RemoveFile(gone) => self.versions.retain(|_, (file, _)| *file != gone),
            Edit::MoveFile(from, to) => self.versions.values_mut().filter(|it| it.0 == from).for_each(|it| it.0 = to),
            Edit::Comment => self.comments += 1,
            Edit::Toggle(switch) => self.switches[switch] ^= true,
            Edit::Damage(which, delete) => self.damage(which, delete),
            Edit::Restart => self.engine = Engine::new(self.project.settings.clone()),
        }
        self.save();
        self.configure();
    }

    fn damage(&self, which: Index, delete: bool) {
        let mut files: Vec<_> = self.project.sdk().into_iter().collect();
        files.retain(|(path, text)| !text.is_empty() && !path.ends_with(".crdsmith-files"));
        match which.get(&files) {
            (path, _) if delete => self.project.remove(&format!("sdk/{path}")),
            (path, text) => self.project.write(&format!("sdk/{path}"), &format!("{text}edited")),
        }
    }

    /// Writes the files that differ, and leaves the others' stamps alone.
    fn save(&self) {
        for file in 0..4 {
            let held = self.versions.iter().filter(|(_, (holder, _))| *holder == file);
            let text: String =
                held.map(|((group, kind, version), (_, fields))| crd(group, kind, &[version], fields)).collect();
            let (path, comments) = (format!("crds/{file}.yaml"), "# A note.\n".repeat(self.comments));
            let found = std::fs::read_to_string(self.project.path(&path)).ok();
            match (!text.is_empty()).then(|| comments + &text) {
                wanted if wanted == found => {}
                Some(text) => self.project.write(&path, &text),
                None => self.project.remove(&path),
            }
        }
    }

    fn configure(&mut self) {
        let [no_patch, no_list, no_share, exclude, module, alias, pin, version, variant] = self.switches;
        let outputs = languages(variant).into_iter().enumerate();
        let outputs = outputs
            .map(|(index, language)| Output::new(self.project.path(&format!("sdk/{index}")), language))
            .collect();
        let package = &mut self.project.package;
        (package.patch, package.list, package.share, package.outputs) = (!no_patch, !no_list, !no_share, outputs);
        package.exclude = exclude.then(|| "*/v2/*".into()).into_iter().collect();
        package.modules = module.then(|| ("a.org".into(), "org".into())).into_iter().collect();
        package.alias_packages = alias.then(|| "extension".into()).into_iter().collect();
        package.provider_version = pin.then(|| "4.30.0".into());
        package.version = if version { "2.0.0" } else { "1.0.0" }.into();
    }

    fn generate(&mut self) {
        let report = self.engine.generate(std::slice::from_ref(&self.project.package)).unwrap();
        assert!(report.succeeded(), "{report:#?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn incremental_output_equals_a_clean_build(start in vec(put(), 1..6), edits in vec(edit(), 1..12)) {
        let mut world = World::new(start);
        world.generate();
        for edit in edits {
            world.apply(edit);
            world.generate();
            let (incremental, clean) = (world.project.sdk(), world.project.clean_build());
            prop_assert_eq!(differences(&incremental, &clean), [""; 0]);
        }
    }

    #[test]
    fn order_and_threads_do_not_matter(puts in vec(put(), 2..12), order in vec(any::<Index>(), 12), jobs in 2..6usize) {
        let mut world = World::new(puts);
        let mut documents: Vec<_> =
            world.versions.iter().map(|((group, kind, version), (_, fields))| crd(group, kind, &[version], fields)).collect();
        let mut shuffled = Project::empty();
        shuffled.package = world.project.package.clone();
        shuffled.package.sources = vec![world.project.path("crds/constant.yaml").into()];
        for (index, output) in world.project.package.outputs.iter().enumerate() {
            shuffled.package.outputs[index] = Output::new(shuffled.path(&format!("sdk/{index}")), output.language.clone());
        }
        let mut files = BTreeMap::<String, String>::new();
        for pick in &order[..documents.len()] {
            *files.entry(format!("{}.yaml", pick.index(1000) % 5)).or_default() += &documents.swap_remove(pick.index(documents.len()));
        }
        for ((name, text), pick) in files.iter().zip(&order) {
            shuffled.write(name, text);
            let (path, place) = (shuffled.path(name), pick.index(shuffled.package.sources.len() + 1));
            shuffled.package.sources.insert(place, path.into());
        }

        world.project.settings.jobs = NonZeroUsize::new(1);
        shuffled.settings.jobs = NonZeroUsize::new(jobs);
        world.project.generate();
        shuffled.generate();
        let (ordered, shuffled) = (world.project.sdk(), shuffled.sdk());
        prop_assert_eq!(differences(&ordered, &shuffled), [""; 0]);
    }
}
