use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;

use crate::server::{Behavior, Server};
use crate::support::{Repo, crd, eventually, free_port};

fn publish(repo: &Repo, version: &str, field: &str) {
    repo.chart("../zoo", version, field);
    repo.ok("helm package ../zoo --destination ../remote");
    repo.ok("helm repo index ../remote");
}

/// The Kinds that `crdsmith list` finds.
pub fn kinds(repo: &Repo, arguments: &str) -> Vec<String> {
    let listing = repo.ok(&format!("crdsmith list {arguments}"));
    let definitions = listing.lines().filter(|line| line.split(' ').next().unwrap().contains(".example.com/v1/"));
    definitions.map(|line| line.split([' ', '/']).nth(2).unwrap().to_owned()).collect()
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

    // The tag 3.0.0 has the chart whose Chart.yaml says 1.0.0, and the tag 1.0.0 then moves to another chart.
    let accept = "application/vnd.oci.image.manifest.v1+json";
    let manifest =
        registry_request(port, &format!("GET /v2/charts/zoo/manifests/1.0.0 HTTP/1.0\r\nAccept: {accept}\r\n\r\n"));
    let (head, manifest) = manifest.split_once("\r\n\r\n").unwrap();
    let digest = head.lines().find_map(|line| line.strip_prefix("Docker-Content-Digest: ")).unwrap();
    let headers = format!("Content-Type: {accept}\r\nContent-Length: {}", manifest.len());
    registry_request(port, &format!("PUT /v2/charts/zoo/manifests/3.0.0 HTTP/1.0\r\n{headers}\r\n\r\n{manifest}"));
    repo.configure(
        &["@3.0.0", "@3.x", ":3.0.0", &format!("@{digest}")].map(|end| format!("'helm:{charts}/zoo{end}'")).join(","),
    );
    repo.ok("crdsmith regen");
    publish(&repo, "1.0.0", "moved");
    repo.ok(&format!("helm push --plain-http ../remote/zoo-1.0.0.tgz {charts}"));
    repo.forget_cache();
    repo.ok("crdsmith regen --check");

    let with_password = format!("crdsmith list helm:oci://me:hunter2@127.0.0.1:{port}/charts/zoo");
    assert!(!repo.fails(&with_password, &["helm registry login"]).contains("hunter2"));
    drop(registry);
    repo.ok("crdsmith regen --check");
}

fn registry_request(port: u16, request: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
#[ignore = "needs helm"]
fn a_repository_is_retried_and_offline_runs_tell_repositories_of_one_name_apart() {
    let repo = Repo::new();
    publish(&repo, "1.0.0", "size");
    let [first, second] = [(); 2].map(|()| Server::start(repo.path("../remote")));
    first.set(Behavior::BusyFor(2));
    assert_eq!(kinds(&repo, &format!("helm:http://{}/zoo", first.address)), ["Ant"]);

    repo.ok(&format!("helm repo add acme http://{}", first.address));
    repo.ok("crdsmith list helm:acme/zoo");
    assert_eq!(kinds(&repo, "helm:acme/zoo --offline"), ["Ant"]);
    repo.ok(&format!("helm repo add --force-update acme http://{}", second.address));
    repo.fails("crdsmith list helm:acme/zoo --offline", &["not in the cache"]);
}

#[test]
#[ignore = "needs helm"]
fn rendering_depends_on_the_options_and_helms_version_but_not_on_the_users_cluster() {
    let mut repo = Repo::new();
    repo.write("zoo/Chart.yaml", "apiVersion: v2\nname: zoo\nversion: 1.0.0\n");
    let field = r#"{{ .Release.Namespace }}{{ if .Capabilities.APIVersions.Has "a.io/v1" }}A{{ end }}"#;
    repo.write("zoo/templates/ant.yaml", &crd("Ant", &format!("{field}{{{{ .Capabilities.KubeVersion.Minor }}}}")));
    repo.write("../home/.kube/config", "{current-context: c, contexts: [{name: c, context: {namespace: mine}}]}");
    repo.env.push(("HELM_NAMESPACE", "other".into()));
    repo.configure("{ source = 'helm:zoo', helm-kube-version = '1.29.0', helm-api-versions = ['a.io/v1'] }");
    repo.ok("crdsmith regen");
    assert!(repo.has("Ant", "defaultA29"));
    let generate = "crdsmith --nodejsPath sdk/p/nodejs helm:zoo";
    repo.ok(&format!("{generate} --helm-kube-version 1.30.0"));
    assert!(repo.has("Ant", "default30"));

    // A launcher, as version managers install, whose Helm assumes another Kubernetes in each version.
    let script = r#"case $1 in version) echo "$MINOR";; *) shift; exec "$REAL" template --kube-version "1.$MINOR.0" "$@";; esac"#;
    repo.wrap_program("helm", script);
    for minor in ["31", "32"] {
        repo.env.push(("MINOR", minor.into()));
        repo.ok(generate);
        assert!(repo.has("Ant", &format!("default{minor}")));
    }
}

#[test]
#[ignore = "needs helm and git"]
fn a_chart_in_git_is_rendered_and_pinned_by_its_commit() {
    let repo = Repo::new();
    let template = |field| format!("{{{{ if .Values.on }}}}\n{}{{{{ end }}}}", crd("Bee", field));
    repo.write("../zoo.git/chart/Chart.yaml", "apiVersion: v2\nname: zoo\nversion: 1.0.0\n");
    repo.write("../zoo.git/chart/templates/bee.yaml", &template("first"));
    repo.write("../zoo.git/config/ant.yaml", &crd("Ant", "size"));
    symlink("../config", repo.path("../zoo.git/chart/crds")).unwrap();
    symlink(".", repo.path("../zoo.git/chart/loop")).unwrap();
    let commit = repo.commit("../zoo.git");
    repo.configure("{ source = 'helm:git+../zoo.git#main:chart', helm-set = ['on=true'] }");
    repo.ok("crdsmith regen");
    assert!(repo.has("Ant", "size") && repo.has("Bee", "first"));
    assert!(
        repo.read("crdsmith.lock").ends_with(&format!("[source.\"git+../zoo.git#main\"]\ncommit = \"{commit}\"\n"))
    );

    repo.write("../zoo.git/chart/templates/bee.yaml", &template("second"));
    repo.commit("../zoo.git");
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
    repo.ok("crdsmith regen --check --offline");
    repo.ok("crdsmith update");
    assert!(repo.has("Bee", "second"));

    let key = format!("url.{}.insteadOf", repo.path("../").display());
    repo.ok(&format!("git config --global '{key}' https://github.com/acme/"));
    let listing = repo.ok("crdsmith list helm:github:acme/zoo@main:chart --helm-set on=true");
    assert!(listing.contains("helm:github:acme/zoo@main:chart/templates/bee.yaml:"), "{listing}");
    repo.fails("crdsmith list helm:github:acme/zoo@main:config", &["no chart at \"config\""]);
}
