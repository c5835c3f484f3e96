//! Checks a package's options before any source is read, and builds the emitters that the options ask for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdsmith_db::{Filter, Selection};
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Emitter, Release};
use crdsmith_model::{ModuleName, ModuleRules};
use serde_json::json;

use crate::language::Language;
use crate::options::{InvalidOptions, Output, Package};
use crate::output::single_file::Assemble;
use crate::paths::real_path;

/// A package whose options are valid.
pub(crate) struct Prepared<'a> {
    pub package: &'a Package,
    pub selection: Selection,
    pub model: crdsmith_model::Options,
    /// The SDKs in the package's order, and then the Pulumi schema if there is one.
    pub outputs: Vec<PreparedOutput<'a>>,
}

/// One SDK, or the Pulumi schema.
pub(crate) struct PreparedOutput<'a> {
    /// The folder or file as the user gave it.
    pub path: &'a Path,
    /// The absolute path without links, so that two spellings of one place are equal.
    pub real_path: PathBuf,
    pub emitter: Box<dyn Emitter>,
    /// Covers the back end's sources and every option that the files of a unit can depend on.
    pub unit_identity: String,
    /// Set if the output is one file rather than a folder.
    pub assemble: Option<Assemble>,
}

/// Prepares the packages of one run, and checks that each has an output and that no two outputs share a path.
pub(crate) fn prepare_all(packages: &[Package]) -> Result<Vec<Prepared<'_>>, InvalidOptions> {
    let prepared = packages.iter().map(Prepared::new).collect::<Result<Vec<_>, _>>()?;
    prepared.iter().try_for_each(Prepared::require_output)?;

    let mut folders = BTreeSet::new();
    for package in &prepared {
        for (output, options) in package.outputs.iter().zip(&package.package.outputs) {
            if !folders.insert(&output.real_path) {
                let message = format!("two outputs claim the folder {:?}", output.path);
                let advice = |option: &str| format!("set {option} to a folder that no other output has");
                return Err(InvalidOptions::of_key(&language_key(&options.language, "path"), message, advice));
            }
        }
    }
    let mut files = BTreeSet::new();
    for schema in prepared.iter().flat_map(|package| &package.outputs).filter(|output| output.assemble.is_some()) {
        if folders.iter().any(|folder| schema.real_path.starts_with(folder)) || !files.insert(&schema.real_path) {
            let message = format!("another output claims {:?}", schema.path);
            let advice = |option: &str| format!("set {option} to a file of its own, outside the SDKs' folders");
            return Err(InvalidOptions::of_key("schema-path", message, advice));
        }
    }
    Ok(prepared)
}

impl<'a> Prepared<'a> {
    pub fn new(package: &'a Package) -> Result<Self, InvalidOptions> {
        if package.sources.is_empty() {
            let help = "name a file, folder, glob or URL, or `-` for standard input";
            let diagnostic = Diagnostic::error(codes::NO_SOURCE, "no source is given", help);
            return Err(InvalidOptions::new(diagnostic.with_config_help("list a file, folder or URL in `sources`")));
        }
        let release = release(package)?;
        let model = model_options(package)?;
        let selection = selection(package)?;
        let outputs = package.outputs.iter().map(|output| prepare_output(output, &model, &release));
        let schema = package.schema_path.as_deref().map(|path| prepare_schema(path, &model, &release));
        let outputs = outputs.chain(schema).collect::<Result<_, _>>()?;
        Ok(Self { package, selection, model, outputs })
    }

    /// A warning, if the SDKs have Patch resources and are pinned to a provider that mishandles them.
    pub fn warning_about_provider(&self) -> Option<Diagnostic> {
        let pin = self.package.provider_version.as_deref()?;
        let version = semver::Version::parse(pin.strip_prefix('v').unwrap_or(pin)).ok()?;
        if (version.major, version.minor) >= (4, 16) || !self.model.patch || self.package.outputs.is_empty() {
            return None;
        }
        let message = format!(
            "provider {version} deletes the whole object when a custom Kind's Patch is deleted, so these Patches refuse it"
        );
        let help = "pass `--provider-version 4.16.0` or later, or `--no-patch`";
        let warning = Diagnostic::warning(codes::PROVIDER_TOO_OLD, message, help);
        Some(warning.with_config_help("set `provider-version` to 4.16.0 or later, or set `no-patch = true`"))
    }

    /// Fails if the package would generate nothing.
    pub fn require_output(&self) -> Result<(), InvalidOptions> {
        if !self.outputs.is_empty() {
            return Ok(());
        }
        let help = "pass a flag such as `--nodejs`, or start with a command such as `regen`";
        let diagnostic = Diagnostic::error(codes::NO_LANGUAGE, "no language is asked for", help);
        Err(InvalidOptions::new(diagnostic.with_config_help("add a key such as `nodejs = true`")))
    }
}

fn prepare_output<'a>(
    output: &'a Output,
    model: &crdsmith_model::Options,
    release: &Release,
) -> Result<PreparedOutput<'a>, InvalidOptions> {
    let language = &output.language;
    let options = language.to_table();
    // A language's `registry` is written into a manifest, like the package's `repository`.
    manifest_url(&language_key(language, "registry"), options["registry"].as_str())?;
    let real_path = resolved(&language_key(language, "path"), &output.path)?;
    let import_path = language.enclosing_import_path(&output.path);

    // Only root files show these four fields. Any other field of `Release` is a part of the identity.
    let for_units =
        Release { version: String::new(), description: None, license: None, repository: None, ..release.clone() };
    let facts = language.facts();
    let unit_identity = format!("{} {for_units:?}", json!([facts.key, facts.fingerprint, model, options, import_path]));

    let emitter = language.emitter(release, import_path).map_err(|message| blame_option(language, release, message))?;
    Ok(PreparedOutput { path: &output.path, real_path, emitter, unit_identity, assemble: None })
}

