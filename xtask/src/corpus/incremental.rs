//! Checks on a whole catalog that each kind of edit causes only the work that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use crdsmith_benches::{Catalog, read_tree};

pub fn check(crds: &Path) -> Result<String> {
    let catalog = Catalog::copy_of(crds)?;
    let (file, bytes) = catalog.edited_file()?;
    let file = catalog.sources().join(file);
    let cold = catalog.run()?;
    let before = modification_times(&catalog.output())?;

    let same = catalog.run()?;
    ensure!((same.files_parsed, same.units_regenerated, same.files_written) == (0, 0, 0), "no change: {same:?}");

    fs::write(&file, [b"# A comment.\n", &bytes[..]].concat())?;
    let comment = catalog.run()?;
    ensure!((comment.files_parsed, comment.units_regenerated) == (1, 0), "a comment: {comment:?}");
    ensure!(modification_times(&catalog.output())? == before, "a comment touched the output");

    catalog.add_field("addedField")?;
    let field = catalog.run()?;
    let after = modification_times(&catalog.output())?;
    let touched = after.iter().filter(|(path, time)| before.get(*path) != Some(time));
    let modules: BTreeSet<_> = touched.filter_map(|(path, _)| path.iter().find(|part| *part != "types")).collect();
    ensure!(field.units_regenerated == 1 && modules.len() == 1, "a field touched {modules:?}: {field:?}");

    fs::remove_file(&file)?;
    let removal = catalog.run()?;
    let incremental = read_tree(&catalog.output())?;
    catalog.clean()?;
    catalog.run()?;
    ensure!(removal.files_removed > 0 && incremental == read_tree(&catalog.output())?, "a removal left a difference");

    Ok(format!(
        "{} units and {} files; a field wrote {} files of {modules:?}; a removal took away {}",
        cold.units_total, cold.files_written, field.files_written, removal.files_removed
    ))
}

fn modification_times(root: &Path) -> Result<BTreeMap<PathBuf, SystemTime>> {
    let files = walkdir::WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| Ok((entry.path().strip_prefix(root)?.to_owned(), entry.metadata()?.modified()?))).collect()
}
