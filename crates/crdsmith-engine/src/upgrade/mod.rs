//! Moves the packages of a config to newer content: `update`, `outdated`, and the rules that keep module names.
//!
//! Only [`Engine::update`](crate::Engine::update) is a part of the stable API. The rest serves the command line.

mod compare;
mod earlier;
mod fetch;
mod module_rules;
mod outdated;
mod side;
mod update;
mod upstream;

pub use outdated::{NewerVersion, Outdated, SourceVersions};
pub use update::UpdateOptions;
pub use upstream::Target;
