//! Errors and warnings, as plain values.

use std::path::Path;
use std::{fmt, io};

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::codes::{self, Code};
use crate::location::Location;

/// An error or a warning. Its `Display` form is safe to print: control characters from the input are escaped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the run failed because of this diagnostic.
    pub severity: Severity,
    /// Where the problem is.
    pub location: Option<Location>,
    /// What is wrong. The wording may change in any release.
    pub message: String,
    /// The name of the CRD that has the problem.
    pub crd: Option<String>,
    /// The path of the property that has the problem, such as `spec.rules[].name`.
    pub property: Option<String>,
    /// A second place, such as the first definition of something that is defined twice.
    pub related: Option<Location>,
    /// What to do about the problem.
    pub help: String,
    /// The kind of problem, which stays the same from release to release.
    pub code: Code,
    /// The object that has the problem, such as `Certificate web/tls`, or its URN if it is from a Pulumi preview.
    #[serde(default)]
    pub object: Option<Box<str>>,
    /// What replaces `help` for a user who wrote a config instead of passing flags.
    #[serde(default)]
    config_help: Option<Box<str>>,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The run went on.
    Warning,
    /// The run failed.
    Error,
}

// crdsmith-engine re-exports the type. These builders serve crdsmith's own crates, and are not part of its stable API.
#[doc(hidden)]
impl Diagnostic {
    /// An error that has no location yet.
    pub fn error(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            location: None,
            message: message.into(),
            crd: None,
            property: None,
            related: None,
            help: help.into(),
            code,
            object: None,
            config_help: None,
        }
    }

    /// A warning that has no location yet.
    pub fn warning(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::error(code, message, help).into_warning()
    }

    /// A failure of the file system at a path that crdsmith writes.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        let help = "check the path, its permissions and the free space, then run again";
        Self::error(codes::FILE_SYSTEM, format!("this cannot be read or written: {error}"), help).about(path)
    }

    /// Makes an error a warning.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Points at a file or folder as a whole.
    pub fn about(self, path: &Path) -> Self {
        self.at(Location::file(path.display()))
    }

    /// Points at a place.
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { location: location.into(), ..self }
    }

    /// Names the file, and keeps any position in the file that is already known.
    pub fn in_file(mut self, file: impl ToString) -> Self {
        let location = match self.location.take() {
            Some(position) => position.in_file(file),
            None => Location::file(file),
        };
        self.at(location)
    }

    /// Points at a second place.
    pub fn with_related(self, related: impl Into<Option<Location>>) -> Self {
        Self { related: related.into(), ..self }
    }

    /// Names the CRD that has the problem.
    pub fn in_crd(self, crd: impl Into<Option<String>>) -> Self {
        Self { crd: crd.into(), ..self }
    }

    /// Names the object that has the problem.
    pub fn in_object(self, object: impl Into<Box<str>>) -> Self {
        Self { object: Some(object.into()), ..self }
    }

    /// Names the property that has the problem.
    pub fn at_property(self, property: impl Into<Option<String>>) -> Self {
        Self { property: property.into(), ..self }
    }

    /// Adds the advice for a user of `crdsmith.toml`, which names a key where `help` names a flag.
    pub fn with_config_help(self, help: impl Into<String>) -> Self {
        Self { config_help: Some(help.into().into()), ..self }
    }

    /// Switches to the advice for a user of `crdsmith.toml`.
    pub fn for_config(mut self) -> Self {
        if let Some(help) = self.config_help.take() {
            self.help = help.into();
        }
        self
    }

    /// Whether the run fails because of this diagnostic.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// JSON output has the public fields, and `object` only if it is set. The cache's binary format also has the private field.
impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_for_cache = !serializer.is_human_readable();
        let has_object = is_for_cache || self.object.is_some();
        let length = 8 + usize::from(has_object) + usize::from(is_for_cache);
        let mut fields = serializer.serialize_struct("Diagnostic", length)?;
        fields.serialize_field("severity", &self.severity)?;
        fields.serialize_field("location", &self.location)?;
        fields.serialize_field("message", &self.message)?;
        fields.serialize_field("crd", &self.crd)?;
        fields.serialize_field("property", &self.property)?;
        fields.serialize_field("related", &self.related)?;
        fields.serialize_field("help", &self.help)?;
        fields.serialize_field("code", &self.code)?;
        if has_object {
            fields.serialize_field("object", &self.object)?;
        }
        if is_for_cache {
            fields.serialize_field("config_help", &self.config_help)?;
        }
        fields.end()
    }
}

impl std::error::Error for Diagnostic {}
