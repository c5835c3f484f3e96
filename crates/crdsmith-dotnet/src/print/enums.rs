//! Prints an enum in Pulumi's form: a struct around a string or a double.
//!
//! Unlike a C# `enum`, the struct can also hold an output value that has no constant.

use crdsmith_emit::{Code, comment};
use crdsmith_model::Literal as Value;

use crate::lowered::CsharpEnum;
use crate::syntax::{Literal, braces, summary};

pub(super) fn write(code: &mut Code, csharp_enum: &CsharpEnum<'_>) {
    let CsharpEnum { model, name, is_text, constants, .. } = csharp_enum;
    let base = if *is_text { "string" } else { "double" };
    summary(code, &comment::of_enum(model));
    code.line("[global::Pulumi.EnumType]");
    code.line(format_args!("public readonly struct {name} : global::System.IEquatable<{name}>"));
    braces(code, |code| {
        code.line(format_args!("private readonly {base} _value;"));
        code.blank();
        code.line(format_args!("private {name}({base} value) => _value = value;"));
        for (constant, value) in constants {
            code.blank();
            summary(code, &comment::of_constant(value));
            code.line(format_args!("public static {name} {constant} => new({});", literal(value)));
        }

        code.blank();
        summary(code, "The value that the cluster sees.");
        code.line(format_args!("public static explicit operator {base}({name} value) => value._value;"));
        // An output that is absent has the default value, whose string is null.
        let (hash, text) = if *is_text {
            ("_value?.GetHashCode() ?? 0", "_value ?? \"\"")
        } else {
            ("_value.GetHashCode()", "_value.ToString(global::System.Globalization.CultureInfo.InvariantCulture)")
        };
        for member in [
            format!("static bool operator ==({name} left, {name} right) => left.Equals(right)"),
            format!("static bool operator !=({name} left, {name} right) => !left.Equals(right)"),
            format!("bool Equals({name} other) => _value == other._value"),
            format!("override bool Equals(object? obj) => obj is {name} other && Equals(other)"),
            format!("override int GetHashCode() => {hash}"),
            format!("override string ToString() => {text}"),
        ] {
            code.blank();
            code.line("/// <inheritdoc/>");
            code.join(&["public ", &member, ";"]);
        }
    });
}

fn literal(value: &Value) -> String {
    match value {
        Value::Boolean(value) => value.to_string(),
        Value::Number(digits) => format!("{digits}d"),
        Value::Text(text) => Literal(text).to_string(),
    }
}
