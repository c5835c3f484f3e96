//! Checks an upgrade: the release writes a config, a lock and output folders, and the working tree takes them over.
//!
//! The result is compared with a clean run of the working tree, not of the release, so this part still passes after
//! an intended change to the generated code.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use crdsmith_benches::read_tree;
use serde_json::Value;

use super::binaries::Binaries;
use super::project::{GIT_SOURCE, Project, crd};

const CONFIG: &str = "crdsmith.toml";
const LOCK: &str = "crdsmith.lock";
const USERS_FILE: &str = "sdk/zoo/nodejs/notes.txt";

type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn check(binaries: &Binaries) -> Result<String> {
    let (released, current) = (binaries.released()?, binaries.current()?);
    let project = project_of_release(&released)?;
    let config = fs::read_to_string(project.path(CONFIG))?;
    let lock = fs::read_to_string(project.path(LOCK))?;
    ensure!(lock.contains("commit = ") && lock.contains("digest = "), "the release pinned too little:\n{lock}");
    let released_files = output_files(&project)?;

    // The tag moves, so only the lock leads to the CRD that the release saw.
    project.publish(&crd("Cat", "unpinnedField"))?;
    let report = project.stdout(&current, "regen --format json")?;
    let summary: Value =
        serde_json::from_str(&report).with_context(|| format!("expected only a summary:\n{report}"))?;
    let upgraded_files = output_files(&project)?;
    let changed = upgraded_files.iter().filter(|(path, bytes)| released_files.get(*path) != Some(bytes)).count();
    let written = summary["files_written"].as_u64().context("the summary lacks files_written")?;
    ensure!(written <= u64::try_from(changed)?, "{written} files were written, but only {changed} changed");
    let follows_tag = upgraded_files.values().any(|bytes| String::from_utf8_lossy(bytes).contains("unpinnedField"));
    ensure!(!follows_tag, "the commit in the lock was ignored");
    ensure_equals_clean_run(&project, &current)?;
    ensure!(fs::read_to_string(project.path(CONFIG))? == config, "{CONFIG} was changed");
    ensure!(fs::read_to_string(project.path(LOCK))? == lock, "{LOCK} was changed");

    // Only the release's list of files says that the files of a removed CRD may be deleted.
    let project = project_of_release(&released)?;
    fs::remove_file(project.path("crds/bee.yaml"))?;
    project.stdout(&current, "regen")?;
    ensure_equals_clean_run(&project, &current).context("after a CRD was removed")?;

    Ok(format!("the config and the lock are unchanged, and {written} of {} files were rewritten", released_files.len()))
}

/// A project with local, git and URL sources and every kind of output, all set up by the release.
fn project_of_release(released: &Path) -> Result<Project> {
    let project = Project::new()?;
    project.write("crds/ant.yaml", &crd("Ant", "size"))?;
    project.write("crds/bee.yaml", &crd("Bee", "size"))?;
    project.publish(&crd("Cat", "size"))?;
    let url = serve(crd("Dog", "size"))?;

    project.write(CONFIG, "")?;
    let outputs = "--nodejs --python --go --dotnet --java --schema-path sdk/schema.json";
    project.stdout(released, &format!("add zoo crds {GIT_SOURCE} {url} --version 1.2.3 {outputs}"))?;
    project.stdout(released, "add ants crds --include ant.*/** --strict --no-list --nodejs --nodejs-compiled")?;
    project.stdout(released, "regen")?;
    project.write(USERS_FILE, "A user's file.\n")?;
    Ok(project)
}

/// Checks that the output is what a run into empty folders gives, and that the user's own file has survived.
fn ensure_equals_clean_run(project: &Project, current: &Path) -> Result<()> {
    ensure!(project.path(USERS_FILE).exists(), "a user's file in an output folder was removed");
    fs::remove_file(project.path(USERS_FILE))?;
    let upgraded = output_files(project)?;
    fs::remove_dir_all(project.path("sdk"))?;
    project.stdout(current, "regen --no-cache")?;
    let clean = output_files(project)?;
    let differing = upgraded.keys().chain(clean.keys()).find(|path| upgraded.get(*path) != clean.get(*path));
    ensure!(differing.is_none(), "the upgraded output differs from a clean run's in {differing:?}");
    Ok(())
}

fn output_files(project: &Project) -> Result<Files> {
    Ok(read_tree(&project.path("sdk"))?.into_iter().collect())
}

/// Serves one text on loopback until xtask exits, and returns its URL.
fn serve(body: String) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}/crd.yaml", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            // crdsmith reports a failed download, which fails the check.
            let _ = respond(&stream, &body);
        }
    });
    Ok(url)
}

fn respond(mut stream: &TcpStream, body: &str) -> io::Result<()> {
    for header in BufReader::new(stream).lines() {
        if header?.is_empty() {
            break;
        }
    }
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}
