//! Follows a new user through `init`, `regen`, `link` and a real package manager's install, in a new repository.

mod programs;
mod scenarios;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;
use walkdir::WalkDir;

use self::scenarios::{SCENARIOS, Scenario};
use self::tools::Environment;
use crate::languages::python;
use crate::shell::{Run, build_binary, command, root};

/// `init` names the package `shop`, after this file's folder.
const CRD: &str = "operators/shop/crds/widgets.yaml";

/// Scenarios run in parallel, and two of them may need the same tool.
static INSTALLING_TOOLS: Mutex<()> = Mutex::new(());

pub fn names() -> Vec<&'static str> {
    SCENARIOS.iter().map(|scenario| scenario.name).collect()
}

/// The programs in TypeScript, Go and Java are linted with their languages' suites.
pub fn lint() -> Result<()> {
    python::ruff(&["tests/link/python"])
}

/// The scenarios that CI runs.
pub fn test() -> Result<()> {
    run_where(|scenario| scenario.is_in_ci)
}

/// The scenarios of these names, or all of them.
pub fn run(names: &[String]) -> Result<()> {
    run_where(|scenario| names.is_empty() || names.iter().any(|name| name == scenario.name))
}

fn run_where(is_chosen: impl Fn(&Scenario) -> bool + Sync) -> Result<()> {
    build_binary()?;
    let chosen = SCENARIOS.iter().filter(|scenario| is_chosen(scenario));
    let failed: Vec<&str> = chosen.par_bridge().filter(|it| !passes(it)).map(|it| it.name).collect();
    ensure!(failed.is_empty(), "these scenarios failed: {}", failed.join(", "));
    Ok(())
}

fn passes(scenario: &Scenario) -> bool {
    let start = Instant::now();
    let result = follow(scenario);
    match &result {
        Ok(()) => println!("link {}: ok ({:.0} s)", scenario.name, start.elapsed().as_secs_f64()),
        Err(error) => println!("link {}: {error:#}", scenario.name),
    }
    result.is_ok()
}

fn follow(scenario: &Scenario) -> Result<()> {
    let repository = Repository::new(scenario)?;
    repository.shell(".", "git init --quiet && $CRDSMITH init && $CRDSMITH regen --no-cache")?;
    let linked = repository.link()?;
    repository.shell(".", "git add --all")?;
    repository.run_step(&linked["install"])?;
    repository.check_and_run("Widget")?;
    repository.refuses_a_wrong_type()?;

    let again = repository.link()?;
    ensure!(again["edits"] == serde_json::json!([]), "the second link changed {}", again["edits"]);
    let changed = repository.shell(".", "git ls-files --others --modified --exclude-standard sdk")?;
    ensure!(changed.is_empty(), "git sees a change in the SDK: {changed}");

    // A renamed Kind changes some of the SDK's files, removes others and adds new ones.
    for file in [repository.folder.path().join(CRD), repository.program()] {
        fs::write(&file, fs::read_to_string(&file)?.replace("Widget", "Gadget").replace("widget", "gadget"))?;
    }
    repository.shell(".", "$CRDSMITH regen --no-cache")?;
    ensure!(linked["after_regen"].is_null() == scenario.is_live, "link says {}", linked["after_regen"]);
    if !scenario.is_live {
        repository.run_step(&linked["after_regen"])?;
    }
    repository.check_and_run("Gadget")
}

/// A temporary folder with a CRD and one Pulumi project. It is outside this checkout, whose packages it must not find.
struct Repository<'a> {
    folder: tempfile::TempDir,
    scenario: &'a Scenario,
    environment: Environment,
}

impl<'a> Repository<'a> {
    fn new(scenario: &'a Scenario) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let project = folder.path().join(scenario.project);
        write(&folder.path().join(CRD), &fs::read_to_string(root().join("fixtures/widgets.crd.yaml"))?)?;
        write(&project.join("Pulumi.yaml"), &format!("name: app\nruntime: {}\n", scenario.program.runtime))?;
        let sources = root().join("tests/link").join(scenario.program.runtime);
        for entry in WalkDir::new(&sources) {
            let path = entry?.into_path();
            if path.is_file() {
                write(&project.join(path.strip_prefix(&sources)?), &fs::read_to_string(&path)?)?;
            }
        }
        for (path, text) in scenario.files {
            write(&folder.path().join(path), text)?;
        }
        let _one_at_a_time = INSTALLING_TOOLS.lock();
        let environment = (scenario.prepare)(folder.path(), &project)?;
        Ok(Self { folder, scenario, environment })
    }

    fn program(&self) -> PathBuf {
        self.folder.path().join(self.scenario.project).join(self.scenario.program.file)
    }

    /// Runs a command line that must succeed, and returns the last line of its output.
    fn shell(&self, folder: &str, line: &str) -> Result<String> {
        let mut shell = command("sh");
        shell.args(["-c", line]).current_dir(self.folder.path().join(folder)).envs(self.environment.clone());
        shell.verdict().with_context(|| format!("`{line}` failed"))
    }

    /// Runs `link`, and returns what it says of the project.
    fn link(&self) -> Result<Value> {
        let line = r#"said=$($CRDSMITH link --no-cache --message-format json); status=$?
            echo "$said" | grep -v '"type":"summary"'; exit $status"#;
        Ok(serde_json::from_str(&self.shell(".", line)?)?)
    }

    /// Runs a command exactly as `link` has advised it.
    fn run_step(&self, step: &Value) -> Result<()> {
        let (folder, line) = step["folder"].as_str().zip(step["command"].as_str()).context("link names no command")?;
        self.shell(folder, line).map(drop)
    }

    fn check_and_run(&self, kind: &str) -> Result<()> {
        let program = self.scenario.program;
        for checker in program.checkers {
            self.shell(self.scenario.project, checker)?;
        }
        let printed = self.shell(self.scenario.project, program.run)?;
        let expected = format!("kubernetes:factory.example.com/v1:{kind}{}", program.prints_after_type);
        ensure!(printed == expected, "the program printed {printed:?} instead of {expected:?}");
        Ok(())
    }

    fn refuses_a_wrong_type(&self) -> Result<()> {
        let program = self.scenario.program;
        let text = fs::read_to_string(self.program())?;
        fs::write(self.program(), text.replace(program.right_value, program.wrong_value))?;
        for checker in program.checkers {
            let error = self.shell(self.scenario.project, checker).err();
            let error = format!("{:#}", error.with_context(|| format!("`{checker}` accepts a wrong type"))?);
            ensure!(error.contains(program.complaint), "the wrong type fails for another reason: {error}");
        }
        Ok(fs::write(self.program(), text)?)
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, text)?)
}
