//! Links a project that uses npm, pnpm, Yarn or Bun.
//!
//! Node.js and tsc follow a symbolic link to the SDK's real folder, and look for `@pulumi/*` in the `node_modules`
//! folders above that. So an SDK is installed as a link only if the project's packages are in such a folder. Otherwise
//! the package manager installs a copy, which has to be renewed after the SDK is regenerated.

mod package_json;
mod workspace;

use crdsmith_diagnostic::{Diagnostic, codes};
use serde_json::Value;

use self::package_json::{SECTIONS, dependency, points_to};
use self::workspace::{Installation, PackageManager, read_package_json};
use crate::manifest::Manifest;
use crate::paths::{for_manifest, shown};
use crate::{Edit, Linked, Project, Result, Sdk, Setting, Step};

/// The packages that the program and the SDKs must share.
const SHARED_PACKAGES: [&str; 2] = ["@pulumi/kubernetes", "@pulumi/pulumi"];

pub(crate) fn missing_settings(project: &Project, sdks: &[Sdk]) -> Result<Vec<Setting>> {
    let plan = Plan::new(project, sdks)?;
    let reason = "the SDK is installed as a copy, and nothing compiles TypeScript in node_modules";
    let uncompiled_copies = sdks.iter().filter(|sdk| plan.is_copied(sdk) && sdk.folder.join("index.ts").exists());
    let setting = |sdk: &Sdk| Setting { package: sdk.package.clone(), language: "nodejs", key: "compiled", reason };
    Ok(uncompiled_copies.map(setting).collect())
}

pub(crate) fn link(project: &Project, sdks: &[Sdk]) -> Result<Linked> {
    let plan = Plan::new(project, sdks)?;
    let Installation { package, root, manager } = &plan.installation;
    let has_copies = sdks.iter().any(|sdk| plan.is_copied(sdk));

    let mut manifest = Manifest::read(&package.join("package.json"))?;
    for sdk in sdks {
        plan.add_sdk(&mut manifest, sdk)?;
    }
    if let Some(sdk) = sdks.first() {
        plan.add_shared_packages(&mut manifest, sdk)?;
    }
    let mut edits = manifest.save()?;
    let mut warnings = Vec::new();
    match manager {
        PackageManager::Npm if has_copies && !plan.has_install_links => {
            let mut npmrc = Manifest::read_or_empty(&root.join(".npmrc"))?;
            npmrc.put_line("install-links=true", |line| install_links(line).is_some());
            edits.extend(npmrc.save()?);
            warnings.extend(plan.warning_about_other_folders(sdks));
        }
        PackageManager::YarnClassic => edits.extend(plan.add_resolutions(sdks)?),
        _ => {}
    }

    let install = format!("{} install", manager.program());
    let renew_copies = match manager {
        // A plain install by these two keeps a copy for as long as the SDK's version stays the same.
        PackageManager::Npm => "npm ci",
        PackageManager::YarnClassic => "yarn install --force",
        _ => &install,
    };
    let after_regen = has_copies.then(|| Step::new(renew_copies, root));
    Ok(Linked {
        after_regen,
        warnings,
        ..Linked::new(project, manager.program(), sdks, edits, Step::new(&install, root))
    })
}

/// What decides the form of each dependency.
struct Plan {
    installation: Installation,
    /// The content of the project's `package.json`, before any edit.
    settings: Value,
    /// Whether `.npmrc` already makes npm copy every `file:` dependency.
    has_install_links: bool,
    is_any_sdk_outside: bool,
}

impl Plan {
    fn new(project: &Project, sdks: &[Sdk]) -> Result<Self> {
        let installation = Installation::of(project)?;
        let npmrc = Manifest::read_or_empty(&installation.root.join(".npmrc"))?;
        Ok(Self {
            settings: read_package_json(&installation.package)?,
            has_install_links: npmrc.text.lines().rev().find_map(install_links) == Some(true),
            is_any_sdk_outside: sdks.iter().any(|sdk| !sdk.folder.starts_with(&installation.root)),
            installation,
        })
    }

    /// Whether the user has made the SDK a member of the workspace, and depends on it as such.
    fn is_workspace_dependency(&self, sdk: &Sdk) -> bool {
        dependency(&self.settings, &sdk.name).is_some_and(|(_, text)| text.starts_with("workspace:"))
    }

