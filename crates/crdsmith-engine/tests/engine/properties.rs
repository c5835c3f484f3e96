//! Output depends on the CRDs and options alone: not on history, order or threads. The seeds are fixed.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use crdsmith_engine::{Engine, JavaLayout, Language, Output, registry};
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

/// Every language of the registry, with its default options or with a `variant` of them.
pub fn languages(variant: bool) -> Vec<Language> {
    let mut languages: Vec<_> = registry::languages().filter_map(|backend| backend.default_language()).collect();
    if variant {
        for language in &mut languages {
            match language {
                Language::Nodejs(options) => options.compiled = true,
                Language::Python(options) => options.name = "other".into(),
                Language::Go(options) => options.module = true,
                Language::Dotnet(options) => options.name = "other".into(),
                Language::Java(options) => options.layout = JavaLayout::Short,
                other => panic!("give {other:?} a variant of its options"),
            }
        }
    }
    languages
}

/// A Kind that every package has, with fields that `strict` changes.
const CONSTANT_CRD: &str = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
    spec: {group: z.io, names: {kind: Zebra}, versions: [{name: v1, schema: {openAPIV3Schema: {properties: \
    {spec: {required: [coat], properties: {coat: {type: string, enum: [plain, striped]}}}}}}}]}\n";

/// An OpenAPI document whose module `apps` imports types of its module `core`.
const DOCUMENT: &str = include_str!("../../../../fixtures/cluster.openapi.yaml");

/// An option, or a change to the OpenAPI document, that is either on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Switch {
    Strict,
    NoPatch,
    NoList,
    NoShare,
    Include,
    Exclude,
    ModuleName,
    ExporterModuleName,
    AliasPackage,
    ProviderVersion,
    Version,
    Description,
    LanguageOptions,
    /// Renames a field of an exported type, which leaves its importers as they are.
    ExportedField,
    /// Adds a Kind that takes the name of an exported type, so that its importers must follow.
    ExportedName,
    /// Makes `core` refer back to `apps`, which changes which references are imports.
    ReferenceCycle,
    /// Adds a second document, from a newer server.
    NewerDocument,
    NoDocument,
}

const SWITCHES: [Switch; 18] = {
    use Switch::*;
    [
        Strict,
        NoPatch,
        NoList,
        NoShare,
        Include,
        Exclude,
        ModuleName,
        ExporterModuleName,
        AliasPackage,
        ProviderVersion,
        Version,
        Description,
        LanguageOptions,
        ExportedField,
        ExportedName,
        ReferenceCycle,
        NewerDocument,
        NoDocument,
    ]
};

/// A group, a Kind and a version.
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
    Toggle(Switch),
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
        8 => select(&SWITCHES[..]).prop_map(Edit::Toggle),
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
    switched_on: BTreeSet<Switch>,
}

