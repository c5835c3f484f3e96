//! `init`, `add` and `remove`, which write `crdsmith.toml`. Each checks the new text before writing it.

mod add;
mod discover;
mod init;
mod keys;
mod paths;
mod remove;
mod text;

pub use add::add;
pub use init::init;
pub use remove::remove;
