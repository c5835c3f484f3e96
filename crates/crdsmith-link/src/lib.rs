//! Makes Pulumi projects depend on the SDKs of a config, by editing the manifests of their package managers.
//!
//! The program and an SDK must share one copy of Pulumi's libraries. Within that rule, each package manager gets the
//! form of dependency with which a regenerated SDK reaches the program soonest. No other program is started, a
//! manifest keeps its layout, and linking a second time changes nothing.

mod dotnet;
mod go;
mod linked;
mod manifest;
mod maven;
mod nodejs;
mod paths;
mod project;
mod python;
mod settings;
mod xml;

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_engine::registry::Sdk;

pub use crate::linked::{Edit, Linked, Step};
pub use crate::project::Project;
pub use crate::settings::{Setting, switch_on};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// The keys of the config that must be switched on before `project` can depend on its SDKs.
pub fn missing_settings(project: &Project, sdks: &[Sdk]) -> Result<Vec<Setting>> {
    let sdks = sdks_of(project, sdks)?;
    match project.language() {
        Some("nodejs") if !sdks.is_empty() => nodejs::missing_settings(project, &sdks),
        Some("go") if !sdks.is_empty() => go::missing_settings(project, &sdks),
        _ => Ok(Vec::new()),
    }
}

/// Makes `project` depend on those of `sdks` that are in its language. Returns `None` if there is no such SDK.
pub fn link(project: &Project, sdks: &[Sdk]) -> Result<Option<Linked>> {
    let sdks = sdks_of(project, sdks)?;
    let link = match project.language() {
        _ if sdks.is_empty() => return Ok(None),
        Some("nodejs") => nodejs::link,
        Some("python") => python::link,
        Some("go") => go::link,
        Some("dotnet") => dotnet::link,
        Some("java") => maven::link,
        _ => return Ok(None),
    };
    link(project, &sdks).map(Some)
}

/// The SDKs in the project's language, each with the real path of its folder.
fn sdks_of(project: &Project, all: &[Sdk]) -> Result<Vec<Sdk>> {
    let mut sdks: Vec<Sdk> = Vec::new();
    for sdk in all.iter().filter(|sdk| Some(sdk.language) == project.language()) {
        let Ok(folder) = sdk.folder.canonicalize() else {
            let message = format!("the package `{}` has not been generated yet", sdk.package);
            let error = Diagnostic::error(codes::SDK_NOT_GENERATED, message, "run `crdsmith regen` first");
            return Err(error.about(&sdk.folder).into());
        };
        if let Some(other) = sdks.iter().find(|other| !sdk.name.is_empty() && other.name == sdk.name) {
            let message =
                format!("the packages `{}` and `{}` are both called {}", other.package, sdk.package, sdk.name);
            return Err(project.cannot_link(message, format!("give each its own `{}.name`", sdk.language)));
        }
        // An SDK that is generated into the program's own folder is already a part of the program.
        if folder != project.program_folder() {
            sdks.push(Sdk { folder, ..sdk.clone() });
        }
    }
    Ok(sdks)
}
