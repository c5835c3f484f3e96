use std::time::Duration;
use std::{fs, thread};

use crate::support::{Repo, crd};

const CRDSMITH: &str = env!("CARGO_BIN_EXE_crdsmith");
const RUN: &str = "crdsmith --nodejsPath sdk/nodejs --javaPath sdk/java crds";

/// Writes the Kinds `K<first>` to `K<first + 7>`, and no others.
fn publish(repo: &Repo, first: u64) {
    let all: Vec<_> = (first..first + 8).map(|number| crd(&format!("K{number}"), &format!("size{first}"))).collect();
    repo.write("crds/all.yaml", &all.join("---\n"));
}

#[track_caller]
fn heals(repo: &Repo) {
    repo.ok(RUN);
    let _ = fs::remove_dir_all(repo.path("clean"));
    repo.ok(&(RUN.replace("sdk/", "clean/") + " --no-cache"));
    assert!(repo.texts("sdk") == repo.texts("clean"));
}

#[test]
fn a_kill_at_any_moment_is_mended_by_the_next_run() {
    let repo = Repo::new();
    for round in 0..12 {
        publish(&repo, round * 3);
        let running = repo.start(RUN);
        thread::sleep(Duration::from_millis(round * round));
        drop(running);
        // Other input, so that what the killed run wrote must go again.
        publish(&repo, round * 3 + 2);
        heals(&repo);
    }
}

#[test]
#[ignore = "needs bash"]
fn a_write_that_finds_no_room_fails_and_is_mended_by_the_next_run() {
    let repo = Repo::new();
    for (round, blocks) in [0, 1, 4, 0, 1, 4].into_iter().enumerate() {
        if round < 3 {
            let _ = fs::remove_dir_all(repo.path("sdk"));
        }
        publish(&repo, round as u64);
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; {}", RUN.replacen("crdsmith", CRDSMITH, 1));
        let ran = repo.run_in("", &format!("bash -c {}", shlex::try_quote(&limited).unwrap()));
        assert!(ran.code == 1 && ran.text.contains("too large"), "{ran:?}");
        heals(&repo);
    }
}

#[test]
fn a_home_that_cannot_be_written_costs_only_speed() {
    let mut repo = Repo::new();
    publish(&repo, 0);
    let file = repo.path("crds/all.yaml").display().to_string();
    repo.env = vec![("HOME", file.clone()), ("XDG_CACHE_HOME", file)];
    heals(&repo);
    assert_eq!(repo.summary("", RUN)["files_written"], 0);
}

#[test]
#[ignore = "needs bash and mkfifo"]
fn pipes_odd_names_and_repeats_give_the_same_sdk() {
    let repo = Repo::new();
    for name in ["a.yaml", "größe 日本/A B.YML", "bare"] {
        repo.write(name, &crd("Ant", "size"));
    }
    repo.ok("crdsmith --nodejsPath clean a.yaml");
    repo.ok("mkfifo pipe");
    for sources in ["'größe 日本'", "bare", "a.yaml bare", "<(cat a.yaml)", "pipe & cat a.yaml > pipe; wait $!"] {
        let line = format!("rm -rf 'das SDK ü'; {CRDSMITH} --nodejsPath 'das SDK ü' {sources}");
        repo.ok(&format!("bash -c {}", shlex::try_quote(&line).unwrap()));
        assert!(repo.texts("das SDK ü") == repo.texts("clean"), "{sources}");
    }
}

#[test]
fn a_source_past_the_size_limit_is_refused_and_the_output_stays() {
    let repo = Repo::new();
    publish(&repo, 0);
    repo.ok(RUN);
    repo.fails(&RUN.replace(" crds", " /dev/zero"), &["/dev/zero", "limit of 1536 MiB"]);
}
