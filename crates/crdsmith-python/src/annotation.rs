//! Spells the model's types as annotations, which Pulumi's runtime reads too, to translate keys.

use crdsmith_emit::Export;
use crdsmith_model::{Enum, Literal, Side, Type, TypeId};

use crate::source::{Word, Words};
use crate::syntax;

/// `pulumi.Input[T]` holds `T` twice, so the time to resolve an annotation doubles with each.
const DEEPEST_INPUT: usize = 6;
/// Python's parser and `typing` both limit nesting.
const DEEPEST_CONTAINER: usize = 32;

/// How an object is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// As its `Args` class alone, which Pulumi needs of a getter in order to translate a dict's keys.
    Class,
    Dict,
    /// As either, in a resource's constructor.
    Either,
    Output,
}

pub(crate) struct Speller<'s> {
    pub words: &'s Words,
    pub form: Form,
    /// The module that named types are reached through, if they are not in scope.
    pub through: Option<Word>,
    pub name: &'s dyn Fn(TypeId) -> &'s str,
    pub imports: &'s [Export],
}

impl Speller<'_> {
    /// Appends the annotation of a member.
    pub fn member(&self, text: &mut String, ty: &Type, optional: bool) {
        self.value(text, ty, optional, 0);
    }

    fn value(&self, text: &mut String, ty: &Type, optional: bool, depth: usize) {
        let word = |word| self.words.get(word);
        match ty {
            Type::Nullable(inner) => return self.value(text, inner, true, depth),
            Type::Any if self.form != Form::Output => return text.push_str(word(Word::Any)),
            _ if depth > DEEPEST_CONTAINER => return text.push_str(word(Word::Any)),
            _ => {}
        }
        let deferred = self.form != Form::Output && depth < DEEPEST_INPUT;
        if deferred && optional && matches!(ty, Type::Open(_)) {
            // Pulumi finds the class beside a mapping only if `None` comes last.
            text.extend([word(Word::Optional), "["]);
            self.value(text, ty, false, depth);
            return text.push(']');
        }
        if deferred {
            text.extend([word(Word::Pulumi), ".Input["]);
        }
        if optional {
            text.extend([word(Word::Optional), "["]);
        }
        self.plain(text, ty, depth);
        text.push_str(&"]]"[..usize::from(deferred) + usize::from(optional)]);
    }

    fn plain(&self, text: &mut String, ty: &Type, depth: usize) {
        let word = |word| self.words.get(word);
        match ty {
            Type::Boolean => text.push_str(word(Word::Bool)),
            Type::Integer { .. } => text.push_str(word(Word::Int)),
            Type::Number => text.push_str(word(Word::Float)),
            Type::String | Type::Constant(_) => text.push_str(word(Word::Str)),
            Type::IntOrString if self.form != Form::Output => {
                text.extend([word(Word::Union), "[", word(Word::Int), ", ", word(Word::Str), "]"]);
            }
            Type::Any | Type::IntOrString => text.push_str(word(Word::Any)),
            Type::Enum(choices) => self.literal(text, choices, depth),
            Type::Named(id) => self.named(text, *id),
            Type::Imported(at) => {
                let (export, side) =
                    (&self.imports[*at], if self.form == Form::Output { Side::Output } else { Side::Input });
                self.object(text, &[&self.words.version(&export.home, side), ".", export.name(side)]);
            }
            Type::Open(_) if self.form == Form::Output => self.free_form(text),
            Type::Open(id) => {
                text.extend([word(Word::Union), "["]);
                self.named(text, *id);
                text.push_str(", ");
                self.free_form(text);
                text.push(']');
            }
            Type::Meta(meta) if self.form == Form::Output => text.extend([word(Word::Meta), ".outputs.", meta.name()]),
            Type::Meta(meta) => self.object(text, &[word(Word::Meta), ".", meta.name(), "Args"]),
            Type::List(element) => self.container(text, &[word(Word::Sequence), "["], element, depth),
            Type::Map(element) => {
                self.container(text, &[word(Word::Mapping), "[", word(Word::Str), ", "], element, depth);
            }
            Type::Nullable(inner) => self.plain(text, inner, depth),
        }
    }

    fn literal(&self, text: &mut String, Enum { base, values, .. }: &Enum, depth: usize) {
        // `Literal` cannot hold a float, and Pulumi gives an output as one unless its annotation is `int`.
        if *base == Type::Number || (self.form == Form::Output && !matches!(base, Type::String | Type::Boolean)) {
            return self.plain(text, base, depth);
        }
        text.push_str(self.words.get(Word::Literal));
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

    fn named(&self, text: &mut String, id: TypeId) {
        match self.through {
            Some(module) => self.object(text, &[self.words.get(module), ".", (self.name)(id)]),
            None => self.object(text, &[(self.name)(id)]),
        }
    }

    fn free_form(&self, text: &mut String) {
        let [mapping, key, value] = [Word::Mapping, Word::Str, Word::Any].map(|word| self.words.get(word));
        text.extend([mapping, "[", key, ", ", value, "]"]);
    }

    fn container(&self, text: &mut String, opening: &[&str], element: &Type, depth: usize) {
        text.extend(opening.iter().copied());
        self.value(text, element, false, depth + 1);
        text.push(']');
    }

    fn object(&self, text: &mut String, class: &[&str]) {
        let class = class.iter().copied();
        match self.form {
            Form::Class | Form::Output => text.extend(class),
            Form::Dict => text.extend(class.chain(["Dict"])),
            Form::Either => {
                text.extend([self.words.get(Word::Union), "["].into_iter().chain(class.clone()));
                text.extend([", "].into_iter().chain(class).chain(["Dict]"]));
            }
        }
    }
}
