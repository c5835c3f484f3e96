//! Which repository a git source means, and which of the user's settings apply to it.

use crate::charts::kinds;
use crate::server::{Behavior, Server};
use crate::support::{Repo, crd};

#[test]
#[ignore = "needs git"]
fn an_offline_run_never_gets_the_crds_of_another_repository() {
    let repo = Repo::new();
    for (folder, kind) in [("one", "Ant"), ("two", "Bee")] {
        repo.write(&format!("{folder}/a.yaml"), &crd(kind, "size"));
        repo.commit(folder);
        repo.ok_in(folder, &format!("git config url.../{folder}.insteadOf https://git.test/zoo"));
    }
    for source in ["git+.#main", "git+https://git.test/zoo#main"] {
        let (online, offline) = (format!("crdsmith list '{source}'"), format!("crdsmith list --offline '{source}'"));
        repo.ok_in("one", &online);
        let ran = repo.run_in("two", &offline);
        assert!(ran.code == 1 && ran.text.contains("not in the cache"), "{ran:?}");
        repo.ok_in("two", &online);
        assert!(repo.ok_in("one", &offline).starts_with("ant.") && repo.ok_in("two", &offline).starts_with("bee."));
    }
}

#[test]
#[ignore = "needs git"]
fn a_partial_clone_gets_its_missing_files_with_its_own_settings() {
    let repo = Repo::new();
    repo.write("../origin/crds/a.yaml", &crd("Ant", "size"));
    repo.commit("../origin");
    repo.ok_in("../origin", "git config uploadpack.allowFilter true");
    let setting = format!("url.file://{}.insteadOf=https://git.test/zoo", repo.path("../origin").display());
    for (clone, filter) in [("blobless", "blob:none"), ("treeless", "tree:0")] {
        repo.ok(&format!(
            "git clone --no-checkout --filter={filter} --config '{setting}' https://git.test/zoo {clone}"
        ));
        assert_eq!(kinds(&repo, &format!("--no-cache 'git+{clone}#origin/main:crds'")), ["Ant"]);
    }
    // A folder inside a repository does not stand for the repository.
    repo.write("blobless/folder/notes", "");
    repo.fails("crdsmith list 'git+blobless/folder#main'", &["`git` failed"]);
}

#[test]
#[ignore = "needs git"]
fn a_fetch_is_retried_and_has_the_settings_of_the_current_repository_once() {
    let repo = Repo::new();
    repo.write("../origin/a.yaml", &crd("Ant", "size"));
    repo.write("../origin/test/a.yaml", "kind: CustomResourceDefinition");
    repo.commit("../origin");
    repo.ok_in("../origin", "git update-server-info");
    let server = Server::start(repo.path("../origin"));
    server.set(Behavior::BusyFor(1));
    repo.ok("git init --quiet");
    repo.ok("git config http.extraHeader 'X-Local: 1'");
    repo.ok("git config --global http.extraHeader 'X-Global: 1'");
    assert_eq!(kinds(&repo, &format!("'git+http://{}/.git#main' --ignore test", server.address)), ["Ant"]);
    for head in server.take_requests() {
        assert_eq!(["X-Local", "X-Global"].map(|name| head.matches(name).count()), [1, 1], "{head}");
    }
}

#[test]
#[ignore = "needs git"]
fn ssh_is_told_not_to_ask_on_the_terminal_and_the_users_own_command_is_kept() {
    let mut repo = Repo::new();
    repo.wrap_program("ssh", r#"echo "askpass=$SSH_ASKPASS_REQUIRE $*" >&2; exit 1"#);
    let line = "crdsmith list 'git+ssh://git@127.0.0.1/zoo#main'";
    repo.fails(line, &["askpass=force -o BatchMode=yes"]);
    repo.ok("git config --global core.sshCommand 'ssh -i my-key'");
    repo.fails(line, &["askpass=force -i my-key"]);
}
