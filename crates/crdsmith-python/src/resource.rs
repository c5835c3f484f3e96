//! Prints a resource's class and its arguments.

use crdsmith_emit::{Code, Sink, Warning, comment};
use crdsmith_model::{Api, NamedType, Resource, Role, Side, TypeId};

use crate::annotation::{Form, Speller};
use crate::classes::{self, Member, members_of};
use crate::layout::Layout;
use crate::members::{Owner, keyword};
use crate::names::{self, ApiNames, ResourceNames};
use crate::source::{self, INDENT, Word, Words};
use crate::syntax;

pub(crate) fn write<'a>(
    api: &'a Api<'a>,
    names: &ApiNames<'_>,
    resource: &Resource<'_>,
    own: &ResourceNames,
    layouts: [&Layout<'_>; 2],
    sink: &mut dyn Sink,
) {
    let body = &api[resource.body];
    let members = members_of(body, Owner::Resource);
    for Member { name, field, .. } in members.iter().filter(|it| resource.role == Role::Plain && is_identity(it)) {
        sink.warn(Warning {
            gvk: resource.gvk.clone(),
            property: Some(field.key.to_owned()),
            message: format!(
                "Python sends the root property `{}`, but a resource's `{name}` is Pulumi's own",
                field.key
            ),
            help: "a program cannot read the property back, so keep the value that it sets".into(),
        });
    }
    let words = Words::beside(members.iter().map(|member| &*member.name).chain([&*own.class]));
    let input_name = |id: TypeId| names.of(id, Side::Input);
    let output_name = |id: TypeId| names.of(id, Side::Output);
    let imports = &names.imports;
    let inputs = |form| Speller { words: &words, form, through: Some(Word::Inputs), name: &input_name, imports };
    let outputs =
        Speller { words: &words, form: Form::Output, through: Some(Word::Outputs), name: &output_name, imports };

    let printer = Printer { resource, body, own, members: &members, words: &words, strict: api.strict };
    let mut code = Code::new(INDENT);
    printer.arguments(&mut code, &inputs(Form::Class));
    printer.definition(&mut code);
    printer.class(&mut code, &inputs(Form::Either), &outputs);

    let mut head = source::start("");
    words.import(&mut head, "...");
    for (layout, word) in layouts.into_iter().zip([Word::Inputs, Word::Outputs]).filter(|it| words.is_used(it.1)) {
        let stem = &layout.of_kind(resource.body).stem;
        head.join(&["from .", names::package(layout.side), " import ", stem, " as ", words.get(word)]);
    }
    head.blank();
    head.join(&["__all__ = ", &syntax::strings([&*own.class, &own.args])]);
    sink.file(format!("{}/{}.py", names.folder, own.file), head.finish() + &code.finish());
}

/// Whether the member has the name of an output that every resource has already.
fn is_identity(member: &Member<'_>) -> bool {
    matches!(&*member.name, "id" | "urn")
}

struct Printer<'p> {
    resource: &'p Resource<'p>,
    body: &'p NamedType<'p>,
    own: &'p ResourceNames,
    members: &'p [Member<'p>],
    words: &'p Words,
    /// Whether a required member is a required keyword too.
    strict: bool,
}

impl<'p> Printer<'p> {
    fn inputs(&self) -> impl Iterator<Item = &'p Member<'p>> + Clone {
        self.members.iter().filter(|member| !member.field.output_only)
    }

    fn arguments(&self, code: &mut Code, speller: &Speller<'_>) {
        source::gap(code);
        classes::class(code, speller, &self.own.args, &format!("The arguments of {}.", self.own.class), self.inputs());
        if !self.body.open {
            return;
        }
        let (this, undeclared) = (self.words.get(Word::This), self.words.get(Word::Undeclared));
        code.blank();
        code.indented(|code| {
            code.block("def __init__(", ") -> None:", |code| {
                code.join(&[this, ","]);
                code.line("/,");
                self.keywords(code, speller, |name| name);
            });
            code.indented(|code| {
                code.block(format_args!("{this}.__dict__.update("), ")", |code| {
                    code.join(&[undeclared, ","]);
                    self.inputs().for_each(|Member { name, .. }| code.join(&[name, "=", name, ","]));
                });
            });
        });
    }

    fn keywords(&self, code: &mut Code, speller: &Speller<'_>, spelled: fn(&str) -> &str) {
        code.line("*,");
        for Member { name, field, .. } in self.inputs() {
            code.line_with(|text| {
                text.extend([spelled(name), ": "]);
                let required = self.strict && field.required;
                speller.member(text, &field.ty, !required);
                text.push_str(if required { "," } else { " = None," });
            });
        }
        if self.body.open {
            code.join(&["**", self.words.get(Word::Undeclared), ": ", self.words.get(Word::Any), ","]);
        }
    }

