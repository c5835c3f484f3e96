//! Prints `types/<module>/<version>/input` and `output`, and spells types for other printers.

use std::collections::BTreeSet;

use crdsmith_emit::{Code, Sink, comment};
use crdsmith_model::{Api, Doc, Field, NamedType, Side, Type, TypeId};

use crate::names::ApiNames;
use crate::source::{self, Form};
use crate::syntax;

/// The name of a side's files, here and in the official SDK.
pub(crate) fn file(side: Side) -> &'static str {
    side.pick("input", "output")
}

pub(crate) fn write(form: Form, api: &Api<'_>, names: &ApiNames<'_>, sink: &mut dyn Sink) {
    for side in Side::BOTH {
        let stem = format!("types/{}/{}", names.folder, file(side));
        let speller = Speller { names, side, own: "", meta: "kubernetes." };
        source::write_types(form, &stem, sink, |code| print(code, api, speller));
    }
}

fn print(code: &mut Code, api: &Api<'_>, speller: Speller<'_>) {
    let Speller { names, side, .. } = speller;
    let has = |named: &NamedType<'_>| side.pick(named.is_input, named.is_any_output);
    let present = || api.types().filter(|(_, named)| has(named));
    let field_types = || present().flat_map(|(_, named)| &named.fields).map(|field| &field.ty);
    if present().next().is_none() {
        return code.line("export {};");
    }
    if side == Side::Input && field_types().any(|ty| *ty != Type::Any) {
        source::import_types(code, "pulumi", "@pulumi/pulumi");
    }
    if field_types().any(|ty| matches!(ty.innermost(), Type::Meta(_))) {
        source::import_types(code, "kubernetes", &format!("@pulumi/kubernetes/types/{}", file(side)));
    }
    speller.import(code, field_types(), "../..");

    let declarations = api.declarations(has);
    let declaration = |id: TypeId| declarations[id.index()];
    // A shared interface keeps its description only if that is true of all its names.
    let mut described = vec![true; declarations.len()];
    for (id, named) in present() {
        described[declaration(id).index()] &= named.description == api[declaration(id)].description;
    }
    for (id, named) in present().filter(|&(id, _)| declaration(id) == id) {
        code.blank();
        syntax::doc(code, if described[id.index()] { named.description } else { "" }, None);
        code.block(format_args!("export interface {} {{", names.of(id)), "}", |code| {
            named.fields.iter().for_each(|field| speller.member(code, field, None));
            speller.other_members(code, named);
        });
    }
    for (index, (id, _)) in present().filter(|&(id, _)| declaration(id) != id).enumerate() {
        if index == 0 {
            code.blank();
        }
        code.join(&["export type ", names.of(id), " = ", names.of(declaration(id)), ";"]);
    }
}

/// Every object inherits these, so an object that does not set one still has a function there.
pub(crate) fn is_inherited(key: &str) -> bool {
    matches!(key, "constructor" | "hasOwnProperty" | "isPrototypeOf" | "propertyIsEnumerable")
        || matches!(key, "toLocaleString" | "toString" | "valueOf")
}

/// Spells types as one file sees them.
#[derive(Clone, Copy)]
pub(crate) struct Speller<'n> {
    pub names: &'n ApiNames<'n>,
    pub side: Side,
    /// What goes before the name of a type of this version.
    pub own: &'static str,
    /// What goes before `meta.v1` of the official SDK.
    pub meta: &'static str,
}

impl Speller<'_> {
    /// Imports the other modules and versions that these types need. `root` leads to the folder of all types.
    pub fn import<'t>(self, code: &mut Code, types: impl Iterator<Item = &'t Type>, root: &str) {
        let homes: BTreeSet<_> = types.filter_map(Type::imported).map(|at| &self.names.imports[at].home).collect();
        for home in homes {
            source::import_types(code, &self.alias(home), &format!("{root}/{home}/{}", file(self.side)));
        }
    }

    /// No other name has a `$`.
    fn alias(self, home: &str) -> String {
        format!("{}${}", file(self.side), home.replace('/', "$"))
    }

    /// Prints a member of an interface.
    pub fn member(self, code: &mut Code, field: &Field<'_>, deprecation: Option<&str>) {
        syntax::doc(code, &comment::of_field(&field.doc), deprecation);
        code.line_with(|text| {
            let optional = self.side == Side::Input && !field.required;
            text.extend([&*syntax::key(field.key), if optional { "?: " } else { ": " }]);
            // With `undefined` inside, a program can pass an `Output<T | undefined>`.
            self.slot(text, &field.ty, if optional { " | undefined" } else { "" });
            if optional && is_inherited(field.key) {
                text.push_str(" | globalThis.Function");
            }
            text.push(';');
        });
    }

    /// Prints the members of an interface that are not its type's fields.
    pub fn other_members(self, code: &mut Code, named: &NamedType<'_>) {
        // crd2pulumi adds `_` to this key, on the wire too. Programs that use its spelling must still compile.
        let field = |key| named.fields.iter().find(|field| field.key == key);
        if let Some(real) = field("pulumi").filter(|_| field("pulumi_").is_none()) {
            let legacy = Field { key: "pulumi_", required: false, doc: Doc::default(), ..real.clone() };
            self.member(code, &legacy, Some("crd2pulumi's spelling, which the cluster does not know. Use `pulumi`."));
        }
        if named.open {
            syntax::doc(code, "The API server keeps fields that the CRD does not declare.", None);
            code.line("[key: string]: any;");
        }
    }

    /// A place for a value, which on the input side also takes a promise or an output.
    fn slot(self, text: &mut String, ty: &Type, alternative: &str) {
        if self.side == Side::Output || *ty == Type::Any {
            return self.value(text, ty);
        }
        text.push_str("pulumi.Input<");
        self.value(text, ty);
        text.extend([alternative, ">"]);
    }

    pub fn value(self, text: &mut String, ty: &Type) {
        match ty {
            Type::Any => text.push_str("any"),
            Type::Boolean => text.push_str("boolean"),
            Type::Integer { .. } | Type::Number => text.push_str("number"),
            Type::String => text.push_str("string"),
            Type::IntOrString => text.push_str("number | string"),
            Type::Constant(value) => text.push_str(&syntax::string(value)),
            Type::Enum(choices) => text.push_str(&syntax::union(&choices.values)),
            Type::Named(id) | Type::Open(id) => text.extend([self.own, self.names.of(*id)]),
            Type::Imported(at) => {
                let export = &self.names.imports[*at];
                text.extend([&self.alias(&export.home), ".", export.name(self.side)]);
            }
            Type::Meta(meta) => text.extend([self.meta, "meta.v1.", meta.name()]),
            Type::List(item) => {
                let is_union = self.side == Side::Output
                    && matches!(**item, Type::Enum(_) | Type::IntOrString | Type::Nullable(_));
                text.push_str(if is_union { "(" } else { "" });
                self.slot(text, item, "");
                text.push_str(if is_union { ")[]" } else { "[]" });
            }
            Type::Map(value) => {
                text.push_str("{ [key: string]: ");
                self.slot(text, value, "");
                text.push_str(" }");
            }
            Type::Nullable(inner) => {
                self.value(text, inner);
                text.push_str(" | null");
            }
        }
    }
}
