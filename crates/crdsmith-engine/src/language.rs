//! The one place where the engine names its emitters.

use std::path::Path;

use crdsmith_emit::{Emitter, Release};

use crate::{Dotnet, Go, Java, Nodejs, Python, go_import_path};

/// A language, with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// TypeScript, or JavaScript with declarations.
    Nodejs(Nodejs),
    /// Python.
    Python(Python),
    /// Go.
    Go(Go),
    /// C#.
    Dotnet(Dotnet),
    /// Java.
    Java(Java),
}

impl Language {
    pub(crate) fn emitter(&self, release: &Release, folder: &Path) -> Result<Box<dyn Emitter>, String> {
        match self {
            Self::Nodejs(options) => crdsmith_nodejs::emitter(options, release),
            Self::Python(options) => crdsmith_python::emitter(options, release),
            Self::Go(options) => crdsmith_go::emitter(options, release, go_import_path(folder)),
            Self::Dotnet(options) => crdsmith_dotnet::emitter(options, release),
            Self::Java(options) => crdsmith_java::emitter(options, release),
        }
    }
}
