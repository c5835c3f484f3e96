//! Prints a resource: its struct, constructor, getter, arguments, input and output.

use crdsmith_emit::{Code, comment};
use crdsmith_model::Type;

use super::input_output::{InputOutput, Registrations, element_type};
use super::object::{FieldText, structure};
use super::syntax::{self, FieldLine};
use crate::lowered::{GoPackage, GoResource, ResourceNames, StructField, Wrapper};

pub(super) fn declare(
    code: &mut Code,
    package: &GoPackage<'_>,
    resource: &GoResource<'_>,
    registrations: &mut Registrations,
) {
    let body = resource.model.body;
    let printer =
        ResourcePrinter { resource, fields: package.fields[body.index()].iter().map(FieldText::new).collect() };
    printer.resource_struct(code, package.api[body].description);
    printer.constructor(code);
    printer.getter(code);
    printer.arguments_and_state(code, &package.names[body].name);
    printer.input_and_output(code, registrations);
}

struct ResourcePrinter<'a> {
    resource: &'a GoResource<'a>,
    /// The fields of the resource's body.
    fields: Vec<FieldText<'a>>,
}

impl<'a> ResourcePrinter<'a> {
    fn resource_struct(&self, code: &mut Code, description: &str) {
        let outputs = self.resource.outputs.iter();
        let mut lines: Vec<FieldLine<'_>> =
            outputs.map(|output| self.fields[output.field_index].line(output.ty.output())).collect();
        lines.extend(self.other_properties_line("The root properties that have no field.", "pulumi.MapOutput"));
        self.doc(code, &comment::of_resource(self.resource.model, description));
        code.block(format_args!("type {} struct {{", self.resource.names.class), "}\n", |code| {
            code.line("pulumi.CustomResourceState\n");
            syntax::fields(code, &lines);
        });
    }

    fn constructor(&self, code: &mut Code) {
        let ResourceNames { class, constructor, args, .. } = &self.resource.names;
        self.doc(
            code,
            &format!("{constructor} registers the resource under a name. The object's own name is in args.Metadata."),
        );
        let parameters = format!("ctx *pulumi.Context, name string, args *{args}, opts ...pulumi.ResourceOption");
        code.block(format_args!("func {constructor}({parameters}) (*{class}, error) {{"), "}\n", |code| {
            if self.resource.model.is_custom_patch {
                code.block("if err := requirePatchSupport(opts); err != nil {", "}", |code| {
                    code.line("return nil, err")
                });
            }
            code.line(format_args!("var inputs {args}"));
            code.block("if args != nil {", "}", |code| code.line("inputs = *args"));
            for argument in self.arguments() {
                self.prepare_argument(code, argument.field);
            }
            let aliases = &self.resource.model.aliases;
            if !aliases.is_empty() {
                let aliases = syntax::strings(aliases.iter().map(String::as_str));
                code.line(format_args!("opts = withAliases(opts, {aliases})"));
            }
            match &self.resource.other_properties {
                Some(others) => {
                    self.call_pulumi(code, "RegisterResource", &format!("flatten(inputs, inputs.{others})"))
                }
                None => self.call_pulumi(code, "RegisterResource", "&inputs"),
            }
        });
    }

    /// Prints the statements that set a constant argument, check a required argument, or mark a secret argument.
    fn prepare_argument(&self, code: &mut Code, StructField { model, name, ty, .. }: &StructField<'_>) {
        if let Type::Constant(value) = &model.ty {
            code.line(format_args!("inputs.{name} = pulumi.String({})", syntax::string(value)));
        } else if model.needs_value() {
            code.block(format_args!("if inputs.{name} == nil {{"), "}", |code| {
                code.line(format_args!("return nil, missing(\"{name}\")"));
            });
        }
        if self.resource.model.secrets.contains(&model.key) {
            code.block(format_args!("if inputs.{name} != nil {{"), "}", |code| {
                code.line(format_args!("inputs.{name} = pulumi.ToSecret(inputs.{name}).({})", ty.input().concat()));
            });
        }
    }

