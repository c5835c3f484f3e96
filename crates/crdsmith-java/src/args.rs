//! Prints an input class: a resource's arguments, or a type nested in them.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::{Resource, Side, Type, TypeId};

use crate::builder::{self, INDENT, brief_comment, method, setter, varargs_setter};
use crate::imports::{Class, Imports, plain};
use crate::members::{self, Member};
use crate::names::{ApiNames, ResourceNames};
use crate::syntax::{Javadoc, print_comment};

pub(crate) fn write_nested(names: &ApiNames<'_>, id: TypeId, members: &[Member<'_>], sink: &mut dyn Sink) {
    let named = &names.api[id];
    let own = [&*format!("{}Args", names.of(id))];
    let imports = Imports::new(names, &names.packages(named.gvk).inputs, &own, Side::Input, members);
    let doc = Javadoc::new(named.description).or_else(|| format!("An object in a {}.", named.gvk.kind));
    let members = members.iter().collect();
    Printer { imports, class: own[0], members, secrets: &[], open: named.open }.write(&doc, sink);
}

pub(crate) fn write_of_resource(
    names: &ApiNames<'_>,
    resource: &Resource<'_>,
    own: &ResourceNames,
    sink: &mut dyn Sink,
) {
    let body = &names.api[resource.body];
    let all = members::of(body, names.api.strict);
    let members: Vec<_> = all.iter().filter(|member| !member.field.output_only).collect();
    let (package, classes) = (&names.packages(resource.gvk).resources, [&*own.args]);
    let imports = Imports::new(names, package, &classes, Side::Input, members.iter().copied());
    let doc = Javadoc::new(&format!("The arguments of the resource {}.", own.class));
    Printer { imports, class: &own.args, members, secrets: resource.secrets, open: body.open }.write(&doc, sink);
}

struct Printer<'a> {
    imports: Imports<'a>,
    class: &'a str,
    members: Vec<&'a Member<'a>>,
    secrets: &'a [&'a str],
    /// Pulumi sends annotated fields and nothing else, so undeclared keys need a subclass.
    open: bool,
}

