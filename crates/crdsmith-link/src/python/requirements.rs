//! Edits a `requirements.txt`.

use super::is_requirement_of;
use crate::manifest::Manifest;
use crate::paths::{for_manifest, leads_to};
use crate::{Project, Result, Sdk};

pub(super) fn add(project: &Project, requirements: &mut Manifest, sdks: &[Sdk]) -> Result<()> {
    if requirements.text.lines().flat_map(words).any(|word| word.starts_with("--hash")) {
        let message = "requirements.txt pins hashes, and pip cannot check the hash of a folder";
        return Err(project.cannot_link(message, "install each SDK in a step of its own, with `pip install -e FOLDER`"));
    }
    let folder = requirements.folder().to_owned();
    for sdk in sdks {
        let names_folder = |line: &str| match words(line).as_slice() {
            [option, path] if option == "-e" || option == "--editable" => leads_to(&folder, path, &sdk.folder),
            [path] => leads_to(&folder, path.trim_start_matches("--editable="), &sdk.folder),
            _ => false,
        };
        if !requirements.text.lines().any(|line| line.trim_start().starts_with('-') && names_folder(line)) {
            let path = for_manifest(&folder, &sdk.folder)?;
            let line = format!("-e {}", shlex::try_quote(&path).unwrap_or_default());
            requirements.put_line(&line, |old| names_folder(old) || is_requirement_of(old, &sdk.name));
        }
    }
    Ok(())
}

/// pip splits a line of options as a shell does, and a `#` starts a comment.
fn words(line: &str) -> Vec<String> {
    shlex::split(line.trim_end().trim_end_matches('\\')).unwrap_or_default()
}
