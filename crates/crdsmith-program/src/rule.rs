//! What a place in an object accepts, whether a generated SDK or the official SDK gives it a type.

use crdsmith_model::{Api, Literal, Side, Type, TypeId};

use crate::official::{self, OfficialType};
use crate::sdk::{Sdk, type_key};
use crate::value::{Class, Shape};

/// The type of a place, and the values that the API server takes there.
pub(crate) struct Rule<'a> {
    pub shape: Shape<'a>,
    pub accepts: Accepts<'a>,
    pub is_nullable: bool,
}

pub(crate) enum Accepts<'a> {
    Anything,
    Boolean,
    Integer,
    Number,
    String,
    IntOrString,
    NumberOrString,
    /// A string such as `500m`. A manifest may have a number, which the program writes as a string.
    Quantity,
    OneOf(&'a [Literal]),
    Object(Owner<'a>),
    List(Box<Rule<'a>>),
    Map(Box<Rule<'a>>),
}

/// What declares the fields of an object.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    Generated(&'a Sdk<'a>, &'a Api<'a>, TypeId),
    Official(&'static OfficialType),
    /// The root of any object: `metadata`, and any other key.
    Untyped,
}

pub(crate) struct FieldRule<'a> {
    pub key: &'a str,
    pub is_required: bool,
    pub rule: Rule<'a>,
}

impl<'a> Rule<'a> {
    pub fn new(shape: Shape<'a>, accepts: Accepts<'a>) -> Self {
        Self { shape, accepts, is_nullable: false }
    }

    pub fn anything() -> Self {
        Self { is_nullable: true, ..Self::new(Shape::Any, Accepts::Anything) }
    }

    fn list(item: Self) -> Self {
        Self::new(Shape::List(Box::new(item.shape.clone())), Accepts::List(Box::new(item)))
    }

    fn map(value: Self) -> Self {
        Self::new(Shape::Map(Box::new(value.shape.clone())), Accepts::Map(Box::new(value)))
    }

    pub fn official(found: &'static OfficialType) -> Self {
        Self::new(Shape::Object(Class::Official(found)), Accepts::Object(Owner::Official(found)))
    }

    fn of_official_text(text: &str) -> Self {
        match text {
            "boolean" => Self::new(Shape::Boolean, Accepts::Boolean),
            "integer" => Self::new(Shape::Integer { is_wide: false }, Accepts::Integer),
            "int-or-string" => Self::new(Shape::IntOrString { is_wide: false }, Accepts::IntOrString),
            "quantity" => Self::new(Shape::String, Accepts::Quantity),
            "string" => Self::new(Shape::String, Accepts::String),
            _ if let Some(item) = text.strip_prefix("[]") => Self::list(Self::of_official_text(item)),
            _ if let Some(value) = text.strip_prefix("{}") => Self::map(Self::of_official_text(value)),
            _ => official::named(text).map_or_else(Self::anything, Self::official),
        }
    }

    fn of_model(sdk: &'a Sdk<'a>, api: &'a Api<'a>, ty: &'a Type) -> Self {
        let of = |inner| Self::of_model(sdk, api, inner);
        match ty {
            Type::Any => Self::anything(),
            Type::Boolean => Self::new(Shape::Boolean, Accepts::Boolean),
            Type::Integer { wide } => Self::new(Shape::Integer { is_wide: *wide && api.strict }, Accepts::Integer),
            Type::Number => Self::new(Shape::Number, Accepts::Number),
            Type::String | Type::Constant(_) => Self::new(Shape::String, Accepts::String),
            Type::IntOrString => Self::new(Shape::IntOrString { is_wide: api.strict }, Accepts::IntOrString),
            Type::AlsoIntOrString(declared) => {
                let accepts = if **declared == Type::Number { Accepts::NumberOrString } else { Accepts::IntOrString };
                Self::new(of(declared).shape, accepts)
            }
            Type::Enum(choices) => {
                let symbols = choices.id.and_then(|id| sdk.symbols.enums.get(&type_key(api, id)));
                Self::new(symbols.map_or_else(|| of(&choices.base).shape, Shape::Enum), Accepts::OneOf(&choices.values))
            }
            Type::Named(id) => Self::generated(sdk, api, *id),
            Type::Open(id) => match Self::generated(sdk, api, *id) {
                Self { shape: Shape::Object(Class::Generated(class)), accepts, .. } => {
                    Self::new(Shape::Open(class), accepts)
                }
                Self { accepts, .. } => Self::new(Shape::Map(Box::new(Shape::Any)), accepts),
            },
            Type::Imported(index) => {
                let found = sdk.imported(&api.imports[*index]);
                found.map_or_else(Self::anything, |(api, id)| Self::generated(sdk, api, id))
            }
            Type::Meta(meta) => Self::of_official_text(&format!("meta/v1.{}", meta.name())),
            Type::List(item) => Self::list(of(item)),
            Type::Map(value) => Self::map(of(value)),
            Type::Nullable(inner) => Self { is_nullable: true, ..of(inner) },
        }
    }

    /// A language may have no class for an object, as Go has none for an object with a comma in a key.
    fn generated(sdk: &'a Sdk<'a>, api: &'a Api<'a>, id: TypeId) -> Self {
        let class = sdk.symbols.objects.get(&(type_key(api, id), Side::Input));
        let shape = class.map_or(Shape::Any, |class| Shape::Object(Class::Generated(class)));
        Self::new(shape, Accepts::Object(Owner::Generated(sdk, api, id)))
    }

    fn accept_quantities(&mut self) {
        match &mut self.accepts {
            Accepts::String => self.accepts = Accepts::Quantity,
            Accepts::List(inner) | Accepts::Map(inner) => inner.accept_quantities(),
            _ => {}
        }
    }
}

impl<'a> Owner<'a> {
    pub fn fields(self) -> Vec<FieldRule<'a>> {
        let of_official = |key, is_required, text| FieldRule { key, is_required, rule: Rule::of_official_text(text) };
        match self {
            Self::Generated(sdk, api, id) => generated_fields(sdk, api, id),
            Self::Official(found) => {
                found.fields().map(|field| of_official(field.key, field.is_required, field.type_text)).collect()
            }
            Self::Untyped => vec![of_official("metadata", false, "meta/v1.ObjectMeta")],
        }
    }

    /// Whether the object takes keys beside its fields.
    pub fn is_open(self) -> bool {
        match self {
            Self::Generated(_, api, id) => api[id].open,
            Self::Official(_) => false,
            Self::Untyped => true,
        }
    }
}

fn generated_fields<'a>(sdk: &'a Sdk<'a>, api: &'a Api<'a>, id: TypeId) -> Vec<FieldRule<'a>> {
    // The model calls a built-in Kind's quantities strings, and the official table knows which strings those are.
    let official_fields = official::counterpart(api[id].gvk).into_iter().flat_map(OfficialType::fields);
    let quantities: Vec<_> =
        official_fields.filter(|field| field.type_text.ends_with("quantity")).map(|field| field.key).collect();
    let mut fields = Vec::new();
    for field in &api[id].fields {
        let mut rule = Rule::of_model(sdk, api, &field.ty);
        if quantities.contains(&field.key) {
            rule.accept_quantities();
        }
        let is_required = field.required && !matches!(field.ty, Type::Constant(_));
        fields.push(FieldRule { key: field.key, is_required, rule });
    }
    fields
}