    fn getter(&self, code: &mut Code) {
        let ResourceNames { class, getter, state, .. } = &self.resource.names;
        let model = self.resource.model;
        let text = format!("{getter} reads an existing object. Its id is namespace/name, or just name.");
        doc_with_deprecation(code, &text, model.deprecation_of_get().or(model.deprecation.as_deref()));
        let parameters = format!(
            "ctx *pulumi.Context, name string, id pulumi.IDInput, state *{state}, opts ...pulumi.ResourceOption"
        );
        code.block(format_args!("func {getter}({parameters}) (*{class}, error) {{"), "}\n", |code| {
            self.call_pulumi(code, "ReadResource", "id, state");
        });
    }

    /// Prints the end of the constructor or getter, which calls `method` of Pulumi's context and returns the resource.
    fn call_pulumi(&self, code: &mut Code, method: &str, inputs: &str) {
        let model = self.resource.model;
        if !model.secrets.is_empty() {
            code.line(format_args!("opts = withSecrets(opts, {})", syntax::strings(model.secrets.iter().copied())));
        }
        let token = syntax::string(&model.token);
        code.line(format_args!("var resource {}", self.resource.names.class));
        code.line(format_args!("err := ctx.{method}({token}, name, {inputs}, &resource, withVersion(opts)...)"));
        code.block("if err != nil {", "}", |code| code.line("return nil, err"));
        code.line("return &resource, nil");
    }

    /// `body` is the plain struct that the arguments resolve to.
    fn arguments_and_state(&self, code: &mut Code, body: &str) {
        let ResourceNames { constructor, getter, args, state, .. } = &self.resource.names;
        code.line(format_args!("// {args} holds the arguments of {constructor}."));
        let lines = self.arguments().map(|argument| argument.line(argument.field.ty.input()));
        let others = self.other_properties_line("Root properties that have no field, by key.", "pulumi.Map");
        structure(code, args, lines.chain(others));
        element_type(code, args, body);

        code.line(format_args!("// {state} is empty: an ID is all that {getter} needs."));
        code.line(format_args!("type {state} struct{{}}\n"));
        element_type(code, state, state);
    }

    fn input_and_output(&self, code: &mut Code, registrations: &mut Registrations) {
        let ResourceNames { class, input, output, array, map, .. } = &self.resource.names;
        let single = InputOutput { plain: format!("*{class}"), input: input.clone(), output: output.clone() };
        single.input_interface(code, &single.plain);
        single.input_methods(code, &single.plain);
        single.output_type(code);
        for output in &self.resource.outputs {
            let field = self.fields[output.field_index].field;
            single.accessor(code, field.accessor(), field, &output.ty);
        }
        registrations.add_with_sample(&single, &format!("&{class}{{}}"));

        for (name, wrapper) in [(array, Wrapper::Array), (map, Wrapper::Map)] {
            let collection = InputOutput::new([wrapper.prefix(), &single.plain].concat(), name);
            collection.collection(code, name, wrapper, input, output);
            registrations.add(&collection, name);
        }
    }

    fn arguments(&self) -> impl Iterator<Item = &FieldText<'a>> {
        self.fields.iter().filter(|text| !text.field.model.output_only)
    }

    /// The field's tag is empty, because Pulumi puts all outputs that no other field takes into such a field.
    fn other_properties_line<'l>(&'l self, comment: &'l str, ty: &'l str) -> Option<FieldLine<'l>> {
        let name = self.resource.other_properties.as_deref()?;
        Some(FieldLine { comment, name, ty: [ty, ""], key: "\"\"" })
    }

    /// Prints a doc comment, with a notice if the resource is deprecated.
    fn doc(&self, code: &mut Code, text: &str) {
        doc_with_deprecation(code, text, self.resource.model.deprecation.as_deref());
    }
}

fn doc_with_deprecation(code: &mut Code, text: &str, deprecation: Option<&str>) {
    match deprecation {
        Some(reason) => syntax::doc(code, &format!("{text}\n\nDeprecated: {}", reason.trim_start())),
        None => syntax::doc(code, text),
    }
}
