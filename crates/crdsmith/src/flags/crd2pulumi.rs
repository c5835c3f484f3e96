//! The spellings of flags that come from crd2pulumi. The lists are complete: a new option is never added here.

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction};

const SHORT_FLAGS: [(&str, char); 7] =
    [("version", 'v'), ("force", 'f'), ("nodejs", 'n'), ("python", 'p'), ("go", 'g'), ("dotnet", 'd'), ("java", 'j')];

const CAMEL_CASE_FLAGS: [(&str, &str); 14] = [
    ("nodejs-path", "nodejsPath"),
    ("nodejs-name", "nodejsName"),
    ("nodejs-namespace", "nodejsNamespace"),
    ("python-path", "pythonPath"),
    ("python-name", "pythonName"),
    ("python-package-prefix", "pythonPackagePrefix"),
    ("go-path", "goPath"),
    ("go-name", "goName"),
    ("dotnet-path", "dotnetPath"),
    ("dotnet-name", "dotnetName"),
    ("dotnet-namespace", "dotnetNamespace"),
    ("java-path", "javaPath"),
    ("java-name", "javaName"),
    ("java-base-package", "javaBasePackage"),
];

/// An argument called `--<flag>`, which also has any spelling that crd2pulumi gives the flag.
pub fn named(flag: &'static str) -> Arg {
    let short = SHORT_FLAGS.iter().find(|(name, _)| *name == flag).map(|(_, short)| *short);
    let argument = Arg::new(flag).short(short);
    match CAMEL_CASE_FLAGS.iter().find(|(name, _)| *name == flag) {
        Some((_, camel_case)) => argument.long(camel_case).visible_alias(flag),
        None => argument.long(flag),
    }
}

/// A switch. Those from crd2pulumi, which are the switches with a short form, also take a value: `--force=false`.
pub fn switch(flag: &'static str) -> Arg {
    let argument = named(flag);
    if argument.get_short().is_none() {
        return argument.action(ArgAction::SetTrue);
    }
    argument
        .num_args(0..=1)
        .require_equals(true)
        .value_name("BOOL")
        .default_missing_value("true")
        .value_parser(BoolishValueParser::new())
        .hide_possible_values(true)
}
