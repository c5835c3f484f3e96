//! The flags for Go.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use crdsmith_engine::{Go, Language, Output, go_import_path};

use super::{folder, replace};
use crate::arguments::Switch;

#[derive(Args)]
#[command(next_help_heading = "Go")]
pub struct GoFlags {
    /// Generate Go
    #[arg(short = 'g', long, switch = ())]
    go: bool,
    /// Generate Go in this folder [default: <NAME>/go]
    #[arg(long = "goPath", visible_alias = "go-path", value_name = "DIR", value_hint = ValueHint::DirPath)]
    go_path: Option<OsString>,
    /// The package's name [default: crds]
    #[arg(long = "goName", visible_alias = "go-name", value_name = "NAME")]
    go_name: Option<String>,
    /// The import path of the output folder [default: from the enclosing go.mod, or else <NAME>]
    #[arg(long, value_name = "PATH")]
    go_import_path: Option<String>,
    /// Write a go.mod, so that the output folder is a module of its own
    #[arg(long)]
    go_module: bool,
}

impl GoFlags {
    pub fn output(&self) -> Option<Output> {
        let mut options = Go::default();
        replace(&mut options.name, &self.go_name);
        options.module = self.go_module;
        let path = folder(self.go || self.go_module, &self.go_path, &options.name, "go")?;
        let given = self.go_import_path.clone().filter(|given| !given.is_empty());
        // Only a go.mod states the path. Without one, the output of CRDs is the same wherever it is written.
        options.import_path = given.or_else(|| self.go_module.then(|| go_import_path(&path))?);
        Some(Output::new(path, Language::Go(options)))
    }
}
