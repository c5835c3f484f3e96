//! How Go spells the type of a value, plain and as an input or output.

use crdsmith_emit::{Containers, Export};
use crdsmith_model::{Api, Meta, Type, TypeId};

use crate::members::fits_a_tag;
use crate::names::ApiNames;

/// Pulumi's SDK has lists and maps of scalars down to this depth.
pub(crate) const BUILT_IN_DEPTH: usize = 3;

/// The containers of a type that other packages use. Inside more than one of them, it is untyped there.
pub(crate) const EXPORTED: [Layer; 3] = [Layer::Ptr, Layer::Array, Layer::Map];

/// A type's own name, then that of each of [`EXPORTED`]. One that has no struct has no names.
pub(crate) fn export(api: &Api<'_>, names: &ApiNames<'_>, id: TypeId, home: String) -> Export {
    if !has_a_struct(api, id) {
        return Export::new(home, "");
    }
    let [pointer, array, map] = EXPORTED.map(|layer| names.stem(id, &[layer]).to_owned());
    Export { containers: Some(Containers { pointer, array, map }), ..Export::new(home, names.of(id)) }
}

/// What a file calls the package in `home`. Declared names start with a capital, and those of support have no `_`.
pub(crate) fn alias(home: &str) -> String {
    let prefix = if home.starts_with(|first: char| first.is_ascii_lowercase()) { "" } else { "x" };
    [prefix, &home.replace('_', "__").replace('/', "_")].concat()
}

/// What is wrapped around a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Ptr,
    Array,
    Map,
}

impl Layer {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Ptr => "Ptr",
            Self::Array => "Array",
            Self::Map => "Map",
        }
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Ptr => "*",
            Self::Array => "[]",
            Self::Map => "map[string]",
        }
    }
}

/// `name` and the suffix of each layer.
pub(crate) fn stem(name: &str, layers: &[Layer]) -> String {
    [name].into_iter().chain(layers.iter().map(|layer| layer.suffix())).collect()
}

/// The plain type `name` inside these layers.
pub(crate) fn wrapped(name: &str, layers: &[Layer]) -> String {
    layers.iter().rev().map(|layer| layer.prefix()).chain([name]).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scalar {
    Any,
    Bool,
    Float64,
    Int,
    String,
}

impl Scalar {
    /// Its plain type, and how the names of its containers begin in Pulumi's SDK.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Any => ("any", ""),
            Self::Bool => ("bool", "Bool"),
            Self::Float64 => ("float64", "Float64"),
            Self::Int => ("int", "Int"),
            Self::String => ("string", "String"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Core {
    Scalar(Scalar),
    Meta(Meta),
    Named(TypeId),
    Imported(usize),
}

/// A type as Go sees it.
pub(crate) struct Value {
    pub core: Core,
    /// From the inside out.
    pub layers: Vec<Layer>,
}

impl Value {
    pub fn of(api: &Api<'_>, names: &ApiNames<'_>, mut ty: &Type, optional: bool) -> Self {
        let mut layers = Vec::new();
        let core = loop {
            match ty {
                Type::Nullable(inner) => ty = inner,
                Type::List(inner) | Type::Map(inner) => {
                    layers.push(if matches!(ty, Type::List(_)) { Layer::Array } else { Layer::Map });
                    ty = inner;
                }
                Type::Boolean => break Core::Scalar(Scalar::Bool),
                Type::Integer { .. } => break Core::Scalar(Scalar::Int),
                Type::Number => break Core::Scalar(Scalar::Float64),
                Type::String | Type::Constant(_) => break Core::Scalar(Scalar::String),
                Type::Enum(choices) => match choices.id {
                    Some(id) => break Core::Named(id),
                    None => ty = &choices.base,
                },
                Type::Open(_) => {
                    layers.push(Layer::Map);
                    break Core::Scalar(Scalar::Any);
                }
                Type::Meta(meta) => break Core::Meta(*meta),
                Type::Named(id) if has_a_struct(api, *id) => break Core::Named(*id),
                Type::Imported(at) if layers.len() <= 1 && names.imports[*at].containers.is_some() => {
                    break Core::Imported(*at);
                }
                Type::Named(_) | Type::Imported(_) | Type::Any | Type::IntOrString => break Core::Scalar(Scalar::Any),
            }
        };
        layers.reverse();
        if optional && layers.is_empty() && core != Core::Scalar(Scalar::Any) {
            layers.push(Layer::Ptr);
        }
        Self { core, layers }
    }

    pub fn spell(&self, names: &ApiNames<'_>) -> Spelling {
        let layers = &*self.layers;
        match self.core {
            Core::Named(id) => Spelling { plain: wrapped(names.of(id), layers), stem: names.stem(id, layers).into() },
            Core::Imported(at) => {
                let export = &names.imports[at];
                let qualified = |name: &str| [&alias(&export.home), ".", name].concat();
                let stem = match (&export.containers, layers) {
                    (Some(containers), [Layer::Ptr]) => &containers.pointer,
                    (Some(containers), [Layer::Array]) => &containers.array,
                    (Some(containers), [Layer::Map]) => &containers.map,
                    _ => &export.input,
                };
                Spelling { plain: wrapped(&qualified(&export.input), layers), stem: qualified(stem) }
            }
            Core::Meta(meta) => {
                let name = ["metav1.", meta.name()].concat();
                Spelling { plain: wrapped(&name, layers), stem: stem(&name, layers) }
            }
            Core::Scalar(scalar) if layers.len() > BUILT_IN_DEPTH => {
                let stem = names.deep_stem(scalar, layers);
                Spelling { plain: [stem, "Value"].concat(), stem: stem.into() }
            }
            Core::Scalar(scalar) => {
                let (plain, name) = scalar.names();
                Spelling { plain: wrapped(plain, layers), stem: stem(&["pulumi.", name].concat(), layers) }
            }
        }
    }
}

/// An object with a key that no struct can send is left untyped, so that a program can give it as a map. A resource
/// has a field for such keys.
fn has_a_struct(api: &Api<'_>, id: TypeId) -> bool {
    api[id].is_body || api[id].fields.iter().all(|field| fits_a_tag(field.key))
}

pub(crate) struct Spelling {
    pub plain: String,
    /// What precedes `Input` and `Output`.
    stem: String,
}

impl Spelling {
    pub fn input(&self) -> [&str; 2] {
        [&self.stem, "Input"]
    }

    pub fn output(&self) -> [&str; 2] {
        [&self.stem, if self.stem == "pulumi." { "AnyOutput" } else { "Output" }]
    }
}
