//! The sources of the last release.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{Run, command, target};

/// The commit of the last release.
pub const COMMIT: &str = "0f19d88";

/// The folder of the release's sources, unpacked from git on first use.
pub fn sources() -> Result<PathBuf> {
    let parent = target().join("compat");
    let sources = parent.join(COMMIT);
    if !sources.exists() {
        // The rename at the end keeps an interrupted run from leaving half of the sources in place.
        fs::create_dir_all(&parent)?;
        let scratch = tempfile::tempdir_in(&parent)?;
        let archive = scratch.path().join("release.tar");
        let exported = command("git").args(["archive", "--prefix=sources/", COMMIT, "--output"]).arg(&archive).run();
        exported.with_context(|| format!("cannot export {COMMIT}; a shallow clone needs `git fetch --unshallow`"))?;
        command("tar").arg("-xf").arg(&archive).arg("-C").arg(scratch.path()).run()?;
        fs::rename(scratch.path().join("sources"), &sources)?;
    }
    Ok(sources)
}
