use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// A CRD in the group `<kind>.example.com`, whose `spec` has one field.
pub fn crd(kind: &str, field: &str) -> String {
    let lower = kind.to_lowercase();
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         metadata:\n  name: {lower}s.{lower}.example.com\n\
         spec:\n  group: {lower}.example.com\n  scope: Namespaced\n  names: {{kind: {kind}, plural: {lower}s}}\n  \
         versions:\n  - name: v1\n    served: true\n    storage: true\n    schema:\n      openAPIV3Schema:\n        \
         type: object\n        properties:\n          spec:\n            type: object\n            properties:\n              \
         {field}:\n                type: string\n"
    )
}

/// A folder to work in, with a home folder and a place for remote things beside it.
pub struct Repo {
    root: TempDir,
    pub env: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    /// Both streams.
    pub text: String,
}

impl Repo {
    pub fn new() -> Self {
        let repo = Self { root: tempfile::Builder::new().prefix("a repo").tempdir().unwrap(), env: Vec::new() };
        fs::create_dir(repo.root.path().join("work")).unwrap();
        repo.write(
            "../home/.gitconfig",
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
        );
        repo
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        match relative.strip_prefix("../") {
            Some(beside) => self.root.path().join(beside),
            None => self.root.path().join("work").join(relative),
        }
    }

    pub fn write(&self, relative: &str, text: &str) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_default()
    }

    /// A config with the package `p`, in TypeScript. `sources` is the content of a TOML list.
    pub fn configure(&self, sources: &str) {
        self.write("crdsmith.toml", &format!("[package.p]\nsources = [{sources}]\nnodejs = true\n"));
    }

    /// Whether the SDK of `p` has this field in this Kind.
    pub fn has(&self, kind: &str, field: &str) -> bool {
        self.read(&format!("sdk/p/nodejs/types/{}/v1/input.ts", kind.to_lowercase())).contains(&format!(" {field}?:"))
    }

    pub fn forget_cache(&self) {
        fs::remove_dir_all(self.path("../home/.cache")).unwrap();
    }

    /// Sees nothing of this machine's logins, proxies or clusters.
    pub fn command(&self, program: &str, folder: &str) -> Command {
        let mut command = Command::new(if program == "crdsmith" { env!("CARGO_BIN_EXE_crdsmith") } else { program });
        command.env_clear().env("PATH", env::var_os("PATH").unwrap()).env("HOME", self.path("../home"));
        command.env("XDG_CACHE_HOME", self.path("../home/.cache")).envs(self.env.clone());
        command.current_dir(self.path(folder)).stdin(Stdio::null());
        command
    }

    pub fn run_in(&self, folder: &str, line: &str) -> Ran {
        let words = shlex::split(line).unwrap();
        let output = self.command(&words[0], folder).args(&words[1..]).output().expect(line);
        Ran {
            code: output.status.code().unwrap(),
            text: String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        }
    }

    #[track_caller]
    pub fn ok_in(&self, folder: &str, line: &str) -> String {
        let ran = self.run_in(folder, line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.text);
        ran.text
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.ok_in("", line)
    }

    /// Expects exit status 1, each of these phrases, and no change to any file.
    #[track_caller]
    pub fn fails(&self, line: &str, phrases: &[&str]) -> String {
        let before = self.files();
        let ran = self.run_in("", line);
        assert!(ran.code == 1 && phrases.iter().all(|phrase| ran.text.contains(phrase)), "{phrases:?}\n{}", ran.text);
        assert_eq!(self.files(), before);
        ran.text
    }

    pub fn summary(&self, folder: &str, line: &str) -> Value {
        let text = self.ok_in(folder, &format!("{line} --message-format json"));
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    /// When each file was last written.
    pub fn files(&self) -> BTreeMap<PathBuf, SystemTime> {
        walk(&self.path("")).map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap())).collect()
    }

    pub fn texts(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let root = self.path(folder);
        let text = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        walk(&root).map(|path| (path.strip_prefix(&root).unwrap().to_owned(), text(&path))).collect()
    }

    /// Commits all that is in a folder, which becomes a repository if it is none, and gives the commit.
    pub fn commit(&self, folder: &str) -> String {
        for line in ["git init --quiet", "git add --all", "git commit --quiet --message change"] {
            self.ok_in(folder, line);
        }
        self.ok_in(folder, "git rev-parse HEAD").trim().to_owned()
    }

    /// A chart with the Kind Ant in `crds/`.
    pub fn chart(&self, folder: &str, version: &str, field: &str) {
        self.write(&format!("{folder}/Chart.yaml"), &format!("apiVersion: v2\nname: zoo\nversion: {version}\n"));
        self.write(&format!("{folder}/crds/ant.yaml"), &crd("Ant", field));
    }

    /// Puts a shell script before a program on the PATH. The script finds the real program in `$REAL`.
    pub fn wrap_program(&mut self, program: &str, script: &str) {
        let search_path = env::var("PATH").unwrap();
        let real = env::split_paths(&search_path).map(|folder| folder.join(program)).find(|path| path.is_file());
        self.write("../script", &format!("#!/bin/sh\nREAL='{}'\n{script}\n", real.unwrap_or_default().display()));
        // Another process makes the copy. A file that this process wrote may still be open in a child of another test.
        self.ok("mkdir -p ../bin");
        self.ok(&format!("install ../script ../bin/{program}"));
        self.env.push(("PATH", format!("{}:{search_path}", self.path("../bin").display())));
    }

    pub fn start(&self, line: &str) -> Background {
        let words = shlex::split(line).unwrap();
        let mut command = self.command(&words[0], "");
        Background(command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect(line))
    }
}

fn walk(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = walkdir::WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path)
}

/// A process that ends with the test.
pub struct Background(pub Child);

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "never happened: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
