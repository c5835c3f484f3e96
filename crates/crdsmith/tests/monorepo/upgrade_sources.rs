//! Each kind of source that has versions can be listed and moved.

use crate::server::{Server, response, scripted, target};
use crate::support::{Repo, crd};
use crate::upgrade::{newer, objects};

const VERSIONS: [(&str, &str); 4] =
    [("1.9.0", "size"), ("1.10.0", "size"), ("2.0.0-rc.1", "weight"), ("2.0.0", "weight")];

/// Starts at `source` with 1.9.0 in place of `%`, and ends at 2.0.0.
#[track_caller]
fn upgrades(repo: &Repo, source: &str, prefix: &str) {
    repo.configure(&format!("'{}'", source.replace('%', "1.9.0")));
    repo.ok("crdsmith regen");
    assert_eq!(newer(repo), [format!("{prefix}1.10.0 fits"), format!("{prefix}2.0.0 breaks")]);
    let report = repo.ok("crdsmith update p --to 2.0.0");
    assert!(report.contains("spec.size") && !report.contains("secret") && repo.has("Ant", "weight"), "{report}");
    assert!(repo.read("crdsmith.toml").contains(&source.replace('%', "2.0.0")));
}

#[test]
#[ignore = "needs helm"]
fn charts_in_a_repository() {
    let repo = Repo::new();
    let server = Server::start(repo.path("../remote"));
    let url = format!("http://me:secret@{}", server.address);
    for (index, (version, field)) in VERSIONS.into_iter().enumerate() {
        repo.chart("../zoo", version, field);
        repo.ok("helm package ../zoo --destination ../remote");
        repo.ok("helm repo index ../remote");
        if index == 0 {
            // The index that helm keeps for this name falls behind, and the range is pinned at the first version.
            repo.ok(&format!("helm repo add acme http://{}", server.address));
            repo.configure(&format!("'helm:{url}/zoo@1.x'"));
            repo.ok("crdsmith regen");
        }
    }
    assert_eq!(newer(&repo), ["1.10.0 fits", "2.0.0 breaks"]);
    upgrades(&repo, &format!("helm:{url}/zoo@%"), "");
    upgrades(&repo, "helm:acme/zoo@%", "");
    repo.configure("'helm:acme/zo@1.0.0'");
    repo.fails("crdsmith outdated", &["does not have the chart"]);
}

#[test]
#[ignore = "needs helm and git"]
fn charts_in_git_and_the_files_of_releases() {
    let repo = Repo::new();
    for (version, field) in VERSIONS {
        repo.chart("../zoo/chart", version, field);
        repo.commit("../zoo");
        repo.ok_in("../zoo", &format!("git tag v{version}"));
        repo.write(&format!("../remote/acme/zoo/releases/download/v{version}/zoo-{version}.yaml"), &crd("Ant", field));
        repo.write(&format!("../remote/files/{version}/zoo.yaml"), &crd("Ant", field));
    }
    repo.ok("git clone --quiet --bare ../zoo ../remote/acme/zoo.git");
    repo.ok_in("../remote/acme/zoo.git", "git update-server-info");
    let address = Server::start(repo.path("../remote")).address;
    repo.ok(&format!("git config --global 'url.{}/.insteadOf' https://github.com/", repo.path("../remote").display()));

    upgrades(&repo, "helm:github:acme/zoo@v%:chart", "v");
    upgrades(&repo, &format!("http://me:secret@{address}/acme/zoo/releases/download/v%/zoo-%.yaml"), "v");

    // A file server has no list of versions, but a version can be named.
    repo.configure(&format!("'http://{address}/files/1.9.0/zoo.yaml'"));
    repo.ok("crdsmith regen");
    assert!(objects(&repo, "outdated", "source")[0]["newer"].is_null());
    repo.fails("crdsmith update p --to latest", &["cannot tell"]);
    assert!(repo.ok("crdsmith update p --to 2.0.0").contains("spec.size"));
}

/// A registry with the chart `charts/zoo` under each of [`VERSIONS`], which wants a token and lists two tags on a page.
/// Unless it is private, anyone gets a token.
fn registry(repo: &Repo, tag_prefix: &'static str, is_private: bool) -> String {
    let files = Server::start(repo.path("../remote")).address;
    let digest = |path: &str| format!("sha256:{}", &repo.ok(&format!("sha256sum {path}"))[..64]);
    let describe = |media_type: &str, path: &str| {
        let (digest, size) = (digest(path), repo.path(path).metadata().unwrap().len());
        repo.ok(&format!("cp {path} ../remote/{digest}"));
        serde_json::json!({ "mediaType": media_type, "digest": digest, "size": size })
    };
    let mut manifests = Vec::new();
    for (version, field) in VERSIONS {
        repo.chart("../zoo", version, field);
        repo.ok("helm package ../zoo --destination ../remote");
        repo.write("../config.json", &format!(r#"{{"apiVersion":"v2","name":"zoo","version":"{version}"}}"#));
        let config = describe("application/vnd.cncf.helm.config.v1+json", "../config.json");
        let layer =
            describe("application/vnd.cncf.helm.chart.content.v1.tar+gzip", &format!("../remote/zoo-{version}.tgz"));
        let manifest = serde_json::json!({ "schemaVersion": 2, "config": config, "layers": [layer] }).to_string();
        repo.write("../manifest.json", &manifest);
        manifests.push((format!("{tag_prefix}{version}"), digest("../manifest.json"), manifest));
    }
    scripted(move |head| {
        let (path, head) = (target(head), head.to_lowercase());
        let host = head.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
        let reference = path.rsplit('/').next().unwrap();
        if path.starts_with("/token") {
            let is_denied = is_private && !head.contains("authorization: basic");
            return if is_denied { response(401, "", "") } else { response(200, "", r#"{"token":"granted"}"#) };
        }
        if !head.contains("authorization: bearer granted") {
            return response(
                401,
                &format!("WWW-Authenticate: Bearer realm=\"http://{host}/token\",service=\"zoo\"\r\n"),
                "",
            );
        }
        if path == "/v2/" {
            return response(200, "", "{}");
        }
        if reference.starts_with("list") {
            let (page, link) = match reference.contains("last=") {
                true => (&manifests[2..], ""),
                false => (&manifests[..2], "Link: </v2/charts/zoo/tags/list?last=x>; rel=\"next\"\r\n"),
            };
            let tags: Vec<_> = page.iter().map(|(tag, ..)| tag).collect();
            return response(200, link, &serde_json::json!({ "tags": tags }).to_string());
        }
        match manifests.iter().find(|(tag, digest, _)| tag == reference || digest == reference) {
            Some((_, digest, manifest)) => {
                let media_type = "application/vnd.oci.image.manifest.v1+json";
                response(200, &format!("Content-Type: {media_type}\r\nDocker-Content-Digest: {digest}\r\n"), manifest)
            }
            None => response(307, &format!("Location: http://{files}/{reference}\r\n"), ""),
        }
    })
}

#[test]
#[ignore = "needs helm"]
fn charts_in_a_public_registry() {
    let repo = Repo::new();
    let address = registry(&repo, "v", false);
    upgrades(&repo, &format!("helm:oci://{address}/charts/zoo@v%"), "v");
}

#[test]
#[ignore = "needs helm"]
fn charts_in_a_registry_that_needs_a_login() {
    let repo = Repo::new();
    let address = registry(&repo, "", true);
    repo.ok(&format!("helm registry login --plain-http --username me --password secret {address}"));
    upgrades(&repo, &format!("helm:oci://{address}/charts/zoo:%"), "");
}