fn prepare_schema<'a>(
    path: &'a Path,
    model: &crdsmith_model::Options,
    release: &Release,
) -> Result<PreparedOutput<'a>, InvalidOptions> {
    let unit_identity = format!("{} {release:?}", json!(["schema", crdsmith_pulumi::FINGERPRINT, model]));
    let real_path = resolved("schema-path", path)?;
    let emitter = crdsmith_pulumi::emitter(release);
    Ok(PreparedOutput { path, real_path, emitter, unit_identity, assemble: Some(crdsmith_pulumi::assemble) })
}

/// Finds the option that a language's error is about: the first one whose default makes that error go away.
/// The language crates know nothing of flags or keys, so their messages name only the bad value.
fn blame_option(language: &Language, release: &Release, message: String) -> InvalidOptions {
    let options = language.to_table().as_object().cloned().unwrap_or_default();
    let is_the_cause = |name: &&String| {
        let mut others = options.clone();
        others.remove(*name);
        let trial = language.with_table(others.into());
        trial.is_ok_and(|trial| trial.emitter(release, None).err().as_ref() != Some(&message))
    };
    let key = language_key(language, options.keys().find(is_the_cause).map_or("name", String::as_str));
    InvalidOptions::of_key(&key, message, |option| format!("set {option} to another value"))
}

/// For example, `nodejs.path`.
fn language_key(language: &Language, name: &str) -> String {
    format!("{}.{name}", language.facts().key)
}

fn release(package: &Package) -> Result<Release, InvalidOptions> {
    let provider_version = package.provider_version.as_deref();
    Ok(Release {
        version: semantic_version("version", &package.version)?,
        provider_version: provider_version.map(|text| semantic_version("provider-version", text)).transpose()?,
        with_crds: package.with_crds,
        description: manifest_text("description", package.description.as_deref())?,
        license: manifest_url("license", package.license.as_deref())?,
        repository: manifest_url("repository", package.repository.as_deref())?,
    })
}

fn model_options(package: &Package) -> Result<crdsmith_model::Options, InvalidOptions> {
    let mut options = package.model_options();
    for alias in &options.alias_packages {
        valid_name("alias-package", alias, "a Pulumi package")?;
    }
    // A resource cannot be an alias of itself.
    options.alias_packages.retain(|alias| alias != "kubernetes");
    options.alias_packages.sort();
    options.alias_packages.dedup();
    Ok(options)
}

fn selection(package: &Package) -> Result<Selection, InvalidOptions> {
    let modules = ModuleRules::new(&package.modules).map_err(|name| {
        let advice =
            |option: &str| format!("in {option}, use letters, digits and `{{label}}`, with `-` or `_` between them");
        InvalidOptions::of_key("module", format!("{name:?} cannot name a module"), advice)
    })?;
    let filter = Filter::new(&package.include, &package.exclude).map_err(|message| {
        let key = if Filter::new(&package.include, &[]).is_err() { "include" } else { "exclude" };
        InvalidOptions::of_key(key, message, |option| format!("give {option} a glob such as `*/v1/Widget`"))
    })?;
    Ok(Selection { filter, modules })
}

fn valid_name(key: &str, text: &str, what: &str) -> Result<ModuleName, InvalidOptions> {
    ModuleName::chosen(text).ok_or_else(|| {
        let advice = |option: &str| format!("in {option}, use letters and digits, with `-` or `_` between them");
        InvalidOptions::of_key(key, format!("{text:?} cannot name {what}"), advice)
    })
}

fn semantic_version(key: &str, text: &str) -> Result<String, InvalidOptions> {
    match semver::Version::parse(text.strip_prefix('v').unwrap_or(text)) {
        Ok(version) => Ok(version.to_string()),
        Err(_) => {
            let advice = |option: &str| format!("set {option} to a version such as 1.2.3");
            Err(InvalidOptions::of_key(key, format!("{text:?} is not a semantic version"), advice))
        }
    }
}

/// One line of text for a manifest. Line breaks become spaces, so that the text may be wrapped in the config.
fn manifest_text(key: &str, text: Option<&str>) -> Result<Option<String>, InvalidOptions> {
    let Some(text) = text else { return Ok(None) };
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    // Maven replaces `${name}` with the value of a property or an environment variable.
    if line.contains(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}')) || line.contains("${") {
        let message = "text for a manifest may not hold a control character or `${`";
        return Err(InvalidOptions::of_key(key, message, |option| format!("remove it from {option}")));
    }
    Ok(Some(line))
}

/// As [`manifest_text`], and any URL in the text must be free of secrets.
fn manifest_url(key: &str, text: Option<&str>) -> Result<Option<String>, InvalidOptions> {
    let Some(line) = manifest_text(key, text)? else { return Ok(None) };
    let without_git_user = line.replace("ssh://git@", "ssh://");
    if crdsmith_sources::redacted(&without_git_user) != without_git_user {
        let message = "a manifest is published, so a URL in it may have no user, password or query";
        return Err(InvalidOptions::of_key(key, message, |option| format!("remove them from {option}")));
    }
    Ok(Some(line))
}

fn resolved(key: &str, path: &Path) -> Result<PathBuf, InvalidOptions> {
    real_path(path).map_err(|error| {
        let message = format!("{path:?} cannot be an output's path: {error}");
        InvalidOptions::of_key(key, message, |option| format!("set {option} to another path"))
    })
}
