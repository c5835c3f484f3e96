//! Packs an archive with the binary, its completions, its man pages and the manual.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use crdsmith_benches::{floor, read_tree};

use super::{Binary, VERSION, file_name};
use crate::shell::{Run, command, root};

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "crdsmith.bash"),
    ("zsh", "_crdsmith"),
    ("fish", "crdsmith.fish"),
    ("powershell", "_crdsmith.ps1"),
    ("elvish", "crdsmith.elv"),
];

pub(super) fn pack(binary: &Binary, destination: &Path) -> Result<PathBuf> {
    let (scratch, name) = (tempfile::tempdir()?, format!("crdsmith-{VERSION}-{ARCH}-{OS}"));
    let folder = scratch.path().join(&name);
    floor::write(&read_tree(&root().join("docs"))?, &folder.join("docs"))?;
    fs::copy(&binary.path, folder.join(file_name()))?;
    for file in ["README.md", "LICENSE"] {
        fs::copy(root().join(file), folder.join(file))?;
    }
    command(&binary.path).arg("man").arg(folder.join("man")).run()?;
    fs::create_dir(folder.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        let script = fs::File::create(folder.join("completions").join(file))?;
        command(&binary.path).args(["completions", shell]).stdout(script).run()?;
    }
    let archive = destination.join(format!("{name}.tar.gz"));
    command("tar").current_dir(&scratch).args(["-czf", "-", &name]).stdout(fs::File::create(&archive)?).run()?;
    Ok(archive)
}
