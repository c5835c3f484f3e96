//! The code of each kind of diagnostic. A released code is never renamed, and never given another meaning.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The stable name of a kind of diagnostic, such as `no-definitions`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Code(Cow<'static, str>);

impl Code {
    /// The code as JSON output spells it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A code with the lines of its doc comment, which give the cause and the cure.
#[derive(Debug)]
pub struct Explained {
    /// The code.
    pub code: Code,
    /// The lines of the explanation, in Markdown.
    pub explanation: &'static [&'static str],
}

/// Declares a constant for each code of one area, and `CODES`, the list of those codes.
macro_rules! codes {
    ($($(#[doc = $line:literal])+ $name:ident = $text:literal;)*) => {
        $(
            $(#[doc = $line])+
            pub const $name: super::Code = super::Code(std::borrow::Cow::Borrowed($text));
        )*
        pub(super) const CODES: &[super::Explained] =
            &[$(super::Explained { code: $name, explanation: &[$($line),+] }),*];
    };
}

mod conversion;
mod definitions;
mod export;
mod link;
mod manifests;
mod options;
mod output;
mod package;
mod sdk;
mod sources;
mod validation;

pub use conversion::*;
pub use definitions::*;
pub use export::*;
pub use link::*;
pub use manifests::*;
pub use options::*;
pub use output::*;
pub use package::*;
pub use sdk::*;
pub use sources::*;
pub use validation::*;

/// Every code, under the title of its area.
pub const AREAS: &[(&str, &[Explained])] = &[
    ("Flags and the config", options::CODES),
    ("Sources", sources::CODES),
    ("CRDs and other definitions", definitions::CODES),
    ("The Kinds of a package", package::CODES),
    ("Installing CRDs", export::CODES),
    ("Limits of an SDK", sdk::CODES),
    ("The output folder", output::CODES),
    ("Manifests", manifests::CODES),
    ("Linking a project", link::CODES),
    ("Validation", validation::CODES),
    ("Converting objects", conversion::CODES),
];
