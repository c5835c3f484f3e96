//! The names that generated classes use without declaring them, such as `Optional` and `str`.
//!
//! A CRD can have a property `str` or a Kind `Optional`, which would shadow such a name. The module then uses the
//! name's private spelling instead: `from typing import Optional as _Optional`.

/// A name from Python's library, from Pulumi or from elsewhere in the SDK, or a parameter that every resource has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExternalName {
    Bool,
    Float,
    Int,
    Property,
    Staticmethod,
    Str,
    Mapping,
    Sequence,
    Any,
    Literal,
    Optional,
    TypedDict,
    Union,
    Overload,
    NotRequired,
    /// The parameter `self`.
    SelfParameter,
    /// The parameter `**undeclared`, for root properties that the schema does not list.
    UndeclaredParameter,
    Pulumi,
    /// The official SDK's `meta.v1`.
    Meta,
    /// The SDK's own `_utilities`.
    Utilities,
    /// The module with a Kind's input types.
    Inputs,
    /// The module with a Kind's output types.
    Outputs,
}

impl ExternalName {
    /// Each name with its private spelling, in the order of the variants and of the printed imports.
    const SPELLINGS: [(Self, &str); 22] = [
        (Self::Bool, "_bool"),
        (Self::Float, "_float"),
        (Self::Int, "_int"),
        (Self::Property, "_property"),
        (Self::Staticmethod, "_staticmethod"),
        (Self::Str, "_str"),
        (Self::Mapping, "_Mapping"),
        (Self::Sequence, "_Sequence"),
        (Self::Any, "_Any"),
        (Self::Literal, "_Literal"),
        (Self::Optional, "_Optional"),
        (Self::TypedDict, "_TypedDict"),
        (Self::Union, "_Union"),
        (Self::Overload, "_overload"),
        (Self::NotRequired, "_NotRequired"),
        (Self::SelfParameter, "_self"),
        (Self::UndeclaredParameter, "_undeclared"),
        (Self::Pulumi, "_pulumi"),
        (Self::Meta, "_meta"),
        (Self::Utilities, "_utilities"),
        (Self::Inputs, "_inputs"),
        (Self::Outputs, "_outputs"),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::SPELLINGS.iter().map(|(name, _)| *name)
    }

    /// The spelling with a leading underscore. No member is given such a name.
    pub fn private_spelling(self) -> &'static str {
        Self::SPELLINGS[self as usize].1
    }

    /// The spelling where nothing shadows the name. The SDK's own modules always keep their underscore.
    pub fn usual_spelling(self) -> &'static str {
        match self {
            Self::Meta | Self::Utilities | Self::Inputs | Self::Outputs => self.private_spelling(),
            _ => &self.private_spelling()[1..],
        }
    }

    /// The module in `from <module> import <name>`, for a name that is imported in that way.
    pub fn source_module(self) -> Option<&'static str> {
        match self {
            Self::Bool | Self::Float | Self::Int | Self::Property | Self::Staticmethod | Self::Str => Some("builtins"),
            Self::Mapping | Self::Sequence => Some("collections.abc"),
            Self::Any | Self::Literal | Self::Optional | Self::TypedDict | Self::Union | Self::Overload => {
                Some("typing")
            }
            Self::NotRequired => Some("typing_extensions"),
            Self::SelfParameter | Self::UndeclaredParameter => None,
            Self::Pulumi | Self::Meta | Self::Utilities | Self::Inputs | Self::Outputs => None,
        }
    }
}

/// A set of external names, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExternalNames(u32);

impl ExternalNames {
    pub fn with(self, name: ExternalName) -> Self {
        Self(self.0 | (1 << name as u32))
    }

    pub fn contains(self, name: ExternalName) -> bool {
        self.0 & (1 << name as u32) != 0
    }
}
