//! The flags of each language. Those in camelCase are crd2pulumi's, and each also has a kebab-case spelling.

mod dotnet;
mod go;
mod java;
mod nodejs;
mod python;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use crdsmith_engine::Output;

#[derive(Args)]
pub struct Languages {
    #[command(flatten)]
    nodejs: nodejs::NodejsFlags,
    #[command(flatten)]
    python: python::PythonFlags,
    #[command(flatten)]
    go: go::GoFlags,
    #[command(flatten)]
    dotnet: dotnet::DotnetFlags,
    #[command(flatten)]
    java: java::JavaFlags,
}

impl Languages {
    pub fn outputs(&self) -> Vec<Output> {
        [self.nodejs.output(), self.python.output(), self.go.output(), self.dotnet.output(), self.java.output()]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// An empty value means the default, as it does to crd2pulumi.
fn replace(option: &mut String, flag: &Option<String>) {
    if let Some(value) = flag.as_ref().filter(|value| !value.is_empty()) {
        option.clone_from(value);
    }
}

/// A path switches its language on, unless it is empty.
fn folder(asked: bool, path: &Option<OsString>, name: &str, language: &str) -> Option<PathBuf> {
    path.as_ref()
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or_else(|| asked.then(|| Path::new(name).join(language)))
}
