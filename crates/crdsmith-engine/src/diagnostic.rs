//! Turns what the lower crates report into diagnostics.

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use crdsmith_schema::{Place, Problem};

pub(crate) fn location(file: impl ToString, place: Option<&Place>) -> Location {
    match place {
        Some(place) => Location::position(place.line, place.column, &place.excerpt, 0).in_file(file),
        None => Location::file(file),
    }
}

pub(crate) fn of_problem(file: &str, problem: &Problem) -> Diagnostic {
    let new =
        if problem.severity == crdsmith_schema::Severity::Error { Diagnostic::error } else { Diagnostic::warning };
    new(codes::INVALID_DEFINITION, &problem.message, &problem.help)
        .at(location(file, problem.place.as_ref()))
        .in_crd(problem.crd.clone())
        .at_property(problem.property.clone())
}
