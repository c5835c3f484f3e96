//! Gives each schema node its type, and each object a row in the table.

use crdsmith_schema::{JsonType, Keyword, Schema, Undeclared};

use crate::api::{Doc, Field, Meta, NamedType, Role, ShapeId, Type, TypeId};
use crate::{Gvk, Options, naming, shapes};

pub(crate) struct Table<'a> {
    rows: Vec<NamedType<'a>>,
    patch: bool,
    share: bool,
}

impl<'a> Table<'a> {
    pub fn new(options: &Options) -> Self {
        Self { rows: Vec::new(), patch: options.patch, share: options.share }
    }

    pub fn finish(mut self) -> Vec<NamedType<'a>> {
        if self.share {
            shapes::share(&mut self.rows);
        }
        self.rows
    }

    /// Starts the body of a resource.
    pub fn body(&mut self, gvk: &'a Gvk, role: Role, kind: &str, description: &'a str, open: bool) -> TypeId {
        let mut name = String::new();
        naming::push_capitalised(&mut name, kind);
        let joint = name.strip_suffix(role.suffix()).map_or(name.len(), str::len);
        let id = self.push(gvk, name, description);
        let row = &mut self.rows[id.0];
        (row.role, row.joint, row.open) = (role, joint, open);
        id
    }

    /// Starts the twin of a row that has just been started, if there are to be twins.
    pub fn twin(&mut self, plain: TypeId) -> Option<TypeId> {
        if !self.patch {
            return None;
        }
        let id = TypeId(self.rows.len());
        let row = &mut self.rows[plain.0];
        row.counterpart = Some(id);
        let twin = NamedType {
            name: [&row.name, Role::Patch.suffix()].concat(),
            role: Role::Patch,
            fields: Vec::new(),
            shape: ShapeId(id.0),
            counterpart: Some(plain),
            joint: row.name.len(),
            ..*row
        };
        self.rows.push(twin);
        Some(id)
    }

    /// Completes a row and its twin from the fields that it is given and those that `schema` declares beside them.
    pub fn fill(&mut self, id: TypeId, mut fields: Vec<Field<'a>>, schema: &'a Schema) {
        let given = fields.len();
        let is_root = self.rows[id.0].parent.is_none();
        fields.reserve_exact(schema.properties.len());
        for property in &schema.properties {
            let name = &*property.name;
            if fields[..given].iter().all(|field| field.key != name) {
                fields.push(Field {
                    key: naming::respelled(name).filter(|key| schema.property(key).is_none()).unwrap_or(name),
                    ty: self.type_of(&property.schema, id, name, false),
                    required: false,
                    output_only: is_root && name == "status",
                    doc: doc(&property.schema, property.required),
                });
            }
        }
        fields.sort_by_key(|field| field.key);
        if let Some(twin) = self.rows[id.0].counterpart {
            let patched = |field: &Field<'a>| Field { ty: self.patched(&field.ty, true), required: false, ..*field };
            let twin_fields: Vec<_> = fields.iter().map(patched).collect();
            // crd2pulumi goes by the name, and programs in languages without aliases spell out the result.
            if self.rows[id.0].name.ends_with(Role::Patch.suffix()) {
                fields.iter_mut().zip(&twin_fields).for_each(|(field, twin)| field.ty = twin.ty.clone());
            }
            self.rows[twin.0].fields = twin_fields;
        }
        self.rows[id.0].fields = fields;
    }

    pub fn set_fields(&mut self, id: TypeId, fields: Vec<Field<'a>>) {
        self.rows[id.0].fields = fields;
    }

    fn push(&mut self, gvk: &'a Gvk, name: String, description: &'a str) -> TypeId {
        let id = TypeId(self.rows.len());
        self.rows.push(NamedType {
            joint: name.len(),
            name,
            gvk,
            role: Role::Plain,
            parent: None,
            description,
            fields: Vec::new(),
            open: false,
            shape: ShapeId(id.0),
            is_input: false,
            is_output: false,
            key: "",
            counterpart: None,
            depth: 0,
            path_length: 0,
        });
        id
    }

    /// `preserving` is set below a list that preserves unknown fields, which it does in its items.
    fn type_of(&mut self, schema: &'a Schema, parent: TypeId, key: &'a str, preserving: bool) -> Type {
        let preserving = preserving || schema.preserves_unknown;
        let free_map = || Type::Map(Box::new(Type::Any));
        let declares = !schema.properties.is_empty() || schema.embedded;
        let ty = match (schema.json_type, &schema.undeclared) {
            (Some(JsonType::String), _) => Type::String,
            (Some(JsonType::Boolean), _) => Type::Boolean,
            (Some(JsonType::Number), _) => Type::Number,
            (Some(JsonType::Integer), _) => Type::Integer { wide: !fits_32_bits(schema) },
            (Some(JsonType::Array), _) => {
                let items = schema.items.as_ref().map(|items| self.type_of(items, parent, key, preserving));
                Type::List(Box::new(items.unwrap_or(Type::Any)))
            }
            (Some(JsonType::Object), _) if preserving => free_map(),
            (None, _) if preserving => Type::Any,
            (_, Undeclared::Values(_)) if declares => free_map(),
            (_, Undeclared::Values(values)) => Type::Map(Box::new(self.type_of(values, parent, key, false))),
            (_, Undeclared::Absent) if declares => Type::Named(self.object(schema, parent, key)),
            (Some(JsonType::Object), Undeclared::Absent) => free_map(),
            (None, Undeclared::Absent) if schema.int_or_string => Type::IntOrString,
            (None, Undeclared::Absent) => Type::Any,
        };
        if schema.nullable && ty != Type::Any { Type::Nullable(Box::new(ty)) } else { ty }
    }

    fn object(&mut self, schema: &'a Schema, parent: TypeId, key: &'a str) -> TypeId {
        let holder = &self.rows[parent.0];
        let (joint, depth, path_length) = (holder.name.len(), holder.depth + 1, holder.path_length + key.len());
        let id = self.push(holder.gvk, naming::nested(&holder.name, key), &schema.description);
        let row = &mut self.rows[id.0];
        (row.parent, row.key, row.joint, row.depth, row.path_length) = (Some(parent), key, joint, depth, path_length);
        // crd2pulumi takes such a type for a List, and a List has no twin.
        let has_items = schema.property("items").is_some_and(|it| it.schema.json_type == Some(JsonType::Array));
        if !(has_items && row.name.ends_with(Role::List.suffix())) {
            self.twin(id);
        }
        let implied = if schema.embedded { embedded_fields(schema) } else { Vec::new() };
        self.fill(id, implied, schema);
        id
    }

    /// The type in a twin. As in crd2pulumi, map values and lists of lists keep the plain type.
    fn patched(&self, ty: &Type, enter_list: bool) -> Type {
        match ty {
            Type::Named(id) => Type::Named(self.rows[id.0].counterpart.unwrap_or(*id)),
            Type::Meta(Meta::Object) => Type::Meta(Meta::ObjectPatch),
            Type::Nullable(inner) => Type::Nullable(Box::new(self.patched(inner, enter_list))),
            Type::List(inner) if enter_list => Type::List(Box::new(self.patched(inner, false))),
            other => other.clone(),
        }
    }
}

