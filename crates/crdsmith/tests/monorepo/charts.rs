use std::net::TcpStream;

use crate::server::Server;
use crate::support::{Repo, crd, eventually, free_port};

fn publish(repo: &Repo, version: &str, field: &str) {
    repo.chart("../zoo", version, field);
    repo.ok("helm package ../zoo --destination ../remote");
    repo.ok("helm repo index ../remote");
}

/// The Kinds that `crdsmith list` finds.
fn kinds(repo: &Repo, arguments: &str) -> Vec<String> {
    let listing = repo.ok(&format!("crdsmith list {arguments}"));
    listing.lines().map(|line| line.split([' ', '/']).nth(2).unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs helm"]
fn crds_are_found_in_crds_in_templates_and_in_subcharts_and_behind_values() {
    let repo = Repo::new();
    repo.chart("zoo", "1.0.0", "size");
    let hidden =
        format!("{{{{ if .Values.crds.enabled }}}}\n{}---\n{}{{{{ end }}}}", crd("Bee", "size"), crd("Cat", "size"));
    repo.write("zoo/templates/hidden.yaml", &hidden);
    repo.write("zoo/templates/secret.yaml", "apiVersion: v1\nkind: Secret\nstringData: {password: hunter2}\n");
    repo.write("zoo/values.yaml", "crds: {enabled: false}\n");
    repo.write("zoo/charts/farm/Chart.yaml", "apiVersion: v2\nname: farm\nversion: 1.0.0\n");
    repo.write("zoo/charts/farm/crds/dog.yaml", &format!("\u{FEFF}{}", crd("Dog", "size").replace('\n', "\r\n")));
    repo.write("zoo/charts/farm/templates/eel.yaml", &crd("Eel", "size"));
    repo.write("on.yaml", "crds: {enabled: true}\n");
    repo.ok("helm package zoo");

    let all = ["Ant", "Bee", "Cat", "Dog", "Eel"];
    assert_eq!(kinds(&repo, "helm:zoo"), ["Ant", "Dog", "Eel"]);
    assert_eq!(kinds(&repo, "helm:zoo --helm-set crds.enabled=true"), all);
    assert_eq!(kinds(&repo, "helm:zoo-1.0.0.tgz --helm-values on.yaml"), all);
    repo.write("on.yaml", "crds: {enabled: false}\n");
    assert_eq!(kinds(&repo, "helm:zoo-1.0.0.tgz --helm-values on.yaml").len(), 3);
    assert!(repo.ok("crdsmith list helm:zoo").contains("helm:zoo:charts/farm/crds/dog.yaml:"));
    assert!(repo.texts("../home/.cache").values().all(|text| !text.contains("hunter2")));

    repo.write("../rendered", &repo.ok("helm template zoo --include-crds --set crds.enabled=true"));
    repo.ok("crdsmith --nodejsPath ../from-chart helm:zoo --helm-set crds.enabled=true");
    repo.ok("crdsmith --nodejsPath ../from-chart ../rendered --check");

    // One chart under two sets of values is two things.
    let with = "[package.p]\nsources = [{ source = 'helm:zoo', helm-set = ['crds.enabled=true'] }]\n";
    repo.write("crdsmith.toml", &format!("[defaults]\nnodejs = true\n{with}[package.q]\nsources = ['helm:zoo']\n"));
    repo.ok("crdsmith regen");
    assert!(repo.has("Bee", "size") && !repo.path("sdk/q/nodejs/bee").exists() && !repo.path("crdsmith.lock").exists());

    repo.write("zoo/templates/hidden.yaml", "{{ fail \"no good\" }}");
    repo.fails("crdsmith regen", &["helm:zoo", "no good"]);
    repo.write("bare/Chart.yaml", "apiVersion: v2\nname: bare\nversion: 1.0.0\n");
    repo.fails("crdsmith list helm:bare", &["renders no CRD", "helm-set"]);
    repo.fails("crdsmith list helm:bare --helm-values gone.yaml", &["gone.yaml", "no such file"]);
    for source in ["helm:gone", "helm:gone.tgz", "helm:charts/gone", "helm:--help"] {
        repo.fails(&format!("crdsmith list {source}"), &[source, "no such"]);
    }
    repo.write("cut.tgz", "\u{1f}");
    repo.fails("crdsmith list helm:cut.tgz", &["helm:cut.tgz", "`helm` failed"]);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_in_a_repository_is_pinned_by_version_and_digest() {
    let repo = Repo::new();
    publish(&repo, "1.0.0", "first");
    let server = Server::start(repo.path("../remote"));
    let url = format!("http://{}", server.address);
    repo.configure(&format!("'helm:{url}/zoo@1.x'"));
    repo.ok("crdsmith regen");
    assert!(repo.read("crdsmith.lock").contains("version = \"1.0.0\"\ndigest = \"sha256:"));
    server.take_requests();
    repo.configure(&format!("{{ source = 'helm:{url}/zoo@1.x', helm-set = ['a=b'] }}"));
    repo.ok("crdsmith regen");
    assert!(server.take_requests().is_empty());

    publish(&repo, "1.1.0", "second");
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
    assert!(repo.ok("crdsmith update").contains("from 1.0.0 sha256:") && repo.has("Ant", "second"));
    publish(&repo, "1.1.0", "third");
    repo.forget_cache();
    repo.fails("crdsmith regen", &["/zoo@1.x", "no longer matches its pin"]);

    repo.ok(&format!("helm repo add acme {url}"));
    for source in [format!("{url}/zoo"), format!("{url}/zoo-1.0.0.tgz"), "acme/zoo@1.0.0".into()] {
        assert_eq!(kinds(&repo, &format!("helm:{source}")), ["Ant"]);
    }
    repo.fails(&format!("crdsmith list helm:{url}/zoo@9.0.0"), &["/zoo@9.0.0", "not found"]);
}

#[test]
#[ignore = "needs helm and docker-registry"]
fn a_chart_comes_from_an_oci_registry() {
    let (repo, port) = (Repo::new(), free_port());
    repo.write(
        "../registry.yml",
        &format!("version: 0.1\nstorage: {{inmemory: {{}}}}\nhttp: {{addr: '127.0.0.1:{port}'}}\n"),
    );
    let registry = repo.start("docker-registry serve ../registry.yml");
    eventually("the registry's start", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    publish(&repo, "1.0.0", "size");
    let charts = format!("oci://127.0.0.1:{port}/charts");
    repo.ok(&format!("helm push --plain-http ../remote/zoo-1.0.0.tgz {charts}"));

    repo.configure(&format!("'helm:{charts}/zoo@1.0.0', 'helm:{charts}/zoo'"));
    repo.ok("crdsmith regen");
    assert!(repo.has("Ant", "size"));
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
    repo.fails(&format!("crdsmith list helm:{charts}/zoo@2.0.0"), &["/zoo@2.0.0", "not found"]);
    drop(registry);
    repo.ok("crdsmith regen --check");
}
