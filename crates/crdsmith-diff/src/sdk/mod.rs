//! Compares the public names of two SDKs, and finds those that a program can no longer use as it did.

mod change;
mod finder;
mod fit;
mod members;
mod names;
mod summary;

pub use self::change::SdkChange;
pub use self::names::compare_sdks;
pub(crate) use self::summary::summarize;
