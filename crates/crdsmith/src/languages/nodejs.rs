//! The flags for TypeScript.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use crdsmith_engine::{Language, Nodejs, Output};

use super::{folder, replace};
use crate::arguments::Switch;

#[derive(Args)]
#[command(next_help_heading = "TypeScript")]
pub struct NodejsFlags {
    /// Generate TypeScript
    #[arg(short = 'n', long, switch = ())]
    nodejs: bool,
    /// Generate TypeScript in this folder [default: <NAME>/nodejs]
    #[arg(long = "nodejsPath", visible_alias = "nodejs-path", value_name = "DIR", value_hint = ValueHint::DirPath)]
    nodejs_path: Option<OsString>,
    /// The package's name [default: crds]
    #[arg(long = "nodejsName", visible_alias = "nodejs-name", value_name = "NAME")]
    nodejs_name: Option<String>,
    /// The package's npm scope [default: pulumi]
    #[arg(long = "nodejsNamespace", visible_alias = "nodejs-namespace", value_name = "SCOPE")]
    nodejs_namespace: Option<String>,
    /// Write .js and .d.ts instead of .ts, so that there is nothing to build
    #[arg(long)]
    nodejs_compiled: bool,
}

impl NodejsFlags {
    pub fn output(&self) -> Option<Output> {
        let mut options = Nodejs::default();
        replace(&mut options.name, &self.nodejs_name);
        replace(&mut options.namespace, &self.nodejs_namespace);
        options.compiled = self.nodejs_compiled;
        let path = folder(self.nodejs || self.nodejs_compiled, &self.nodejs_path, &options.name, "nodejs")?;
        Some(Output::new(path, Language::Nodejs(options)))
    }
}
