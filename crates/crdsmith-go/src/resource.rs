//! Prints a resource: its struct, constructors, arguments, input and output.

use crdsmith_emit::{Claim, Code, Fallback, Scope, comment};
use crdsmith_model::{Api, Resource, Role, Type};

use crate::family::{Family, Registrations, element_type};
use crate::members::{Member, fits_a_tag};
use crate::names::{ApiNames, ResourceNames};
use crate::object::structure;
use crate::spelling::{Layer, Spelling, Value};
use crate::syntax::{self, Row};

const OTHERS: &str = "OtherProperties";

/// Pulumi fills these outputs with the resource's own identity. A second field with the tag would never resolve.
pub(crate) fn is_pulumis(key: &str) -> bool {
    matches!(key, "id" | "urn")
}

pub(crate) struct Printer<'p> {
    resource: &'p Resource<'p>,
    description: &'p str,
    own: &'p ResourceNames,
    /// The plain struct of its body.
    plain: &'p str,
    members: &'p [Member<'p>],
    outputs: Vec<(&'p Member<'p>, Spelling)>,
    /// The field for root keys that have none of their own, if there can be any.
    others: Option<String>,
}

impl<'p> Printer<'p> {
    pub fn new(
        api: &'p Api<'p>,
        names: &'p ApiNames<'p>,
        resource: &'p Resource<'p>,
        own: &'p ResourceNames,
        members: &'p [Member<'p>],
    ) -> Self {
        let body = &api[resource.body];
        let outputs = members.iter().filter(|member| !is_pulumis(member.field.key)).map(|member| {
            let optional = resource.role == Role::Patch || member.field.output_only;
            (member, Value::of(api, names, &member.field.ty, optional).spell(names))
        });
        let others = (body.open || !body.fields.iter().all(|field| fits_a_tag(field.key))).then(|| {
            let taken: Vec<_> = members.iter().map(|member| &*member.name).collect();
            let fallback = |_| Fallback { second: format!("{OTHERS}_"), identity: String::new() };
            Scope::new(&taken).settle(vec![Claim::new(OTHERS)], fallback).into_iter().map(|it| it.name).collect()
        });
        let (description, plain) = (body.description, names.of(resource.body));
        Self { resource, description, own, plain, members, outputs: outputs.collect(), others }
    }

    pub fn print(&self, code: &mut Code, registrations: &mut Registrations) {
        let ResourceNames { class, args, state, input, output, array, map, .. } = self.own;
        self.doc(code, &comment::of_resource(self.resource, self.description));
        code.block(format_args!("type {class} struct {{"), "}\n", |code| {
            code.line("pulumi.CustomResourceState\n");
            let rows = self.outputs.iter().map(|(member, ty)| member.row(ty.output()));
            let others = self.others_row("The root properties that have no field.", "pulumi.MapOutput");
            syntax::fields(code, &rows.chain(others).collect::<Vec<_>>());
        });
        self.constructor(code);
        self.reader(code);

        code.line(format_args!("// {args} holds the arguments of {}.", self.own.new));
        let others = self.others_row("Root properties that have no field, by key.", "pulumi.Map");
        structure(code, args, self.inputs().map(|member| member.row(member.ty.input())).chain(others));
        element_type(code, args, self.plain);
        code.line(format_args!("// {state} is empty: an ID is all that {} needs.", self.own.get));
        code.line(format_args!("type {state} struct{{}}\n"));
        element_type(code, state, state);

        let family = Family { plain: format!("*{class}"), input: input.clone(), output: output.clone() };
        family.input(code, &family.plain);
        family.literal(code, &family.plain);
        family.output(code);
        self.outputs.iter().for_each(|(member, ty)| family.accessor(code, member, false, ty));
        registrations.add(&family, ["&", class]);
        for (name, layer) in [(array, Layer::Array), (map, Layer::Map)] {
            let container = Family::new([layer.prefix(), &family.plain].concat(), name);
            container.collection(code, name, layer, input, output);
            registrations.add(&container, ["", name]);
        }
    }

    fn inputs(&self) -> impl Iterator<Item = &Member<'p>> {
        self.members.iter().filter(|member| !member.field.output_only)
    }

    /// To Pulumi, an empty tag on an output means all the others.
    fn others_row<'r>(&'r self, comment: &'r str, ty: &'r str) -> Option<Row<'r>> {
        self.others.as_deref().map(|name| Row { comment, name, ty: [ty, ""], key: "\"\"" })
    }

    fn constructor(&self, code: &mut Code) {
        let ResourceNames { class, new, args, .. } = self.own;
        self.doc(
            code,
            &format!("{new} registers the resource under a name. The object's own name is in args.Metadata."),
        );
        let parameters = format!("ctx *pulumi.Context, name string, args *{args}, opts ...pulumi.ResourceOption");
        code.block(format_args!("func {new}({parameters}) (*{class}, error) {{"), "}\n", |code| {
            code.line(format_args!("var inputs {args}"));
            code.block("if args != nil {", "}", |code| code.line("inputs = *args"));
            self.inputs().for_each(|member| self.prepare(code, member));
            if !self.resource.aliases.is_empty() {
                let aliases = syntax::strings(self.resource.aliases.iter().map(String::as_str));
                code.line(format_args!("opts = withAliases(opts, {aliases})"));
            }
            let inputs =
                self.others.as_ref().map_or("&inputs".into(), |name| format!("flatten(inputs, inputs.{name})"));
            self.call(code, "RegisterResource", &inputs);
        });
    }

    fn prepare(&self, code: &mut Code, Member { field, name, ty, .. }: &Member<'_>) {
        if let Type::Constant(value) = &field.ty {
            code.line(format_args!("inputs.{name} = pulumi.String({})", syntax::string(value)));
        } else if field.needs_value() {
            code.block(format_args!("if inputs.{name} == nil {{"), "}", |code| {
                code.line(format_args!("return nil, missing(\"{name}\")"));
            });
        }
        if self.resource.secrets.contains(&field.key) {
            code.block(format_args!("if inputs.{name} != nil {{"), "}", |code| {
                code.line(format_args!("inputs.{name} = pulumi.ToSecret(inputs.{name}).({})", ty.input().concat()));
            });
        }
    }

    fn reader(&self, code: &mut Code) {
        let ResourceNames { class, get, state, .. } = self.own;
        self.doc(code, &format!("{get} reads an existing object. Its id is namespace/name, or just name."));
        let parameters = format!(
            "ctx *pulumi.Context, name string, id pulumi.IDInput, state *{state}, opts ...pulumi.ResourceOption"
        );
        code.block(format_args!("func {get}({parameters}) (*{class}, error) {{"), "}\n", |code| {
            self.call(code, "ReadResource", "id, state");
        });
    }

    fn call(&self, code: &mut Code, method: &str, inputs: &str) {
        if !self.resource.secrets.is_empty() {
            code.line(format_args!(
                "opts = withSecrets(opts, {})",
                syntax::strings(self.resource.secrets.iter().copied())
            ));
        }
        let token = syntax::string(&self.resource.token);
        code.line(format_args!("var resource {}", self.own.class));
        code.line(format_args!("err := ctx.{method}({token}, name, {inputs}, &resource, withVersion(opts)...)"));
        code.block("if err != nil {", "}", |code| code.line("return nil, err"));
        code.line("return &resource, nil");
    }

    fn doc(&self, code: &mut Code, text: &str) {
        match &self.resource.deprecation {
            Some(reason) => syntax::doc(code, &format!("{text}\n\nDeprecated: {}", reason.trim_start())),
            None => syntax::doc(code, text),
        }
    }
}
