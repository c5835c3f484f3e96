//! Prints an output class: a type nested in what the cluster returns.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::{Side, Type, TypeId};

use crate::builder::{self, INDENT, brief_comment, method, setter, varargs_setter};
use crate::imports::{Class, Imports, plain};
use crate::members::Member;
use crate::names::ApiNames;
use crate::syntax::Javadoc;

pub(crate) fn write(names: &ApiNames<'_>, id: TypeId, members: &[Member<'_>], sink: &mut dyn Sink) {
    let (named, class) = (&names.api[id], names.of(id));
    let own = [class];
    let imports = Imports::new(names, &names.packages(named.gvk).outputs, &own, Side::Output, members);
    let types: Vec<_> = members.iter().map(|member| imports.spell(&member.field.ty)).collect();
    let typed = || members.iter().zip(&types);
    let custom_type = imports.class(Class::CustomType);

    let mut code = Code::new(INDENT);
    Javadoc::new(named.description).or_else(|| format!("An object in a {}.", named.gvk.kind)).print(&mut code, &[]);
    code.join(&["@", custom_type]);
    code.join(&["public final class ", class, " {"]);
    code.indented(|code| {
        typed().for_each(|(member, ty)| code.join(&["private ", ty, " ", &member.variable, ";"]));
        code.blank();
        code.join(&["private ", class, "() {}"]);
        code.blank();
        builder::copy_constructor(code, "private", class, &members.iter().collect::<Vec<_>>(), builder::copy);
        typed().for_each(|(member, ty)| getter(code, &imports, member, ty));
        let setters = |code: &mut Code| typed().for_each(|(member, ty)| setters(code, &imports, member, ty));
        // Nothing is checked, because a cluster may leave out any key.
        builder::class(code, class, Some(custom_type), setters, |_| {});
    });
    code.join(&["}"]);
    imports.finish(code, sink);
}

fn getter(code: &mut Code, imports: &Imports<'_>, member: &Member<'_>, ty: &str) {
    let Member { method: name, variable, doc, field, .. } = member;
    let signature = ["public ", ty, " ", name, "()"];
    code.blank();
    match plain(&field.ty) {
        container @ (Type::List(_) | Type::Map(_) | Type::Open(_)) => {
            let class = imports.class(if let Type::List(_) = container { Class::List } else { Class::Map });
            doc.print(code, &["@return the value, empty if it is absent"]);
            method(code, &signature, &["return ", variable, " == null ? ", class, ".of() : ", variable, ";"]);
        }
        _ if field.needs_value() => {
            doc.print(code, &["@return the value"]);
            method(code, &signature, &["return ", variable, ";"]);
        }
        _ => {
            let optional = imports.class(Class::Optional);
            doc.print(code, &["@return the value, if it is present"]);
            let signature = ["public ", optional, "<", ty, "> ", name, "()"];
            method(code, &signature, &["return ", optional, ".ofNullable(", variable, ");"]);
        }
    }
}

fn setters(code: &mut Code, imports: &Imports<'_>, member: &Member<'_>, ty: &str) {
    let custom_type = imports.class(Class::CustomType);
    brief_comment(code, member, "value its value");
    if member.method == member.key {
        code.join(&["@", custom_type, ".Setter"]);
    } else {
        code.join(&["@", custom_type, ".Setter(\"", &member.key, "\")"]);
    }
    setter(code, "public", member, &["@", imports.class(Class::Nullable), " ", ty, " value"], &["value"]);
    if let Type::List(element) = plain(&member.field.ty) {
        varargs_setter(code, imports, member, element, &[imports.class(Class::List), ".of(values)"]);
    }
}
