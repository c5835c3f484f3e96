//! Turns what the lower crates report into diagnostics.

use crdsmith_diagnostic::Location;

pub(crate) fn location(file: impl ToString, position: Option<&Location>) -> Location {
    position.map_or_else(|| Location::file(""), Location::clone).in_file(file)
}
