//! Turns Kubernetes objects into a Pulumi program, in steps that mention no language.
//!
//! | Step | File | Does |
//! |---|---|---|
//! | declare | `declare.rs` | finds the class of an object's Kind, and drops what the server added |
//! | check | `check.rs` | holds the object against its types, and gives a tree of typed [`Value`]s |
//! | adapt | `adapt.rs` | takes out what the language cannot send, and finds what its types cannot hold |
//! | order | `order.rs` | puts a Namespace or a CRD before the objects that need it |
//! | install | `crd_set.rs` | adds the component of each SDK that has its CRDs |
//!
//! A back end's [`Printer`] then writes the [`Program`], and cannot fail. No step drops a field without a diagnostic,
//! except what the server added.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

pub mod adapt;
mod check;
mod crd_set;
mod declare;
mod layout;
pub mod names;
mod object;
pub mod official;
mod order;
mod path;
mod program;
mod rule;
mod sdk;
pub mod text;
mod value;

use crdsmith_diagnostic::Diagnostic;
use crdsmith_model::Gvk;

pub use crate::crd_set::{CrdSet, CrdSetClass};
pub use crate::layout::Layout;
pub use crate::object::Object;
pub use crate::program::{Declaration, Printer, Program, ResourceClass};
pub use crate::sdk::{Sdk, SdkImport};
pub use crate::value::{Class, Data, Entry, Shape, Value};

/// What to convert objects with.
pub struct Converter<'a> {
    /// The program's language.
    pub printer: &'a Printer,
    /// If several SDKs have a Kind, the first is used.
    pub sdks: &'a [Sdk<'a>],
    /// Whether each resource adopts the live object.
    pub imports_objects: bool,
    /// The program's path with `/` between its parts, if it has a path.
    pub file: Option<&'a str>,
    /// Gives the advice for a Kind that no SDK has.
    pub advice_for_unknown: &'a dyn Fn(&Gvk) -> String,
}

impl Converter<'_> {
    /// The program's text, unless one of the diagnostics is an error.
    pub fn convert(&self, objects: &[Object<'_>]) -> (Option<String>, Vec<Diagnostic>) {
        let mut diagnostics = order::repeated_objects(objects);
        let (ordered, dependencies) = order::with_dependencies_first(objects);
        let names = names::of_resources(&ordered);

        let mut declarations = Vec::new();
        for ((object, name), depends_on) in ordered.iter().copied().zip(names).zip(dependencies) {
            let (declaration, findings) = declare::declare(self, object, name, depends_on);
            diagnostics.extend(findings.into_iter().map(|finding| object.locate(finding)));
            declarations.push(declaration);
        }
        // An object that exists has its CRD already.
        let crd_sets =
            if self.imports_objects { Vec::new() } else { crd_set::add(self.sdks, &ordered, &mut declarations) };
        let is_valid = !diagnostics.iter().any(Diagnostic::is_error);
        (is_valid.then(|| (self.printer.print)(&Program { crd_sets, declarations, file: self.file })), diagnostics)
    }
}
