//! Checks a package's options before anything is read.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crdsmith_db::{Filter, Selection};
use crdsmith_emit::{Emitter, Release};
use crdsmith_model::ModuleName;

use crate::{InvalidOptions, Language, Package};

/// A package whose options are sound.
pub(crate) struct Prepared<'a> {
    pub package: &'a Package,
    pub selection: Selection,
    pub model: crdsmith_model::Options,
    pub release: Release,
    pub outputs: Vec<PreparedOutput<'a>>,
}

pub(crate) struct PreparedOutput<'a> {
    /// As the user gave it.
    pub path: &'a Path,
    /// The same however it is spelled.
    pub real_path: PathBuf,
    pub emitter: Box<dyn Emitter>,
}

pub(crate) fn prepare_all(packages: &[Package]) -> Result<Vec<Prepared<'_>>, InvalidOptions> {
    let prepared = packages.iter().map(Prepared::new).collect::<Result<Vec<_>, _>>()?;
    if prepared.iter().any(|it| it.outputs.is_empty() && it.package.schema_path.is_none()) {
        return Err(InvalidOptions("no language is asked for".into()));
    }
    let mut claimed = BTreeSet::new();
    if let Some(output) = prepared.iter().flat_map(|it| &it.outputs).find(|output| !claimed.insert(&output.real_path)) {
        return Err(InvalidOptions(format!("two outputs claim the folder {:?}: give each its own", output.path)));
    }
    let mut schemas = BTreeSet::new();
    for path in packages.iter().filter_map(|package| package.schema_path.as_ref()) {
        let real = real_path(path).map_err(|error| InvalidOptions(format!("{path:?} is no file: {error}")))?;
        if claimed.iter().any(|folder| real.starts_with(folder)) || !schemas.insert(real) {
            return Err(InvalidOptions(format!("another output claims {path:?}: give the schema a place of its own")));
        }
    }
    Ok(prepared)
}

impl<'a> Prepared<'a> {
    pub fn new(package: &'a Package) -> Result<Self, InvalidOptions> {
        Self::checked(package).map_err(InvalidOptions)
    }

    fn checked(package: &'a Package) -> Result<Self, String> {
        if package.sources.is_empty() {
            return Err("no source is given: name a file, folder, glob or URL, or `-` for standard input".into());
        }
        let release = Release {
            version: semantic_version(&package.version)?,
            provider_version: package.provider_version.as_deref().map(semantic_version).transpose()?,
            description: publishable("description", &package.description)?,
            license: publishable("license", &package.license)?,
            repository: publishable("repository", &package.repository)?,
        };
        let name = |text: &String, of: &str| {
            let rule = "use letters and digits, with `-` or `_` between them";
            ModuleName::chosen(text).ok_or_else(|| format!("{text:?} cannot name {of}: {rule}"))
        };
        let modules = package.modules.iter().map(|(group, module)| Ok((group.clone(), name(module, "a module")?)));
        let modules = modules.collect::<Result<_, String>>()?;
        package.alias_packages.iter().try_for_each(|alias| name(alias, "a Pulumi package").map(drop))?;
        // A resource cannot be an alias of itself.
        let aliases: BTreeSet<_> = package.alias_packages.iter().filter(|&alias| alias != "kubernetes").collect();

        let outputs = package.outputs.iter().map(|output| {
            if let Language::Nodejs(options) = &output.language {
                publishable("registry", &options.registry)?;
            }
            let real_path =
                real_path(&output.path).map_err(|error| format!("{:?} is no folder: {error}", output.path))?;
            Ok(PreparedOutput {
                path: &output.path,
                real_path,
                emitter: output.language.emitter(&release, &output.path)?,
            })
        });
        Ok(Self {
            package,
            selection: Selection { filter: Filter::new(&package.include, &package.exclude)?, modules },
            model: crdsmith_model::Options {
                patch: package.patch,
                list: package.list,
                share: package.share,
                strict: package.strict,
                alias_packages: aliases.into_iter().cloned().collect(),
            },
            outputs: outputs.collect::<Result<_, String>>()?,
            release,
        })
    }
}

fn semantic_version(text: &str) -> Result<String, String> {
    let version = semver::Version::parse(text.strip_prefix('v').unwrap_or(text));
    version.map(|version| version.to_string()).map_err(|_| format!("{text:?} is not a semantic version, such as 1.2.3"))
}

/// Text for a manifest, which others will read. A line break in it is a space, so that it may be wrapped.
fn publishable(key: &str, text: &Option<String>) -> Result<Option<String>, String> {
    let Some(text) = text else { return Ok(None) };
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = line.replace("ssh://git@", "ssh://");
    // Maven would put the value of a property or an environment variable there.
    if line.contains(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}')) || line.contains("${") {
        Err(format!("the {key} may not hold a control character or `${{`"))
    } else if key != "description" && crdsmith_sources::redacted(&bare) != bare {
        Err(format!("the {key} is published, so its URL may have no user, password or query"))
    } else {
        Ok(Some(line))
    }
}

/// Resolves links in the part of the path that exists.
pub(crate) fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
