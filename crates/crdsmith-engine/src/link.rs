//! Gives each unit the names that it imports from others, and makes it stale only if those have changed.

use std::collections::BTreeMap;

use crdsmith_emit::Exports;
use crdsmith_model::{Import, Role};
use rayon::prelude::*;

use crate::Diagnostic;
use crate::ingest::Ingest;
use crate::target::Target;
use crate::work::Job;

/// A unit whose key is as recorded has its exports from the record. Any other that has some settles its names here.
pub(crate) fn link(targets: &mut [Target<'_>], ingest: &Ingest<'_>) -> Vec<Diagnostic> {
    let (jobs, diagnostics) = Job::of_units(targets, ingest, |unit| unit.exports.is_none());
    let settled: Vec<_> = jobs.into_par_iter().flat_map_iter(|job| job.exports(targets)).collect();
    for ((target, unit), exports) in settled {
        targets[target].units[unit].exports = Some(exports);
    }
    for target in targets {
        let all: BTreeMap<_, _> = target.units.iter().flat_map(|unit| unit.exports.clone()).flatten().collect();
        for unit in target.units.iter_mut().filter(|_| !all.is_empty()) {
            let members = target.plan.index.modules.get(unit.module).into_iter().flatten();
            let wanted = members.flat_map(|member| &member.links.imports);
            let wanted =
                wanted.flat_map(|gvk| [Role::Plain, Role::Patch].map(|role| Import { gvk: gvk.clone(), role }));
            let imports: Exports = wanted.filter_map(|it| all.get(&it).map(|export| (it, export.clone()))).collect();
            unit.is_current &= unit.imports == imports;
            unit.imports = imports;
        }
    }
    diagnostics
}
