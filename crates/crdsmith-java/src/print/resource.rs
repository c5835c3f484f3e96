//! Prints a resource's class.

use std::fmt::Write;

use crdsmith_emit::{Code, Sink, comment};

use super::builder::{INDENT, method};
use super::imports::Imports;
use super::property::{Property, member_docs, properties};
use crate::library::LibraryClass;
use crate::lowered::{JavaType, ResourceClasses};
use crate::syntax::{Javadoc, escaped, print_comment};

const NAME: &str = "@param name the resource's name, unique in the stack";
const ARGS: &str = "@param args its properties";
const OPTIONS: &str = "@param options how Pulumi treats it";

pub(super) fn write(classes: &ResourceClasses<'_>, strict: bool, sink: &mut dyn Sink) {
    let ResourceClasses { model: resource, body, class, base_class, .. } = classes;
    let imports = Imports::new(&class.file);
    let docs = member_docs(class, strict);
    let properties = properties(class, &docs, &imports);

    let mut code = Code::new(INDENT);
    let doc = Javadoc::new(&comment::of_resource(resource, body.description));
    let doc = doc.or_else(|| comment::of_resource(resource, ""));
    if let Some(reason) = &resource.deprecation {
        doc.print(&mut code, &[&Javadoc::new(reason).or_else(|| "Use another version.".into()).tagged("@deprecated")]);
        code.join(&["@", imports.class(LibraryClass::Deprecated)]);
    } else {
        doc.print(&mut code, &[]);
    }
    code.join(&["@", imports.class(LibraryClass::ResourceType), "(type = \"", &resource.token, "\")"]);
    code.join(&["public class ", &class.file.class.simple, " extends ", &imports.spell(base_class), " {"]);
    code.indented(|code| {
        properties.iter().for_each(|property| field(code, &imports, property));
        constructors(code, &imports, classes);
        for property in &properties {
            getter(code, &imports, property, classes.is_optional(property.field));
        }
    });
    code.join(&["}"]);
    imports.finish(code, sink);
}

fn field(code: &mut Code, imports: &Imports<'_>, property: &Property<'_>) {
    let (export, output) = (imports.class(LibraryClass::Export), imports.class(LibraryClass::Output));
    let (mut refs, mut tree) = (Vec::new(), String::new());
    push_type_tree(&mut tree, &mut refs, imports, property.ty);
    let (key, refs) = (&property.key, refs.join(", "));
    code.line(format_args!("@{export}(name = \"{key}\", refs = {{{refs}}}, tree = \"[{tree}]\")"));
    code.join(&["private ", output, "<", &property.type_name, "> ", &property.variable, ";"]);
    code.blank();
}

/// Describes a generic type as `@Export` expects: a list of classes, and a tree of indexes into that list.
///
/// For `Map<String, List<String>>`, `refs` is `Map.class, String.class, List.class` and `tree` is `0,1,[2,1]`.
fn push_type_tree(tree: &mut String, refs: &mut Vec<String>, imports: &Imports<'_>, ty: &JavaType) {
    let mut class = String::new();
    imports.push_erased(&mut class, ty);
    class.push_str(".class");
    let index = refs.iter().position(|known| *known == class).unwrap_or(refs.len());
    if index == refs.len() {
        refs.push(class);
    }
    _ = write!(tree, "{index}");
    for argument in ty.arguments() {
        let (open, close) = if argument.is_generic() { (",[", "]") } else { (",", "") };
        tree.push_str(open);
        push_type_tree(tree, refs, imports, argument);
        tree.push_str(close);
    }
}

/// Prints the three constructors and the static method `get`.
fn constructors(code: &mut Code, imports: &Imports<'_>, classes: &ResourceClasses<'_>) {
    let resource = classes.model;
    let (class, args) = (&*classes.class.file.class.simple, &*classes.args.file.class.simple);
    let [string, nullable, list, output] =
        [LibraryClass::String, LibraryClass::Nullable, LibraryClass::List, LibraryClass::Output]
            .map(|class| imports.class(class));
    let with_args = format!("public {class}({string} name, @{nullable} {args} args");
    let options = format!("@{nullable} {} options", imports.class(LibraryClass::CustomResourceOptions));

    print_comment(code, "Declares the resource.", &[NAME]);
    method(code, &["public ", class, "(", string, " name)"], &["this(name, null, null);"]);
    code.blank();
    print_comment(code, "Declares the resource.", &[NAME, ARGS]);
    method(code, &[&with_args, ")"], &["this(name, args, null);"]);
    code.blank();
    print_comment(code, "Declares the resource.", &[NAME, ARGS, OPTIONS]);
    code.block(format_args!("{with_args}, {options}) {{"), "}", |code| {
        let token = &resource.token;
        let options = if resource.is_custom_patch { "requirePatchSupport(options)" } else { "options" };
        code.line(format_args!("super(\"{token}\", name, args == null ? {args}.Empty : args, {options},"));
        let (aliases, secrets) = (literals(&resource.aliases), literals(resource.secrets));
        code.line(format_args!("{INDENT}{INDENT}{list}.of({aliases}), {list}.of({secrets}));"));
    });
    code.blank();
    let id = "@param id the object's {@code namespace/name}, or its name if it has no namespace";
    let deprecation = resource.deprecation_of_get().map(|reason| Javadoc::new(reason).tagged("@deprecated"));
    let mut tags = vec![NAME, id, OPTIONS, "@return the resource"];
    tags.extend(deprecation.as_deref());
    print_comment(code, "Reads an object that exists, without managing it.", &tags);
    if deprecation.is_some() {
        code.join(&["@", imports.class(LibraryClass::Deprecated)]);
    }
    let signature = ["public static ", class, " get(", string, " name, ", output, "<", string, "> id, ", &options, ")"];
    method(code, &signature, &["return new ", class, "(name, null, withId(options, id));"]);
}

fn literals(texts: &[impl AsRef<str>]) -> String {
    texts.iter().map(|text| format!("\"{}\"", escaped(text.as_ref().into()))).collect::<Vec<_>>().join(", ")
}

fn getter(code: &mut Code, imports: &Imports<'_>, property: &Property<'_>, is_optional: bool) {
    let Property { method: name, variable, doc, type_name, .. } = property;
    let output = imports.class(LibraryClass::Output);
    code.blank();
    if is_optional {
        let optional = imports.class(LibraryClass::Optional);
        doc.print(code, &["@return the value, if it is present"]);
        let signature = ["public ", output, "<", optional, "<", type_name, ">> ", name, "()"];
        method(code, &signature, &["return ", variable, ".applyValue(", optional, "::ofNullable);"]);
    } else {
        doc.print(code, &["@return the value"]);
        method(code, &["public ", output, "<", type_name, "> ", name, "()"], &["return ", variable, ";"]);
    }
}
