//! The commands that upgrade the packages of a config, and those packages as the input of `list` and `diff`.

pub mod operands;
pub mod outdated;
pub mod twins;
pub mod update;