    fn definition(&self, code: &mut Code) {
        let Resource { api_version, kind, aliases, secrets, .. } = self.resource;
        let name_of =
            |&key: &&'static str| self.members.iter().find(|it| it.field.key == key).map_or(key, |it| &it.name);
        source::gap(code);
        code.block(format_args!("_DEFINITION = {}.Definition(", self.words.get(Word::Utilities)), ")", |code| {
            code.join(&["api_version=", &syntax::string(api_version), ","]);
            code.join(&["kind=", &syntax::string(kind), ","]);
            code.join(&["args=", &self.own.args, ","]);
            code.join(&["members=", &syntax::strings(self.members.iter().map(|member| &*member.name)), ","]);
            if !secrets.is_empty() {
                code.join(&["secrets=", &syntax::strings(secrets.iter().map(name_of)), ","]);
            }
            if !aliases.is_empty() {
                code.block("aliases=[", "],", |code| {
                    aliases.iter().for_each(|alias| code.join(&[&syntax::string(alias), ","]));
                });
            }
        });
    }

    fn class(&self, code: &mut Code, inputs: &Speller<'_>, outputs: &Speller<'_>) {
        let mut doc = comment::of_resource(self.resource, self.body.description);
        if let Some(reason) = &self.resource.deprecation {
            doc.extend(["\n\nDeprecated: ", reason]);
        }
        source::gap(code);
        code.join(&["@", self.words.get(Word::Pulumi), ".type_token(", &syntax::string(&self.resource.token), ")"]);
        code.join(&["class ", &self.own.class, "(pulumi.CustomResource):"]);
        code.indented(|code| {
            syntax::doc(code, &doc);
            let options = format!("opts: {}[pulumi.ResourceOptions] = None,", self.words.get(Word::Optional));
            self.constructor(code, inputs, &options);
            self.get(code, &options);
            self.members.iter().filter(|it| !is_identity(it)).for_each(|member| self.output(code, outputs, member));
        });
    }

    fn constructor(&self, code: &mut Code, speller: &Speller<'_>, options: &str) {
        let [overload, this, string, any] =
            [Word::Overload, Word::This, Word::Str, Word::Any].map(|word| self.words.get(word));
        let signature = |code: &mut Code, rest: &dyn Fn(&mut Code)| {
            code.blank();
            code.join(&["@", overload]);
            code.block("def __init__(", ") -> None: ...", |code| {
                code.join(&[this, ","]);
                code.join(&["resource_name: ", string, ","]);
                rest(code);
            });
        };
        signature(code, &|code| {
            code.line(options);
            self.keywords(code, speller, keyword);
        });
        signature(code, &|code| {
            if self.inputs().any(|member| member.field.required) {
                code.join(&["args: ", &self.own.args, ","]);
            } else {
                code.join(&["args: ", self.words.get(Word::Optional), "[", &self.own.args, "] = None,"]);
            }
            code.line(options);
        });
        code.blank();
        code.line(format_args!(
            "def __init__({this}, resource_name: {string}, *args: {any}, **kwargs: {any}) -> None:"
        ));
        code.indented(|code| {
            code.line("props, opts = _DEFINITION.prepare(args, kwargs)");
            code.join(&["super().__init__(", &syntax::string(&self.resource.token), ", resource_name, props, opts)"]);
        });
    }

    fn get(&self, code: &mut Code, options: &str) {
        let (class, string) = (&self.own.class, self.words.get(Word::Str));
        code.blank();
        code.join(&["@", self.words.get(Word::Staticmethod)]);
        code.block("def get(", &format!(") -> {class}:"), |code| {
            code.join(&["resource_name: ", string, ","]);
            code.join(&["id: pulumi.Input[", string, "],"]);
            code.line(options);
        });
        code.indented(|code| {
            let kind = self.resource.kind;
            syntax::doc(code, &format!("Reads an existing {kind}. Its `id` is `namespace/name`, or just `name`."));
            code.line("opts = pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(id=id))");
            if self.strict && self.inputs().any(|member| member.field.required) {
                // Type checkers take this to hold the required keywords, which reading does not need.
                code.join(&["properties: dict[", string, ", ", self.words.get(Word::Any), "] = {}"]);
                code.join(&["return ", class, "(resource_name, opts, **properties)"]);
            } else {
                code.join(&["return ", class, "(resource_name, opts)"]);
            }
        });
    }

    fn output(&self, code: &mut Code, speller: &Speller<'_>, Member { name, field, doc }: &Member<'_>) {
        code.blank();
        code.join(&["@", self.words.get(Word::Property)]);
        code.line_with(|text| {
            text.push_str("@pulumi.getter");
            if name != field.key {
                text.push_str("(name=");
                classes::push_key(text, speller, field);
                text.push(')');
            }
        });
        code.line_with(|text| {
            text.extend(["def ", name, "(self) -> pulumi.Output["]);
            speller.member(text, &field.ty, field.output_only || self.resource.role == Role::Patch);
            text.push_str("]:");
        });
        code.indented(|code| {
            syntax::doc(code, doc);
            code.join(&["return _utilities.output(self, \"", name, "\")"]);
        });
    }
}
