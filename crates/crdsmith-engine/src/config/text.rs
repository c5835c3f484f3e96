//! Points a diagnostic at a place in the config, without showing a secret.

use std::ops::Range;
use std::path::Path;

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use crdsmith_sources::redacted;
use toml_edit::Document;

/// The bytes of a key or value in the config's text, if they are known.
pub(super) type Span = Option<Range<usize>>;

const QUOTES: [char; 2] = ['"', '\''];

/// The text of a config, and its path.
pub(super) struct ConfigText<'a> {
    pub text: &'a str,
    pub path: &'a Path,
}

impl<'a> ConfigText<'a> {
    pub fn parse(&self) -> Result<Document<&'a str>, Box<Diagnostic>> {
        Document::parse(self.text).map_err(|error| {
            let has_no_break_space = self.text.contains('\u{A0}');
            let help =
                if has_no_break_space { "replace each no-break space with a plain one" } else { "correct the file" };
            let message = redacted(&format!("invalid TOML: {}", error.message()));
            // A syntax error may be inside a string, so nothing after the line's first quote can be shown.
            let location = self.location(error.span(), false);
            Box::new(Diagnostic::error(codes::INVALID_CONFIG, message, help).at(location))
        })
    }

    /// An error at the start of a key or value.
    pub fn error(&self, span: Span, message: String, help: impl Into<String>) -> Box<Diagnostic> {
        self.locate(span, Diagnostic::error(codes::INVALID_CONFIG, message, help))
    }

    /// Points `diagnostic` at the start of a key or value, and gives it the advice that names keys.
    pub fn locate(&self, span: Span, mut diagnostic: Diagnostic) -> Box<Diagnostic> {
        diagnostic.message = redacted(&diagnostic.message);
        Box::new(diagnostic.for_config().at(self.location(span, true)))
    }

    fn location(&self, span: Span, is_outside_strings: bool) -> Location {
        let Some((before, after)) = span.and_then(|span| self.text.split_at_checked(span.start)) else {
            return Location::file(self.path.display());
        };
        let line_before = before.rsplit('\n').next().unwrap_or_default();
        let line_after = after.lines().next().unwrap_or_default();
        let shown_before = if is_outside_strings && line_before.contains(QUOTES) { "... " } else { line_before };
        let excerpt = up_to_first_string(&format!("{shown_before}{line_after}"));
        let line = before.matches('\n').count() + 1;
        Location::position(line, line_before.len() + 1, excerpt, shown_before.len()).in_file(self.path.display())
    }
}

/// Any string may be a secret: a password in a URL, a chart's value, or a token under a wrong key.
fn up_to_first_string(line: &str) -> String {
    match line.find(QUOTES) {
        Some(quote) => redacted(&format!("{}...", &line[..=quote])),
        None => redacted(line),
    }
}
