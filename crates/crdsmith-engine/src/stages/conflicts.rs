//! Says where the copies of a definition differ, and how to choose between them.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_db::SourceRef;
use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Difference, Form, Keep, Located, first_difference};
use crdsmith_sources::Body;
use rayon::prelude::*;

use crate::stages::loader::{self, SourceFile};

/// Two copies of a definition that an API server would treat differently.
pub(crate) struct Conflict {
    pub first: SourceRef,
    pub second: SourceRef,
    /// The error, which has no location yet.
    pub error: Diagnostic,
}

/// One conflict for each definition, however many copies there are. The `pairs` of one definition are adjacent.
pub(crate) fn explain(pairs: &[(SourceRef, SourceRef)], files: &[SourceFile]) -> Vec<Conflict> {
    let groups: Vec<_> = pairs.chunk_by(|a, b| a.0 == b.0).map(|group| (group[0], group.len() - 1)).collect();
    let whole = read_whole(groups.iter().flat_map(|&((first, second), _)| [first, second]), files);
    let explain_group = |((first, second), further_copies): ((SourceRef, SourceRef), usize)| {
        let copies = whole.get(&(first.file, first.entry)).zip(whole.get(&(second.file, second.entry)));
        let difference = copies.and_then(|(first, second)| first_difference(first, second));
        let outline = &files[first.file].summary.entries[first.entry].outline;
        let mut message = format!("{} is defined twice, in different ways", outline.gvk);
        if let Some(difference) = &difference {
            message += &format!(": the copies differ in {difference}");
        }
        match further_copies {
            0 => {}
            1 => message += "; 1 more copy differs too",
            _ => message += &format!("; {further_copies} more copies differ too"),
        }
        let (help, config_help) = advice(outline.form, &files[first.file], &files[second.file]);
        let error = Diagnostic::error(codes::CONFLICTING_DEFINITIONS, message, help).with_config_help(config_help);
        Conflict {
            first,
            second,
            error: error.at_property(difference.and_then(|Difference { property, .. }| property)),
        }
    };
    groups.into_iter().map(explain_group).collect()
}

/// The advice for a user of flags, and for a user of the config.
fn advice(form: Form, first: &SourceFile, second: &SourceFile) -> (String, String) {
    let for_both = |help: &str| (help.to_owned(), help.to_owned());
    if form != Form::Crd {
        return for_both("give each document its release in `info.version`, so that the newer one is taken");
    }
    if first.input.name == second.input.name {
        return for_both("remove one of the two copies from this file");
    }
    let Some(found) = [&second.input, &first.input].into_iter().find(|input| !input.is_named) else {
        return for_both("remove one of the two from the sources");
    };
    let choose = "name only the folder of the copy that you want, or leave the other copy out with";
    let example = match &found.body {
        Body::File(_) => format!("`--ignore '{}'`", found.name.trim_start_matches("./")),
        Body::Bytes(_) | Body::Spooled(_) => "`--ignore GLOB`".into(),
    };
    (format!("{choose} {example}"), format!("{choose} the source's `ignore` key"))
}

/// Parses the files again, since a summary has only digests. The keys are positions of files and of their entries.
fn read_whole(wanted: impl Iterator<Item = SourceRef>, files: &[SourceFile]) -> BTreeMap<(usize, usize), Located> {
    let mut entries_by_file = BTreeMap::<usize, BTreeSet<usize>>::new();
    for source in wanted {
        entries_by_file.entry(source.file).or_default().insert(source.entry);
    }
    let read_file = |(file, entries): (usize, BTreeSet<usize>)| {
        let (mut kept, mut positions) = (Vec::new(), 0..);
        // A file that can no longer be read only makes the error less precise.
        let _ = loader::parse_again(&files[file], Keep::Whole, |parsed| {
            let numbered = parsed.definitions.into_iter().zip(&mut positions);
            kept.extend(numbered.filter(|(_, entry)| entries.contains(entry)).map(|(it, entry)| ((file, entry), it)));
        });
        kept
    };
    entries_by_file.into_par_iter().flat_map_iter(read_file).collect()
}
