//! `diff` on CRDs that are edited at random: what it calls compatible must be compatible. The seeds are fixed.

mod crds;
mod declarations;
mod edits;
mod objects;
mod sdks;
mod server;

use crdsmith_engine::{Change, Engine, Package, Settings};
use fastrand::Rng;

use self::crds::RandomCrd;
use crate::support::Repo;

/// Some CRDs before and after a few edits.
struct Upgrade {
    seed: u64,
    old: Vec<RandomCrd>,
    new: Vec<RandomCrd>,
}

impl Upgrade {
    /// `edit` is applied until something differs, and then perhaps again.
    fn random(seed: u64, edit: fn(&mut Vec<RandomCrd>, &mut Rng)) -> Self {
        let mut rng = Rng::with_seed(seed);
        let old = vec![RandomCrd::new("zoo.example.com", "Ant", &mut rng)];
        let mut new = old.clone();
        while new == old || rng.u8(..4) == 0 {
            edit(&mut new, &mut rng);
        }
        Self { seed, old, new }
    }

    /// Writes both sides to files, and gives their packages.
    fn packages(&self, repo: &Repo) -> [Package; 2] {
        [("old.json", &self.old), ("new.json", &self.new)].map(|(file, crds)| {
            repo.write(file, &crds.iter().map(|crd| format!("{}\n", crd.manifest())).collect::<String>());
            Package::new([repo.path(file)])
        })
    }

    /// For the message of a failed assertion.
    fn describe(&self, changes: &[Change]) -> String {
        let [old, new] =
            [&self.old, &self.new].map(|crds| serde_json::Value::from_iter(crds.iter().map(RandomCrd::manifest)));
        format!("seed {}\nold: {old}\nnew: {new}\nchanges: {changes:?}", self.seed)
    }
}

/// How many upgrades to try. `CRDSMITH_UPGRADES` overrides the default, for a longer search.
fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("CRDSMITH_UPGRADES").map_or(default, |count| count.parse().unwrap())
}

fn engine() -> Engine {
    let mut settings = Settings::default();
    settings.cache_dir = None;
    Engine::new(settings)
}

#[track_caller]
fn diff(engine: &mut Engine, [old, new]: &[Package; 2]) -> Vec<Change> {
    let report = engine.diff(old, new).unwrap();
    assert!(report.succeeded(), "{report}");
    report.changes
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
