//! Prints a resource's class.

use std::fmt::Write;

use crdsmith_emit::{Code, Sink, comment};
use crdsmith_model::{Resource, Role, Side, Type};

use crate::args;
use crate::builder::{INDENT, method};
use crate::imports::{Class, Imports, arguments, is_generic};
use crate::members::{self, Member};
use crate::names::{ApiNames, ResourceNames};
use crate::syntax::{Javadoc, escaped, print_comment};

const NAME: &str = "@param name the resource's name, unique in the stack";
const ARGS: &str = "@param args its properties";
const OPTIONS: &str = "@param options how Pulumi treats it";

pub(crate) fn write(names: &ApiNames<'_>, resource: &Resource<'_>, own: &ResourceNames, sink: &mut dyn Sink) {
    let body = &names.api[resource.body];
    members::warn_of_limits(body, sink);
    args::write_of_resource(names, resource, own, sink);

    let (members, classes) = (members::of_resource(body, names.api.strict), [&*own.class, &*own.args]);
    let mut imports = Imports::new(names, &names.packages(resource.gvk).resources, &classes, Side::Output, &members);
    let mut code = Code::new(INDENT);
    let doc = Javadoc::new(&comment::of_resource(resource, body.description));
    let doc = doc.or_else(|| comment::of_resource(resource, ""));
    if let Some(reason) = &resource.deprecation {
        doc.print(&mut code, &[&Javadoc::new(reason).or_else(|| "Use another version.".into()).tagged("@deprecated")]);
        code.join(&["@", imports.class(Class::Deprecated)]);
    } else {
        doc.print(&mut code, &[]);
    }
    code.join(&["@", imports.class(Class::ResourceType), "(type = \"", &resource.token, "\")"]);
    code.join(&["public class ", &own.class, " extends ", imports.base_class(), " {"]);
    code.indented(|code| {
        members.iter().for_each(|member| field(code, &imports, member));
        constructors(code, &imports, resource, own);
        for member in &members {
            getter(code, &imports, member, resource.role == Role::Patch || member.field.output_only);
        }
    });
    code.join(&["}"]);
    imports.finish(code, sink);
}

fn field(code: &mut Code, imports: &Imports<'_>, member: &Member<'_>) {
    let (export, output) = (imports.class(Class::Export), imports.class(Class::Output));
    let (mut classes, mut tree) = (Vec::new(), String::new());
    push_tree(&mut tree, &mut classes, imports, &member.field.ty);
    let (key, refs) = (&member.key, classes.join(", "));
    code.line(format_args!("@{export}(name = \"{key}\", refs = {{{refs}}}, tree = \"[{tree}]\")"));
    code.join(&["private ", output, "<", &imports.spell(&member.field.ty), "> ", &member.variable, ";"]);
    code.blank();
}

/// Pulumi reads a generic type as places in a list of classes: `0,1,[2,1]` for `Map<String, List<String>>`.
fn push_tree(tree: &mut String, classes: &mut Vec<String>, imports: &Imports<'_>, ty: &Type) {
    let mut class = String::new();
    imports.push_erased(&mut class, ty);
    class.push_str(".class");
    let place = classes.iter().position(|known| *known == class).unwrap_or(classes.len());
    if place == classes.len() {
        classes.push(class);
    }
    _ = write!(tree, "{place}");
    for argument in arguments(ty, Side::Output) {
        let (open, close) = if is_generic(&argument) { (",[", "]") } else { (",", "") };
        tree.push_str(open);
        push_tree(tree, classes, imports, &argument);
        tree.push_str(close);
    }
}

fn constructors(code: &mut Code, imports: &Imports<'_>, resource: &Resource<'_>, own: &ResourceNames) {
    let ResourceNames { class, args } = own;
    let [string, nullable, list, output] =
        [Class::String, Class::Nullable, Class::List, Class::Output].map(|class| imports.class(class));
    let with_args = format!("public {class}({string} name, @{nullable} {args} args");
    let options = format!("@{nullable} {} options", imports.class(Class::CustomResourceOptions));

    print_comment(code, "Declares the resource.", &[NAME]);
    method(code, &["public ", class, "(", string, " name)"], &["this(name, null, null);"]);
    code.blank();
    print_comment(code, "Declares the resource.", &[NAME, ARGS]);
    method(code, &[&with_args, ")"], &["this(name, args, null);"]);
    code.blank();
    print_comment(code, "Declares the resource.", &[NAME, ARGS, OPTIONS]);
    code.block(format_args!("{with_args}, {options}) {{"), "}", |code| {
        let token = &resource.token;
        code.line(format_args!("super(\"{token}\", name, args == null ? {args}.Empty : args, options,"));
        let (aliases, secrets) = (literals(&resource.aliases), literals(resource.secrets));
        code.line(format_args!("{INDENT}{INDENT}{list}.of({aliases}), {list}.of({secrets}));"));
    });
    code.blank();
    let id = "@param id the object's {@code namespace/name}, or its name if it has no namespace";
    print_comment(
        code,
        "Reads an object that exists, without managing it.",
        &[NAME, id, OPTIONS, "@return the resource"],
    );
    let signature = ["public static ", class, " get(", string, " name, ", output, "<", string, "> id, ", &options, ")"];
    method(code, &signature, &["return new ", class, "(name, null, withId(options, id));"]);
}

fn literals(texts: &[impl AsRef<str>]) -> String {
    texts.iter().map(|text| format!("\"{}\"", escaped(text.as_ref().into()))).collect::<Vec<_>>().join(", ")
}

fn getter(code: &mut Code, imports: &Imports<'_>, member: &Member<'_>, is_optional: bool) {
    let Member { method: name, variable, doc, field, .. } = member;
    let (output, ty) = (imports.class(Class::Output), imports.spell(&field.ty));
    code.blank();
    if is_optional {
        let optional = imports.class(Class::Optional);
        doc.print(code, &["@return the value, if it is present"]);
        let signature = ["public ", output, "<", optional, "<", &ty, ">> ", name, "()"];
        method(code, &signature, &["return ", variable, ".applyValue(", optional, "::ofNullable);"]);
    } else {
        doc.print(code, &["@return the value"]);
        method(code, &["public ", output, "<", &ty, "> ", name, "()"], &["return ", variable, ";"]);
    }
}
