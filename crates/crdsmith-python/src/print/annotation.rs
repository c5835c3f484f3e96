//! Writes types as annotations. Pulumi's runtime reads them too, to translate the names of members into keys.

use crdsmith_model::{Enum, Literal, Side, Type, TypeId};

use super::imports::ModuleImports;
use super::syntax;
use crate::lowered::{ExternalName, ImportedClass};

/// Inside this many lists and maps, a value is no longer wrapped in `pulumi.Input`. `pulumi.Input[T]` expands to a
/// union that has `T` twice, so each level doubles the time that Python takes to resolve the annotation.
const DEEPEST_INPUT: usize = 6;
/// Inside more lists and maps than this, a value is `Any`, because Python's parser and `typing` both limit nesting.
const DEEPEST_CONTAINER: usize = 32;

/// Which of an object's classes an annotation names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObjectForm {
    /// `FooArgs`. Pulumi translates the keys of a dict only if the attribute's annotation names this class alone.
    Args,
    /// `FooArgsDict`.
    Dict,
    /// `Union[FooArgs, FooArgsDict]`, in a resource's constructor.
    ArgsOrDict,
    /// `Foo`.
    Output,
}

/// Writes the annotations of one form in one module.
pub(crate) struct AnnotationWriter<'a> {
    pub imports: &'a ModuleImports,
    pub form: ObjectForm,
    /// The module through which this version's classes are reached, if they are not in scope.
    pub qualifier: Option<ExternalName>,
    /// The settled name of a type's class.
    pub class_of: &'a dyn Fn(TypeId) -> &'a str,
    /// In the order of `Api::imports`.
    pub imported_classes: &'a [ImportedClass],
}

impl AnnotationWriter<'_> {
    /// Appends the annotation of a member, such as `pulumi.Input[Optional[str]]`.
    pub fn push(&self, text: &mut String, ty: &Type, optional: bool) {
        self.push_wrapped(text, ty, optional, 0);
    }

    /// Appends a type with `pulumi.Input` and `Optional` around it. `depth` counts the enclosing lists and maps.
    fn push_wrapped(&self, text: &mut String, ty: &Type, optional: bool, depth: usize) {
        if let Type::Nullable(inner) = ty {
            return self.push_wrapped(text, inner, true, depth);
        }
        if (self.is_input() && matches!(ty, Type::Any)) || depth > DEEPEST_CONTAINER {
            return text.push_str(self.name(ExternalName::Any));
        }
        let accepts_outputs = self.is_input() && depth < DEEPEST_INPUT;
        if accepts_outputs && optional && matches!(ty, Type::Open(_)) {
            // In a union of a class and a mapping, Pulumi finds the class only if `None` comes last.
            text.extend([self.name(ExternalName::Optional), "["]);
            self.push_wrapped(text, ty, false, depth);
            return text.push(']');
        }
        if accepts_outputs {
            text.extend([self.name(ExternalName::Pulumi), ".Input["]);
        }
        if optional {
            text.extend([self.name(ExternalName::Optional), "["]);
        }
        self.push_bare(text, ty, depth);
        if optional {
            text.push(']');
        }
        if accepts_outputs {
            text.push(']');
        }
    }

    /// Appends a type with nothing around it.
    fn push_bare(&self, text: &mut String, ty: &Type, depth: usize) {
        use ExternalName::{Any, Bool, Float, Int, Mapping, Meta, Sequence, Str, Union};
        match ty {
            Type::Boolean => text.push_str(self.name(Bool)),
            Type::Integer { .. } => text.push_str(self.name(Int)),
            Type::Number => text.push_str(self.name(Float)),
            Type::String | Type::Constant(_) => text.push_str(self.name(Str)),
            Type::IntOrString if self.is_input() => {
                text.extend([self.name(Union), "[", self.name(Int), ", ", self.name(Str), "]"]);
            }
            Type::AlsoIntOrString(declared) if self.is_input() => {
                let number = if **declared == Type::Number { Float } else { Int };
                text.extend([self.name(Union), "[", self.name(number), ", ", self.name(Str), "]"]);
            }
            Type::Any | Type::IntOrString => text.push_str(self.name(Any)),
            Type::Enum(choices) => self.push_enum(text, choices, depth),
            Type::Named(id) => self.push_named(text, *id),
            Type::Imported(index) => {
                let class = &self.imported_classes[*index];
                let side = if self.is_input() { Side::Input } else { Side::Output };
                self.push_object(text, &[self.imports.use_module_of(class, side), ".", class.export.name(side)]);
            }
            Type::Open(id) if self.is_input() => {
                text.extend([self.name(Union), "["]);
                self.push_named(text, *id);
                text.push_str(", ");
                self.push_free_form_map(text);
                text.push(']');
            }
            Type::Open(_) => self.push_free_form_map(text),
            Type::Meta(meta) if self.is_input() => self.push_object(text, &[self.name(Meta), ".", meta.name(), "Args"]),
            Type::Meta(meta) => text.extend([self.name(Meta), ".outputs.", meta.name()]),
            Type::List(element) => {
                text.extend([self.name(Sequence), "["]);
                self.push_wrapped(text, element, false, depth + 1);
                text.push(']');
            }
            Type::Map(element) => {
                text.extend([self.name(Mapping), "[", self.name(Str), ", "]);
                self.push_wrapped(text, element, false, depth + 1);
                text.push(']');
            }
            Type::Nullable(inner) | Type::AlsoIntOrString(inner) => self.push_bare(text, inner, depth),
        }
    }

    fn push_enum(&self, text: &mut String, Enum { base, values, .. }: &Enum, depth: usize) {
        // `Literal` cannot hold a float. Pulumi also gives every number as a float, unless an output is annotated `int`.
        let can_be_literal =
            if self.is_input() { *base != Type::Number } else { matches!(base, Type::String | Type::Boolean) };
        if !can_be_literal {
            return self.push_bare(text, base, depth);
        }
        text.push_str(self.name(ExternalName::Literal));
        for (index, value) in values.iter().enumerate() {
            text.push_str(if index == 0 { "[" } else { ", " });
            match value {
                Literal::Boolean(value) => text.push_str(if *value { "True" } else { "False" }),
                Literal::Number(digits) => text.push_str(digits),
                Literal::Text(value) => syntax::push_string(text, value),
            }
        }
        text.push(']');
    }

    fn push_named(&self, text: &mut String, id: TypeId) {
        let class = (self.class_of)(id);
        match self.qualifier {
            Some(module) => self.push_object(text, &[self.name(module), ".", class]),
            None => self.push_object(text, &[class]),
        }
    }

    fn push_free_form_map(&self, text: &mut String) {
        use ExternalName::{Any, Mapping, Str};
        text.extend([self.name(Mapping), "[", self.name(Str), ", ", self.name(Any), "]"]);
    }

    /// Appends an object in this writer's form. `class` has the parts of the name of its `Args` or output class.
    fn push_object(&self, text: &mut String, class: &[&str]) {
        let class = class.iter().copied();
        match self.form {
            ObjectForm::Args | ObjectForm::Output => text.extend(class),
            ObjectForm::Dict => text.extend(class.chain(["Dict"])),
            ObjectForm::ArgsOrDict => {
                text.extend([self.name(ExternalName::Union), "["]);
                text.extend(class.clone());
                text.push_str(", ");
                text.extend(class);
                text.push_str("Dict]");
            }
        }
    }

    fn is_input(&self) -> bool {
        self.form != ObjectForm::Output
    }

    fn name(&self, name: ExternalName) -> &'static str {
        self.imports.use_name(name)
    }
}
