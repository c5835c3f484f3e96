use crate::server::{Behavior, Server};
use crate::support::{Repo, crd};

#[test]
#[ignore = "needs helm and kubectl"]
fn each_source_that_a_server_fails_is_named_and_nothing_changes() {
    let repo = Repo::new();
    repo.write("../remote/ant.yaml", &crd("Ant", "size"));
    let server = Server::start(repo.path("../remote"));
    let at = &server.address;
    repo.configure(&format!("'http://{at}/ant.yaml'"));
    repo.ok("crdsmith regen");

    crate::kubectl::use_server(&repo, &format!("http://{at}"));
    repo.write("overlay/kustomization.yaml", &format!("resources: ['http://{at}/ant.yaml']\n"));
    repo.ok(&format!("git config --global url.http://me:secret@{at}/.insteadOf https://github.com/"));
    let sources = [
        format!("http://me:secret@{at}/ant.yaml"),
        format!("git+http://me:secret@{at}/zoo.git#v1:crds"),
        "github:acme/zoo@v1".into(),
        format!("helm:http://me:secret@{at}/zoo@1.0.0"),
        format!("helm:http://me:secret@{at}/zoo-1.0.0.tgz"),
        format!("helm:oci://{at}/charts/zoo@1.0.0"),
        "kustomize:overlay".into(),
        "cluster:test".into(),
    ];
    repo.configure(&sources.each_ref().map(|source| format!("'{source}'")).join(", "));
    let names = sources.map(|source| format!("--> {}\n", source.replace("me:secret@", "")));
    let names = names.each_ref().map(String::as_str);
    for behavior in [Behavior::Status(404), Behavior::Status(500), Behavior::CutOff, Behavior::Stalled] {
        server.set(behavior);
        let text = repo.fails(
            if behavior == Behavior::Stalled { "crdsmith update --timeout 2" } else { "crdsmith update" },
            &names,
        );
        assert!(text.contains("Failed with 8 errors") && !text.contains("secret"), "{behavior:?}\n{text}");
        let stalls = text.matches("timed out after").count();
        assert_eq!(stalls, if behavior == Behavior::Stalled { 8 } else { 0 }, "{behavior:?}\n{text}");
    }
}

#[test]
fn a_missing_program_is_named() {
    let mut repo = Repo::new();
    repo.chart("zoo", "1.0.0", "size");
    repo.env.push(("PATH", repo.path("zoo").display().to_string()));
    for (source, program) in
        [("git+zoo#v1", "git"), ("helm:zoo", "helm"), ("kustomize:zoo", "kubectl"), ("cluster:", "kubectl")]
    {
        repo.fails(
            &format!("crdsmith list {source}"),
            &[source, &format!("needs `{program}`, which is not on the PATH")],
        );
    }
}
