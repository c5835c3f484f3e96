//! Prints a [`CsharpApi`](crate::lowered::CsharpApi) with one file for each Kind. No name is decided here.

mod enums;
mod inputs;
mod kind;
mod members;
mod outputs;
pub(crate) mod project;
mod resource;

pub(crate) use self::inputs::declared_type;
pub(crate) use self::kind::write_files;
