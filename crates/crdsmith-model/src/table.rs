//! Gives each schema node its type, and each object a row in the table.

use std::sync::Arc;

use crdsmith_schema::{Form, JsonType, Keyword, Official, Reference, Schema, Undeclared};

use crate::crd2pulumi::{self, TwinsInside};
use crate::implied::embedded_fields;
use crate::references::References;
use crate::{
    Doc, Enum, Field, Gvk, Import, Member, Meta, NamedType, Options, Role, ShapeId, Type, TypeId, enums, naming, shapes,
};

/// The named types of one version of a module, while they are being built.
pub(crate) struct Table<'a> {
    rows: Vec<NamedType<'a>>,
    patch: bool,
    share: bool,
    strict: bool,
    references: References<'a>,
    /// Whether the current definition is from an OpenAPI document.
    is_built_in: bool,
    /// Whether the current definition has a status subresource.
    has_status_subresource: bool,
}

/// What the type of a schema depends on, beside the schema itself.
#[derive(Clone, Copy)]
struct Context<'a> {
    parent: TypeId,
    key: &'a str,
    /// Set inside a list with `x-kubernetes-preserve-unknown-fields`, which applies to its items.
    preserves_unknown: bool,
    /// Whether `required` shapes its type, and under `strict` also `enum`.
    enforced: bool,
}

impl<'a> Table<'a> {
    pub fn new(options: &Options) -> Self {
        let Options { patch, share, strict, .. } = *options;
        Self {
            rows: Vec::new(),
            patch,
            share,
            strict,
            references: References::default(),
            is_built_in: false,
            has_status_subresource: false,
        }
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
        self.has_status_subresource = definition.has_status_subresource;
        self.references.start_definition(&links.imports);
        let id = self.body(&definition.gvk, Role::Plain, &definition.gvk.kind, &definition.schema.description, open);
        let row = &mut self.rows[id.0];
        row.is_body = definition.form != Form::Type;
        row.is_referenced = links.is_referenced;
        row.is_exported = links.is_exported;
        (id, self.twin(id))
    }

    /// Whether types say what is required, so that a twin must differ from its plain type wherever it stands.
    pub fn enforces_required(&self) -> bool {
        self.strict || self.is_built_in
    }

