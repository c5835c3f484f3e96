//! What a Java class cannot represent, and the warnings about it.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::{Warning, is_resource_identity};
use crdsmith_model::{NamedType, Role};

/// The most bytes that a string in a class file may have.
const LONGEST_CONSTANT: usize = 65_535;
/// A class file has room for 65,535 constants, and a property takes up to six.
const MOST_PROPERTIES: usize = 10_000;

/// Warns of the properties that the classes of `object` lack, and of a class that may be too large to compile.
pub(super) fn warn(object: &NamedType<'_>, warnings: &mut Vec<Warning>) {
    // A Patch has the same properties, so it would repeat every warning.
    if object.role != Role::Plain {
        return;
    }
    let name = &object.name;
    for key in object.fields.iter().map(|field| field.key) {
        if !fits_annotation(key) {
            let message = format!("Java cannot carry a key that is blank or over 64 KB long, so {name} lacks one");
            let help = "to set it, apply the object from YAML or from another language";
            warnings.push(Warning::new(object.gvk, Diagnostic::warning(codes::KEY_NOT_SUPPORTED, message, help)));
        } else if object.is_body && is_resource_identity(key) {
            warnings.push(Warning::root_property_not_sent(object.gvk, key, "Java", "another language"));
        }
    }
    if object.fields.len() > MOST_PROPERTIES {
        let message = format!("{name} has {} properties, which may be too many for a Java class", object.fields.len());
        let help = "if it does not compile, leave the Kind out with `--exclude`";
        let diagnostic = Diagnostic::warning(codes::CLASS_TOO_LARGE, message, help)
            .with_config_help("if it does not compile, add the Kind to the package's `exclude`");
        warnings.push(Warning::new(object.gvk, diagnostic));
    }
}

/// Whether the key works in `@Import(name = "key")`. If the name is blank, Pulumi sends the member's name instead.
pub(super) fn fits_annotation(key: &str) -> bool {
    // No byte of UTF-8 becomes more than two in a class file, so most keys need no counting.
    let is_short = key.len() <= LONGEST_CONSTANT / 2;
    let fits_class_file = is_short || key.chars().map(bytes_in_class_file).sum::<usize>() <= LONGEST_CONSTANT;
    fits_class_file && !key.chars().all(is_java_whitespace)
}

/// Java's `Character.isWhitespace`.
fn is_java_whitespace(c: char) -> bool {
    match c {
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        _ => c.is_whitespace() || matches!(c, '\u{1C}'..='\u{1F}'),
    }
}

/// Class files store strings in "modified UTF-8".
fn bytes_in_class_file(c: char) -> usize {
    match c {
        '\0' => 2,
        '\u{10000}'.. => 6,
        _ => c.len_utf8(),
    }
}
