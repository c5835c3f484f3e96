//! Prints a lowered package, and the files that belong to no version. Nothing here settles a name.

mod annotation;
mod classes;
pub(crate) mod crd_set;
mod imports;
mod indexes;
mod pep440;
mod resource;
mod root;
pub(crate) mod syntax;
mod types;

use crdsmith_emit::Sink;

pub(crate) use self::annotation::{AnnotationWriter, ObjectForm};
pub(crate) use self::imports::ModuleImports;
pub(crate) use self::indexes::of_group as module_index;
pub(crate) use self::root::write as root_files;
use crate::lowered::VersionPackage;

/// Writes the module of each resource, the packages of input and output types, and the version's `__init__.py`.
pub(crate) fn package(package: &VersionPackage<'_>, sink: &mut dyn Sink) {
    for module in &package.resources {
        sink.file(format!("{}/{}.py", package.folder, module.stem), resource::text(package, module));
    }
    for side in [&package.inputs, &package.outputs] {
        types::write(package, side, sink);
        indexes::of_types(package, side, sink);
    }
    indexes::of_version(package, sink);
}
