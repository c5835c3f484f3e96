//! The flags for C#.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use crdsmith_engine::{Dotnet, Language, Output};

use super::{folder, replace};
use crate::arguments::Switch;

#[derive(Args)]
#[command(next_help_heading = "C#")]
pub struct DotnetFlags {
    /// Generate C#
    #[arg(short = 'd', long, switch = ())]
    dotnet: bool,
    /// Generate C# in this folder [default: <NAME>/dotnet]
    #[arg(long = "dotnetPath", visible_alias = "dotnet-path", value_name = "DIR", value_hint = ValueHint::DirPath)]
    dotnet_path: Option<OsString>,
    /// The package's name [default: crds]
    #[arg(long = "dotnetName", visible_alias = "dotnet-name", value_name = "NAME")]
    dotnet_name: Option<String>,
    /// What every namespace starts with [default: Pulumi]
    #[arg(long = "dotnetNamespace", visible_alias = "dotnet-namespace", value_name = "NAMESPACE")]
    dotnet_namespace: Option<String>,
}

impl DotnetFlags {
    pub fn output(&self) -> Option<Output> {
        let mut options = Dotnet::default();
        replace(&mut options.name, &self.dotnet_name);
        replace(&mut options.namespace, &self.dotnet_namespace);
        let path = folder(self.dotnet, &self.dotnet_path, &options.name, "dotnet")?;
        Some(Output::new(path, Language::Dotnet(options)))
    }
}
