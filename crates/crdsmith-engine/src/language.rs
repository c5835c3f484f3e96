//! The one place where the engine names its emitters.

use crdsmith_emit::{Emitter, Release};

use crate::Java;
use crate::Nodejs;

/// A language, with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// TypeScript, or JavaScript with declarations.
    Nodejs(Nodejs),
    /// Java.
    Java(Java),
}

impl Language {
    pub(crate) fn emitter(&self, release: &Release) -> Result<Box<dyn Emitter>, String> {
        match self {
            Self::Nodejs(options) => crdsmith_nodejs::emitter(options, release),
            Self::Java(options) => crdsmith_java::emitter(options, release),
        }
    }
}
