//! Stage 2: the definitions that a package selects, sorted into modules, and what is wrong with them.
//!
//! A catalog knows no output, so commands that generate nothing, such as `list` and `diff`, stop here.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdsmith_db::{Entry, Index, Member, QueryGraph, SourceRef};
use crdsmith_diagnostic::{Code, Diagnostic, Location, codes};
use crdsmith_emit::Warning;
use crdsmith_model::{Clash, Gvk, ModuleName};
use crdsmith_schema::Definition;

use crate::prepare::Prepared;
use crate::stages::conflicts::{self, Conflict};
use crate::stages::inputs::Inputs;
use crate::stages::loader::SourceFile;
use crate::stages::neighbours::Neighbours;
use crate::stages::reader::Reader;

pub(crate) struct Catalog<'a> {
    /// The position of the package among those of the run.
    pub position: usize,
    pub options: &'a Prepared<'a>,
    pub inputs: Inputs,
    pub index: Arc<Index>,
    /// Everything that is wrong with the inputs and the selected definitions.
    pub diagnostics: Vec<Diagnostic>,
    /// How many errors `--keep-going` turned into warnings.
    pub skipped: usize,
}

impl<'a> Catalog<'a> {
    pub fn build(
        position: usize,
        options: &'a Prepared<'a>,
        inputs: Inputs,
        graph: &mut QueryGraph,
        keep_going: bool,
    ) -> Self {
        let files = inputs.files.iter().map(|file| (file.input.name.as_str(), file.hash));
        let index = graph.set_package(position, files, &options.selection);
        Self::with_index(position, options, inputs, index, keep_going)
    }

    /// As [`Self::build`], for inputs whose index is known.
    pub fn with_index(
        position: usize,
        options: &'a Prepared<'a>,
        inputs: Inputs,
        index: Arc<Index>,
        keep_going: bool,
    ) -> Self {
        let catalog = Self { position, options, inputs, index, diagnostics: Vec::new(), skipped: 0 };

        let mut diagnostics = catalog.inputs.diagnostics.clone();
        diagnostics.extend(catalog.problems_in_files());
        diagnostics.extend(catalog.problems_in_index());
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let is_empty = catalog.index.modules.is_empty();
        if keep_going && !is_empty {
            let diagnostics = diagnostics.into_iter().map(Diagnostic::into_warning).collect();
            return Self { diagnostics, skipped: errors, ..catalog };
        }
        if is_empty && errors == 0 {
            diagnostics.push(catalog.nothing_found());
        }
        Self { diagnostics, ..catalog }
    }

    /// Whether broken input was skipped, so that definitions may be missing.
    pub fn is_partial(&self) -> bool {
        self.skipped > 0
    }

    /// The selected Kinds, without the definitions that are here only because a Kind refers to them.
    pub fn kinds(&self) -> impl Iterator<Item = (&Gvk, SourceRef)> {
        let members = self.index.modules.values().flatten();
        let only_referenced: BTreeSet<_> =
            members.filter(|member| member.links.is_only_referenced).map(|member| &member.gvk).collect();
        let sources = self.index.sources.iter();
        sources.filter(move |(gvk, _)| !only_referenced.contains(gvk)).map(|(gvk, &source)| (gvk, source))
    }

    pub fn members(&self, module: &ModuleName) -> &[Member] {
        self.index.modules.get(module).map_or(&[], Vec::as_slice)
    }

    pub fn file(&self, source: SourceRef) -> &SourceFile {
        &self.inputs.files[source.file]
    }

    /// The selected Kinds and all that they refer to, with the errors of files that can no longer be read.
    pub fn load_definitions(&self, reader: &Reader<'_>) -> (BTreeMap<Gvk, Arc<Definition>>, Vec<Diagnostic>) {
        let errors = reader.load(self.index.sources.values().map(|&source| self.file(source)));
        let mut definitions = BTreeMap::new();
        for (gvk, &source) in &self.index.sources {
            definitions.extend(reader.definition(self.file(source), source.entry).map(|found| (gvk.clone(), found)));
        }
        (definitions, errors)
    }

    pub fn location(&self, source: SourceRef) -> Location {
        let file = &self.file(source).input.name;
        match &self.entry(source).origin.location {
            Some(position) => position.clone().in_file(file),
            None => Location::file(file),
        }
    }

    /// Points an emitter's warning at its source.
    pub fn locate(&self, warning: &Warning) -> Diagnostic {
        self.point_at_definition(&warning.gvk, warning.diagnostic.clone())
    }

    pub fn entry(&self, source: SourceRef) -> &Entry {
        &self.file(source).summary.entries[source.entry]
    }

