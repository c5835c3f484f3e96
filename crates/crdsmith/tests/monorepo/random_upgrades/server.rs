//! If `diff` finds only compatible changes to a CRD, a real API server still accepts every object that it accepted.

use crdsmith_engine::Impact;
use fastrand::Rng;
use serde_json::Value;
use ureq::tls::TlsConfig;

use super::crds::RandomCrd;
use super::edits::edit_crd;
use super::objects::object_of;
use super::{Upgrade, diff, engine, seeds};
use crate::kubectl::cluster;
use crate::support::{Repo, eventually};

const OBJECTS_FOR_EACH_UPGRADE: usize = 40;
/// An API server delays the objects of a CRD for its first five seconds, so many CRDs share that wait.
const UPGRADES_AT_ONCE: usize = 50;
const CRDS: &str = "apis/apiextensions.k8s.io/v1/customresourcedefinitions";

#[test]
#[ignore = "needs `cargo xtask upgrades`"]
fn what_was_accepted_is_accepted_after_compatible_changes() {
    let repo = Repo::new();
    let _servers = cluster(&repo);
    let server = ApiServer::of(&repo);
    let mut engine = engine();
    let (mut compatible_upgrades, mut kept_objects, mut confirmed_breaks) = (0, 0, 0);
    for batch in Vec::from_iter(seeds(300)).chunks(UPGRADES_AT_ONCE) {
        let upgrades = batch.iter().map(|&seed| Upgrade::random(seed, |crds, rng| edit_crd(&mut crds[0], rng)));
        let installed: Vec<_> = upgrades.filter_map(|upgrade| Some((server.install(&upgrade)?, upgrade))).collect();
        for (crds, upgrade) in installed {
            let changes = diff(&mut engine, &upgrade.packages(&repo));
            let (accepted, refusals) = server.try_objects(&crds, upgrade.seed);
            crds.iter().for_each(|crd| server.uninstall(crd));
            // A change to an SDK must not stand in for a change to the CRD that `diff` has missed.
            if changes.iter().all(|it| it.impact == Impact::Compatible || !it.languages.is_empty()) {
                assert!(refusals.is_empty(), "{}\n{}", refusals[0], upgrade.describe(&changes));
                compatible_upgrades += 1;
                kept_objects += accepted;
            } else {
                confirmed_breaks += usize::from(!refusals.is_empty());
            }
        }
    }
    println!("{compatible_upgrades} compatible upgrades kept all {kept_objects} objects that had been accepted");
    println!("{confirmed_breaks} other upgrades made the API server refuse an object");
    assert!(kept_objects > 0 && confirmed_breaks > 0, "the objects are too few or too tame to show anything");
}

struct ApiServer {
    agent: ureq::Agent,
    url: String,
    authorization: String,
}

impl ApiServer {
    /// The server that [`cluster`] has started. It signs its own certificate.
    fn of(repo: &Repo) -> Self {
        let setting = |path: &str| repo.ok(&format!("kubectl config view --raw --output 'jsonpath={{{path}}}'"));
        let tls = TlsConfig::builder().disable_verification(true).build();
        let config = ureq::Agent::config_builder().tls_config(tls).proxy(None).http_status_as_error(false);
        let authorization = format!("Bearer {}", setting(".users[0].user.token"));
        Self { agent: config.build().into(), url: setting(".clusters[0].cluster.server"), authorization }
    }

    /// The old and the new CRD, unless the server refuses either. Each has a group of its own, because a server takes
    /// some time to notice that a CRD was replaced.
    fn install(&self, upgrade: &Upgrade) -> Option<[RandomCrd; 2]> {
        let crds = [("old", &upgrade.old[0]), ("new", &upgrade.new[0])]
            .map(|(side, crd)| RandomCrd { group: format!("{side}{}.example.com", upgrade.seed), ..crd.clone() });
        let are_all_created = |path: &str| crds.iter().all(|crd| self.post(path, &crd.manifest()).0 == 201);
        (are_all_created(&format!("{CRDS}?dryRun=All")) && are_all_created(CRDS)).then_some(crds)
    }

    fn uninstall(&self, crd: &RandomCrd) {
        let request = self.agent.delete(format!("{}/{CRDS}/{}.{}", self.url, crd.plural(), crd.group));
        request.header("Authorization", &self.authorization).call().unwrap();
    }

    /// How many random objects the old CRD accepts, and why the new CRD refuses any of those.
    fn try_objects(&self, [old, new]: &[RandomCrd; 2], seed: u64) -> (usize, Vec<String>) {
        let mut rng = Rng::with_seed(seed);
        let objects = (0..OBJECTS_FOR_EACH_UPGRADE).map(|_| object_of(old, &mut rng));
        let accepted: Vec<_> = objects.filter(|object| self.refusal(old, object).is_none()).collect();
        (accepted.len(), accepted.iter().filter_map(|object| self.refusal(new, object)).collect())
    }

    /// The object and the server's answer, if the server refuses the object. An undeclared key counts as a refusal.
    fn refusal(&self, crd: &RandomCrd, object: &Value) -> Option<String> {
        let mut object = object.clone();
        object["apiVersion"] = format!("{}/v1", crd.group).into();
        let path = format!("apis/{}/v1/{}?dryRun=All&fieldValidation=Strict", crd.group, crd.plural());
        let mut answer = (0, String::new());
        eventually("the CRD's first answer", || {
            answer = self.post(&path, &object);
            !matches!(answer.0, 404 | 429 | 503)
        });
        (answer.0 != 201).then(|| format!("{object}\n{}", answer.1))
    }

    fn post(&self, path: &str, body: &Value) -> (u16, String) {
        let request = self.agent.post(format!("{}/{path}", self.url)).header("Authorization", &self.authorization);
        let mut response = request.content_type("application/json").send(body.to_string()).unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }
}
