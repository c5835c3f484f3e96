//! Builds an archive for this system: the binary, its completions, its man pages and the manual.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;

use anyhow::Result;
use crdsmith_benches::{floor, read_tree};

use crate::shell::{Run, cargo, command, root, target};

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "crdsmith.bash"),
    ("zsh", "_crdsmith"),
    ("fish", "crdsmith.fish"),
    ("powershell", "_crdsmith.ps1"),
    ("elvish", "crdsmith.elv"),
];

pub fn run() -> Result<()> {
    cargo(&["build", "--locked", "--quiet", "--release", "--package", "crdsmith"]).run()?;
    let (scratch, name) = (tempfile::tempdir()?, format!("crdsmith-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION")));
    let folder = scratch.path().join(&name);
    floor::write(&read_tree(&root().join("docs"))?, &folder.join("docs"))?;
    let binary = format!("crdsmith{EXE_SUFFIX}");
    fs::copy(target().join("release").join(&binary), folder.join(&binary))?;
    for file in ["README.md", "LICENSE"] {
        fs::copy(root().join(file), folder.join(file))?;
    }
    command(folder.join(&binary)).arg("man").arg(folder.join("man")).run()?;
    fs::create_dir(folder.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        let script = fs::File::create(folder.join("completions").join(file))?;
        command(folder.join(&binary)).args(["completions", shell]).stdout(script).run()?;
    }
    fs::create_dir_all(target().join("dist"))?;
    let archive = target().join("dist").join(format!("{name}.tar.gz"));
    command("tar").arg("-czf").arg(&archive).arg("-C").arg(scratch.path()).arg(name).run()?;
    println!("{}", archive.display());
    Ok(())
}
