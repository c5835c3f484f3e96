//! Gives each schema node its type, and each object a row in the table.

use std::sync::Arc;

use crdsmith_schema::{Form, JsonType, Keyword, Official, Reference, Schema, Undeclared};

use crate::api::{Doc, Field, Import, Meta, NamedType, Role, ShapeId, Type, TypeId};
use crate::references::References;
use crate::{Enum, Gvk, Member, Options, naming, shapes};

pub(crate) struct Table<'a> {
    rows: Vec<NamedType<'a>>,
    patch: bool,
    share: bool,
    strict: bool,
    references: References<'a>,
    /// Whether the definition at hand is of an OpenAPI document.
    is_built_in: bool,
}

/// Where a schema stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    parent: TypeId,
    key: &'a str,
    /// Set below a list that preserves unknown fields, which it does in its items.
    preserving: bool,
    /// Whether `required` shapes its type, and under `strict` also `enum`.
    binding: bool,
}

impl<'a> Table<'a> {
    pub fn new(options: &Options) -> Self {
        let Options { patch, share, strict, .. } = *options;
        Self { rows: Vec::new(), patch, share, strict, references: References::default(), is_built_in: false }
    }

    pub fn finish(mut self) -> (Vec<NamedType<'a>>, Vec<Import>) {
        let imports = self.references.resolve(&mut self.rows);
        if self.share {
            shapes::share(&mut self.rows);
        }
        (self.rows, imports)
    }

    /// Starts the root of a definition, and its twin.
    pub fn root(&mut self, Member { definition, links }: Member<'a>, open: bool) -> (TypeId, Option<TypeId>) {
        self.is_built_in = definition.form != Form::Crd;
        self.references.allow(&links.imports);
        let id = self.body(&definition.gvk, Role::Plain, &definition.gvk.kind, &definition.schema.description, open);
        let row = &mut self.rows[id.0];
        (row.is_body, row.is_held, row.is_exported) = (definition.form != Form::Type, links.is_held, links.is_exported);
        (id, self.twin(id))
    }

    /// Whether types say what is required, so that a twin must differ from its plain type wherever it stands.
    pub fn binds(&self) -> bool {
        self.strict || self.is_built_in
    }

    /// Starts the body of a resource.
    pub fn body(&mut self, gvk: &'a Gvk, role: Role, kind: &str, description: &'a str, open: bool) -> TypeId {
        let mut name = String::new();
        naming::push_capitalised(&mut name, kind);
        let joint = name.strip_suffix(role.suffix()).map_or(name.len(), str::len);
        let id = self.push(gvk, name, description);
        let row = &mut self.rows[id.0];
        (row.role, row.joint, row.open, row.is_body) = (role, joint, open, true);
        id
    }

