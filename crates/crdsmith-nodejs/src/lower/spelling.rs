//! Spells the model's types in TypeScript, and finds the imports that the spellings need.

use std::collections::BTreeSet;

use crdsmith_model::{Side, Type};

use super::VersionNames;
use super::names::side_file;
use crate::syntax;

/// `import type * as <alias> from "<path>"`.
pub(crate) struct TypeImport {
    pub alias: String,
    pub path: String,
}

impl TypeImport {
    pub fn new(alias: impl Into<String>, path: impl Into<String>) -> Self {
        Self { alias: alias.into(), path: path.into() }
    }
}

/// Spells types as one file sees them.
#[derive(Clone, Copy)]
pub(crate) struct Speller<'n> {
    names: &'n VersionNames<'n>,
    pub side: Side,
    /// What the file calls this version's types. Empty in the file that declares them.
    own_alias: &'static str,
    /// What the file calls the official SDK's types.
    official_alias: &'static str,
    /// By `TypeId::index`, names that take the place of the types' own. It may be empty.
    shared_names: &'n [Option<&'n str>],
}

impl<'n> Speller<'n> {
    /// For `types/<module>/<version>/input` or `output`.
    pub fn in_type_file(names: &'n VersionNames<'n>, side: Side) -> Self {
        Self { names, side, own_alias: "", official_alias: "kubernetes", shared_names: &[] }
    }

    /// For the file of a resource, which uses both sides.
    pub fn in_resource_file(names: &'n VersionNames<'n>, side: Side) -> Self {
        let (own_alias, official_alias) = side.pick(("inputs", "kubernetesInputs"), ("outputs", "kubernetesOutputs"));
        Self { names, side, own_alias, official_alias, shared_names: &[] }
    }

    /// For the members of a shape that several Kinds have, which must name no Kind either.
    pub fn with_shared_names(self, shared_names: &'n [Option<&'n str>]) -> Self {
        Self { shared_names, ..self }
    }

    /// The import of the official SDK's types.
    pub fn official_import(self) -> TypeImport {
        TypeImport::new(self.official_alias, format!("@pulumi/kubernetes/types/{}", side_file(self.side)))
    }

    /// The import of this version's types. `types_root` is the relative path of the folder `types`.
    pub fn own_import(self, types_root: &str) -> TypeImport {
        TypeImport::new(self.own_alias, format!("{types_root}/{}/{}", self.names.folder, side_file(self.side)))
    }

    /// The imports of the other modules and versions that `types` use.
    pub fn foreign_imports<'t>(self, types: impl Iterator<Item = &'t Type>, types_root: &str) -> Vec<TypeImport> {
        let homes: BTreeSet<&str> =
            types.filter_map(Type::imported).map(|index| self.names.imports[index].home.as_str()).collect();
        let import =
            |home| TypeImport::new(self.foreign_alias(home), format!("{types_root}/{home}/{}", side_file(self.side)));
        homes.into_iter().map(import).collect()
    }

    /// `input$core$v1`. No other name has a `$`, so an alias never clashes.
    fn foreign_alias(self, home: &str) -> String {
        format!("{}${}", side_file(self.side), home.replace('/', "$"))
    }

    /// Appends the type of a member or element. An input also takes a promise or an output of its value.
    pub fn push_wrapped(self, text: &mut String, ty: &Type, or_undefined: bool) {
        if self.side == Side::Output || *ty == Type::Any {
            return self.push_plain(text, ty);
        }
        text.push_str("pulumi.Input<");
        self.push_plain(text, ty);
        // With `undefined` inside the brackets, a program can pass an `Output<T | undefined>`.
        text.push_str(if or_undefined { " | undefined>" } else { ">" });
    }

    /// Appends a type with no `pulumi.Input` around the whole.
    pub fn push_plain(self, text: &mut String, ty: &Type) {
        match ty {
            Type::Any => text.push_str("any"),
            Type::Boolean => text.push_str("boolean"),
            Type::Integer { .. } | Type::Number => text.push_str("number"),
            Type::String => text.push_str("string"),
            Type::IntOrString => text.push_str("number | string"),
            Type::AlsoIntOrString(_) if self.side == Side::Input => text.push_str("number | string"),
            Type::AlsoIntOrString(declared) => self.push_plain(text, declared),
            Type::Constant(value) => text.push_str(&syntax::string(value)),
            Type::Enum(choices) => text.push_str(&syntax::union(&choices.values)),
            Type::Named(id) | Type::Open(id) => {
                if !self.own_alias.is_empty() {
                    text.extend([self.own_alias, "."]);
                }
                let shared_name = self.shared_names.get(id.index()).copied().flatten();
                text.push_str(shared_name.unwrap_or(&self.names.types[*id]));
            }
            Type::Imported(index) => {
                let export = &self.names.imports[*index];
                text.extend([&self.foreign_alias(&export.home), ".", export.name(self.side)]);
            }
            Type::Meta(meta) => text.extend([self.official_alias, ".meta.v1.", meta.name()]),
            Type::List(item) => {
                let is_union = self.side == Side::Output
                    && matches!(**item, Type::Enum(_) | Type::IntOrString | Type::Nullable(_));
                text.push_str(if is_union { "(" } else { "" });
                self.push_wrapped(text, item, false);
                text.push_str(if is_union { ")[]" } else { "[]" });
            }
            Type::Map(value) => {
                text.push_str("{ [key: string]: ");
                self.push_wrapped(text, value, false);
                text.push_str(" }");
            }
            Type::Nullable(inner) => {
                self.push_plain(text, inner);
                text.push_str(" | null");
            }
        }
    }
}
