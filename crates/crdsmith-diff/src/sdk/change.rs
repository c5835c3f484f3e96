//! A break in the SDK of one language.

use crdsmith_schema::Gvk;

/// A name that is gone, or a member whose type no longer fits. [`crate::compare`] joins those of all languages.
#[derive(Debug)]
pub struct SdkChange {
    pub(super) language: &'static str,
    pub(super) subject: Subject,
    pub(super) note: Option<String>,
}

/// What changed. Languages whose changes have equal subjects share a line of the report.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    pub gvk: Gvk,
    /// The keys that lead from the root of the definition to the property.
    pub keys: Vec<String>,
    pub aspect: Aspect,
    pub old: String,
    /// `None` if the thing is gone.
    pub new: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    Module,
    /// The class of a resource, or the type of its arguments.
    Class,
    /// An object type or an enum.
    Type,
    Member,
    MemberType,
    /// A value of an enum.
    Constant,
}

impl Aspect {
    /// The value of [`crate::Change::aspect`].
    pub fn key(self) -> &'static str {
        match self {
            Self::Module => "sdk-module",
            Self::Class => "sdk-class",
            Self::Type => "sdk-type",
            Self::Member => "sdk-member",
            Self::MemberType => "sdk-member-type",
            Self::Constant => "sdk-constant",
        }
    }
}
