//! `--include` and `--exclude`.

use crdsmith_schema::Gvk;
use globset::{Glob, GlobMatcher};

/// Chooses definitions by globs over `group/version/Kind`, `group/version` or `group`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Filter {
    /// With nothing to include, everything is. The error says which glob is malformed.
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
    pub fn idle_globs(&self, all: &[&Gvk]) -> Vec<String> {
        let idle = self.include.iter().chain(&self.exclude).filter(|it| !all.iter().any(|gvk| it.matches(gvk)));
        idle.map(|pattern| pattern.0.glob().glob().to_owned()).collect()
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