    fn is_copied(&self, sdk: &Sdk) -> bool {
        let Installation { package, root, manager } = &self.installation;
        match manager {
            _ if self.is_workspace_dependency(sdk) => false,
            // npm has one switch for all `file:` dependencies.
            PackageManager::Npm => self.has_install_links || self.is_any_sdk_outside,
            // Like npm, Yarn installs the packages of a whole workspace in its root. pnpm does not.
            PackageManager::YarnClassic | PackageManager::Yarn => !sdk.folder.starts_with(root),
            PackageManager::Pnpm => !sdk.folder.starts_with(package),
            // Bun's `link:` names a package that is registered on the machine, and takes no path.
            PackageManager::Bun => true,
        }
    }

    fn add_sdk(&self, manifest: &mut Manifest, sdk: &Sdk) -> Result<()> {
        let Installation { package, manager, .. } = &self.installation;
        let protocol = if *manager == PackageManager::Npm || self.is_copied(sdk) { "file:" } else { "link:" };
        let existing = dependency(&self.settings, &sdk.name);
        if self.is_workspace_dependency(sdk)
            || existing.is_some_and(|(_, text)| points_to(text, protocol, package, &sdk.folder))
        {
            return Ok(());
        }
        let path = for_manifest(package, &sdk.folder)?;
        let section = existing.map_or("dependencies", |(section, _)| section);
        package_json::set(manifest, section, &sdk.name, &format!("{protocol}{}", path.trim_start_matches("./")))
    }

    /// Adds the shared packages that neither the project nor its workspace has, in the versions that `sdk` accepts.
    fn add_shared_packages(&self, manifest: &mut Manifest, sdk: &Sdk) -> Result<()> {
        let (of_workspace, of_sdk) = (read_package_json(&self.installation.root)?, read_package_json(&sdk.folder)?);
        for name in SHARED_PACKAGES {
            if dependency(&self.settings, name).or(dependency(&of_workspace, name)).is_none()
                && let Some((_, versions)) = dependency(&of_sdk, name)
            {
                package_json::set(manifest, "dependencies", name, versions)?;
            }
        }
        Ok(())
    }

    /// Yarn 1 would give a copied SDK the newest versions of the shared packages, whichever the project has.
    fn add_resolutions(&self, sdks: &[Sdk]) -> Result<Vec<Edit>> {
        let Installation { package, root, .. } = &self.installation;
        let (of_project, of_root) = (read_package_json(package)?, read_package_json(root)?);
        let mut manifest = Manifest::read(&root.join("package.json"))?;
        let any_depth = if package == root { "" } else { "**/" };
        for sdk in sdks.iter().filter(|sdk| self.is_copied(sdk)) {
            for name in SHARED_PACKAGES {
                let key = format!("{any_depth}{}/{name}", sdk.name);
                if let Some((_, versions)) = dependency(&of_project, name).or(dependency(&of_root, name))
                    && of_root["resolutions"][&key] != versions
                {
                    package_json::set(&mut manifest, "resolutions", &key, versions)?;
                }
            }
        }
        manifest.save()
    }

    fn warning_about_other_folders(&self, sdks: &[Sdk]) -> Option<Diagnostic> {
        let dependencies = SECTIONS.iter().filter_map(|&section| self.settings[section].as_object()).flatten();
        let is_folder = |text: &str| self.installation.package.join(text.trim_start_matches("file:")).is_dir();
        let others: Vec<&str> = dependencies
            .filter(|(name, _)| !sdks.iter().any(|sdk| sdk.name == **name))
            .filter(|(_, text)| text.as_str().is_some_and(|text| text.contains('/') && is_folder(text)))
            .map(|(name, _)| name.as_str())
            .collect();
        let message = format!("with `install-links`, npm also installs a copy of {}", others.join(", "));
        let help = "run `npm ci` after changing such a package, or put the project and its SDKs in one npm workspace";
        let file = shown(&self.installation.root.join(".npmrc"));
        (!others.is_empty()).then(|| Diagnostic::warning(codes::FOLDERS_ARE_COPIED, message, help).about(file.as_ref()))
    }
}

/// The value of `install-links`, if this line of `.npmrc` sets it.
fn install_links(line: &str) -> Option<bool> {
    let setting = line.split(['#', ';']).next().unwrap_or_default();
    let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
    (key.trim() == "install-links").then(|| value.trim() == "true")
}
