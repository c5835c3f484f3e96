//! Prints a resource's class and its arguments.

use crdsmith_emit::{Code, Sink, Warning, comment};
use crdsmith_model::{Api, Field, NamedType, Resource, Role, Side, Type};

use crate::names::{ApiNames, ResourceNames};
use crate::source::{self, Dialect, Form};
use crate::syntax;
use crate::types::{Speller, is_inherited};

const NOT_SENT: &str = "Never sent: Pulumi's Node runtime keeps this name for itself.";

pub(crate) fn write(
    form: Form,
    api: &Api<'_>,
    names: &ApiNames<'_>,
    resource: &Resource<'_>,
    own: &ResourceNames,
    sink: &mut dyn Sink,
) {
    let body = &api[resource.body];
    for field in body.fields.iter().filter(|field| resource.role == Role::Plain && is_reserved(field.key)) {
        sink.warn(Warning {
            gvk: resource.gvk.clone(),
            property: Some(field.key.to_owned()),
            message: format!("TypeScript cannot send the root property `{}`, which Pulumi keeps for itself", field.key),
            help: "to set it, apply the object from YAML or from another language".into(),
        });
    }
    // TypeScript refuses to export a class declared as `Object`, which would hide the global from the module's code.
    let local = if own.class == "Object" { "ObjectResource_" } else { &own.class };
    let needs_args = api.strict && body.fields.iter().any(|field| field.required);
    source::write(form, &format!("{}/{}", names.folder, own.file), sink, |code, dialect| {
        Printer { dialect, names, resource, body, own, local, needs_args }.file(code);
    });
}

/// Root keys that the runtime strips from any resource, or that would overwrite what it needs of one.
fn is_reserved(key: &str) -> bool {
    matches!(key, "id" | "urn" | "hasOwnProperty") || key.starts_with("__")
}

struct Printer<'p> {
    dialect: Dialect,
    names: &'p ApiNames<'p>,
    resource: &'p Resource<'p>,
    body: &'p NamedType<'p>,
    own: &'p ResourceNames,
    /// The class's name within its file.
    local: &'p str,
    /// Whether the constructor's type insists on `args`.
    needs_args: bool,
}

