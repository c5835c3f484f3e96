//! Renders a diagnostic for a terminal, with a caret under the place.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Severity};
use crate::location::Location;
use crate::printable::Printable;

/// Wide enough for any excerpt, which whoever made the location has already cut to length.
const WIDTH: usize = 2_000;

/// Plain text. The alternate form, `{:#}`, has colours.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)).id(self.code.as_str()));
        if let Some(location) = &self.location {
            group = with_location(group, location, AnnotationKind::Primary);
        }
        if let Some(related) = &self.related {
            group = with_location(group, related, AnnotationKind::Context);
        }
        if let Some(context) = context(self) {
            group = group.element(Level::NOTE.no_name().message(context));
        }
        group = group.element(Level::HELP.message(printable(&self.help)));

        let renderer = if f.alternate() { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.term_width(WIDTH).render(&[group]);
        // A snippet has no path of its own (see `with_location`), which leaves a line with an arrow to nowhere.
        let lines: Vec<_> = rendered.lines().filter(|line| !is_empty_arrow(line)).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The path is an element of its own: from a snippet, the library would count the column within the excerpt.
fn with_location<'a>(group: Group<'a>, location: &Location, kind: AnnotationKind) -> Group<'a> {
    let group = group.element(Origin::path(location.to_string()));
    let (Some(line), Some(excerpt)) = (location.line, &location.excerpt) else { return group };

    // Escaping makes the text longer, so the caret's offset is measured in the escaped text.
    let (before, after) = excerpt.split_at(excerpt.floor_char_boundary(location.caret));
    let before = printable(before);
    let caret = before.len();
    let snippet = Snippet::source(before + &printable(after)).line_start(line).annotation(kind.span(caret..caret));
    group.element(snippet)
}

fn is_empty_arrow(line: &str) -> bool {
    anstream::adapter::strip_str(line).to_string().trim() == ":::"
}

/// For example, "in the CRD widgets.example.com, at spec.size".
fn context(diagnostic: &Diagnostic) -> Option<String> {
    let object = diagnostic.object.as_deref().map(|object| format!("in {}", Printable(object)));
    let owner = object.or_else(|| diagnostic.crd.as_deref().map(|crd| format!("in the CRD {}", Printable(crd))));
    match (owner, diagnostic.property.as_deref().map(Printable)) {
        (Some(owner), Some(property)) => Some(format!("{owner}, at {property}")),
        (None, Some(property)) => Some(format!("at {property}")),
        (owner, None) => owner,
    }
}

fn printable(text: &str) -> String {
    Printable(text).to_string()
}