    /// What parsing found, except in definitions that are neither selected nor referred to.
    fn problems_in_files(&self) -> Vec<Diagnostic> {
        let referenced = LazyCell::new(|| {
            BTreeSet::from_iter(self.index.sources.values().flat_map(|&source| &self.entry(source).outline.uses))
        });
        let matters = |gvk: &Gvk| self.options.selection.filter.admits(gvk) || referenced.contains(gvk);
        let neighbours = Neighbours::among(&self.inputs);
        let mut diagnostics = Vec::new();
        for file in &self.inputs.files {
            for problem in neighbours.problems_of(file).filter(|problem| problem.gvk.as_ref().is_none_or(matters)) {
                let diagnostic = problem.diagnostic.clone().in_file(&file.input.name);
                let can_be_ignored = diagnostic.is_error() && !file.input.is_named;
                diagnostics.push(if can_be_ignored { with_advice_to_ignore(diagnostic) } else { diagnostic });
            }
        }
        diagnostics
    }

    /// What is wrong with the definitions taken together, or with the options that select them.
    fn problems_in_index(&self) -> Vec<Diagnostic> {
        let unused =
            |message: String| Diagnostic::warning(codes::UNUSED_OPTION, message, "`crdsmith list` shows what there is");
        let mut diagnostics = Vec::new();
        for Conflict { first, second, error } in conflicts::explain(&self.index.conflicts, &self.inputs.files) {
            diagnostics.push(self.point_at(second, error).with_related(self.location(first)));
        }
        for clash in &self.index.renamed {
            diagnostics.push(self.clash(clash, codes::MODULE_RENAMED, "so its module is").into_warning());
        }
        for clash in &self.index.unresolved {
            diagnostics.push(self.clash(clash, codes::MODULE_CONFLICT, "so they cannot share the module"));
        }
        for clash in &self.index.left_out {
            let consequence = "so this derived Kind is left out of the module";
            diagnostics.push(self.clash(clash, codes::DERIVED_KIND_LEFT_OUT, consequence).into_warning());
        }
        for glob in &self.index.unmatched_globs {
            diagnostics.push(unused(format!("the glob `{glob}` matches no group/version/Kind")));
        }
        for group in &self.index.unknown_groups {
            diagnostics.push(unused(format!("a module is named for `{group}`, but no CRD has that group")));
        }
        diagnostics
    }

    /// The error for valid sources that give nothing to generate.
    fn nothing_found(&self) -> Diagnostic {
        if self.inputs.files.iter().any(|file| !file.summary.entries.is_empty()) {
            let help = "check `--include` and `--exclude` against `crdsmith list`";
            return Diagnostic::error(codes::ALL_FILTERED_OUT, "every CRD is filtered out", help)
                .with_config_help("check the keys `include` and `exclude` against `crdsmith list`");
        }
        let help = "name files that hold a CustomResourceDefinition, or a chart as `helm:CHART`";
        let error = |message: &str| Diagnostic::error(codes::NO_DEFINITIONS, message, help);
        match &self.inputs.files[..] {
            [file] => error("no CRD was found").in_file(&file.input.name),
            files => error(&format!("no CRD was found in any of the {} files", files.len())),
        }
    }

    fn clash(&self, clash: &Clash, code: Code, consequence: &str) -> Diagnostic {
        let Clash { gvk, other, module } = clash;
        let Gvk { group, version, kind } = gvk;
        let message = format!("{group} has the Kind {version} {kind}, as {other} does, {consequence} `{module}`");
        let error = Diagnostic::error(code, message, format!("choose a name with `--module {group}=NAME`"))
            .with_config_help(format!("choose a name with `module = {{ \"{group}\" = \"NAME\" }}`"));
        self.point_at_definition(gvk, error)
    }

    fn point_at_definition(&self, gvk: &Gvk, diagnostic: Diagnostic) -> Diagnostic {
        match self.index.sources.get(gvk) {
            Some(&source) => self.point_at(source, diagnostic),
            None => diagnostic,
        }
    }

    /// Points at the diagnostic's property if that is a root property, and otherwise at the definition.
    pub fn point_at(&self, source: SourceRef, diagnostic: Diagnostic) -> Diagnostic {
        let origin = &self.entry(source).origin;
        let property = origin.root_properties.iter().find(|(name, _)| Some(name) == diagnostic.property.as_ref());
        let position = property.map(|(_, position)| position).or(origin.location.as_ref());
        diagnostic.at(position.cloned()).in_file(&self.file(source).input.name).in_crd(origin.crd.clone())
    }
}

/// A search may find a broken CRD that the user never meant, such as one that a test expects to be refused.
fn with_advice_to_ignore(mut error: Diagnostic) -> Diagnostic {
    let config_help = format!("{}; or leave the file out with the `ignore` key", error.clone().for_config().help);
    error.help += "; or leave the file out with `--ignore`";
    error.with_config_help(config_help)
}
