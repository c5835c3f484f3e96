//! Prints what input and output classes have in common: copying, and the frame of a builder.

use crdsmith_emit::Code;

use super::imports::Imports;
use super::property::Property;
use crate::library::LibraryClass;
use crate::lowered::JavaType;
use crate::syntax::print_comment;

pub(super) const INDENT: &str = "    ";
/// Keeps a method well within the 64 KB that the JVM allows it.
const COPIES_PER_METHOD: usize = 2_000;

/// Prints the constructor that copies `other`. `copy` prints the statement for one property.
pub(super) fn copy_constructor(
    code: &mut Code,
    access: &str,
    class: &str,
    properties: &[Property<'_>],
    copy: impl Fn(&mut Code, &Property<'_>),
) {
    let mut chunks = properties.chunks(COPIES_PER_METHOD);
    let first = chunks.next().unwrap_or_default();
    code.join(&[access, " ", class, "(", class, " other) {"]);
    code.indented(|code| {
        first.iter().for_each(|property| copy(code, property));
        (1..=chunks.len()).for_each(|part| code.line(format_args!("copyPart{part}(other);")));
    });
    code.join(&["}"]);
    for (part, chunk) in (1..).zip(chunks) {
        code.blank();
        code.block(format_args!("private void copyPart{part}({class} other) {{"), "}", |code| {
            chunk.iter().for_each(|property| copy(code, property));
        });
    }
}

/// Prints the statement that copies one property unchanged.
pub(super) fn copy(code: &mut Code, property: &Property<'_>) {
    code.join(&["this.", &property.variable, " = other.", &property.variable, ";"]);
}

/// Prints the `builder` methods and the class `Builder`, whose setters fill in its field `draft`.
pub(super) fn class(
    code: &mut Code,
    class: &str,
    annotation: Option<&str>,
    setters: impl FnOnce(&mut Code),
    checks: impl FnOnce(&mut Code),
) {
    const DEFAULTS: &str = "@param defaults the values to start with";
    code.blank();
    print_comment(code, "Starts from nothing.", &["@return a new builder"]);
    method(code, &["public static Builder builder()"], &["return new Builder();"]);
    code.blank();
    print_comment(code, "Starts from a copy.", &[DEFAULTS, "@return a new builder"]);
    method(code, &["public static Builder builder(", class, " defaults)"], &["return new Builder(defaults);"]);
    code.blank();
    code.join(&["/** Collects the properties one by one. */"]);
    if let Some(annotation) = annotation {
        code.join(&["@", annotation, ".Builder"]);
    }
    code.block("public static final class Builder {", "}", |code| {
        code.join(&["private final ", class, " draft;"]);
        code.blank();
        code.join(&["/** Starts from nothing. */"]);
        method(code, &["public Builder()"], &["draft = new ", class, "();"]);
        code.blank();
        print_comment(code, "Starts from a copy.", &[DEFAULTS]);
        method(code, &["public Builder(", class, " defaults)"], &["draft = new ", class, "(defaults);"]);
        setters(code);
        code.blank();
        print_comment(code, "Finishes.", &["@return the properties set so far"]);
        code.join(&["public ", class, " build() {"]);
        code.indented(|code| {
            checks(code);
            code.join(&["return new ", class, "(draft);"]);
        });
        code.join(&["}"]);
    });
}

/// Prints a method of one statement.
pub(super) fn method(code: &mut Code, signature: &[&str], statement: &[&str]) {
    code.line_with(|text| text.extend(signature.iter().copied().chain([" {"])));
    code.indented(|code| code.join(statement));
    code.join(&["}"]);
}

/// Prints a setter below its comment. `parameter` is its declaration, and `value` the expression that is stored.
pub(super) fn setter(code: &mut Code, modifiers: &str, property: &Property<'_>, parameter: &[&str], value: &[&str]) {
    code.line_with(|text| {
        text.extend([modifiers, " Builder ", &property.method, "("]);
        text.extend(parameter.iter().copied().chain([") {"]));
    });
    code.indented(|code| {
        code.line_with(|text| {
            text.extend(["draft.", &property.variable, " = "]);
            text.extend(value.iter().copied().chain([";"]));
        });
        code.join(&["return this;"]);
    });
    code.join(&["}"]);
}

/// Prints the comment of a setter without repeating the property's description.
pub(super) fn brief_comment(code: &mut Code, property: &Property<'_>, parameter: &str) {
    code.blank();
    code.join(&["/**"]);
    code.join(&[" * Sets {@code ", &property.method, "}."]);
    code.join(&[" * @param ", parameter]);
    code.join(&[" * @return this builder"]);
    code.join(&[" */"]);
}

/// Prints the setter that takes a list's elements as `values...`, and stores the expression `value`.
pub(super) fn varargs_setter(
    code: &mut Code,
    imports: &Imports<'_>,
    property: &Property<'_>,
    element: &JavaType,
    value: &[&str],
) {
    brief_comment(code, property, "values its elements");
    if element.is_generic() {
        // Safe, because `List.of` only copies the array.
        code.join(&["@", imports.class(LibraryClass::SafeVarargs)]);
        code.join(&["@", imports.class(LibraryClass::SuppressWarnings), "(\"varargs\")"]);
    }
    let modifiers = if element.is_generic() { "public final" } else { "public" };
    setter(code, modifiers, property, &[&imports.spell(element), "... values"], value);
}
