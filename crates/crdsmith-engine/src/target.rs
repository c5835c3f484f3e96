//! One output during a run: its units, and the steps that bring its folder up to date.

use std::collections::BTreeSet;
use std::time::SystemTime;

use blake3::Hash;
use crdsmith_db::Planner;
use crdsmith_diagnostic::codes;
use crdsmith_emit::{Collected, Exports};
use crdsmith_model::ModuleName;
use foldhash::{HashSet, HashSetExt};

use crate::cache::{FINGERPRINTS, UnitRecord, Units};
use crate::folder::{self, Folder, LIST, Outcome};
use crate::opening::Opened;
use crate::plan::Plan;
use crate::prepare::PreparedOutput;
use crate::work::{self, Emitted, Pass};
use crate::{Diagnostic, Drift, DriftKind};

pub(crate) struct Target<'a> {
    pub plan: &'a Plan<'a>,
    pub output: &'a PreparedOutput<'a>,
    pub folder: Folder,
    /// In the order of the index's modules.
    pub units: Vec<Unit<'a>>,
    /// Whether the cache already says all that is known of the units.
    pub is_as_recorded: bool,
    /// Whether the list on disk is the one that this run would leave, once that is known.
    list_is_right: bool,
    /// Modules whose earlier output stays, because skipped input may be why it would go.
    held: BTreeSet<String>,
    root: Emitted,
    /// The files to remove.
    pub leftovers: BTreeSet<String>,
    warnings: Vec<Diagnostic>,
}

pub(crate) struct Unit<'a> {
    pub module: &'a ModuleName,
    /// The module's name in the target's language.
    pub name: String,
    key: Hash,
    /// Whether the folder already holds what this unit gives.
    pub is_current: bool,
    pub emitted: Emitted,
    /// The names that other units use, once they are known.
    pub exports: Option<Exports>,
    /// Those of others that it uses.
    pub imports: Exports,
}

impl<'a> Target<'a> {
    /// Finds which units are current: those with the recorded key.
    pub fn new(plan: &'a Plan<'a>, opened: Opened<'a>, planner: &Planner, mut records: Units) -> Self {
        let Opened { output, folder, is_as_recorded, .. } = opened;
        let modules: Vec<_> = plan.index.modules.keys().collect();
        let names = crdsmith_emit::module_names(&*output.emitter, &modules);
        let identity = format!("{FINGERPRINTS:?} {}", output.unit_identity);
        let identity = blake3::hash(identity.as_bytes());
        let mut warnings = Vec::new();
        let units = modules.iter().zip(names).map(|(&module, settled)| {
            let name = settled.name.into_owned();
            if let Some((winner, _)) = settled.lost_to {
                let message = format!(
                    "the modules `{}` and `{module}` would share a folder, so the latter is `{name}`",
                    modules[winner]
                );
                warnings.push(
                    Diagnostic::warning(codes::MODULE_RENAMED, message, "choose a name with `--module GROUP=NAME`")
                        .with_config_help("choose a name in the `module` table")
                        .about(output.path),
                );
            }
            let key = planner.unit_key(plan.id, module, format!("{identity} {name}"));
            let record = records.remove(&name).filter(|record| record.key == key);
            let Some(UnitRecord { files, warnings, exports, imports, .. }) = record else {
                let has_none = plan.members(module).all(|(member, _)| !member.links.is_exported);
                let (emitted, exports, imports) = (Emitted::default(), has_none.then(Exports::new), Exports::new());
                return Unit { module, name, key, is_current: false, emitted, exports, imports };
            };
            let emitted = Emitted { files, warnings, ..Emitted::default() };
            Unit { module, name, key, is_current: true, emitted, exports: Some(exports), imports }
        });
        let units = units.collect();
        Self {
            plan,
            output,
            folder,
            units,
            is_as_recorded: is_as_recorded && records.is_empty(),
            list_is_right: false,
            held: BTreeSet::new(),
            root: Emitted::default(),
            leftovers: BTreeSet::new(),
            warnings,
        }
    }

