//! Prints an input class: a resource's arguments, or a type nested in them.

use crdsmith_emit::{Code, Sink};
use crdsmith_model::Type;

use super::builder::{self, INDENT, brief_comment, method, setter, varargs_setter};
use super::imports::Imports;
use super::property::{Property, member_docs, properties};
use crate::library::LibraryClass;
use crate::lowered::{JavaClass, JavaType, ResourceClasses};
use crate::syntax::{Javadoc, print_comment};

/// Prints the input class of a nested object. `member_docs` has the comment of each member of `input`.
pub(super) fn write_nested(
    input: &JavaClass<'_>,
    is_open: bool,
    doc: &Javadoc,
    member_docs: &[Javadoc],
    sink: &mut dyn Sink,
) {
    ArgsPrinter::new(input, member_docs, &[], is_open).write(doc, sink);
}

pub(super) fn write_of_resource(resource: &ResourceClasses<'_>, strict: bool, sink: &mut dyn Sink) {
    let doc = Javadoc::new(&format!("The arguments of the resource {}.", resource.class.file.class.simple));
    let member_docs = member_docs(&resource.args, strict);
    ArgsPrinter::new(&resource.args, &member_docs, resource.model.secrets, resource.body.open).write(&doc, sink);
}

struct ArgsPrinter<'a> {
    imports: Imports<'a>,
    class: &'a str,
    properties: Vec<Property<'a>>,
    /// The keys whose values are made secret.
    secrets: &'a [&'a str],
    /// Whether the object takes keys that its schema does not declare. Pulumi sends only annotated fields, so a
    /// program adds such keys in a subclass.
    is_open: bool,
}

