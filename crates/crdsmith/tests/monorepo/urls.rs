use std::net::TcpStream;

use crate::server::{Behavior, Server};
use crate::support::{Repo, crd, eventually, free_port};

fn served() -> (Repo, Server) {
    let repo = Repo::new();
    repo.write("../remote/ant.yaml", &crd("Ant", "first"));
    let server = Server::start(repo.path("../remote"));
    (repo, server)
}

#[test]
fn a_url_is_held_to_its_digest() {
    let (repo, server) = served();
    repo.configure(&format!("'http://{}/ant.yaml'", server.address));
    repo.fails("crdsmith regen --offline", &["ant.yaml", "not in the cache"]);
    repo.ok("crdsmith regen");
    assert!(repo.read("crdsmith.lock").contains("digest = \"sha256:"));

    repo.write("../remote/ant.yaml", &crd("Ant", "second"));
    server.take_requests();
    repo.ok("crdsmith regen");
    assert!(repo.has("Ant", "first") && server.take_requests().is_empty());
    repo.forget_cache();
    repo.fails("crdsmith regen", &["ant.yaml", "no longer matches its pin", "crdsmith update"]);
    repo.ok("crdsmith update");
    assert!(repo.has("Ant", "second"));
}

#[test]
fn without_a_config_a_url_is_downloaded_each_time_unless_offline() {
    let (repo, server) = served();
    let line = format!("crdsmith --nodejsPath sdk/p/nodejs http://{}/ant.yaml", server.address);
    repo.ok(&line);
    repo.write("../remote/ant.yaml", &crd("Ant", "second"));
    repo.ok(&format!("{line} --offline"));
    assert!(repo.has("Ant", "first"));
    repo.ok(&line);
    assert!(repo.has("Ant", "second") && !repo.path("crdsmith.lock").exists());
}

#[test]
fn credentials_reach_the_server_and_nothing_else() {
    let (mut repo, server) = served();
    let at = &server.address;
    repo.configure(&format!(
        "'http://me:secret@{at}/ant.yaml?key=secret1', {{ source = 'http://{at}/ant.yaml?key=secret2', token-env = 'TOKEN' }}"
    ));
    repo.fails("crdsmith regen", &["`token-env` names holds no token"]);
    repo.env.push(("TOKEN", "secret\n".into()));
    let printed = repo.ok("crdsmith regen");
    let requests = server.take_requests().join("\n").to_lowercase();
    assert!(requests.contains("authorization: bearer secret") && requests.contains("authorization: basic "));
    assert_eq!(repo.read("crdsmith.lock").matches("digest").count(), 2);
    let kept = [repo.texts("sdk"), repo.texts("../home")].into_iter().flat_map(|files| files.into_values());
    for text in kept.chain([printed, repo.read("crdsmith.lock")]) {
        assert!(!text.contains("key=secret") && !text.contains(":secret") && !text.contains("Bearer"), "{text}");
    }
    let text = repo.fails(&format!("crdsmith list http://me:sec/ret@{at}/ant.yaml"), &["percent-encode"]);
    assert!(!text.contains("sec"), "{text}");
}

#[test]
fn the_proxy_variables_apply() {
    let (mut repo, server) = served();
    let proxy = Server::start(repo.path("../remote"));
    let line = format!("crdsmith list http://{}/ant.yaml", server.address);
    repo.env.push(("HTTP_PROXY", format!("http://{}", proxy.address)));
    repo.ok(&line);
    assert!(!proxy.take_requests().is_empty() && server.take_requests().is_empty());
    repo.env.push(("NO_PROXY", "127.0.0.1".into()));
    repo.ok(&line);
    assert!(proxy.take_requests().is_empty() && !server.take_requests().is_empty());
}

#[test]
fn fetches_run_side_by_side_even_with_one_job() {
    let (repo, server) = served();
    server.set(Behavior::WaitingFor(4));
    let package = |n| format!("[package.p{n}]\nsources = ['http://{}/ant.yaml?{n}']\ngo = true\n", server.address);
    repo.write("crdsmith.toml", &(0..4).map(package).collect::<String>());
    assert_eq!(repo.summary("", "crdsmith regen --jobs 1")["units_total"], 4);
}

#[test]
#[ignore = "needs openssl"]
#[cfg(target_os = "linux")]
fn https_trusts_the_systems_certificates_and_no_others() {
    let (mut repo, port) = (Repo::new(), free_port());
    repo.write("ant.yaml", &crd("Ant", "size"));
    repo.ok(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    );
    let _server = repo.start(&format!("openssl s_server -quiet -WWW -key key -cert cert -accept 127.0.0.1:{port}"));
    eventually("the server's start", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    let line = format!("crdsmith list https://127.0.0.1:{port}/ant.yaml");
    repo.fails(&line, &["certificate"]);
    repo.env.push(("SSL_CERT_FILE", repo.path("cert").display().to_string()));
    assert!(repo.ok(&line).starts_with("ant.example.com/v1/Ant"));
}
