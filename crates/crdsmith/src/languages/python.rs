//! The flags for Python.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use crdsmith_engine::{Language, Output, Python};

use super::{folder, replace};
use crate::arguments::Switch;

#[derive(Args)]
#[command(next_help_heading = "Python")]
pub struct PythonFlags {
    /// Generate Python
    #[arg(short = 'p', long, switch = ())]
    python: bool,
    /// Generate Python in this folder [default: <NAME>/python]
    #[arg(long = "pythonPath", visible_alias = "python-path", value_name = "DIR", value_hint = ValueHint::DirPath)]
    python_path: Option<OsString>,
    /// The end of the package's name, <PREFIX>_<NAME> [default: crds]
    #[arg(long = "pythonName", visible_alias = "python-name", value_name = "NAME")]
    python_name: Option<String>,
    /// The start of the package's name [default: pulumi]
    #[arg(long = "pythonPackagePrefix", visible_alias = "python-package-prefix", value_name = "PREFIX")]
    python_package_prefix: Option<String>,
}

impl PythonFlags {
    pub fn output(&self) -> Option<Output> {
        let mut options = Python::default();
        replace(&mut options.name, &self.python_name);
        replace(&mut options.package_prefix, &self.python_package_prefix);
        let path = folder(self.python, &self.python_path, &options.name, "python")?;
        Some(Output::new(path, Language::Python(options)))
    }
}
