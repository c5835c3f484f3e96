//! The one place where the engine names its emitters.

use crdsmith_emit::{Emitter, Release};

use crate::Dotnet;
use crate::Nodejs;

/// A language, with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// TypeScript, or JavaScript with declarations.
    Nodejs(Nodejs),
    /// C#.
    Dotnet(Dotnet),
}

impl Language {
    pub(crate) fn emitter(&self, release: &Release) -> Result<Box<dyn Emitter>, String> {
        match self {
            Self::Nodejs(options) => crdsmith_nodejs::emitter(options, release),
            Self::Dotnet(options) => crdsmith_dotnet::emitter(options, release),
        }
    }
}
