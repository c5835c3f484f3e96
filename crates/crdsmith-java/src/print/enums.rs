//! Prints an enum.

use crdsmith_emit::{Code, Sink, comment};
use crdsmith_model::Literal;

use super::builder::{INDENT, method};
use super::imports::Imports;
use crate::library::LibraryClass;
use crate::lowered::JavaEnum;
use crate::syntax::{Javadoc, escaped, print_comment};

pub(super) fn write(java_enum: &JavaEnum<'_>, sink: &mut dyn Sink) {
    let JavaEnum { model, file, is_text, constants, .. } = java_enum;
    let class = &*file.class.simple;
    let imports = Imports::new(file);
    let annotation = imports.class(LibraryClass::EnumType);
    let base = if *is_text { imports.class(LibraryClass::String) } else { "double" };

    let mut code = Code::new(INDENT);
    Javadoc::new(&comment::of_enum(model)).or_else(|| "The values of a property.".into()).print(&mut code, &[]);
    code.join(&["@", annotation]);
    code.block(format_args!("public enum {class} {{"), "}", |code| {
        for (index, (constant, value)) in constants.iter().enumerate() {
            let end = if index + 1 < constants.len() { ")," } else { ");" };
            Javadoc::new(&comment::of_constant(value)).print(code, &[]);
            code.join(&[&escaped(constant.into()), "(", &literal(value), end]);
        }
        code.blank();
        code.join(&["private final ", base, " value;"]);
        code.blank();
        method(code, &[class, "(", base, " value)"], &["this.value = value;"]);
        code.blank();
        print_comment(code, "What the cluster sees.", &["@return the value"]);
        code.join(&["@", annotation, ".Converter"]);
        method(code, &["public ", base, " getValue()"], &["return value;"]);
        code.blank();
        let is_equal = if *is_text { "constant.value.equals(value)" } else { "constant.value == value" };
        lookup(code, &imports, class, base, is_equal);
    });
    imports.finish(code, sink);
}

/// Prints the static method `of`, which finds the constant for a plain value.
fn lookup(code: &mut Code, imports: &Imports<'_>, class: &str, base: &str, is_equal: &str) {
    let tags = ["@param value what the cluster sees", "@return the constant, if there is one"];
    print_comment(code, "Finds the constant for an output.", &tags);
    let optional = imports.class(LibraryClass::Optional);
    // `Arrays` has its full name, because an enum constant called `Arrays` would hide the class.
    let found = ["return java.util.Arrays.stream(values()).filter(constant -> ", is_equal, ").findFirst();"];
    method(code, &["public static ", optional, "<", class, "> of(", base, " value)"], &found);
}

fn literal(value: &Literal) -> String {
    match value {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(digits) => format!("{digits}d"),
        Literal::Text(text) => format!("\"{}\"", escaped((**text).into())),
    }
}
