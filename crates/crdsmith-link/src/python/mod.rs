//! Links a project that uses pip, uv or Poetry. Each SDK is an editable install, which Python reads in place.

mod pyproject;
mod requirements;

use std::path::PathBuf;

use crate::manifest::Manifest;
use crate::{Linked, Project, Result, Sdk, Step};

enum Toolchain {
    Pip,
    Uv,
    Poetry,
}

pub(crate) fn link(project: &Project, sdks: &[Sdk]) -> Result<Linked> {
    let (toolchain, path) = toolchain(project)?;
    let mut manifest = Manifest::read_or_empty(&path)?;
    let (tool, install) = match toolchain {
        Toolchain::Pip => {
            requirements::add(project, &mut manifest, sdks)?;
            // Pulumi turns requirements.txt into a pyproject.toml when it first installs with another toolchain.
            let is_converted = matches!(project.option("toolchain"), Some("uv" | "poetry"));
            ("pip", if is_converted { "pulumi install" } else { "pip install -r requirements.txt" })
        }
        Toolchain::Uv => {
            pyproject::add_for_uv(project, &mut manifest, sdks)?;
            ("uv", "uv sync")
        }
        Toolchain::Poetry => {
            pyproject::add_for_poetry(&mut manifest, sdks)?;
            ("Poetry", "poetry lock && poetry install")
        }
    };
    let install = Step::new(install, manifest.folder());
    Ok(Linked::new(project, tool, sdks, manifest.save()?, install))
}

/// The project's toolchain and its manifest. What `Pulumi.yaml` says comes first, and then the nearest manifest.
fn toolchain(project: &Project) -> Result<(Toolchain, PathBuf)> {
    let named = project.option("toolchain");
    for folder in project.folders_upwards() {
        let (requirements, pyproject) = (folder.join("requirements.txt"), folder.join("pyproject.toml"));
        if named != Some("pip") && pyproject.is_file() {
            let settings = pyproject::parse(&Manifest::read(&pyproject)?)?;
            let uses = |tool: &str| {
                let has_table = pyproject::get(&settings, &["tool", tool]).is_some();
                named.map_or(has_table || folder.join(format!("{tool}.lock")).exists(), |name| name == tool)
            };
            if uses("poetry") {
                return Ok((Toolchain::Poetry, pyproject));
            }
            if uses("uv") || (settings.contains_key("project") && !requirements.is_file()) {
                return Ok((Toolchain::Uv, pyproject));
            }
        }
        if requirements.is_file() {
            return Ok((Toolchain::Pip, requirements));
        }
    }
    Ok((Toolchain::Pip, project.program_folder().join("requirements.txt")))
}

/// Whether a requirement, such as `Pulumi-Shop>=1.0`, is for the distribution `name`, such as `pulumi_shop`.
fn is_requirement_of(requirement: &str, name: &str) -> bool {
    let normalized = |name: &str| name.to_ascii_lowercase().replace(['-', '.'], "_");
    let mut parts = requirement.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c));
    parts.next().map(normalized) == Some(normalized(name))
}
