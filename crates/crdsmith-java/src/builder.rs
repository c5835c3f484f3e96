//! Prints what input and output classes have in common: copying, and the frame of a builder.

use crdsmith_emit::Code;
use crdsmith_model::Type;

use crate::imports::{Class, Imports, is_generic};
use crate::members::Member;
use crate::syntax::print_comment;

pub(crate) const INDENT: &str = "    ";
/// Keeps a method well within the 64 KB that the JVM allows it.
const COPIES_PER_METHOD: usize = 2_000;

/// Prints the constructor that copies `other`. `copy` prints the statement for one member.
pub(crate) fn copy_constructor(
    code: &mut Code,
    access: &str,
    class: &str,
    members: &[&Member<'_>],
    copy: impl Fn(&mut Code, &Member<'_>),
) {
    let mut chunks = members.chunks(COPIES_PER_METHOD);
    let first = chunks.next().unwrap_or_default();
    code.join(&[access, " ", class, "(", class, " other) {"]);
    code.indented(|code| {
        first.iter().for_each(|member| copy(code, member));
        (1..=chunks.len()).for_each(|part| code.line(format_args!("copyPart{part}(other);")));
    });
    code.join(&["}"]);
    for (part, chunk) in (1..).zip(chunks) {
        code.blank();
        code.block(format_args!("private void copyPart{part}({class} other) {{"), "}", |code| {
            chunk.iter().for_each(|member| copy(code, member));
        });
    }
}

pub(crate) fn copy(code: &mut Code, member: &Member<'_>) {
    code.join(&["this.", &member.variable, " = other.", &member.variable, ";"]);
}

/// Prints the `builder` methods and the class `Builder`, whose setters fill in its field `draft`.
pub(crate) fn class(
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
pub(crate) fn method(code: &mut Code, signature: &[&str], statement: &[&str]) {
    code.line_with(|text| text.extend(signature.iter().copied().chain([" {"])));
    code.indented(|code| code.join(statement));
    code.join(&["}"]);
}

/// Prints a setter below its comment. `parameter` declares one called `value` or `values`.
pub(crate) fn setter(code: &mut Code, modifiers: &str, member: &Member<'_>, parameter: &[&str], value: &[&str]) {
    code.line_with(|text| {
        text.extend([modifiers, " Builder ", &member.method, "("]);
        text.extend(parameter.iter().copied().chain([") {"]));
    });
    code.indented(|code| {
        code.line_with(|text| {
            text.extend(["draft.", &member.variable, " = "]);
            text.extend(value.iter().copied().chain([";"]));
        });
        code.join(&["return this;"]);
    });
    code.join(&["}"]);
}

/// Prints the comment of a setter whose property is described elsewhere.
pub(crate) fn brief_comment(code: &mut Code, member: &Member<'_>, parameter: &str) {
    code.blank();
    code.join(&["/**"]);
    code.join(&[" * Sets {@code ", &member.method, "}."]);
    code.join(&[" * @param ", parameter]);
    code.join(&[" * @return this builder"]);
    code.join(&[" */"]);
}

/// Prints the setter that takes a list's elements, and stores `value`, an expression of `values`.
pub(crate) fn varargs_setter(
    code: &mut Code,
    imports: &Imports<'_>,
    member: &Member<'_>,
    element: &Type,
    value: &[&str],
) {
    brief_comment(code, member, "values its elements");
    if is_generic(element) {
        // Safe, because `List.of` only copies the array.
        code.join(&["@", imports.class(Class::SafeVarargs)]);
        code.join(&["@", imports.class(Class::SuppressWarnings), "(\"varargs\")"]);
    }
    let modifiers = if is_generic(element) { "public final" } else { "public" };
    setter(code, modifiers, member, &[&imports.spell(element), "... values"], value);
}
