//! Prints the modules that hold input and output types.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::{Api, Side, TypeId};

use crate::annotation::{Form, Speller};
use crate::classes::{self, members_of};
use crate::layout::{File, Layout};
use crate::members::Owner;
use crate::names::{self, ApiNames};
use crate::source::{self, INDENT, Words};

pub(crate) fn write<'a>(api: &'a Api<'a>, names: &ApiNames<'_>, layout: &Layout<'_>, sink: &mut dyn Sink) {
    for (index, file) in layout.files.iter().enumerate() {
        if !file.declared.is_empty() || !file.exported.is_empty() {
            let path = format!("{}/{}/{}.py", names.folder, names::package(layout.side), file.stem);
            sink.file(path, Printer { api, names, layout, file, index }.module());
        }
    }
}

struct Printer<'p> {
    api: &'p Api<'p>,
    names: &'p ApiNames<'p>,
    layout: &'p Layout<'p>,
    file: &'p File<'p>,
    /// The file's place in the layout.
    index: usize,
}

impl<'p> Printer<'p> {
    fn module(&self) -> String {
        let (words, classes) = self.classes();
        let kinds: Vec<_> =
            self.file.kinds.iter().map(|it| if it.is_built_in { "built-in Kinds" } else { &*it.gvk.kind }).collect();
        let side = if self.layout.side == Side::Input { "Input" } else { "Output" };
        let mut head = source::start(&format!("{side} types of {}.", kinds.join(", ")));
        words.import(&mut head, "....");
        self.imports(&mut head);
        if !self.file.exported.is_empty() {
            head.blank();
            head.block("__all__ = [", "]", |code| self.list(code, &self.file.exported, "\""));
        }
        [head.finish(), classes, self.aliases()].concat()
    }

    fn name(&self, id: TypeId) -> &'p str {
        self.names.of(id, self.layout.side)
    }

    fn classes(&self) -> (Words, String) {
        let declared = &self.file.declared;
        let members: Vec<_> = declared.iter().map(|&id| members_of(&self.api[id], Owner::Type)).collect();
        let member_names = members.iter().flatten().map(|member| &*member.name);
        let words = Words::beside(declared.iter().map(|&id| self.name(id)).chain(member_names));
        let forms: &[Form] = if self.layout.side == Side::Input { &[Form::Class, Form::Dict] } else { &[Form::Output] };

        let mut code = Code::new(INDENT);
        let name = |id| self.name(self.layout.declaration(id));
        for (&id, members) in declared.iter().zip(&members) {
            let doc = if self.layout.is_described(id) { self.api[id].description } else { "" };
            for &form in forms {
                source::gap(&mut code);
                let speller = Speller { words: &words, form, through: None, name: &name, imports: &self.names.imports };
                classes::class(&mut code, &speller, self.name(id), doc, members.iter());
            }
        }
        (words, code.finish())
    }

    fn imports(&self, code: &mut Code) {
        let fields = self.file.declared.iter().flat_map(|&id| &self.api[id].fields);
        let inner = fields.filter_map(|field| field.ty.named_on(self.layout.side));
        let needed = inner.chain(self.file.exported.iter().copied()).map(|id| self.layout.declaration(id));
        let mut foreign: Vec<_> = needed.filter(|&id| self.layout.home(id) != self.index).collect();
        let stem = |id| &*self.layout.files[self.layout.home(id)].stem;
        foreign.sort_unstable();
        foreign.dedup();
        foreign.sort_unstable_by_key(|&id| (stem(id), self.name(id)));
        for ids in foreign.chunk_by(|&a, &b| stem(a) == stem(b)) {
            code.block(format_args!("from .{} import (", stem(ids[0])), ")", |code| self.list(code, ids, ""));
        }
    }

    fn list(&self, code: &mut Code, ids: &[TypeId], quote: &str) {
        for &id in ids {
            for suffix in names::suffixes(self.layout.side) {
                code.join(&[quote, self.name(id), suffix, quote, ","]);
            }
        }
    }

    fn aliases(&self) -> String {
        let mut aliases = self.file.exported.iter().filter(|&&id| self.layout.declaration(id) != id).peekable();
        let mut code = Code::new(INDENT);
        if aliases.peek().is_some() {
            code.line(if self.file.declared.is_empty() { "" } else { "\n" });
        }
        for &id in aliases {
            for suffix in names::suffixes(self.layout.side) {
                code.join(&[self.name(id), suffix, " = ", self.name(self.layout.declaration(id)), suffix]);
            }
        }
        code.finish()
    }
}
