//! Prints a [`JavaApi`] with one file for each class. No name is decided here.

mod args;
mod builder;
pub(crate) mod crd_set;
mod enums;
mod imports;
mod output;
mod property;
mod resource;
pub(crate) mod root;

use crdsmith_emit::Sink;

pub(crate) use self::imports::Imports;
use crate::lowered::{JavaApi, ObjectClasses};
use crate::syntax::Javadoc;

pub(crate) fn write_files(api: &JavaApi<'_>, sink: &mut dyn Sink) {
    let strict = api.model.strict;
    for resource in &api.resources {
        args::write_of_resource(resource, strict, sink);
        resource::write(resource, strict, sink);
    }
    for object in &api.objects {
        write_object(object, strict, sink);
    }
    for java_enum in &api.enums {
        enums::write(java_enum, sink);
    }
}

fn write_object(object: &ObjectClasses<'_>, strict: bool, sink: &mut dyn Sink) {
    let ObjectClasses { model, input, output, .. } = object;
    // Both classes have the same members, so their comments are escaped only once.
    let Some(either_class) = input.as_ref().or(output.as_ref()) else { return };
    let member_docs = property::member_docs(either_class, strict);
    let doc = Javadoc::new(model.description).or_else(|| format!("An object in a {}.", model.gvk.kind));
    if let Some(input) = input {
        args::write_nested(input, model.open, &doc, &member_docs, sink);
    }
    if let Some(output) = output {
        output::write(output, &doc, &member_docs, sink);
    }
}
