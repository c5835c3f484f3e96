//! Finds what changed between two sets of definitions, and whether a program written for the first may break.
//!
//! A program can break in two ways, and each has a folder here:
//!
//! | Folder | Question | Compares |
//! |---|---|---|
//! | `objects` | Does the API server still accept the program's objects? | the definitions |
//! | `sdk` | Does the program still compile? | the [`Symbols`](crdsmith_emit::Symbols) of each language |

#![deny(clippy::disallowed_methods, clippy::disallowed_types)] // No file access: see clippy.toml.

mod change;
mod enforced;
mod objects;
mod path;
mod sdk;
mod side;

pub use change::{Change, Impact};
pub use enforced::Enforced;
pub use sdk::{SdkChange, compare_sdks};
pub use side::Side;

/// Every change, sorted: those that break come first. `sdk_changes` come from [`compare_sdks`], a language at a time.
pub fn compare(old: &Side, new: &Side, sdk_changes: Vec<SdkChange>) -> Vec<Change> {
    let comparison = objects::Comparison::new(old, new);
    let mut changes = comparison.of_all_kinds();
    changes.extend(sdk::summarize(sdk_changes, &comparison));
    changes.sort();
    changes.dedup();
    changes
}
