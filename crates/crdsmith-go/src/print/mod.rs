//! Prints a lowered package, and the files that belong to no package. Nothing here settles a name.

mod alias;
pub(crate) mod crd_set;
mod enumeration;
mod input_output;
mod kind_file;
mod object;
mod resource;
mod root;
mod support;
pub(crate) mod syntax;

use crdsmith_emit::Sink;

pub(crate) use self::root::write as root_files;
use crate::lowered::{GoPackage, SUPPORT_FILE};

/// Writes the file of each Kind, then the support file.
pub(crate) fn package(package: &GoPackage<'_>, provider_version: Option<&str>, sink: &mut dyn Sink) {
    let folder = &package.folder;
    for file in &package.files {
        sink.file(format!("{folder}/{}.go", file.stem), kind_file::text(package, file));
    }
    sink.file(format!("{folder}/{SUPPORT_FILE}.go"), support::text(package, provider_version));
}
