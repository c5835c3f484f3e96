//! A package whose sources have been read, and the diagnostics that point into them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crdsmith_db::{Entry, Index, Member, PackageId, Spot};
use crdsmith_diagnostic::codes;
use crdsmith_emit::Warning;
use crdsmith_model::{Clash, Gvk, ModuleName};
use crdsmith_schema::{Definition, Form};

use crate::ingest::{File, Ingest};
use crate::prepare::Prepared;
use crate::{Diagnostic, Location};

pub(crate) struct Plan<'a> {
    pub prepared: &'a Prepared<'a>,
    /// Its place among the run's packages.
    pub slot: usize,
    pub id: PackageId,
    pub files: Vec<File>,
    pub index: Arc<Index>,
    /// Whether some of its input was skipped.
    pub partial: bool,
}

impl<'a> Plan<'a> {
    pub fn entry(&self, spot: Spot) -> (&File, &Entry) {
        let file = &self.files[spot.file];
        (file, &file.summary.entries[spot.entry])
    }

    /// A chosen definition, once its file is loaded.
    pub fn definition(&self, gvk: &Gvk, ingest: &Ingest<'_>) -> Option<Arc<Definition>> {
        let spot = self.index.spots.get(gvk)?;
        ingest.definition(&self.files[spot.file], spot.entry)
    }

    /// A module's members, each with the file that defines it.
    pub fn members(&self, module: &ModuleName) -> impl Iterator<Item = (&Member, &File)> + use<'_, 'a> {
        let members = self.index.modules.get(module).into_iter().flatten();
        members.filter_map(|member| Some((member, self.entry(*self.index.spots.get(&member.gvk)?).0)))
    }

    /// The chosen Kinds, without the definitions that are there only because one of them holds them.
    pub fn kinds(&self) -> impl Iterator<Item = (&Gvk, Spot)> {
        let members = self.index.modules.values().flatten();
        let held: BTreeSet<_> = members.filter(|it| it.links.is_only_held).map(|it| &it.gvk).collect();
        self.index.spots.iter().filter(move |(gvk, _)| !held.contains(gvk)).map(|(gvk, &spot)| (gvk, spot))
    }

    /// The error for sound sources that give nothing to generate.
    pub fn nothing_found(&self) -> Diagnostic {
        if self.files.iter().any(|file| !file.summary.entries.is_empty()) {
            return Diagnostic::error(
                codes::ALL_FILTERED_OUT,
                "every CRD is filtered out",
                "check `--include` and `--exclude` against `crdsmith list`",
            )
            .with_config_help("check the keys `include` and `exclude` against `crdsmith list`");
        }
        let help = "name files that hold a CustomResourceDefinition, or a chart as `helm:CHART`";
        let (message, location) = match &self.files[..] {
            [file] => ("no CRD was found".to_owned(), Some(crate::diagnostic::location(&file.input.name, None))),
            files => (format!("no CRD was found in any of the {} files", files.len()), None),
        };
        Diagnostic::error(codes::NO_DEFINITIONS, message, help).at(location)
    }

    pub fn location(&self, spot: Spot) -> Location {
        let (file, entry) = self.entry(spot);
        crate::diagnostic::location(&file.input.name, entry.origin.location.as_ref())
    }

    /// Everything that is wrong with the chosen definitions, alone or together.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let Index { conflicts, renamed, unresolved, idle_globs, unknown_groups, .. } = &*self.index;
        let mut all = Vec::new();
        let held: BTreeSet<_> = self.index.spots.values().flat_map(|&spot| &self.entry(spot).1.outline.uses).collect();
        let counts = |gvk: &Gvk| self.prepared.selection.filter.admits(gvk) || held.contains(gvk);
        for file in &self.files {
            let chosen = file.summary.problems.iter().filter(|it| it.gvk.as_ref().is_none_or(counts));
            all.extend(chosen.map(|problem| problem.diagnostic.clone().in_file(&file.input.name)));
        }
        all.extend(conflicts.iter().map(|&(first, second)| {
            let message = format!("{} is defined twice, in different ways", self.entry(first).1.outline.gvk);
            let error = Diagnostic::error(
                codes::CONFLICTING_DEFINITIONS,
                message,
                match self.entry(first).1.outline.form {
                    Form::Crd => "remove one of the two from the sources",
                    _ => "give each document its release in `info.version`, so that the newer one is taken",
                },
            );
            self.at(second, error).with_related(self.location(first))
        }));
        all.extend(
            renamed.iter().map(|clash| self.clash(clash, "so its module is", codes::MODULE_RENAMED).into_warning()),
        );
        all.extend(
            unresolved.iter().map(|clash| self.clash(clash, "so they cannot share the module", codes::MODULE_CONFLICT)),
        );

        let globs = idle_globs.iter().map(|glob| format!("the glob `{glob}` matches no group/version/Kind"));
        let groups =
            unknown_groups.iter().map(|group| format!("a module is named for `{group}`, but no CRD has that group"));
        all.extend(
            globs.chain(groups).map(|message| {
                Diagnostic::warning(codes::UNUSED_OPTION, message, "`crdsmith list` shows what there is")
            }),
        );
        all
    }

    /// Points an emitter's warning at its source.
    pub fn locate(&self, warning: &Warning) -> Diagnostic {
        let diagnostic = Diagnostic::warning(codes::NAME_TAKEN, &warning.message, &warning.help)
            .at_property(warning.property.clone());
        self.at_definition(&warning.gvk, diagnostic)
    }

    fn clash(&self, clash: &Clash, outcome: &str, code: crate::Code) -> Diagnostic {
        let Clash { gvk, other, module } = clash;
        let message =
            format!("{} has the Kind {} {}, as {other} does, {outcome} `{module}`", gvk.group, gvk.version, gvk.kind);
        let error = Diagnostic::error(code, message, format!("choose a name with `--module {}=NAME`", gvk.group))
            .with_config_help(format!("choose a name with `module = {{ \"{}\" = \"NAME\" }}`", gvk.group));
        self.at_definition(gvk, error)
    }

    fn at_definition(&self, gvk: &Gvk, diagnostic: Diagnostic) -> Diagnostic {
        match self.index.spots.get(gvk) {
            Some(&spot) => self.at(spot, diagnostic),
            None => diagnostic,
        }
    }

    fn at(&self, spot: Spot, diagnostic: Diagnostic) -> Diagnostic {
        let (file, Entry { origin, .. }) = self.entry(spot);
        let property = origin.root_properties.iter().find(|(name, _)| Some(name) == diagnostic.property.as_ref());
        let place = property.map(|(_, place)| place).or(origin.location.as_ref());
        diagnostic.at(crate::diagnostic::location(&file.input.name, place)).in_crd(origin.crd.clone())
    }
}
