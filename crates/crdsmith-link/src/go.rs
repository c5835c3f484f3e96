//! Links a Go module. An SDK outside the program's module is reached through a `replace` directive in `go.mod`.

use std::path::{Path, PathBuf};

use crate::manifest::Manifest;
use crate::paths::{for_manifest, leads_to};
use crate::{Linked, Project, Result, Sdk, Setting, Step};

pub(crate) fn missing_settings(project: &Project, sdks: &[Sdk]) -> Result<Vec<Setting>> {
    program_manifest(project)?;
    let reason = "Go imports only what is in a module";
    let outside_modules = sdks.iter().filter(|sdk| module_folder(&sdk.folder).is_none());
    Ok(outside_modules
        .map(|sdk| Setting { package: sdk.package.clone(), language: "go", key: "module", reason })
        .collect())
}

pub(crate) fn link(project: &Project, sdks: &[Sdk]) -> Result<Linked> {
    let mut go_mod = Manifest::read(&program_manifest(project)?)?;
    let folder = go_mod.folder().to_owned();
    let mut uses_replacements = false;
    for sdk in sdks {
        let Some(sdk_module) = module_folder(&sdk.folder) else {
            let message = format!("the Go SDK of the package `{}` is in no module", sdk.package);
            return Err(project.cannot_link(message, "set `go.module = true`, and run `crdsmith regen`"));
        };
        if sdk_module == folder {
            continue;
        }
        let path = module_path(&Manifest::read(&sdk_module.join("go.mod"))?)?;
        if path == module_path(&go_mod)? {
            let message = format!("the program and the package `{}` are both the module {path}", sdk.package);
            return Err(project.cannot_link(message, "set `go.import-path` to another path, and run `crdsmith regen`"));
        }
        add_replacement(&mut go_mod, &path, sdk_module)?;
        uses_replacements = true;
    }
    let is_vendored = folder.join("vendor/modules.txt").exists();
    let install = if is_vendored { "go mod tidy && go mod vendor" } else { "go mod tidy" };
    let mut linked = Linked::new(project, "Go", sdks, go_mod.save()?, Step::new(install, &folder));
    linked.after_regen = (is_vendored && uses_replacements).then(|| Step::new("go mod vendor", &folder));
    Ok(linked)
}

fn program_manifest(project: &Project) -> Result<PathBuf> {
    let missing = || project.cannot_link("this Go project has no go.mod", "create one with `go mod init`");
    project.nearest("go.mod").ok_or_else(missing)
}

fn module_folder(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join("go.mod").is_file())
}

fn module_path(go_mod: &Manifest) -> Result<String> {
    let found = directives(&go_mod.text, "module").into_iter().find_map(|it| it.arguments.into_iter().next());
    found.ok_or_else(|| go_mod.invalid("it has no `module` line"))
}

fn add_replacement(go_mod: &mut Manifest, module: &str, target: &Path) -> Result<()> {
    let find = |text: &str, verb: &str| {
        directives(text, verb).into_iter().find(|it| it.arguments.first().is_some_and(|first| first == module))
    };
    let existing = find(&go_mod.text, "replace");
    // `go mod tidy` removes the requirement while nothing imports the SDK, and restores it from the replacement.
    if existing.as_ref().and_then(|it| it.arguments.last()).is_some_and(|path| leads_to(go_mod.folder(), path, target))
    {
        return Ok(());
    }
    let path = for_manifest(go_mod.folder(), target)?;
    let is_plain = path.chars().all(|c| c.is_ascii_alphanumeric() || "./-_".contains(c));
    let replacement = format!("{module} => {}", if is_plain { path } else { serde_json::json!(path).to_string() });
    if find(&go_mod.text, "require").is_none() {
        go_mod.put_line(&format!("\nrequire {module} {}", placeholder_version(module)), |_| false);
    }
    match existing {
        Some(old) if old.is_in_block => go_mod.put_line(&format!("\t{replacement}"), |line| line == old.line),
        Some(old) => go_mod.put_line(&format!("replace {replacement}"), |line| line == old.line),
        None => go_mod.put_line(&format!("\nreplace {replacement}"), |_| false),
    }
    Ok(())
}

/// A replaced module may be required at any version of the major version that its path ends in, as in `/v2`.
fn placeholder_version(module: &str) -> String {
    let major = module.rsplit_once("/v").and_then(|(_, digits)| digits.parse::<u32>().ok());
    format!("v{}.0.0", major.unwrap_or(0))
}

/// One line of `go.mod`, such as `require example.com/sdk v1.0.0`, or the same in a `require ( ... )` block.
struct Directive {
    line: String,
    /// The words after the verb, without their quotes.
    arguments: Vec<String>,
    is_in_block: bool,
}

fn directives(go_mod: &str, verb: &str) -> Vec<Directive> {
    let mut found = Vec::new();
    let mut block_verb: Option<&str> = None;
    for line in go_mod.split('\n') {
        let code = line.split_once("//").map_or(line, |(code, _)| code).trim();
        if let Some(opening) = code.strip_suffix('(') {
            block_verb = Some(opening.trim());
        } else if code == ")" {
            block_verb = None;
        } else if let Some(rest) = block_verb.map_or(code.strip_prefix(verb), |it| (it == verb).then_some(code)) {
            let arguments = shlex::split(rest).unwrap_or_default();
            found.push(Directive { line: line.into(), arguments, is_in_block: block_verb.is_some() });
        }
    }
    found
}
