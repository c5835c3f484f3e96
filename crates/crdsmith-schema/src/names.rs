//! The three names of a definition. Each is checked as an API server checks it, so none can hold a path separator,
//! a quote or a control character.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

macro_rules! name {
    ($(#[$doc:meta])* $name:ident, $valid:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(Arc<str>);

        impl $name {
            /// `None` if an API server would refuse the name.
            pub fn new(text: &str) -> Option<Self> {
                $valid(text).then(|| Self(text.into()))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

name!(
    /// An API group, such as `cert-manager.io`.
    Group,
    |text: &str| text.len() <= 253 && text.split('.').all(is_label)
);
name!(
    /// An API version, such as `v1beta1`.
    Version,
    is_short_word
);
name!(
    /// A Kind, such as `Certificate`.
    Kind,
    |text: &str| is_short_word(&text.to_ascii_lowercase())
);

impl Group {
    /// What Pulumi calls the group that has no name.
    pub const CORE: &str = "core";
}

/// What identifies a definition. A type of an OpenAPI document has its name in the place of a Kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Gvk {
    /// The API group.
    pub group: Group,
    /// The API version.
    pub version: Version,
    /// The Kind.
    pub kind: Kind,
}

impl fmt::Display for Gvk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.group, self.version, self.kind)
    }
}

fn is_label(text: &str) -> bool {
    let legal = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    !text.is_empty() && text.bytes().all(legal) && !text.starts_with('-') && !text.ends_with('-')
}

fn is_short_word(text: &str) -> bool {
    text.len() <= 63 && is_label(text) && text.starts_with(|first: char| first.is_ascii_lowercase())
}