    /// One output may lie inside another, but not where that one has a module.
    pub fn clash_with(&self, other: &PreparedOutput<'_>) -> Option<Diagnostic> {
        let inside = other.real_path.strip_prefix(&self.output.real_path).ok()?.to_str()?.replace('\\', "/");
        let module = self.output.emitter.module_of(&format!("{inside}/index"))?;
        self.units.iter().any(|unit| unit.name == module).then(|| folder::another_sdk_at(other.path))
    }

    /// Once the units have been compared: compares the root, and finds the files to remove.
    pub fn survey(&mut self) {
        if self.plan.partial {
            self.hold_back();
        }
        self.root = self.emit_root(Pass::Compare);
        let (list, wanted) = (&self.folder.list, self.wanted());
        let unwanted: Vec<_> = self.unwanted(&wanted).collect();
        let list_is_right = list.is_tidy && list.paths.len() == wanted.len() && unwanted.is_empty();
        let (leftovers, mut warnings) = self.find_leftovers(&wanted, unwanted);
        (self.list_is_right, self.leftovers) = (list_is_right, leftovers);
        self.warnings.append(&mut warnings);
        if self.plan.partial && !self.leftovers.is_empty() {
            let message = "files would be removed here that the output of skipped input may need";
            let help = "correct or exclude the broken input for this one run";
            self.root.error =
                Some(Diagnostic::error(codes::OUTPUT_HELD_BACK, message, help).about(self.output.path).into());
        }
    }

    fn hold_back(&mut self) {
        let wanted = self.wanted();
        let lost = self.unwanted(&wanted).filter(|path| self.folder.is_removable(path) == Some(true));
        self.held = lost.filter_map(|path| self.output.emitter.module_of(path)).collect();
        for unit in self.units.iter_mut().filter(|unit| self.held.contains(&unit.name)) {
            (unit.is_current, unit.emitted) = (false, Emitted::default());
        }
        self.warnings.extend(self.held.iter().map(|module| {
            let message =
                format!("the module `{module}` is left as it was, because part of it may come from skipped input");
            Diagnostic::warning(codes::OUTPUT_HELD_BACK, message, "correct the input and run again")
                .about(self.output.path)
        }));
    }

    /// The files to remove, and warnings about the user's own.
    fn find_leftovers(&self, wanted: &HashSet<&str>, unwanted: Vec<&str>) -> (BTreeSet<String>, Vec<Diagnostic>) {
        let warn =
            |code, path: &str, message, help| Diagnostic::warning(code, message, help).about(&self.folder.path(path));
        let (mut leftovers, mut warnings) = (BTreeSet::new(), Vec::new());
        for path in unwanted {
            match self.folder.is_removable(path) {
                Some(true) => _ = leftovers.insert(path.to_owned()),
                Some(false) => {
                    let message = "this file is no longer generated, but lacks crdsmith's mark, so it stays";
                    warnings.push(warn(codes::FILE_KEPT, path, message, "remove it if it is not yours"));
                }
                None => {}
            }
        }
        // A list does not rule out a takeover: someone may have gone back to crd2pulumi for a while.
        let differing = || self.emitted().flat_map(|emitted| &emitted.differing);
        let overwritten = differing().any(|(path, kind)| *kind == DriftKind::Stale && self.folder.is_crd2pulumis(path));
        let takes_over = !self.folder.was_empty && (!self.folder.list.exists || overwritten);
        let theirs =
            if takes_over { folder::left_by_crd2pulumi(&self.folder, &*self.output.emitter) } else { BTreeSet::new() };
        for path in self.emitted().flat_map(|emitted| &emitted.foreign).filter(|&path| !theirs.contains(path)) {
            let message = "a generated file takes the place of this one, which no generator wrote";
            warnings.push(warn(codes::FILE_REPLACED, path, message, "give the SDK a folder of its own"));
        }
        leftovers.extend(theirs.into_iter().filter(|path| !wanted.contains(&**path)));
        (leftovers, warnings)
    }

    pub fn needs_writing(&self, unit: usize) -> bool {
        !self.units[unit].is_current && !self.held.contains(&self.units[unit].name)
    }

