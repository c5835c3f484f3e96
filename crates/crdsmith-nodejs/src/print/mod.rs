//! Prints lowered modules and the SDK's root. Nothing here decides the name of a class, type or member.

pub(crate) mod crd_set;
pub(crate) mod indexes;
pub(crate) mod manifest;
mod resource;
pub(crate) mod root;
pub(crate) mod source;
mod types;

use crdsmith_emit::Sink;

use crate::Package;
use crate::lower::Lowered;

/// Writes the files of one version of a module.
pub(crate) fn version(package: &Package, lowered: &Lowered<'_>, sink: &mut dyn Sink) {
    for class in &lowered.resources {
        resource::write(package.form, &lowered.names.folder, class, sink);
    }
    indexes::version(package.form, lowered, sink);
    for file in &lowered.type_files {
        types::write(package.form, file, &lowered.names.types, sink);
    }
}