    /// Starts the body of a resource.
    pub fn body(&mut self, gvk: &'a Gvk, role: Role, kind: &str, description: &'a str, open: bool) -> TypeId {
        let mut name = String::new();
        naming::push_capitalised(&mut name, kind);
        let last_part_start = name.strip_suffix(role.suffix()).map_or(name.len(), str::len);
        let id = self.push(gvk, name, description);
        let row = &mut self.rows[id.0];
        row.role = role;
        row.last_part_start = last_part_start;
        row.open = open;
        row.is_body = true;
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
            last_part_start: row.name.len(),
            ..*row
        };
        self.rows.push(twin);
        Some(id)
    }

    /// Completes a row and its twin from the fields that it is given and those that `schema` declares beside them.
    /// `enforced` makes `required` and `enum` count.
    pub fn fill(&mut self, id: TypeId, mut fields: Vec<Field<'a>>, schema: &'a Schema, enforced: bool) {
        let given = fields.len();
        let is_root = self.rows[id.0].is_body;
        fields.reserve_exact(schema.properties.len());
        for property in &schema.properties {
            let name = &*property.name;
            if fields[..given].iter().all(|field| field.key != name) {
                let key = naming::respelled(name).filter(|key| schema.property(key).is_none()).unwrap_or(name);
                let ty = self
                    .type_of(&property.schema, Context { parent: id, key: name, preserves_unknown: false, enforced });
                let is_root_status = is_root && name == "status";
                let output_only = is_root_status && self.has_status_subresource;
                let doc = Doc::of(&property.schema, property.required);
                // `Any` does not show that it may be null, so it would be taken to need a value.
                let hides_null = ty == Type::Any && property.schema.nullable;
                let required = enforced && doc.required && !is_root_status && !hides_null;
                fields.push(Field { key, ty, required, output_only, is_root_status, doc });
            }
        }
        fields.sort_by_key(|field| field.key);
        if let Some(twin) = self.rows[id.0].counterpart {
            let inside = if self.enforces_required() { TwinsInside::Everything } else { TwinsInside::OneList };
            let twin_field =
                |field: &Field<'a>| Field { ty: self.twin_type(&field.ty, inside), required: false, ..*field };
            let twin_fields: Vec<_> = fields.iter().map(twin_field).collect();
            if !self.enforces_required() && crd2pulumi::is_taken_for_a_twin(&self.rows[id.0].name) {
                for (field, twin_field) in fields.iter_mut().zip(&twin_fields) {
                    field.ty = twin_field.ty.clone();
                }
            }
            self.rows[twin.0].fields = twin_fields;
        }
        self.rows[id.0].fields = fields;
    }

    pub fn set_fields(&mut self, id: TypeId, fields: Vec<Field<'a>>) {
        self.rows[id.0].fields = fields;
    }

    /// Adds a plain row without fields.
    fn push(&mut self, gvk: &'a Gvk, name: String, description: &'a str) -> TypeId {
        let id = TypeId(self.rows.len());
        self.rows.push(NamedType {
            last_part_start: name.len(),
            name,
            gvk,
            role: Role::Plain,
            parent: None,
            is_body: false,
            is_built_in: self.is_built_in,
            is_exported: false,
            is_referenced: false,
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

    fn type_of(&mut self, schema: &'a Schema, context: Context<'a>) -> Type {
        let preserves_unknown = context.preserves_unknown || schema.preserves_unknown;
        let context = Context { preserves_unknown, enforced: context.enforced && !schema.conditional, ..context };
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
                let items = schema.items.as_ref().map(|items| self.type_of(items, context));
                Type::List(Box::new(items.unwrap_or(Type::Any)))
            }
            (Some(JsonType::Object), Undeclared::Absent)
                if preserves_unknown && self.strict && !schema.properties.is_empty() =>
            {
                Type::Open(self.object(schema, context))
            }
            (Some(JsonType::Object), _) if preserves_unknown => free_map(),
            (None, _) if preserves_unknown => Type::Any,
            (_, Undeclared::Values(_)) if declares => free_map(),
            (_, Undeclared::Values(values)) => Type::Map(Box::new(self.type_of(values, context))),
            (_, Undeclared::Absent) if declares => Type::Named(self.object(schema, context)),
            (Some(JsonType::Object), Undeclared::Absent) => free_map(),
            (None, Undeclared::Absent) if schema.int_or_string => Type::IntOrString,
            (None, Undeclared::Absent) => Type::Any,
        };
        let enforces_enum = self.strict && context.enforced;
        let ty = match enforces_enum.then(|| Enum::of(&ty, schema)).flatten() {
            Some(choices) => self.enumeration(choices, schema, context),
            None if schema.int_or_string && matches!(ty, Type::String | Type::Integer { .. } | Type::Number) => {
                Type::AlsoIntOrString(Box::new(ty))
            }
            None => ty,
        };
        let is_nullable = schema.nullable && !(enforces_enum && enums::refuses_null(schema));
        if is_nullable && ty != Type::Any { Type::Nullable(Box::new(ty)) } else { ty }
    }

    /// Starts the row of a type inside another.
    fn nested(&mut self, schema: &'a Schema, context: Context<'a>) -> TypeId {
        let parent = &self.rows[context.parent.0];
        let last_part_start = parent.name.len();
        let depth = parent.depth + 1;
        let path_length = parent.path_length + context.key.len();
        let id = self.push(parent.gvk, naming::nested(&parent.name, context.key), &schema.description);
        let row = &mut self.rows[id.0];
        row.parent = Some(context.parent);
        row.key = context.key;
        row.last_part_start = last_part_start;
        row.depth = depth;
        row.path_length = path_length;
        id
    }

    /// An enum, with a row of its own if it can be a set of named constants.
    fn enumeration(&mut self, choices: Enum, schema: &'a Schema, context: Context<'a>) -> Type {
        let id = choices.can_be_named().then(|| self.nested(schema, context));
        let choices = Arc::new(Enum { id, ..choices });
        if let Some(id) = id {
            self.rows[id.0].choices = Some(Arc::clone(&choices));
        }
        Type::Enum(choices)
    }

    fn object(&mut self, schema: &'a Schema, context: Context<'a>) -> TypeId {
        let id = self.nested(schema, context);
        let row = &mut self.rows[id.0];
        row.open = context.preserves_unknown;
        if !crd2pulumi::is_taken_for_a_list(&row.name, schema) || self.enforces_required() {
            self.twin(id);
        }
        let implied = if schema.embedded { embedded_fields(schema) } else { Vec::new() };
        self.fill(id, implied, schema, context.enforced);
        id
    }

    /// The type that a field of type `ty` has in a twin.
    fn twin_type(&mut self, ty: &Type, inside: TwinsInside) -> Type {
        match ty {
            Type::Named(id) => Type::Named(self.rows[id.0].counterpart.unwrap_or(*id)),
            Type::Open(id) => Type::Open(self.rows[id.0].counterpart.unwrap_or(*id)),
            Type::Imported(index) => self.references.twin_of(*index),
            Type::Meta(meta) => Type::Meta(meta.patched()),
            Type::Nullable(inner) => Type::Nullable(Box::new(self.twin_type(inner, inside))),
            Type::List(item) if let Some(inside) = inside.list() => Type::List(Box::new(self.twin_type(item, inside))),
            Type::Map(value) if inside == TwinsInside::Everything => Type::Map(Box::new(self.twin_type(value, inside))),
            other => other.clone(),
        }
    }
}

fn fits_32_bits(schema: &Schema) -> bool {
    let bounded = |keyword| schema.fact(keyword).is_some_and(|bound| bound.parse::<i32>().is_ok());
    schema.fact(Keyword::Format) == Some("\"int32\"") || (bounded(Keyword::Minimum) && bounded(Keyword::Maximum))
}
