//! Prints the enums that inputs take. An output keeps its plain type, because Pulumi drops a value that its enum lacks.

use crdsmith_emit::{Code, Sink, comment, constant_names};
use crdsmith_model::{Enum, Literal, Side, Type, TypeId};

use crate::builder::{INDENT, method};
use crate::imports::{Class, Imports};
use crate::names::ApiNames;
use crate::syntax::{Javadoc, escaped, print_comment};

pub(crate) fn write_all(names: &ApiNames<'_>, sink: &mut dyn Sink) {
    names.api.enums().for_each(|(id, choices)| write(names, id, choices, sink));
}

fn write(names: &ApiNames<'_>, id: TypeId, choices: &Enum, sink: &mut dyn Sink) {
    let (named, class) = (&names.api[id], &names.enums[id]);
    let own = [class];
    let imports = Imports::new(names, &names.packages(named.gvk).enums, &own, Side::Input, []);
    let annotation = imports.class(Class::EnumType);
    let is_text = choices.base == Type::String;
    let base = if is_text { imports.class(Class::String) } else { "double" };

    let mut code = Code::new(INDENT);
    Javadoc::new(&comment::of_enum(named)).or_else(|| "The values of a property.".into()).print(&mut code, &[]);
    code.join(&["@", annotation]);
    code.block(format_args!("public enum {class} {{"), "}", |code| {
        for (index, (constant, value)) in constant_names(&choices.values, &[]).iter().zip(&choices.values).enumerate() {
            let end = if index + 1 < choices.values.len() { ")," } else { ");" };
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
        lookup(
            code,
            &imports,
            class,
            base,
            if is_text { "constant.value.equals(value)" } else { "constant.value == value" },
        );
    });
    imports.finish(code, sink);
}

fn lookup(code: &mut Code, imports: &Imports<'_>, class: &str, base: &str, is_equal: &str) {
    let tags = ["@param value what the cluster sees", "@return the constant, if there is one"];
    print_comment(code, "Finds the constant for an output.", &tags);
    let optional = imports.class(Class::Optional);
    // A constant may be named like a class, which it then hides in an expression.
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
