//! One module of the SDK, written as one `.ts` file or as a `.d.ts` and a `.js` file.

use crdsmith_emit::{Code, MARK, Sink};

/// Which files an SDK consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `.ts` files.
    Sources,
    /// `.js` and `.d.ts` files.
    Compiled,
}

/// The language of one file: `.ts`, `.d.ts` or `.js`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    TypeScript,
    Declarations,
    JavaScript,
}

impl Dialect {
    pub fn has_types(self) -> bool {
        self != Self::JavaScript
    }

    pub fn has_code(self) -> bool {
        self != Self::Declarations
    }
}

/// Prints the module at `stem` in each dialect of the form.
pub(crate) fn write(form: Form, stem: &str, sink: &mut dyn Sink, print: impl Fn(&mut Code, Dialect)) {
    let files: &[_] = match form {
        Form::Sources => &[(Dialect::TypeScript, ".ts")],
        Form::Compiled => &[(Dialect::Declarations, ".d.ts"), (Dialect::JavaScript, ".js")],
    };
    for &(dialect, extension) in files {
        let mut code = Code::new("    ");
        code.join(&["// ", MARK]);
        if dialect == Dialect::JavaScript {
            code.line("\"use strict\";");
            code.line("Object.defineProperty(exports, \"__esModule\", { value: true });");
        }
        print(&mut code, dialect);
        sink.file([stem, extension].concat(), code.finish());
    }
}

/// Prints a module that holds types alone, and so is empty as JavaScript.
pub(crate) fn write_types(form: Form, stem: &str, sink: &mut dyn Sink, print: impl Fn(&mut Code)) {
    write(form, stem, sink, |code, dialect| {
        if dialect.has_types() {
            code.blank();
            print(code);
        }
    });
}

/// Imports a module that code needs at run time.
pub(crate) fn import(code: &mut Code, dialect: Dialect, name: &str, path: &str) {
    match dialect {
        Dialect::JavaScript => code.join(&["const ", name, " = require(\"", path, "\");"]),
        _ => code.join(&["import * as ", name, " from \"", path, "\";"]),
    }
}

pub(crate) fn import_types(code: &mut Code, name: &str, path: &str) {
    code.join(&["import type * as ", name, " from \"", path, "\";"]);
}

/// Prints `<folder>/<file>`, which exports the same file of each subfolder.
pub(crate) fn write_index(form: Form, folder: &str, file: &str, subfolders: &[impl AsRef<str>], sink: &mut dyn Sink) {
    write(form, &format!("{folder}/{file}"), sink, |code, dialect| export_folders(code, dialect, subfolders, file));
}

/// Exports each folder under its own name. The file is spelled out, or a folder `provider` would mean `provider.ts`.
pub(crate) fn export_folders(code: &mut Code, dialect: Dialect, folders: &[impl AsRef<str>], file: &str) {
    code.blank();
    for folder in folders.iter().map(AsRef::as_ref) {
        export_module(code, dialect, folder, &format!("./{folder}/{file}"));
    }
}

pub(crate) fn export_module(code: &mut Code, dialect: Dialect, name: &str, path: &str) {
    match dialect {
        Dialect::JavaScript => code.join(&["exports.", name, " = require(\"", path, "\");"]),
        _ => code.join(&["export * as ", name, " from \"", path, "\";"]),
    }
}

/// Declares what [`export_lazily`] uses, so that the SDK compiles without Node's types.
pub(crate) fn declare_commonjs(code: &mut Code, dialect: Dialect) {
    if dialect == Dialect::TypeScript {
        code.blank();
        code.line("declare const exports: object;");
        code.line("declare const require: (path: string) => any;");
    }
}

/// Exports a class and its arguments from `path`, which is loaded when the class is first used.
pub(crate) fn export_lazily(code: &mut Code, dialect: Dialect, class: &str, args: &str, path: &str) {
    code.blank();
    if dialect.has_types() {
        code.join(&["export type { ", args, " } from \"", path, "\";"]);
        code.join(&["export type ", class, " = import(\"", path, "\").", class, ";"]);
    }
    let typed = format_args!("{class}: typeof import(\"{path}\").{class}");
    let arguments = format_args!("exports, \"{class}\", () => require(\"{path}\")");
    match dialect {
        Dialect::TypeScript => code.line(format_args!("export const {typed} = utilities.lazyExport({arguments});")),
        Dialect::Declarations => code.line(format_args!("export declare const {typed};")),
        Dialect::JavaScript => {
            // Node finds the names that an ES module may import by looking for such assignments.
            code.join(&["exports.", class, " = undefined;"]);
            code.line(format_args!("utilities.lazyLoad({arguments});"));
        }
    }
}
