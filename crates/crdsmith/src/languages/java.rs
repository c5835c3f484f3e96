//! The flags for Java.

use std::ffi::OsString;

use clap::{Args, ValueEnum, ValueHint};
use crdsmith_engine::{Java, JavaLayout, Language, Output};

use super::{folder, replace};
use crate::arguments::Switch;

#[derive(Args)]
#[command(next_help_heading = "Java")]
pub struct JavaFlags {
    /// Generate Java
    #[arg(short = 'j', long, switch = ())]
    java: bool,
    /// Generate Java in this folder [default: <NAME>/java]
    #[arg(long = "javaPath", visible_alias = "java-path", value_name = "DIR", value_hint = ValueHint::DirPath)]
    java_path: Option<OsString>,
    /// The package's name [default: crds]
    #[arg(long = "javaName", visible_alias = "java-name", value_name = "NAME")]
    java_name: Option<String>,
    /// What every Java package starts with [default: com.pulumi]
    #[arg(long = "javaBasePackage", visible_alias = "java-base-package", value_name = "PACKAGE")]
    java_base_package: Option<String>,
    /// How a Java package spells a group and version [default: full]
    #[arg(long, value_name = "LAYOUT")]
    java_layout: Option<Layout>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    /// gateway.v1, as in crd2pulumi up to 1.5
    Short,
    /// gateway.networking.k8s.io_v1, as in crd2pulumi 1.6
    Full,
}

impl JavaFlags {
    pub fn output(&self) -> Option<Output> {
        let mut options = Java::default();
        replace(&mut options.name, &self.java_name);
        replace(&mut options.base_package, &self.java_base_package);
        options.layout = match self.java_layout {
            Some(Layout::Short) => JavaLayout::Short,
            Some(Layout::Full) | None => JavaLayout::Full,
        };
        let path = folder(self.java || self.java_layout.is_some(), &self.java_path, &options.name, "java")?;
        Some(Output::new(path, Language::Java(options)))
    }
}