/// A field that the API server implies.
pub(crate) fn implied(key: &'static str, ty: Type, description: &'static str) -> Field<'static> {
    Field { key, ty, required: false, output_only: false, doc: Doc { description, ..Doc::default() } }
}

/// The fields that every Kubernetes object has.
pub(crate) fn object_fields(api_version: Type, kind: Type, meta: Meta) -> Vec<Field<'static>> {
    let metadata = match meta {
        Meta::List => "The list's metadata.",
        Meta::Object | Meta::ObjectPatch => "The object's name, namespace, labels and other metadata.",
    };
    vec![
        implied("apiVersion", api_version, "The API group and version."),
        implied("kind", kind, "The Kind."),
        implied("metadata", Type::Meta(meta), metadata),
    ]
}

fn embedded_fields(schema: &Schema) -> Vec<Field<'_>> {
    let mut fields: Vec<Field<'_>> = object_fields(Type::String, Type::String, Meta::Object);
    for field in fields.iter_mut().filter(|field| field.ty == Type::String) {
        let declared = schema.property(field.key).map(|property| &property.schema);
        field.required = declared.is_none_or(|declared| declared.fact(Keyword::Default).is_none());
        field.doc = declared.map_or(field.doc, |declared| doc(declared, false));
    }
    fields
}

fn doc(schema: &Schema, required: bool) -> Doc<'_> {
    let element = match &schema.undeclared {
        Undeclared::Values(values) => Some(&**values),
        Undeclared::Absent => schema.items.as_deref(),
    };
    let described = element.filter(|_| schema.description.is_empty()).unwrap_or(schema);
    Doc {
        description: &described.description,
        required: required && schema.fact(Keyword::Default).is_none(),
        facts: &schema.facts,
        element_facts: element.map_or(&[], |element| &element.facts),
    }
}

fn fits_32_bits(schema: &Schema) -> bool {
    let bounded = |keyword| schema.fact(keyword).is_some_and(|bound| bound.parse::<i32>().is_ok());
    schema.fact(Keyword::Format) == Some("\"int32\"") || (bounded(Keyword::Minimum) && bounded(Keyword::Maximum))
}