impl Printer<'_> {
    fn write(self, doc: &Javadoc, sink: &mut dyn Sink) {
        let (class, mut code) = (self.class, Code::new(INDENT));
        let types: Vec<_> = self.members.iter().map(|member| self.imports.spell(&member.field.ty)).collect();
        let typed = || self.members.iter().zip(&types);
        doc.print(&mut code, &[]);
        let modifiers = if self.open { "public" } else { "public final" };
        code.join(&[modifiers, " class ", class, " extends ", self.imports.class(Class::ResourceArgs), " {"]);
        code.indented(|code| {
            code.join(&["/** Sets nothing. */"]);
            code.join(&["public static final ", class, " Empty = new ", class, "();"]);
            typed().for_each(|(member, ty)| self.field(code, member, ty));
            self.constructors(code);
            typed().for_each(|(member, ty)| self.getter(code, member, ty));
            let setters = |code: &mut Code| typed().for_each(|(member, ty)| self.setters(code, member, ty));
            builder::class(code, class, None, setters, |code| self.checks(code));
        });
        code.join(&["}"]);
        self.imports.finish(code, sink);
    }

    fn field(&self, code: &mut Code, member: &Member<'_>, ty: &str) {
        let required = if member.field.needs_value() { ", required = true" } else { "" };
        code.blank();
        code.join(&["@", self.imports.class(Class::Import), "(name = \"", &member.key, "\"", required, ")"]);
        match &member.field.ty {
            Type::Constant(value) => code.join(&["private final ", ty, " ", &member.variable, " = \"", value, "\";"]),
            _ => code.join(&["private ", self.imports.class(Class::Output), "<", ty, "> ", &member.variable, ";"]),
        }
    }

    fn constructors(&self, code: &mut Code) {
        code.blank();
        code.join(&["private ", self.class, "() {}"]);
        code.blank();
        if self.open {
            let text =
                "For a subclass, whose own {@code Import} fields are sent as keys that the schema does not declare.";
            print_comment(code, text, &["@param other the declared properties"]);
        }
        let access = if self.open { "protected" } else { "private" };
        builder::copy_constructor(code, access, self.class, &self.members, |code, member| match member.field.ty {
            Type::Constant(_) => {}
            _ if self.secrets.contains(&member.field.key) => {
                let name = &member.variable;
                code.line(format_args!("this.{name} = other.{name} == null ? null : other.{name}.asSecret();"));
            }
            _ => builder::copy(code, member),
        });
    }

    fn getter(&self, code: &mut Code, member: &Member<'_>, ty: &str) {
        let (output, Member { method: name, variable, .. }) = (self.imports.class(Class::Output), member);
        code.blank();
        if member.field.needs_value() {
            member.doc.print(code, &["@return the value"]);
            return method(code, &["public ", output, "<", ty, "> ", name, "()"], &["return ", variable, ";"]);
        }
        let optional = self.imports.class(Class::Optional);
        let signature = ["public ", optional, "<", output, "<", ty, ">> ", name, "()"];
        if let Type::Constant(_) = member.field.ty {
            member.doc.print(code, &["@return the value, which is fixed"]);
            method(code, &signature, &["return ", optional, ".of(", output, ".of(", variable, "));"]);
        } else {
            member.doc.print(code, &["@return the value, if it is set"]);
            method(code, &signature, &["return ", optional, ".ofNullable(", variable, ");"]);
        }
    }

    fn setters(&self, code: &mut Code, member: &Member<'_>, ty: &str) {
        let class = |class| self.imports.class(class);
        let output = class(Class::Output);
        if let Type::Constant(_) = member.field.ty {
            for parameter in [&format!("{output}<{ty}>"), ty] {
                code.blank();
                print_comment(
                    code,
                    "Does nothing: the value is fixed.",
                    &["@param value ignored", "@return this builder"],
                );
                method(code, &["public Builder ", &member.method, "(", parameter, " value)"], &["return this;"]);
            }
            return;
        }
        let [at, nullable, space] =
            if member.field.needs_value() { [""; 3] } else { ["@", class(Class::Nullable), " "] };
        let set =
            |code: &mut Code, parameter: &[&str], value: &[&str]| setter(code, "public", member, parameter, value);

        brief_comment(code, member, "value an output of its value");
        set(code, &[at, nullable, space, output, "<", ty, "> value"], &["value"]);

        code.blank();
        member.doc.print(code, &["@param value its value", "@return this builder"]);
        // Wildcards let these take a `Map<String, String>` or a `List<String>` as it is.
        let wild = |code: &mut Code, container, arguments: &[&str], view: &str| {
            let parameter = [&[at, nullable, space, class(container), "<"], arguments, &["?> value"]].concat();
            let collections = class(Class::Collections);
            set(code, &parameter, &["value == null ? null : ", output, ".of(", collections, view, "(value))"]);
        };
        match plain(&member.field.ty) {
            Type::Map(value) if **value == Type::Any => {
                wild(code, Class::Map, &[class(Class::String), ", "], ".unmodifiableMap");
            }
            Type::List(element) if **element == Type::Any => wild(code, Class::List, &[], ".unmodifiableList"),
            _ => set(code, &[at, nullable, space, ty, " value"], &["value == null ? null : ", output, ".of(value)"]),
        }

        let either = |code: &mut Code, comment: &str, parameter: &str, call: &[&str]| {
            brief_comment(code, member, comment);
            set(code, &[parameter, " value"], &[&[output, ".of(", class(Class::Either)], call, &[")"]].concat());
        };
        match plain(&member.field.ty) {
            Type::List(element) => {
                let value = [output, ".of(", class(Class::List), ".of(values))"];
                varargs_setter(code, &self.imports, member, element, &value);
            }
            Type::Integer { wide: true } if self.imports.is_strict() => {
                brief_comment(code, member, "value its value");
                set(code, &["long value"], &[output, ".of((double) value)"]);
            }
            Type::IntOrString => {
                let (number, cast) =
                    if self.imports.is_strict() { ("long", "(double) ") } else { (class(Class::Integer), "") };
                either(code, "value its value", number, &[".ofLeft(", cast, "value)"]);
                either(code, "value its value", class(Class::String), &[".ofRight(value)"]);
            }
            Type::Open(id) => {
                either(
                    code,
                    "value its declared properties",
                    &self.imports.spell(&Type::Named(*id)),
                    &[".ofLeft(value)"],
                );
                let map = [class(Class::Map), "<", class(Class::String), ", ?>"].concat();
                let view = [".ofRight(", class(Class::Collections), ".unmodifiableMap(value))"];
                either(code, "value all its keys, declared or not", &map, &view);
            }
            _ => {}
        }
    }

    fn checks(&self, code: &mut Code) {
        for member in self.members.iter().filter(|member| member.field.needs_value()) {
            let exception = self.imports.class(Class::MissingRequiredPropertyException);
            code.block(format_args!("if (draft.{} == null) {{", member.variable), "}", |code| {
                code.join(&["throw new ", exception, "(\"", self.class, "\", \"", &member.key, "\");"]);
            });
        }
    }
}