    /// Starts the twin of a row that has just been started, if there are to be twins.
    fn twin(&mut self, plain: TypeId) -> Option<TypeId> {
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
            choices: None,
            shape: ShapeId(id.0),
            counterpart: Some(plain),
            joint: row.name.len(),
            ..*row
        };
        self.rows.push(twin);
        Some(id)
    }

    /// Completes a row and its twin from the fields that it is given and those that `schema` declares beside them.
    /// `binding` makes `required` and `enum` count.
    pub fn fill(&mut self, id: TypeId, mut fields: Vec<Field<'a>>, schema: &'a Schema, binding: bool) {
        let given = fields.len();
        let is_root = self.rows[id.0].is_body;
        fields.reserve_exact(schema.properties.len());
        for property in &schema.properties {
            let name = &*property.name;
            if fields[..given].iter().all(|field| field.key != name) {
                let key = naming::respelled(name).filter(|key| schema.property(key).is_none()).unwrap_or(name);
                let ty = self.type_of(&property.schema, Place { parent: id, key: name, preserving: false, binding });
                let (output_only, doc) = (is_root && name == "status", doc(&property.schema, property.required));
                // `Any` does not show that it may be null, so it would be taken to need a value.
                let hides_null = ty == Type::Any && property.schema.nullable;
                let required = binding && doc.required && !output_only && !hides_null;
                fields.push(Field { key, ty, required, output_only, doc });
            }
        }
        fields.sort_by_key(|field| field.key);
        if let Some(twin) = self.rows[id.0].counterpart {
            let patched = |field: &Field<'a>| Field { ty: self.patched(&field.ty, true), required: false, ..*field };
            let twin_fields: Vec<_> = fields.iter().map(patched).collect();
            // crd2pulumi goes by the name, and programs in languages without aliases spell out the result.
            if !self.binds() && self.rows[id.0].name.ends_with(Role::Patch.suffix()) {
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
            is_body: false,
            is_built_in: self.is_built_in,
            is_exported: false,
            is_held: false,
            description,
            fields: Vec::new(),
            open: false,
            choices: None,
            shape: ShapeId(id.0),
            is_input: false,
            is_output: false,
            is_any_output: false,
            key: "",
            counterpart: None,
            depth: 0,
            path_length: 0,
        });
        id
    }

    fn type_of(&mut self, schema: &'a Schema, place: Place<'a>) -> Type {
        let preserving = place.preserving || schema.preserves_unknown;
        let place = Place { preserving, binding: place.binding && !schema.conditional, ..place };
        let free_map = || Type::Map(Box::new(Type::Any));
        let declares = !schema.properties.is_empty() || schema.embedded;
        let ty = match (schema.json_type, &schema.undeclared) {
            _ if let Some(reference) = &schema.reference => match &**reference {
                Reference::Official(Official::Condition) => Type::Meta(Meta::Condition),
                Reference::Official(Official::LabelSelector) => Type::Meta(Meta::Selector),
                Reference::Official(Official::ListMeta) => Type::Meta(Meta::List),
                Reference::Official(Official::ObjectMeta) => Type::Meta(Meta::Object),
                Reference::Type(gvk) => self.references.to(gvk),
            },
            (Some(JsonType::String), _) => Type::String,
            (Some(JsonType::Boolean), _) => Type::Boolean,
            (Some(JsonType::Number), _) => Type::Number,
            (Some(JsonType::Integer), _) => Type::Integer { wide: !fits_32_bits(schema) },
            (Some(JsonType::Array), _) => {
                let items = schema.items.as_ref().map(|items| self.type_of(items, place));
                Type::List(Box::new(items.unwrap_or(Type::Any)))
            }
            (Some(JsonType::Object), Undeclared::Absent)
                if preserving && self.strict && !schema.properties.is_empty() =>
            {
                Type::Open(self.object(schema, place))
            }
            (Some(JsonType::Object), _) if preserving => free_map(),
            (None, _) if preserving => Type::Any,
            (_, Undeclared::Values(_)) if declares => free_map(),
            (_, Undeclared::Values(values)) => Type::Map(Box::new(self.type_of(values, place))),
            (_, Undeclared::Absent) if declares => Type::Named(self.object(schema, place)),
            (Some(JsonType::Object), Undeclared::Absent) => free_map(),
            (None, Undeclared::Absent) if schema.int_or_string => Type::IntOrString,
            (None, Undeclared::Absent) => Type::Any,
        };
        let choices = (self.strict && place.binding).then(|| Enum::of(&ty, schema)).flatten();
        let ty = choices.map_or(ty, |choices| self.enumeration(choices, schema, place));
        if schema.nullable && ty != Type::Any { Type::Nullable(Box::new(ty)) } else { ty }
    }

    /// Starts the row of a type inside another.
    fn nested(&mut self, schema: &'a Schema, Place { parent, key, .. }: Place<'a>) -> TypeId {
        let holder = &self.rows[parent.0];
        let (joint, depth, path_length) = (holder.name.len(), holder.depth + 1, holder.path_length + key.len());
        let id = self.push(holder.gvk, naming::nested(&holder.name, key), &schema.description);
        let row = &mut self.rows[id.0];
        (row.parent, row.key, row.joint, row.depth, row.path_length) = (Some(parent), key, joint, depth, path_length);
        id
    }

    fn enumeration(&mut self, choices: Enum, schema: &'a Schema, place: Place<'a>) -> Type {
        let id = choices.can_be_named().then(|| self.nested(schema, place));
        let choices = Arc::new(Enum { id, ..choices });
        if let Some(id) = id {
            self.rows[id.0].choices = Some(Arc::clone(&choices));
        }
        Type::Enum(choices)
    }

    fn object(&mut self, schema: &'a Schema, place: Place<'a>) -> TypeId {
        let id = self.nested(schema, place);
        let row = &mut self.rows[id.0];
        row.open = place.preserving;
        // crd2pulumi takes such a type for a List, and a List has no twin.
        let has_items = schema.property("items").is_some_and(|it| it.schema.json_type == Some(JsonType::Array));
        if !(has_items && row.name.ends_with(Role::List.suffix())) || self.binds() {
            self.twin(id);
        }
        let implied = if schema.embedded { embedded_fields(schema) } else { Vec::new() };
        self.fill(id, implied, schema, place.binding);
        id
    }

    /// The type in a twin. As in crd2pulumi, map values and lists of lists keep the plain type, unless that
    /// could require something.
    fn patched(&self, ty: &Type, enter_list: bool) -> Type {
        match ty {
            Type::Named(id) => Type::Named(self.rows[id.0].counterpart.unwrap_or(*id)),
            Type::Open(id) => Type::Open(self.rows[id.0].counterpart.unwrap_or(*id)),
            Type::Imported(index) => References::twin(*index),
            Type::Meta(meta) => Type::Meta(meta.patched()),
            Type::Nullable(inner) => Type::Nullable(Box::new(self.patched(inner, enter_list))),
            Type::List(inner) if enter_list => Type::List(Box::new(self.patched(inner, self.binds()))),
            Type::Map(inner) if self.binds() => Type::Map(Box::new(self.patched(inner, true))),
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
        _ => "The object's name, namespace, labels and other metadata.",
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
    let element = schema.values().or(schema.items.as_deref());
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
