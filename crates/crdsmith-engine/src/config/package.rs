//! Makes a [`Package`] of its keys, which follow the schema.

use std::path::Path;

use serde_json::Value;

use super::validate::strings;
use crate::{Dotnet, Go, Java, JavaLayout, Language, Nodejs, Output, Package, Python, SourceOptions, go_import_path};

const LANGUAGES: [&str; 5] = ["nodejs", "python", "go", "dotnet", "java"];

pub(super) fn read(name: &str, keys: &Value, base: &Path) -> Result<Package, String> {
    let legal = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !name.chars().all(legal) {
        return Err("the name must be letters, digits, `-`, `_` and `.`, and start with a letter or digit".into());
    }
    let keys = Keys { table: keys, package: name };
    let mut package = Package::new([""; 0]);
    (package.base, package.force) = (base.to_owned(), keys.is_on("force"));
    for source in keys.table["sources"].as_array().into_iter().flatten() {
        add_source(&mut package, &Keys { table: source, ..keys })?;
    }
    package.version = keys.text("version").unwrap_or(package.version);
    (package.include, package.exclude) = (keys.list("include"), keys.list("exclude"));
    let modules = keys.table["module"].as_object().into_iter().flatten();
    package.modules = modules
        .filter_map(|(group, name)| Some((group.clone(), name.as_str()?.replace(PACKAGE, keys.package))))
        .collect();
    [package.patch, package.list, package.share] = ["no-patch", "no-list", "no-share"].map(|key| !keys.is_on(key));
    package.strict = keys.is_on("strict");
    package.provider_version = keys.text("provider-version");
    package.alias_packages = keys.list("alias-package");
    [package.description, package.license, package.repository] =
        ["description", "license", "repository"].map(|key| keys.text(key));

    let asked = LANGUAGES.into_iter().filter(|&key| keys.is_on(key) || keys.table[key].is_object());
    package.outputs = asked.map(|key| output(key, &Keys { table: &keys.table[key], ..keys }, base)).collect();
    package.schema_path = keys.text("schema-path").map(|path| base.join(path));
    if package.outputs.is_empty() && package.schema_path.is_none() {
        return Err("no language is asked for: add a key such as `nodejs = true`".into());
    }
    Ok(package)
}

fn add_source(package: &mut Package, keys: &Keys<'_>) -> Result<(), String> {
    let text = keys.table.as_str().or(keys.table["source"].as_str()).unwrap_or_default().replace(PACKAGE, keys.package);
    let mut options = SourceOptions::default();
    options.helm_set = keys.list("helm-set");
    options.helm_values = keys.list("helm-values").into_iter().map(Into::into).collect();
    options.token_env = keys.text("token-env");
    let has_values = !options.helm_set.is_empty() || !options.helm_values.is_empty();
    if text.is_empty() || text == "-" {
        return Err("a source cannot be empty or standard input".into());
    } else if has_values && !text.starts_with("helm:") {
        return Err(format!("{text} is given values, which only a `helm:` source takes"));
    } else if options.token_env.is_some() && !(text.starts_with("https://") || text.starts_with("http://")) {
        return Err(format!("{text} is given a token, which only a URL takes: git and helm use their own logins"));
    } else if package.source_options.insert((&text).into(), options.clone()).is_some_and(|other| other != options) {
        return Err(format!("{text} is named twice, with different options"));
    }
    package.sources.push(text.into());
    Ok(())
}

fn output(language: &str, keys: &Keys<'_>, base: &Path) -> Output {
    let path = base.join(keys.text("path").unwrap_or_else(|| format!("sdk/{}/{language}", keys.package)));
    let name = keys.text("name").unwrap_or_else(|| keys.package.into());
    let language = match language {
        "nodejs" => {
            let mut options = Nodejs::default();
            options.namespace = keys.text("namespace").unwrap_or(options.namespace);
            (options.name, options.compiled, options.registry) = (name, keys.is_on("compiled"), keys.text("registry"));
            Language::Nodejs(options)
        }
        "python" => {
            let mut options = Python::default();
            options.package_prefix = keys.text("package-prefix").unwrap_or(options.package_prefix);
            options.name = name;
            Language::Python(options)
        }
        "go" => {
            let mut options = Go::default();
            (options.name, options.module) = (name, keys.is_on("module"));
            options.import_path = keys.text("import-path").or_else(|| options.module.then(|| go_import_path(&path))?);
            Language::Go(options)
        }
        "dotnet" => {
            let mut options = Dotnet::default();
            options.namespace = keys.text("namespace").unwrap_or(options.namespace);
            options.name = name;
            Language::Dotnet(options)
        }
        _ => {
            let mut options = Java::default();
            options.base_package = keys.text("base-package").unwrap_or(options.base_package);
            options.layout = if keys.table["layout"] == "short" { JavaLayout::Short } else { JavaLayout::Full };
            (options.name, options.group_id, options.artifact_id) =
                (name, keys.text("group-id"), keys.text("artifact-id"));
            Language::Java(options)
        }
    };
    Output::new(path, language)
}

/// Stands for the package's name in any text, so that a default can differ between packages.
const PACKAGE: &str = "{package}";

#[derive(Clone, Copy)]
struct Keys<'a> {
    table: &'a Value,
    package: &'a str,
}

impl Keys<'_> {
    fn is_on(&self, key: &str) -> bool {
        self.table[key] == true
    }

    /// An empty value means the default, as it does in a flag.
    fn text(&self, key: &str) -> Option<String> {
        self.list(key).pop().filter(|text| !text.is_empty())
    }

    fn list(&self, key: &str) -> Vec<String> {
        strings(&self.table[key]).into_iter().map(|text| text.replace(PACKAGE, self.package)).collect()
    }
}
