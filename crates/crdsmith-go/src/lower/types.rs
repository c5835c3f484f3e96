//! Maps the model's types to Go types.

use crdsmith_model::{Api, Meta, Type, TypeId};

use crate::lowered::{ImportedType, PackageNames, Scalar, TypeSpelling, Wrapper, wrapped_stem, wrapped_type};

/// Pulumi's SDK has inputs and outputs for scalars inside up to this many lists and maps.
pub(crate) const DEEPEST_IN_PULUMI_SDK: usize = 3;

/// The import path of the official SDK's metadata types, and the alias that generated files give it.
pub(super) const META_IMPORT_PATH: &str = "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/meta/v1";
pub(super) const META_ALIAS: &str = "metav1";

/// What is left of a type without its pointers, lists and maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BaseType {
    Scalar(Scalar),
    /// A struct of the official Kubernetes SDK.
    Meta(Meta),
    /// A struct or enum of this package.
    Named(TypeId),
    /// A struct of another generated package, by its index in `Api::imports`.
    Imported(usize),
}

/// A type as Go sees it: `map[string][]Foo` is the base `Foo` inside an array and a map.
pub(crate) struct GoType {
    pub base: BaseType,
    /// From the inside out.
    pub wrappers: Vec<Wrapper>,
}

impl GoType {
    /// An `optional` value becomes a pointer, unless its type can be nil anyway.
    pub fn of(api: &Api<'_>, names: &PackageNames<'_>, mut ty: &Type, optional: bool) -> Self {
        let mut wrappers = Vec::new();
        let base = loop {
            match ty {
                Type::Nullable(inner) => ty = inner,
                // Inputs and outputs share the plain struct, whose field programs read as the declared type.
                Type::AlsoIntOrString(declared) => ty = declared,
                Type::List(element) => {
                    wrappers.push(Wrapper::Array);
                    ty = element;
                }
                Type::Map(element) => {
                    wrappers.push(Wrapper::Map);
                    ty = element;
                }
                Type::Boolean => break BaseType::Scalar(Scalar::Bool),
                Type::Integer { .. } => break BaseType::Scalar(Scalar::Int),
                Type::Number => break BaseType::Scalar(Scalar::Float64),
                Type::String | Type::Constant(_) => break BaseType::Scalar(Scalar::String),
                Type::Enum(choices) => match choices.id {
                    Some(id) => break BaseType::Named(id),
                    None => ty = &choices.base,
                },
                Type::Open(_) => {
                    wrappers.push(Wrapper::Map);
                    break BaseType::Scalar(Scalar::Any);
                }
                Type::Meta(meta) => break BaseType::Meta(*meta),
                Type::Named(id) if is_typed_as_struct(api, *id) => break BaseType::Named(*id),
                // The other package has containers for one wrapper only, so inside two wrappers its type is `any`.
                Type::Imported(index) if wrappers.len() <= 1 && names.imports[*index].names.is_some() => {
                    break BaseType::Imported(*index);
                }
                Type::Named(_) | Type::Imported(_) | Type::Any | Type::IntOrString => {
                    break BaseType::Scalar(Scalar::Any);
                }
            }
        };
        wrappers.reverse();
        if optional && wrappers.is_empty() && base != BaseType::Scalar(Scalar::Any) {
            wrappers.push(Wrapper::Pointer);
        }
        Self { base, wrappers }
    }

    /// Writes the type with the package's settled names.
    pub fn spell(&self, names: &PackageNames<'_>) -> TypeSpelling {
        let wrappers = &*self.wrappers;
        match self.base {
            BaseType::Named(id) => {
                TypeSpelling { plain: wrapped_type(&names[id].name, wrappers), stem: names[id].stem(wrappers).into() }
            }
            BaseType::Imported(index) => spell_imported(&names.imports[index], wrappers),
            BaseType::Meta(meta) => {
                let name = [META_ALIAS, ".", meta.name()].concat();
                TypeSpelling { plain: wrapped_type(&name, wrappers), stem: wrapped_stem(&name, wrappers) }
            }
            BaseType::Scalar(scalar) if wrappers.len() > DEEPEST_IN_PULUMI_SDK => {
                let stem = names.deep_stems.get(&(scalar, wrappers.to_vec())).cloned().unwrap_or_default();
                TypeSpelling { plain: [&stem, "Value"].concat(), stem }
            }
            BaseType::Scalar(scalar) => spell_scalar(scalar, wrappers),
        }
    }
}

fn spell_scalar(scalar: Scalar, wrappers: &[Wrapper]) -> TypeSpelling {
    TypeSpelling { plain: wrapped_type(scalar.plain(), wrappers), stem: wrapped_stem(scalar.pulumi_stem(), wrappers) }
}

fn spell_imported(import: &ImportedType, wrappers: &[Wrapper]) -> TypeSpelling {
    let Some(names) = &import.names else { return spell_scalar(Scalar::Any, wrappers) };
    let qualified = |name: &str| [&import.alias, ".", name].concat();
    let stem = match wrappers {
        [Wrapper::Pointer] => &names.containers.pointer,
        [Wrapper::Array] => &names.containers.array,
        [Wrapper::Map] => &names.containers.map,
        _ => &names.plain,
    };
    TypeSpelling { plain: wrapped_type(&qualified(&names.plain), wrappers), stem: qualified(stem) }
}

/// Whether a property that holds this object has the object's struct as its type.
///
/// If the object has a key that no struct can send, the property is `any`, so that a program can give a map. The body
/// of a resource always has a struct, because a resource takes such keys in `OtherProperties`.
pub(crate) fn is_typed_as_struct(api: &Api<'_>, id: TypeId) -> bool {
    api[id].is_body || api[id].fields.iter().all(|field| fits_struct_tag(field.key))
}

/// Whether a struct field can have this key. Pulumi skips a field whose tag is empty, and cuts a tag at a comma.
pub(super) fn fits_struct_tag(key: &str) -> bool {
    !key.is_empty() && !key.contains(',')
}
