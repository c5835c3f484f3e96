//! Prints an output class: a type nested in what the cluster returns.

use crdsmith_emit::{Code, Sink};

use super::builder::{self, INDENT, brief_comment, method, setter, varargs_setter};
use super::imports::Imports;
use super::property::{Property, properties};
use crate::library::LibraryClass;
use crate::lowered::{JavaClass, JavaType};
use crate::syntax::Javadoc;

/// `member_docs` has the comment of each member of `output`.
pub(super) fn write(output: &JavaClass<'_>, doc: &Javadoc, member_docs: &[Javadoc], sink: &mut dyn Sink) {
    let class = &*output.file.class.simple;
    let imports = Imports::new(&output.file);
    let properties = properties(output, member_docs, &imports);
    let custom_type = imports.class(LibraryClass::CustomType);

    let mut code = Code::new(INDENT);
    doc.print(&mut code, &[]);
    code.join(&["@", custom_type]);
    code.join(&["public final class ", class, " {"]);
    code.indented(|code| {
        for property in &properties {
            code.join(&["private ", &property.type_name, " ", &property.variable, ";"]);
        }
        code.blank();
        code.join(&["private ", class, "() {}"]);
        code.blank();
        builder::copy_constructor(code, "private", class, &properties, builder::copy);
        properties.iter().for_each(|property| getter(code, &imports, property));
        let setters = |code: &mut Code| properties.iter().for_each(|property| setters(code, &imports, property));
        // Nothing is checked, because a cluster may leave out any key.
        builder::class(code, class, Some(custom_type), setters, |_| {});
    });
    code.join(&["}"]);
    imports.finish(code, sink);
}

fn getter(code: &mut Code, imports: &Imports<'_>, property: &Property<'_>) {
    let Property { method: name, variable, doc, field, type_name, .. } = property;
    let signature = ["public ", type_name, " ", name, "()"];
    code.blank();
    match property.ty.collection_class() {
        Some(collection) => {
            let class = imports.class(collection);
            doc.print(code, &["@return the value, empty if it is absent"]);
            method(code, &signature, &["return ", variable, " == null ? ", class, ".of() : ", variable, ";"]);
        }
        None if field.needs_value() => {
            doc.print(code, &["@return the value"]);
            method(code, &signature, &["return ", variable, ";"]);
        }
        None => {
            let optional = imports.class(LibraryClass::Optional);
            doc.print(code, &["@return the value, if it is present"]);
            let signature = ["public ", optional, "<", type_name, "> ", name, "()"];
            method(code, &signature, &["return ", optional, ".ofNullable(", variable, ");"]);
        }
    }
}

fn setters(code: &mut Code, imports: &Imports<'_>, property: &Property<'_>) {
    let custom_type = imports.class(LibraryClass::CustomType);
    brief_comment(code, property, "value its value");
    if property.method == property.key {
        code.join(&["@", custom_type, ".Setter"]);
    } else {
        code.join(&["@", custom_type, ".Setter(\"", &property.key, "\")"]);
    }
    setter(
        code,
        "public",
        property,
        &["@", imports.class(LibraryClass::Nullable), " ", &property.type_name, " value"],
        &["value"],
    );
    if let (JavaType::Library(LibraryClass::List, _), [element]) = (property.ty, property.ty.arguments()) {
        varargs_setter(code, imports, property, element, &[imports.class(LibraryClass::List), ".of(values)"]);
    }
}
