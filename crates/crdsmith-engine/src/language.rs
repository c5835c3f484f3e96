//! The list of languages. The config, the flags and the tools all follow from it, through the registry.

use std::path::Path;

#[cfg(feature = "dotnet")]
use crdsmith_dotnet::Dotnet;
use crdsmith_emit::{Emitter, Release};
#[cfg(feature = "go")]
use crdsmith_go::Go;
#[cfg(feature = "java")]
use crdsmith_java::Java;
#[cfg(feature = "nodejs")]
use crdsmith_nodejs::Nodejs;
use crdsmith_program::Printer;
#[cfg(feature = "python")]
use crdsmith_python::Python;
use serde_json::Value;

use crate::go_module::go_import_path;
use crate::keys::Key;

/// The facts about a language that do not depend on its options.
pub(crate) struct LanguageFacts {
    /// The language's table in the config and the start of its flags. Pulumi's runtime has the same name.
    pub key: &'static str,
    /// The language's name in help.
    pub title: &'static str,
    /// What users may write instead of `key`, for a "did you mean".
    pub synonyms: &'static [&'static str],
    /// Changes whenever the sources of the language's crate do.
    pub fingerprint: &'static str,
}

/// Makes an emitter from options of type `T`, or says what is wrong with them. The last argument is
/// [`Language::enclosing_import_path`].
type Constructor<T> = fn(&T, &Release, Option<String>) -> Result<Box<dyn Emitter>, String>;

/// Declares [`Language`], with a variant for each options struct, and every `match` over the variants. A language's key
/// is also the name of its feature.
macro_rules! languages {
    ($(
        $(#[$doc:meta])*
        $name:ident { key: $key:literal, title: $title:literal, synonyms: $synonyms:expr,
            fingerprint: $fingerprint:expr, printer: $printer:expr, emitter: $emitter:expr, }
    )*) => {
        /// A language, with its options.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Language {
            $($(#[$doc])* #[cfg(feature = $key)] $name($name),)*
        }

        impl Language {
            /// Every language, with its default options.
            pub(crate) fn all() -> Vec<Self> {
                vec![$(#[cfg(feature = $key)] Self::$name($name::default())),*]
            }

            /// Whether `key` is that of a language whose feature is off.
            pub(crate) fn is_left_out(key: &str) -> bool {
                [$(($key, cfg!(feature = $key))),*].contains(&(key, false))
            }

            pub(crate) fn facts(&self) -> LanguageFacts {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(_) => {
                        LanguageFacts { key: $key, title: $title, synonyms: &$synonyms, fingerprint: $fingerprint }
                    })*
                }
            }

            /// What writes a converted program in the language.
            pub(crate) fn printer(&self) -> &'static Printer {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(_) => &$printer,)*
                }
            }

            /// The keys of the language's options struct.
            pub(crate) fn keys(&self) -> Vec<Key> {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(_) => Key::all_of::<$name>(concat!($key, "-")),)*
                }
            }

            /// The options as a table of keys.
            pub(crate) fn to_table(&self) -> Value {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(ref options) => serde_json::json!(options),)*
                }
            }

            /// The same language with the options in `table`. A key that is left out has its default.
            pub(crate) fn with_table(&self, table: Value) -> serde_json::Result<Self> {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(_) => serde_json::from_value(table).map(Self::$name),)*
                }
            }

            /// The emitter for these options, or what is wrong with them.
            pub(crate) fn emitter(
                &self,
                release: &Release,
                enclosing_import_path: Option<String>,
            ) -> Result<Box<dyn Emitter>, String> {
                match *self {
                    $(#[cfg(feature = $key)] Self::$name(ref options) => {
                        let construct: Constructor<$name> = $emitter;
                        construct(options, release, enclosing_import_path)
                    })*
                }
            }
        }
    };
}

languages! {
    /// TypeScript, or JavaScript with declarations.
    Nodejs {
        key: "nodejs",
        title: "TypeScript",
        synonyms: ["typescript", "javascript", "ts"],
        fingerprint: crdsmith_nodejs::FINGERPRINT,
        printer: crdsmith_nodejs::PRINTER,
        emitter: |options, release, _| crdsmith_nodejs::emitter(options, release),
    }
    /// Python.
    Python {
        key: "python",
        title: "Python",
        synonyms: [],
        fingerprint: crdsmith_python::FINGERPRINT,
        printer: crdsmith_python::PRINTER,
        emitter: |options, release, _| crdsmith_python::emitter(options, release),
    }
    /// Go.
    Go {
        key: "go",
        title: "Go",
        synonyms: ["golang"],
        fingerprint: crdsmith_go::FINGERPRINT,
        printer: crdsmith_go::PRINTER,
        emitter: crdsmith_go::emitter,
    }
    /// C#.
    Dotnet {
        key: "dotnet",
        title: "C#",
        synonyms: ["csharp"],
        fingerprint: crdsmith_dotnet::FINGERPRINT,
        printer: crdsmith_dotnet::PRINTER,
        emitter: |options, release, _| crdsmith_dotnet::emitter(options, release),
    }
    /// Java.
    Java {
        key: "java",
        title: "Java",
        synonyms: [],
        fingerprint: crdsmith_java::FINGERPRINT,
        printer: crdsmith_java::PRINTER,
        emitter: |options, release, _| crdsmith_java::emitter(options, release),
    }
}

impl Language {
    /// The import path that the project around `folder` gives to an SDK there. Only Go has such paths.
    pub(crate) fn enclosing_import_path(&self, folder: &Path) -> Option<String> {
        if self.facts().key == "go" { go_import_path(folder) } else { None }
    }

    /// Fills in the defaults of flags and keys that depend on the output folder.
    ///
    /// Only a generated `go.mod` has to state the import path. Without that file the path stays unset, so that an SDK
    /// is the same wherever it is written.
    #[cfg_attr(not(feature = "go"), expect(unused_variables, reason = "only Go has such defaults"))]
    pub(crate) fn with_defaults_for(self, folder: &Path) -> Self {
        match self {
            #[cfg(feature = "go")]
            Self::Go(mut options) if options.module && options.import_path.is_none() => {
                options.import_path = crate::go_module::import_path_of_new_module(folder);
                Self::Go(options)
            }
            other => other,
        }
    }
}
