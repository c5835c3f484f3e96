//! The fields that an object has whether or not its schema declares them.

use crdsmith_schema::{Keyword, Schema};

use crate::{Doc, Field, Meta, Type};

/// A field that the API server implies.
pub(crate) fn implied(key: &'static str, ty: Type, description: &'static str) -> Field<'static> {
    Field {
        key,
        ty,
        required: false,
        output_only: false,
        is_root_status: false,
        doc: Doc { description, ..Doc::default() },
    }
}

/// The fields that every Kubernetes object has.
pub(crate) fn object_fields(api_version: Type, kind: Type, meta: Meta) -> Vec<Field<'static>> {
    let metadata = match meta {
        Meta::List => "The list's metadata.",
        _ => "The object's name, namespace, labels and other metadata.",
    };
    vec![
        implied("apiVersion", api_version, "The API group and version."),
        implied("kind", kind, "The Kind."),
        implied("metadata", Type::Meta(meta), metadata),
    ]
}

/// The implied fields of an `x-kubernetes-embedded-resource`, with the comments that its schema gives them.
pub(crate) fn embedded_fields(schema: &Schema) -> Vec<Field<'_>> {
    let mut fields: Vec<Field<'_>> = object_fields(Type::String, Type::String, Meta::Object);
    for field in fields.iter_mut().filter(|field| field.ty == Type::String) {
        let declared = schema.property(field.key).map(|property| &property.schema);
        field.required = declared.is_none_or(|declared| declared.fact(Keyword::Default).is_none());
        field.doc = declared.map_or(field.doc, |declared| Doc::of(declared, false));
    }
    fields
}
