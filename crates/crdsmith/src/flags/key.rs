//! The flag of one key: how clap declares the flag, and the value that the user gave.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};
use crdsmith_engine::registry::{Key, Table, ValueKind};
use serde::{Serialize, Serializer};

use super::crd2pulumi;

/// An empty value means the default, as it does to crd2pulumi. These flags are the exceptions: an empty value there is
/// probably an unset shell variable, and going on without a pin or a token would hide the mistake.
const EMPTY_IS_NOT_THE_DEFAULT: [&str; 2] = ["provider-version", "token-env"];

/// The clap argument of a key.
pub fn argument(key: &'static Key) -> Arg {
    let with_value = crd2pulumi::named(&key.flag).value_name(key.value_name.as_str());
    let argument = match &key.kind {
        ValueKind::Switch => crd2pulumi::switch(&key.flag),
        ValueKind::Text => with_value,
        ValueKind::List => with_value.action(ArgAction::Append),
        ValueKind::Map => with_value.action(ArgAction::Append).value_parser(|text: &str| match text.split_once('=') {
            Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
            None => Err(format!("write it as {}", key.value_name)),
        }),
        ValueKind::Choice(choices) => {
            let choices = choices.iter().map(|(word, help)| PossibleValue::new(word.as_str()).help(without_stop(help)));
            with_value.value_parser(PossibleValuesParser::new(choices))
        }
    };
    let argument = match key.value_name.as_str() {
        "FILE" => argument.value_hint(ValueHint::FilePath).value_parser(value_parser!(PathBuf)),
        // Unlike the parser of paths, this parser accepts `--goPath=`, which crd2pulumi's users write.
        "DIR" => argument.value_hint(ValueHint::DirPath).value_parser(OsStringValueParser::new().map(PathBuf::from)),
        _ => argument,
    };
    argument.help(help(key))
}

fn help(key: &Key) -> String {
    let mut help = without_stop(&key.help);
    if matches!(key.kind, ValueKind::List | ValueKind::Map) {
        help.push_str("; repeatable");
    }
    if let Some(default) = &key.default {
        help.push_str(&format!(" [default: {default}]"));
    }
    help
}

fn without_stop(sentence: &str) -> String {
    sentence.trim_end_matches('.').to_owned()
}

/// What the user gave for one flag.
#[derive(Serialize)]
#[serde(untagged)]
pub enum FlagValue {
    Switch(bool),
    Text(String),
    Path(#[serde(serialize_with = "lossy_path")] PathBuf),
    List(Vec<FlagValue>),
    Map(BTreeMap<String, String>),
}

fn lossy_path<S: Serializer>(path: &impl AsRef<std::path::Path>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.as_ref().to_string_lossy())
}

/// Those of some keys whose flags are on the command line, with their values.
pub struct GivenFlags(Vec<(&'static Key, FlagValue)>);

impl GivenFlags {
    pub fn read(keys: impl IntoIterator<Item = &'static Key>, matches: &ArgMatches) -> Self {
        Self(keys.into_iter().filter_map(|key| Some((key, value_of(key, matches)?))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, &FlagValue)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    pub fn get(&self, name: &str) -> Option<&FlagValue> {
        self.iter().find(|(key, _)| key.name == name).map(|(_, value)| value)
    }

    /// The values as the config would have them. A table holds only UTF-8, so [`Self::paths`] has the exact paths.
    pub fn to_table(&self) -> Table {
        self.iter().map(|(key, value)| (key.name.clone(), serde_json::json!(value))).collect()
    }

    /// The path or paths given for the key `name`.
    pub fn paths(&self, name: &str) -> Vec<PathBuf> {
        let values = match self.get(name) {
            Some(FlagValue::List(elements)) => elements.iter().collect(),
            single => Vec::from_iter(single),
        };
        let path = |value: &FlagValue| if let FlagValue::Path(path) = value { Some(path.clone()) } else { None };
        values.into_iter().filter_map(path).collect()
    }
}

fn value_of(key: &Key, matches: &ArgMatches) -> Option<FlagValue> {
    let flag = key.flag.as_str();
    if matches.value_source(flag) != Some(ValueSource::CommandLine) {
        return None;
    }
    let scalar = |text: OsString| {
        if key.is_path() { FlagValue::Path(text.into()) } else { FlagValue::Text(text.to_string_lossy().into_owned()) }
    };
    let mut texts = matches.get_raw(flag)?.map(OsString::from);
    match key.kind {
        ValueKind::Switch => Some(FlagValue::Switch(matches.get_flag(flag))),
        ValueKind::List => Some(FlagValue::List(texts.map(scalar).collect())),
        ValueKind::Map => Some(FlagValue::Map(matches.get_many::<(String, String)>(flag)?.cloned().collect())),
        ValueKind::Text | ValueKind::Choice(_) => {
            let text = texts.next_back()?;
            let means_default = text.is_empty() && !EMPTY_IS_NOT_THE_DEFAULT.contains(&flag);
            (!means_default).then(|| scalar(text))
        }
    }
}
