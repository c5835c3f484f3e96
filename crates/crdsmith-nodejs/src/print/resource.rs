//! Prints a resource's class and its arguments.

use crdsmith_emit::{Code, Sink, comment};
use crdsmith_model::{Field, Resource, Type};

use super::source::{self, Dialect, Form};
use super::types;
use crate::lower::{Member, ResourceClass};
use crate::syntax;

const STATUS_MAY_BE_ABSENT: &str = "Despite its type, this is `undefined` until the object has a status. \
    Inside `apply`, write `status?.name`.";

pub(super) fn write(form: Form, folder: &str, class: &ResourceClass<'_>, sink: &mut dyn Sink) {
    source::write(form, &format!("{folder}/{}", class.names.file), sink, |code, dialect| {
        Printer { dialect, class }.file(code);
    });
}

struct Printer<'p> {
    dialect: Dialect,
    class: &'p ResourceClass<'p>,
}

impl Printer<'_> {
    fn file(&self, code: &mut Code) {
        let ResourceClass { resource, body, names, local_name: local, args, .. } = self.class;
        let (dialect, class) = (self.dialect, &names.class);
        code.blank();
        self.imports(code);
        if dialect.has_code() {
            code.blank();
            self.definition(code);
        }
        code.blank();
        self.doc(code, &comment::of_resource(resource, body.description), resource.deprecation.as_deref());
        let export = if dialect.has_types() && local == class { "export " } else { "" };
        let declare = if dialect.has_code() { "" } else { "declare " };
        code.block(format_args!("{export}{declare}class {local} extends pulumi.CustomResource {{"), "}", |code| {
            self.members(code);
        });
        if dialect == Dialect::JavaScript {
            code.line(format_args!("{local}.__pulumiType = {};", syntax::string(&resource.token)));
            code.line(format_args!("exports.{class} = {local};"));
            return;
        }
        if local != class {
            code.line(format_args!("export {{ {local} as {class} }};"));
        }
        code.blank();
        self.doc(code, &format!("The arguments of {class}."), None);
        types::interface(code, &names.args, args);
    }

    fn imports(&self, code: &mut Code) {
        source::import(code, self.dialect, "pulumi", "@pulumi/pulumi");
        if self.dialect.has_types() {
            for import in &self.class.imports {
                source::import_types(code, &import.alias, &import.path);
            }
        }
        if self.dialect.has_code() {
            source::import(code, self.dialect, "utilities", "../../utilities");
        }
    }

    /// Prints the constant from which `utilities.inputs` and `utilities.options` build what the resource sends.
    fn definition(&self, code: &mut Code) {
        let Resource { api_version, kind, aliases, secrets, .. } = self.class.resource;
        let keys = |chosen: fn(&Field<'_>) -> bool| {
            self.class.body.fields.iter().filter(|field| chosen(field)).map(|field| field.key).collect()
        };
        let lists: [(&str, Vec<&str>); 5] = [
            ("inputs", keys(|field| !field.output_only && !matches!(field.ty, Type::Constant(_)))),
            ("outputs", keys(|field| field.output_only)),
            ("required", keys(|field| field.required)),
            ("secrets", secrets.to_vec()),
            ("aliases", aliases.iter().map(String::as_str).collect()),
        ];
        code.block(format_args!("const definition{} = {{", self.typed(": utilities.Definition")), "};", |code| {
            code.join(&["apiVersion: ", &syntax::string(api_version), ","]);
            code.join(&["kind: ", &syntax::string(kind), ","]);
            for (name, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
                code.join(&[name, ": ", &syntax::strings(list), ","]);
            }
            if self.class.body.open {
                code.line("open: true,");
            }
            if self.class.resource.is_custom_patch {
                code.line("customPatch: true,");
            }
        });
    }

    fn members(&self, code: &mut Code) {
        let (local, kind) = (&self.class.local_name, self.class.resource.kind);
        if self.dialect.has_types() {
            self.doc(code, "This resource's Pulumi type.", None);
            code.join(&["static readonly __pulumiType = ", &syntax::string(&self.class.resource.token), ";"]);
            code.blank();
        }
        let options = self.typed("?: pulumi.CustomResourceOptions");
        let (name, id) = (self.typed(": string"), self.typed(": pulumi.Input<pulumi.ID>"));

        let summary = format!("Reads an existing {kind}. Its `id` is `namespace/name`, or just `name`.");
        self.doc(code, &summary, self.class.resource.deprecation_of_get());
        let signature = format!("static get(name{name}, id{id}, opts{options}){}", self.typed(&format!(": {local}")));
        let cast = self.typed(if self.class.needs_args { " as never" } else { "" });
        self.method(code, &signature, &format!("return new {local}(name, undefined{cast}, {{ ...opts, id }});"));

        code.blank();
        self.doc(code, "Whether `obj` is such a resource, even if another copy of this package made it.", None);
        let modifier = if self.dialect == Dialect::TypeScript { "override " } else { "" };
        let signature = format!(
            "static {modifier}isInstance(obj{}){}",
            self.typed(": any"),
            self.typed(&format!(": obj is {local}"))
        );
        self.method(code, &signature, &format!("return obj?.__pulumiType === {local}.__pulumiType;"));

        if self.dialect.has_types() {
            code.blank();
            for member in &self.class.outputs {
                self.output(code, member);
            }
        }

        code.blank();
        self.doc(code, "`name` identifies the resource to Pulumi. The object's own name is in `args.metadata`.", None);
        let args = [if self.class.needs_args { ": " } else { "?: " }, &self.class.names.args].concat();
        let signature = format!("constructor(name{name}, args{}, opts{options})", self.typed(&args));
        let arguments = "utilities.inputs(definition, args, opts), utilities.options(definition, opts)";
        self.method(code, &signature, &format!("super({local}.__pulumiType, name, {arguments});"));
    }

    fn output(&self, code: &mut Code, member: &Member<'_>) {
        let mut text = comment::of_field(&member.field.doc);
        if member.field.is_root_status {
            let gap = if text.is_empty() { "" } else { "\n\n" };
            text.to_mut().extend([gap, STATUS_MAY_BE_ABSENT]);
        }
        syntax::doc(code, &text, None);
        // A real field would be defined after `super` returns, and erase the output that Pulumi put there.
        let declare = if self.dialect.has_code() { "declare " } else { "" };
        code.join(&[declare, "readonly ", &member.name, ": ", &member.spelled_type, ";"]);
    }

    /// Prints a method of one statement, or just its signature in a `.d.ts` file.
    fn method(&self, code: &mut Code, signature: &str, statement: &str) {
        if self.dialect.has_code() {
            code.block(format_args!("{signature} {{"), "}", |code| code.line(statement));
        } else {
            code.join(&[signature, ";"]);
        }
    }

    /// The annotation, or nothing in JavaScript.
    fn typed<'t>(&self, annotation: &'t str) -> &'t str {
        if self.dialect.has_types() { annotation } else { "" }
    }

    /// Editors read comments from the declarations, so JavaScript has none.
    fn doc(&self, code: &mut Code, text: &str, deprecation: Option<&str>) {
        if self.dialect.has_types() {
            syntax::doc(code, text, deprecation);
        }
    }
}
