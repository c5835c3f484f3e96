use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::server::Server;
use crate::support::{Background, Repo, crd, eventually};

struct Watching<'a> {
    repo: &'a Repo,
    process: Background,
    lines: Receiver<String>,
}

impl<'a> Watching<'a> {
    fn start(repo: &'a Repo, arguments: &str) -> Self {
        let mut command = repo.command("crdsmith", "");
        command.args(arguments.split(' ')).arg("--message-format=json").stdout(Stdio::piped());
        let mut process = Background(command.spawn().unwrap());
        let (stdout, (sender, lines)) = (process.0.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        let watching = Self { repo, process, lines };
        watching.prints("\"summary\"");
        watching
    }

    #[track_caller]
    fn prints(&self, text: &str) {
        eventually(text, || self.lines.try_iter().any(|line| line.contains(text)));
    }

    #[track_caller]
    fn gets(&self, kind: &str, field: &str) {
        eventually(&format!("{kind}.{field}"), || self.repo.has(kind, field));
    }

    #[track_caller]
    fn loses(&self, kind: &str) {
        eventually(kind, || !self.repo.path(&format!("sdk/p/nodejs/{}", kind.to_lowercase())).exists());
    }

    /// How many runs end before a second passes without one.
    fn runs_until_quiet(&self) -> usize {
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(1)).ok());
        lines.filter(|line| line.contains("\"summary\"")).take(100).count()
    }

    /// Writes beside the file and renames, as editors do.
    fn save(&self, path: &str, text: &str) {
        self.repo.write(".swap", text);
        fs::rename(self.repo.path(".swap"), self.repo.path(path)).unwrap();
    }

    fn interrupt(mut self) {
        kill(Pid::from_raw(self.process.0.id().try_into().unwrap()), Signal::SIGINT).unwrap();
        assert_eq!(self.process.0.wait().unwrap().code(), Some(0));
    }
}

fn repo(sources: &str) -> Repo {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "first"));
    repo.configure(sources);
    repo
}

#[test]
fn files_and_folders_are_followed() {
    let repo = repo("'crds'");
    let watching = Watching::start(&repo, "watch");
    repo.write("crds/ant.yaml", &crd("Ant", "edited"));
    watching.gets("Ant", "edited");
    for field in ["renamed", "again"] {
        watching.save("crds/ant.yaml", &crd("Ant", field));
        watching.gets("Ant", field);
    }
    repo.write("crds/bee.yaml", &crd("Bee", "first"));
    watching.gets("Bee", "first");
    fs::remove_file(repo.path("crds/bee.yaml")).unwrap();
    watching.loses("Bee");

    for field in ["first", "edited"] {
        repo.write("crds/new/deep/cat.yaml", &crd("Cat", field));
        watching.gets("Cat", field);
    }
    fs::rename(repo.path("crds/new"), repo.path("away")).unwrap();
    watching.loses("Cat");
    symlink("../away/deep/cat.yaml", repo.path("crds/link.yaml")).unwrap();
    watching.gets("Cat", "edited");
    watching.save("away/deep/cat.yaml", &crd("Cat", "linked"));
    watching.gets("Cat", "linked");

    fs::remove_dir_all(repo.path("crds")).unwrap();
    watching.prints("no such file or folder");
    for field in ["back", "edited"] {
        repo.write("crds/ant.yaml", &crd("Ant", field));
        watching.gets("Ant", field);
    }
    watching.interrupt();
    repo.ok("crdsmith regen --check");
}

#[test]
fn a_broken_save_is_reported_and_keeps_the_sdk() {
    let repo = repo("'crds'");
    let watching = Watching::start(&repo, "--watch --nodejsPath sdk/p/nodejs crds/ant.yaml");
    let before = repo.texts("sdk");
    watching.save("crds/ant.yaml", "a: *b\n");
    watching.prints("this alias has no anchor");
    watching.prints("\"success\":false");
    assert!(repo.texts("sdk") == before);
    watching.save("crds/ant.yaml", &crd("Ant", "mended"));
    watching.gets("Ant", "mended");
    watching.interrupt();
    assert_eq!(repo.run_in("", "crdsmith --watch --nodejs -").code, 2);
}

#[test]
#[ignore = "needs git"]
fn the_config_and_a_checkout_are_followed() {
    let repo = repo("'crds'");
    repo.write(".gitignore", "sdk\n");
    repo.commit("");
    let watching = Watching::start(&repo, "regen --watch");
    repo.ok("git checkout --quiet -b other");
    repo.write("more/bee.yaml", &crd("Bee", "first"));
    repo.configure("'crds', 'more/*.yaml'");
    watching.gets("Bee", "first");
    watching.save("crdsmith.toml", "[package.p]\nsoruces = []\n");
    watching.prints("did you mean `sources`?");
    repo.configure("'more/*.yaml'");
    watching.loses("Ant");
    fs::remove_dir_all(repo.path("crds")).unwrap();
    repo.commit("");

    repo.ok("git checkout --quiet main");
    watching.gets("Ant", "first");
    watching.loses("Bee");
    repo.ok("git checkout --quiet other");
    watching.gets("Bee", "first");
    repo.write("more/bee.yaml", &crd("Bee", "edited"));
    watching.gets("Bee", "edited");
    watching.interrupt();
}