impl Printer<'_> {
    fn file(&self, code: &mut Code) {
        let (dialect, class, local) = (self.dialect, &*self.own.class, self.local);
        code.blank();
        self.imports(code);
        if dialect.has_code() {
            code.blank();
            self.definition(code);
        }
        code.blank();
        self.doc(
            code,
            &comment::of_resource(self.resource, self.body.description),
            self.resource.deprecation.as_deref(),
        );
        let export = if dialect.has_types() && local == class { "export " } else { "" };
        let declare = if dialect.has_code() { "" } else { "declare " };
        code.block(format_args!("{export}{declare}class {local} extends pulumi.CustomResource {{"), "}", |code| {
            self.members(code);
        });
        if dialect == Dialect::JavaScript {
            code.line(format_args!("{local}.__pulumiType = {};", syntax::string(&self.resource.token)));
            code.line(format_args!("exports.{class} = {local};"));
            return;
        }
        if local != class {
            code.line(format_args!("export {{ {local} as {class} }};"));
        }
        code.blank();
        self.arguments(code);
    }

    fn inputs(&self) -> impl Iterator<Item = &Field<'_>> {
        self.body.fields.iter().filter(|field| !field.output_only)
    }

    /// The fields that can be members of the class without hiding one that it inherits.
    fn outputs(&self) -> impl Iterator<Item = &Field<'_>> {
        self.body.fields.iter().filter(|it| !is_reserved(it.key) && !is_inherited(it.key) && it.key != "getProvider")
    }

    fn imports(&self, code: &mut Code) {
        source::import(code, self.dialect, "pulumi", "@pulumi/pulumi");
        if self.dialect.has_types() {
            source::import_types(code, "kubernetesInputs", "@pulumi/kubernetes/types/input");
            source::import_types(code, "kubernetesOutputs", "@pulumi/kubernetes/types/output");
            if self.inputs().any(|field| field.ty.named().is_some()) {
                source::import_types(code, "inputs", &format!("../../types/{}/input", self.names.folder));
            }
            if self.outputs().any(|field| field.ty.named().is_some()) {
                source::import_types(code, "outputs", &format!("../../types/{}/output", self.names.folder));
            }
            self.speller(Side::Input).import(code, self.inputs().map(|field| &field.ty), "../../types");
            self.speller(Side::Output).import(code, self.outputs().map(|field| &field.ty), "../../types");
        }
        if self.dialect.has_code() {
            source::import(code, self.dialect, "utilities", "../../utilities");
        }
    }

    fn definition(&self, code: &mut Code) {
        let Resource { api_version, kind, aliases, secrets, .. } = self.resource;
        let keys =
            |chosen: fn(&Field<'_>) -> bool| self.body.fields.iter().filter(|it| chosen(it)).map(|it| it.key).collect();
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
            if self.body.open {
                code.line("open: true,");
            }
        });
    }

    fn members(&self, code: &mut Code) {
        let (local, kind) = (self.local, self.resource.kind);
        if self.dialect.has_types() {
            self.doc(code, "This resource's Pulumi type.", None);
            code.join(&["static readonly __pulumiType = ", &syntax::string(&self.resource.token), ";"]);
            code.blank();
        }
        let options = self.typed("?: pulumi.CustomResourceOptions");
        let (name, id) = (self.typed(": string"), self.typed(": pulumi.Input<pulumi.ID>"));

        self.doc(code, &format!("Reads an existing {kind}. Its `id` is `namespace/name`, or just `name`."), None);
        let signature = format!("static get(name{name}, id{id}, opts{options}){}", self.typed(&format!(": {local}")));
        let cast = self.typed(if self.needs_args { " as never" } else { "" });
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
            self.outputs().for_each(|field| self.output(code, field));
        }

        code.blank();
        self.doc(code, "`name` identifies the resource to Pulumi. The object's own name is in `args.metadata`.", None);
        let args = [if self.needs_args { ": " } else { "?: " }, &self.own.args].concat();
        let signature = format!("constructor(name{name}, args{}, opts{options})", self.typed(&args));
        let arguments = "utilities.inputs(definition, args, opts), utilities.options(definition, opts)";
        self.method(code, &signature, &format!("super({local}.__pulumiType, name, {arguments});"));
    }

    fn output(&self, code: &mut Code, field: &Field<'_>) {
        let speller = self.speller(Side::Output);
        syntax::doc(code, &comment::of_field(&field.doc), None);
        code.line_with(|text| {
            // A real field would be defined after `super` returns, and erase the output that Pulumi put there.
            let declare = if self.dialect.has_code() { "declare " } else { "" };
            text.extend([declare, "readonly ", &syntax::key(field.key), ": pulumi.Output<"]);
            speller.value(text, &field.ty);
            text.push_str(">;");
        });
    }

    fn arguments(&self, code: &mut Code) {
        let speller = self.speller(Side::Input);
        self.doc(code, &format!("The arguments of {}.", self.own.class), None);
        code.block(format_args!("export interface {} {{", self.own.args), "}", |code| {
            for field in self.inputs() {
                speller.member(code, field, is_reserved(field.key).then_some(NOT_SENT));
            }
            speller.other_members(code, self.body);
        });
    }

    fn speller(&self, side: Side) -> Speller<'_> {
        let (own, meta) = side.pick(("inputs.", "kubernetesInputs."), ("outputs.", "kubernetesOutputs."));
        Speller { names: self.names, side, own, meta }
    }

    fn method(&self, code: &mut Code, signature: &str, statement: &str) {
        if self.dialect.has_code() {
            code.block(format_args!("{signature} {{"), "}", |code| code.line(statement));
        } else {
            code.join(&[signature, ";"]);
        }
    }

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
