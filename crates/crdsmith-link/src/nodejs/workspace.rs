//! Finds a Node.js project's package manager, and the folder in which the project's dependencies are installed.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use serde_json::Value;

use crate::manifest::Manifest;
use crate::{Project, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PackageManager {
    Npm,
    Pnpm,
    /// Yarn 1.
    YarnClassic,
    /// Yarn 2 or later.
    Yarn,
    Bun,
}

/// Files that show which package manager a folder uses, in the order in which they count.
const SIGNS: [(&str, PackageManager); 7] = [
    ("pnpm-lock.yaml", PackageManager::Pnpm),
    ("pnpm-workspace.yaml", PackageManager::Pnpm),
    ("yarn.lock", PackageManager::YarnClassic),
    (".yarnrc.yml", PackageManager::Yarn),
    ("bun.lock", PackageManager::Bun),
    ("bun.lockb", PackageManager::Bun),
    ("bunfig.toml", PackageManager::Bun),
];

impl PackageManager {
    pub fn program(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pnpm => "pnpm",
            Self::YarnClassic | Self::Yarn => "yarn",
            Self::Bun => "bun",
        }
    }
}

/// How a project's dependencies are installed.
pub(super) struct Installation {
    /// The folder of the project's `package.json`.
    pub package: PathBuf,
    /// The root of the workspace that the package is a member of, or else the package's own folder.
    pub root: PathBuf,
    pub manager: PackageManager,
}

impl Installation {
    pub fn of(project: &Project) -> Result<Self> {
        let Some(package) = project.nearest("package.json").and_then(|file| Some(file.parent()?.to_owned())) else {
            return Err(project.cannot_link("this project has no package.json", "create one with `npm init`"));
        };
        let mut root = package.clone();
        for above in project.folders_upwards().skip_while(|folder| *folder != package).skip(1) {
            if has_member(above, &package)? {
                root = above.to_owned();
                break;
            }
        }
        let manager = package_manager(project, &root)?;
        Ok(Self { package, root, manager })
    }
}

/// The content of a folder's `package.json`, which is null if there is no such file.
pub(super) fn read_package_json(folder: &Path) -> Result<Value> {
    if !folder.join("package.json").is_file() {
        return Ok(Value::Null);
    }
    let manifest = Manifest::read(&folder.join("package.json"))?;
    serde_json::from_str(&manifest.text).map_err(|error| manifest.invalid(error))
}

/// Whether `root` declares a workspace whose patterns take in `package`.
fn has_member(root: &Path, package: &Path) -> Result<bool> {
    let pnpm_file = Manifest::read_or_empty(&root.join("pnpm-workspace.yaml"))?;
    let pnpm_settings: Value = serde_yaml::from_str(&pnpm_file.text).map_err(|error| pnpm_file.invalid(error))?;
    let workspaces = &read_package_json(root)?["workspaces"];
    let lists = [&pnpm_settings["packages"], workspaces, &workspaces["packages"]];
    let patterns = lists.into_iter().find_map(Value::as_array).into_iter().flatten().filter_map(Value::as_str);

    let member = package.strip_prefix(root).unwrap_or(package);
    let matches = |pattern: &&str| {
        let pattern = pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        glob.is_ok_and(|glob| glob.compile_matcher().is_match(member))
    };
    let matching: Vec<&str> = patterns.filter(matches).collect();
    Ok(!matching.is_empty() && !matching.iter().any(|pattern| pattern.starts_with('!')))
}

/// What `Pulumi.yaml` says comes first, then the `packageManager` field, and then the files beside `package.json`.
fn package_manager(project: &Project, root: &Path) -> Result<PackageManager> {
    let settings = read_package_json(root)?;
    let field = settings["packageManager"].as_str().and_then(|field| field.split_once('@'));
    let names = [project.option("packagemanager"), Some(project.runtime_name()), field.map(|(name, _)| name)];
    let all = [PackageManager::Npm, PackageManager::Pnpm, PackageManager::YarnClassic, PackageManager::Bun];
    let named = names.into_iter().flatten().find_map(|name| all.into_iter().find(|it| it.program() == name));
    let signalled = SIGNS.into_iter().find(|(file, _)| root.join(file).exists()).map(|(_, manager)| manager);

    let manager = named.or(signalled).unwrap_or(PackageManager::Npm);
    if manager != PackageManager::YarnClassic {
        return Ok(manager);
    }
    let is_later_yarn = root.join(".yarnrc.yml").exists()
        || field.is_some_and(|(name, version)| name == "yarn" && !version.starts_with("1."))
        || Manifest::read_or_empty(&root.join("yarn.lock"))?.text.contains("\n__metadata:");
    Ok(if is_later_yarn { PackageManager::Yarn } else { manager })
}