#[test]
fn its_own_output_lock_and_cache_do_not_wake_it_and_a_moved_pin_does() {
    let repo = repo("");
    repo.write("../remote/bee.yaml", &crd("Bee", "first"));
    let server = Server::start(repo.path("../remote"));
    repo.configure(&format!("'.', 'http://{}/bee.yaml'", server.address));
    let watching = Watching::start(&repo, "watch --cache-dir cache");
    assert_eq!(watching.runs_until_quiet(), 0);
    watching.save("crds/ant.yaml", &crd("Cat", "first"));
    watching.prints("\"summary\"");
    repo.write("crds/notes.txt", "");
    assert_eq!((watching.runs_until_quiet(), server.take_requests().len()), (0, 1));

    repo.write("../remote/bee.yaml", &crd("Bee", "second"));
    repo.ok("crdsmith update");
    watching.prints("\"summary\"");
    assert!(repo.has("Bee", "second"));
    watching.interrupt();
}

#[test]
#[ignore = "needs helm and kubectl"]
fn charts_their_values_and_kustomize_bases_are_followed() {
    let repo = repo("{ source = 'helm:zoo', helm-values = ['values.yaml'] }, 'kustomize:overlay'");
    repo.chart("zoo", "1.0.0", "first");
    repo.write("zoo/templates/bee.yaml", &crd("Bee", "{{ .Values.field }}{{ include \"end\" . }}"));
    repo.write("zoo/templates/_helpers.tpl", "{{ define \"end\" }}A{{ end }}");
    repo.write("values.yaml", "field: first\n");
    repo.write("base/cat.yaml", &crd("Cat", "first"));
    repo.write("base/kustomization.yaml", "resources: [cat.yaml]\n");
    repo.write("overlay/kustomization.yaml", "resources: [../base]\n");
    let watching = Watching::start(&repo, "watch --no-cache");
    repo.write("values.yaml", "field: second\n");
    watching.gets("Bee", "secondA");
    repo.write("zoo/templates/_helpers.tpl", "{{ define \"end\" }}B{{ end }}");
    watching.gets("Bee", "secondB");
    repo.write("base/cat.yaml", &crd("Cat", "second"));
    watching.gets("Cat", "second");
    watching.interrupt();
}

#[test]
fn no_run_starts_while_git_holds_its_lock() {
    let repo = repo("'crds'");
    let watching = Watching::start(&repo, "watch");
    repo.write(".git/index.lock", "");
    repo.write("crds/ant.yaml", &crd("Ant", "other"));
    assert_eq!(watching.runs_until_quiet(), 0);
    assert!(repo.has("Ant", "first"));
    fs::rename(repo.path(".git/index.lock"), repo.path(".git/index")).unwrap();
    watching.gets("Ant", "other");
    watching.interrupt();
}

#[test]
fn a_run_that_git_interrupts_writes_nothing_and_is_repeated() {
    let repo = repo("'crds'");
    repo.write(".git/index.lock", "");
    let _watching = repo.start("crdsmith watch");
    thread::sleep(Duration::from_secs(1));
    assert!(!repo.has("Ant", "first"));
    fs::remove_file(repo.path(".git/index.lock")).unwrap();
    eventually("the first SDK", || repo.has("Ant", "first"));
}

/// Points a link elsewhere in one step, as `ln -sfn` does.
fn relink(repo: &Repo, link: &str, target: &str) {
    symlink(target, repo.path(".new-link")).unwrap();
    fs::rename(repo.path(".new-link"), repo.path(link)).unwrap();
}

#[test]
fn every_link_of_a_chain_is_followed() {
    let repo = repo("'crds'");
    for field in ["first", "second", "third"] {
        repo.write(&format!("store/{field}/bee.yaml"), &crd("Bee", field));
    }
    for folder in ["one", "two", "three"] {
        fs::create_dir(repo.path(folder)).unwrap();
    }
    relink(&repo, "crds/bee.yaml", "../one/bee.yaml");
    relink(&repo, "one/bee.yaml", "../two/bee.yaml");
    relink(&repo, "two/bee.yaml", "../store/first/bee.yaml");
    relink(&repo, "three/current", "../store/second");
    relink(&repo, "crds/loop", "loop");
    let _watching = Watching::start(&repo, "watch");
    fs::remove_file(repo.path("crds/loop")).unwrap();
    eventually("a run without the loop", || repo.has("Bee", "first"));
    relink(&repo, "two/bee.yaml", "../three/current/bee.yaml");
    eventually("a relinked file", || repo.has("Bee", "second"));
    relink(&repo, "three/current", "../store/third");
    eventually("a relinked folder", || repo.has("Bee", "third"));
}

#[test]
#[ignore = "needs kubectl"]
fn a_kustomization_is_followed_into_hidden_folders_and_through_a_link() {
    let repo = repo("'kustomize:current'");
    for folder in ["first", "second"] {
        repo.write(&format!("{folder}/kustomization.yaml"), "resources: [.generated/bee.yaml]\n");
        repo.write(&format!("{folder}/.generated/bee.yaml"), &crd("Bee", folder));
    }
    relink(&repo, "current", "first");
    let watching = Watching::start(&repo, "watch");
    repo.write("first/.generated/bee.yaml", &crd("Bee", "edited"));
    watching.gets("Bee", "edited");
    relink(&repo, "current", "second");
    watching.gets("Bee", "second");
    watching.interrupt();
}

#[test]
fn a_crd_that_a_server_would_refuse_is_a_warning() {
    let repo = Repo::new();
    repo.write("crds/car.yaml", &crd("Car", "a"));
    repo.configure("'crds'");
    let watching = Watching::start(&repo, "watch");
    watching.save("crds/car.yaml", &crd("Car", "b").replace("storage: true", "storage: false"));
    eventually("the warning", || {
        let is_about_storage = |line: &str| line.contains("refused-crd") && line.contains("no storage version");
        watching.lines.try_iter().any(|line| is_about_storage(&line) && line.contains(r#""severity":"warning""#))
    });
    watching.gets("Car", "b");
    watching.interrupt();
    assert!(!repo.ok("crdsmith regen").contains("refused-crd"));
}
