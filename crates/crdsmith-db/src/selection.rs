//! What `--include`, `--exclude` and `--module` say.

use crdsmith_model::ModuleRules;
use crdsmith_schema::Gvk;
use globset::{Glob, GlobMatcher};

/// Which definitions a package takes, and what it calls their modules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Which definitions the package takes.
    pub filter: Filter,
    /// Modules that the user named, by group or by pattern.
    pub modules: ModuleRules,
}

/// Chooses definitions by globs over `group/version/Kind`, `group/version` or `group`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Filter {
    /// An empty `include` includes everything. The error says which glob is malformed.
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self, String> {
        let compile = |globs: &[String]| -> Result<Vec<_>, globset::Error> {
            globs.iter().map(|glob| Ok(Pattern(Glob::new(glob)?.compile_matcher()))).collect()
        };
        let filter = compile(include).and_then(|include| Ok(Self { include, exclude: compile(exclude)? }));
        filter.map_err(|error| error.to_string())
    }

    /// Whether the definition is chosen.
    pub fn admits(&self, gvk: &Gvk) -> bool {
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(gvk));
        (self.include.is_empty() || any(&self.include)) && !any(&self.exclude)
    }

    /// The globs that match none of these definitions, and so are probably misspelt.
    pub fn unmatched_globs(&self, all: &[&Gvk]) -> Vec<String> {
        let patterns = self.include.iter().chain(&self.exclude);
        let unmatched = patterns.filter(|pattern| !all.iter().any(|gvk| pattern.matches(gvk)));
        unmatched.map(|pattern| pattern.0.glob().glob().to_owned()).collect()
    }
}

#[derive(Clone, Debug)]
struct Pattern(GlobMatcher);

impl Pattern {
    fn matches(&self, gvk: &Gvk) -> bool {
        let whole = gvk.to_string();
        let ends = [gvk.group.len(), gvk.group.len() + 1 + gvk.version.len(), whole.len()];
        ends.into_iter().any(|end| self.0.is_match(&whole[..end]))
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.glob() == other.0.glob()
    }
}

impl Eq for Pattern {}
