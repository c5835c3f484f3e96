//! The flags of each language. Those in camelCase are crd2pulumi's, and each also has a kebab-case spelling.

mod python;
mod go;
mod dotnet;
mod java;
mod nodejs;

use std::path::{Path, PathBuf};

use clap::Args;
use crdsmith_engine::Output;

#[derive(Args)]
pub struct Languages {
    #[command(flatten)]
    nodejs: nodejs::NodejsFlags,
    #[command(flatten)]
    java: java::JavaFlags,
    #[command(flatten)]
    dotnet: dotnet::DotnetFlags,
    #[command(flatten)]
    go: go::GoFlags,
    #[command(flatten)]
    python: python::PythonFlags,
}

impl Languages {
    pub fn outputs(&self) -> Vec<Output> {
        [self.nodejs.output(), self.java.output(), self.dotnet.output(), self.go.output(), self.python.output()].into_iter().flatten().collect()
    }
}

/// An empty value means the default, as it does to crd2pulumi.
fn replace(option: &mut String, flag: &Option<String>) {
    if let Some(value) = flag.as_ref().filter(|value| !value.is_empty()) {
        option.clone_from(value);
    }
}

/// A path switches its language on.
fn folder(asked: bool, path: &Option<PathBuf>, name: &str, language: &str) -> Option<PathBuf> {
    path.clone().or_else(|| asked.then(|| Path::new(name).join(language)))
}