impl World {
    fn new(edits: Vec<Edit>) -> Self {
        let project = Project::empty();
        project.write("crds/constant.yaml", CONSTANT_CRD);
        let engine = Engine::new(project.settings.clone());
        let mut world = Self { project, engine, versions: BTreeMap::new(), comments: 0, switched_on: BTreeSet::new() };
        world.save();
        world.configure();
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
            Edit::Toggle(switch) => self.switched_on = &self.switched_on ^ &BTreeSet::from([switch]),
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

    fn is_on(&self, switch: Switch) -> bool {
        self.switched_on.contains(&switch)
    }

    fn save(&self) {
        let comments = "# A note.\n".repeat(self.comments);
        for file in 0..4 {
            let in_file = self.versions.iter().filter(|(_, (holder, _))| *holder == file);
            let text: String =
                in_file.map(|((group, kind, version), (_, fields))| crd(group, kind, &[version], fields)).collect();
            self.save_file(&format!("crds/{file}.yaml"), (!text.is_empty()).then(|| format!("{comments}{text}")));
        }
        self.save_file("crds/cluster.yaml", (!self.is_on(Switch::NoDocument)).then(|| self.document()));
        let newer = DOCUMENT.replace("v1.30.2", "v1.31.0").replace("replicas", "copies");
        self.save_file("crds/newer.yaml", self.is_on(Switch::NewerDocument).then_some(newer));
    }

    /// Writes or removes a file only if it differs, so that the stamps of the others stay.
    fn save_file(&self, path: &str, wanted: Option<String>) {
        match wanted {
            _ if wanted == std::fs::read_to_string(self.project.path(path)).ok() => {}
            Some(text) => self.project.write(path, &text),
            None => self.project.remove(path),
        }
    }

    fn document(&self) -> String {
        let mut document = DOCUMENT.to_owned();
        if self.is_on(Switch::ReferenceCycle) {
            let owner = "      owner: {$ref: '#/definitions/io.k8s.api.apps.v1.DeploymentSpec'}";
            document = document.replace("      imagePullPolicy", &format!("{owner}\n      imagePullPolicy"));
        }
        if self.is_on(Switch::ExportedField) {
            document = document.replace("imagePullPolicy", "pullPolicy");
        }
        if self.is_on(Switch::ExportedName) {
            document += "  io.k8s.api.core.v1.ContainerPatch:\n    \
                x-kubernetes-group-version-kind: [{group: '', version: v1, kind: ContainerPatch}]\n    \
                properties: {metadata: *metadata}\n";
        }
        document
    }

    fn configure(&mut self) {
        let text_if = |switch: Switch, text: &str| self.is_on(switch).then(|| text.to_owned());
        let mut package = self.project.package.clone();
        let outputs = languages(self.is_on(Switch::LanguageOptions)).into_iter().enumerate();
        let output = |(index, language)| Output::new(self.project.path(&format!("sdk/{index}")), language);
        package.outputs = outputs.map(output).collect();
        package.schema_path = Some(self.project.path("sdk/schema.json"));
        package.strict = self.is_on(Switch::Strict);
        package.patch = !self.is_on(Switch::NoPatch);
        package.list = !self.is_on(Switch::NoList);
        package.share = !self.is_on(Switch::NoShare);
        package.include = text_if(Switch::Include, "{apps,a.io,a.org,z.io}").into_iter().collect();
        package.exclude = text_if(Switch::Exclude, "*/v2/*").into_iter().collect();
        package.modules.clear();
        package.modules.extend(text_if(Switch::ModuleName, "org").map(|name| ("a.org".into(), name)));
        package.modules.extend(text_if(Switch::ExporterModuleName, "base").map(|name| ("core".into(), name)));
        package.alias_packages = text_if(Switch::AliasPackage, "extension").into_iter().collect();
        package.provider_version = text_if(Switch::ProviderVersion, "4.30.0");
        package.description = text_if(Switch::Description, "Animals");
        package.version = if self.is_on(Switch::Version) { "2.0.0" } else { "1.0.0" }.into();
        self.project.package = package;
    }

    fn generate(&mut self) {
        let report = self.engine.generate(std::slice::from_ref(&self.project.package)).unwrap();
        assert!(report.succeeded(), "{report:#?}");
    }
}

/// Random edits may miss a switch, so this flips each in turn: on within one engine, and off in a new engine.
#[test]
fn every_switch_changes_the_output_as_it_changes_a_clean_build() {
    let puts = [("a.io", "Ant", "v2"), ("a.org", "ANT", "v1")].map(|key| Edit::Put(key, 0, vec!["legs", "patch"]));
    let mut world = World::new(puts.into());
    world.generate();
    let original = world.project.sdk();
    for switch in SWITCHES {
        world.apply(Edit::Toggle(switch));
        world.generate();
        let switched = world.project.sdk();
        assert!(switched != original, "{switch:?} changes nothing");
        assert_eq!(differences(&switched, &world.project.clean_build()), [""; 0], "{switch:?}");

        world.apply(Edit::Toggle(switch));
        world.apply(Edit::Restart);
        world.generate();
        assert_eq!(differences(&world.project.sdk(), &original), [""; 0], "{switch:?}");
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
        shuffled.package.sources = ["crds/constant.yaml", "crds/cluster.yaml"].map(|path| world.project.path(path).into()).into();
        shuffled.package.schema_path = Some(shuffled.path("sdk/schema.json"));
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
