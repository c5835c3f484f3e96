//! Writes the names of classes in one file, and then the file's `package` and `import` lines.

use std::borrow::Cow;
use std::cell::Cell;

use crdsmith_emit::{Code, MARK, Sink};

use crate::library::{LibraryClass, LibraryClassSet};
use crate::lowered::{JavaType, SourceFile};

/// Remembers which library classes a file has mentioned, so that it imports those and no others.
pub(crate) struct Imports<'a> {
    file: &'a SourceFile,
    mentioned: Cell<LibraryClassSet>,
}

impl<'a> Imports<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        Self { file, mentioned: Cell::default() }
    }

    /// The name of a library class in this file.
    pub fn class(&self, class: LibraryClass) -> &'static str {
        if self.file.shadowed.contains(class) {
            return class.full_name();
        }
        self.mentioned.set(self.mentioned.get().with(class));
        class.simple_name()
    }

    /// A type as this file writes it.
    pub fn spell(&self, ty: &JavaType) -> String {
        let mut text = String::with_capacity(64);
        self.push_type(&mut text, ty);
        text
    }

    fn push_type(&self, text: &mut String, ty: &JavaType) {
        self.push_erased(text, ty);
        for (index, argument) in ty.arguments().iter().enumerate() {
            text.push_str(if index == 0 { "<" } else { ", " });
            self.push_type(text, argument);
        }
        if ty.is_generic() {
            text.push('>');
        }
    }

    /// Appends a type without its type arguments.
    pub fn push_erased(&self, text: &mut String, ty: &JavaType) {
        match ty {
            JavaType::Library(class, _) => text.push_str(self.class(*class)),
            JavaType::WholeDouble => text.push_str(self.class(LibraryClass::Double)),
            JavaType::Generated { class, is_qualified: true } => text.extend([&*class.package, ".", &class.simple]),
            JavaType::Generated { class, is_qualified: false } => text.push_str(&class.simple),
        }
    }

    /// Puts the header before `declaration`, and gives the file to the sink.
    pub fn finish(self, declaration: Code, sink: &mut dyn Sink) {
        let library = self.mentioned.get().iter().filter(|class| !class.is_in_java_lang());
        let mut imports: Vec<Cow<'_, str>> = library.map(|class| class.full_name().into()).collect();
        imports.extend(self.file.imports.iter().map(|class| class.full().into()));
        imports.sort_unstable();
        imports.dedup();

        let declaration = declaration.finish();
        let mut text = String::with_capacity(declaration.len() + 1024);
        text.extend(["// ", MARK, "\n\npackage ", &self.file.class.package, ";\n\n"]);
        for import in &imports {
            text.extend(["import ", import, ";\n"]);
        }
        if !imports.is_empty() {
            text.push('\n');
        }
        text.push_str(&declaration);
        sink.file(self.file.class.path(), text);
    }
}
