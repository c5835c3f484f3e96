//! The flags of one language: a switch such as `--nodejs`, and a flag for each key of the language's table.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches};
use crdsmith_engine::registry::{Backend, ValueKind};

use super::crd2pulumi;
use super::key::{self, FlagValue, GivenFlags};

pub struct LanguageFlags {
    pub backend: &'static Backend,
    /// The value of the switch, if it was given.
    pub switch: Option<bool>,
    pub options: GivenFlags,
}

impl LanguageFlags {
    pub fn arguments(backend: &'static Backend) -> impl Iterator<Item = Arg> {
        let Backend { key: language, title, .. } = backend;
        let mut arguments = vec![crd2pulumi::switch(language).help(format!("Generate {title}"))];
        for key in &backend.keys {
            let mut argument = key::argument(key);
            if key.name == "path" {
                argument = argument.help(format!("Generate {title} in this folder [default: <NAME>/{language}]"));
            }
            arguments.push(argument);
        }
        arguments.into_iter().map(|argument| argument.help_heading(backend.title))
    }

    pub fn read(backend: &'static Backend, matches: &ArgMatches) -> Self {
        let has_switch = matches.value_source(backend.key) == Some(ValueSource::CommandLine);
        let switch = has_switch.then(|| matches.get_flag(backend.key));
        Self { backend, switch, options: GivenFlags::read(&backend.keys, matches) }
    }

    /// The SDK's folder, or `None` if the flags do not ask for this language.
    ///
    /// A path asks for the language, as does a flag that chooses a form of the SDK, such as `--go-module` or
    /// `--java-layout`. A name alone does not, because it does not for crd2pulumi.
    pub fn folder(&self) -> Option<PathBuf> {
        if let Some(path) = self.options.paths("path").pop() {
            return Some(path);
        }
        let chooses_form =
            self.options.iter().any(|(key, _)| matches!(key.kind, ValueKind::Switch | ValueKind::Choice(_)));
        if self.switch != Some(true) && !chooses_form {
            return None;
        }
        Some(self.default_folder())
    }

    /// The SDK's folder if no path is given.
    pub fn default_folder(&self) -> PathBuf {
        let name = match self.options.get("name") {
            Some(FlagValue::Text(name)) => name,
            _ => "crds",
        };
        Path::new(name).join(self.backend.key)
    }
}