impl<'a> ArgsPrinter<'a> {
    fn new(args: &'a JavaClass<'a>, member_docs: &'a [Javadoc], secrets: &'a [&'a str], is_open: bool) -> Self {
        let imports = Imports::new(&args.file);
        let properties = properties(args, member_docs, &imports);
        Self { imports, class: &args.file.class.simple, properties, secrets, is_open }
    }

    fn write(self, doc: &Javadoc, sink: &mut dyn Sink) {
        let (class, mut code) = (self.class, Code::new(INDENT));
        doc.print(&mut code, &[]);
        let modifiers = if self.is_open { "public" } else { "public final" };
        code.join(&[modifiers, " class ", class, " extends ", self.imports.class(LibraryClass::ResourceArgs), " {"]);
        code.indented(|code| {
            code.join(&["/** Sets nothing. */"]);
            code.join(&["public static final ", class, " Empty = new ", class, "();"]);
            self.properties.iter().for_each(|property| self.field(code, property));
            self.constructors(code);
            self.properties.iter().for_each(|property| self.getter(code, property));
            let setters = |code: &mut Code| self.properties.iter().for_each(|property| self.setters(code, property));
            builder::class(code, class, None, setters, |code| self.required_checks(code));
        });
        code.join(&["}"]);
        self.imports.finish(code, sink);
    }

    fn field(&self, code: &mut Code, property: &Property<'_>) {
        let ty = &*property.type_name;
        let required = if property.field.needs_value() { ", required = true" } else { "" };
        code.blank();
        code.join(&["@", self.imports.class(LibraryClass::Import), "(name = \"", &property.key, "\"", required, ")"]);
        match &property.field.ty {
            Type::Constant(value) => code.join(&["private final ", ty, " ", &property.variable, " = \"", value, "\";"]),
            _ => code.join(&[
                "private ",
                self.imports.class(LibraryClass::Output),
                "<",
                ty,
                "> ",
                &property.variable,
                ";",
            ]),
        }
    }

    fn constructors(&self, code: &mut Code) {
        code.blank();
        code.join(&["private ", self.class, "() {}"]);
        code.blank();
        if self.is_open {
            let text =
                "For a subclass, whose own {@code Import} fields are sent as keys that the schema does not declare.";
            print_comment(code, text, &["@param other the declared properties"]);
        }
        let access = if self.is_open { "protected" } else { "private" };
        builder::copy_constructor(code, access, self.class, &self.properties, |code, property| {
            match property.field.ty {
                Type::Constant(_) => {}
                _ if self.secrets.contains(&property.field.key) => {
                    let name = &property.variable;
                    code.line(format_args!("this.{name} = other.{name} == null ? null : other.{name}.asSecret();"));
                }
                _ => builder::copy(code, property),
            }
        });
    }

    fn getter(&self, code: &mut Code, property: &Property<'_>) {
        let ty = &*property.type_name;
        let Property { method: name, variable, .. } = property;
        let output = self.imports.class(LibraryClass::Output);
        code.blank();
        if property.field.needs_value() {
            property.doc.print(code, &["@return the value"]);
            return method(code, &["public ", output, "<", ty, "> ", name, "()"], &["return ", variable, ";"]);
        }
        let optional = self.imports.class(LibraryClass::Optional);
        let signature = ["public ", optional, "<", output, "<", ty, ">> ", name, "()"];
        if let Type::Constant(_) = property.field.ty {
            property.doc.print(code, &["@return the value, which is fixed"]);
            method(code, &signature, &["return ", optional, ".of(", output, ".of(", variable, "));"]);
        } else {
            property.doc.print(code, &["@return the value, if it is set"]);
            method(code, &signature, &["return ", optional, ".ofNullable(", variable, ");"]);
        }
    }

    fn setters(&self, code: &mut Code, property: &Property<'_>) {
        if let Type::Constant(_) = property.field.ty {
            self.ignoring_setters(code, property);
        } else {
            self.main_setters(code, property);
            self.convenience_setters(code, property);
        }
    }

    /// `apiVersion` and `kind` are fixed, but programs that set them must still compile.
    fn ignoring_setters(&self, code: &mut Code, property: &Property<'_>) {
        let (output, ty) = (self.imports.class(LibraryClass::Output), &*property.type_name);
        for parameter in [&format!("{output}<{ty}>"), ty] {
            code.blank();
            print_comment(code, "Does nothing: the value is fixed.", &["@param value ignored", "@return this builder"]);
            method(code, &["public Builder ", &property.method, "(", parameter, " value)"], &["return this;"]);
        }
    }

    /// Prints the setter that takes an `Output`, and the setter that takes a plain value.
    fn main_setters(&self, code: &mut Code, property: &Property<'_>) {
        let class = |class| self.imports.class(class);
        let (output, ty) = (class(LibraryClass::Output), &*property.type_name);
        let [at, nullable, space] =
            if property.field.needs_value() { [""; 3] } else { ["@", class(LibraryClass::Nullable), " "] };

        brief_comment(code, property, "value an output of its value");
        setter(code, "public", property, &[at, nullable, space, output, "<", ty, "> value"], &["value"]);

        code.blank();
        property.doc.print(code, &["@param value its value", "@return this builder"]);
        // A free-form map or list is declared with a wildcard, so that it accepts a `Map<String, String>` too.
        let (parameter_type, view) = match (property.ty, property.ty.arguments()) {
            (JavaType::Library(LibraryClass::Map, _), [_, JavaType::Library(LibraryClass::Object, _)]) => {
                ([class(LibraryClass::Map), "<", class(LibraryClass::String), ", ?>"].concat(), ".unmodifiableMap")
            }
            (JavaType::Library(LibraryClass::List, _), [JavaType::Library(LibraryClass::Object, _)]) => {
                ([class(LibraryClass::List), "<?>"].concat(), ".unmodifiableList")
            }
            _ => {
                let value = ["value == null ? null : ", output, ".of(value)"];
                return setter(code, "public", property, &[at, nullable, space, ty, " value"], &value);
            }
        };
        let value = ["value == null ? null : ", output, ".of(", class(LibraryClass::Collections), view, "(value))"];
        setter(code, "public", property, &[at, nullable, space, &parameter_type, " value"], &value);
    }

    /// Prints the overloads that save a program from building a `List`, a `Double` or an `Either`.
    fn convenience_setters(&self, code: &mut Code, property: &Property<'_>) {
        let class = |class| self.imports.class(class);
        let output = class(LibraryClass::Output);
        let either_setter = |code: &mut Code, comment: &str, parameter_type: &str, factory_call: &str| {
            brief_comment(code, property, comment);
            let value = [output, ".of(", class(LibraryClass::Either), factory_call, ")"];
            setter(code, "public", property, &[parameter_type, " value"], &value);
        };
        match (property.ty, property.ty.arguments()) {
            (JavaType::Library(LibraryClass::List, _), [element]) => {
                let value = [output, ".of(", class(LibraryClass::List), ".of(values))"];
                varargs_setter(code, &self.imports, property, element, &value);
            }
            (JavaType::WholeDouble, _) => {
                brief_comment(code, property, "value its value");
                setter(code, "public", property, &["long value"], &[output, ".of((double) value)"]);
            }
            // An object that also takes undeclared keys.
            (JavaType::Library(LibraryClass::Either, _), [object @ JavaType::Generated { .. }, _]) => {
                either_setter(code, "value its declared properties", &self.imports.spell(object), ".ofLeft(value)");
                let map = [class(LibraryClass::Map), "<", class(LibraryClass::String), ", ?>"].concat();
                let call = [".ofRight(", class(LibraryClass::Collections), ".unmodifiableMap(value))"].concat();
                either_setter(code, "value all its keys, declared or not", &map, &call);
            }
            // An integer or a string.
            (JavaType::Library(LibraryClass::Either, _), [integer, _]) => {
                if let JavaType::WholeDouble = integer {
                    either_setter(code, "value its value", "long", ".ofLeft((double) value)");
                } else {
                    either_setter(code, "value its value", class(LibraryClass::Integer), ".ofLeft(value)");
                }
                either_setter(code, "value its value", class(LibraryClass::String), ".ofRight(value)");
            }
            _ => {}
        }
    }

    /// Prints the statements by which `build` refuses a missing required property.
    fn required_checks(&self, code: &mut Code) {
        for property in self.properties.iter().filter(|property| property.field.needs_value()) {
            let exception = self.imports.class(LibraryClass::MissingRequiredPropertyException);
            code.block(format_args!("if (draft.{} == null) {{", property.variable), "}", |code| {
                code.join(&["throw new ", exception, "(\"", self.class, "\", \"", &property.key, "\");"]);
            });
        }
    }
}