    /// Removes files before any is written: where case is ignored, an old name may be a new one.
    pub fn begin_writing(&mut self) -> Outcome<()> {
        self.folder.remove(&self.leftovers)?;
        if !self.folder.list.is_tidy {
            self.folder.write_list(self.folder.list.paths.iter().map(String::as_str))?;
        }
        Ok(())
    }

    /// Writes the root and the final list, and gives the count of root files written.
    pub fn finish_writing(&mut self) -> Outcome<usize> {
        if !self.root.differing.is_empty() {
            self.root = self.emit_root(Pass::Write);
        }
        // After a failure the longer list stays, so that the next run knows every file that may exist.
        if !self.has_failed() && !self.list_is_right {
            self.folder.write_list(BTreeSet::from_iter(self.wanted()))?;
        }
        Ok(self.root.written)
    }

    pub fn drift(&self) -> Vec<Drift> {
        let differing = self.emitted().flat_map(|emitted| &emitted.differing).map(|(path, kind)| (&**path, *kind));
        let leftovers = self.leftovers.iter().map(|path| (&**path, DriftKind::Leftover));
        let list = if self.folder.list.exists { DriftKind::Stale } else { DriftKind::Missing };
        let all = differing.chain(leftovers).chain((!self.list_is_right).then_some((LIST, list)));
        all.map(|(path, kind)| Drift { path: self.folder.path(path), kind }).collect()
    }

    pub fn has_failed(&self) -> bool {
        self.emitted().any(|emitted| emitted.error.is_some())
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let errors = self.emitted().filter_map(|emitted| emitted.error.as_deref()).cloned();
        let warnings = self.emitted().flat_map(|emitted| &emitted.warnings).map(|warning| self.plan.locate(warning));
        self.warnings.iter().cloned().chain(warnings).chain(errors)
    }

    /// The records of the units that the folder is known to hold.
    pub fn into_records(self) -> Units {
        let now = SystemTime::now();
        let record = |Unit { name, key, emitted: Emitted { mut files, warnings, .. }, exports, imports, .. }| {
            files.iter_mut().for_each(|file| file.stamp = file.stamp.and_then(|stamp| stamp.settled(now)));
            (name, UnitRecord { key, files, warnings, exports: exports.unwrap_or_default(), imports })
        };
        self.units.into_iter().filter(|unit| unit.is_current).map(record).collect()
    }

    fn emitted(&self) -> impl Iterator<Item = &Emitted> {
        self.units.iter().map(|unit| &unit.emitted).chain([&self.root])
    }

    fn emit_root(&self, pass: Pass) -> Emitted {
        let mut modules: Vec<_> =
            self.units.iter().map(|unit| &unit.name).chain(&self.held).map(String::as_str).collect();
        modules.sort_unstable();
        modules.dedup();
        let (emitter, mut root) = (&self.output.emitter, Collected::default());
        emitter.root(&modules, &mut root);
        root.files.retain(|(path, _)| !(emitter.yields(path) && self.folder.is_users(path)));
        work::emit(&self.folder, pass, |sink| {
            root.files.into_iter().for_each(|(path, text)| sink.file(path, text));
            root.warnings.into_iter().for_each(|warning| sink.warn(warning));
        })
    }

    /// Every path that belongs in the list.
    fn wanted(&self) -> HashSet<&str> {
        let is_held = |path: &&String| self.output.emitter.module_of(path).is_some_and(|it| self.held.contains(&it));
        let held = self.folder.list.paths.iter().take_while(|_| !self.held.is_empty()).filter(is_held);
        let files = self.emitted().flat_map(|emitted| &emitted.files).map(|file| &file.path);
        let mut wanted = HashSet::with_capacity(self.folder.list.paths.len());
        wanted.extend(files.chain(held).map(String::as_str));
        wanted
    }

    fn unwanted<'s>(&'s self, wanted: &HashSet<&str>) -> impl Iterator<Item = &'s str> {
        self.folder.list.paths.iter().map(String::as_str).filter(move |path| !wanted.contains(path))
    }
}
