//! Prints the module of a resource: the class of its arguments, its `_DEFINITION`, and its own class.

use crdsmith_emit::{Code, comment};
use crdsmith_model::{NamedType, Resource, Side, TypeId};

use super::annotation::{AnnotationWriter, ObjectForm};
use super::classes::{self, DocumentedMember};
use super::imports::ModuleImports;
use super::syntax::{self, INDENT};
use crate::lowered::ExternalName::{self, Any, Optional, SelfParameter, Str, UndeclaredParameter};
use crate::lowered::{ClassMember, ResourceMember, ResourceModule, VersionPackage, types_package_name};

pub(super) fn text(package: &VersionPackage<'_>, module: &ResourceModule<'_>) -> String {
    let imports = &ModuleImports::new(module.shadowed);
    let input_class = |id: TypeId| package.names.of(id, Side::Input);
    let output_class = |id: TypeId| package.names.of(id, Side::Output);
    let args = AnnotationWriter {
        imports,
        form: ObjectForm::Args,
        qualifier: Some(ExternalName::Inputs),
        class_of: &input_class,
        imported_classes: &package.names.imports,
    };
    let keywords = AnnotationWriter { form: ObjectForm::ArgsOrDict, ..args };
    let outputs = AnnotationWriter {
        form: ObjectForm::Output,
        qualifier: Some(ExternalName::Outputs),
        class_of: &output_class,
        ..args
    };

    let printer =
        ResourcePrinter { module, body: &package.api[module.model.body], imports, strict: package.api.strict };
    let mut code = Code::new(INDENT);
    printer.args_class(&mut code, &args);
    printer.definition(&mut code);
    printer.resource_class(&mut code, &keywords, &outputs);
    head(module, imports) + &code.finish()
}

/// The top of the module, once `imports` knows what the classes use.
fn head(module: &ResourceModule<'_>, imports: &ModuleImports) -> String {
    let mut code = syntax::start_module("");
    imports.print(&mut code, "...");
    for side in Side::BOTH {
        let alias = side.pick(ExternalName::Inputs, ExternalName::Outputs);
        let stem = side.pick(&module.inputs_module, &module.outputs_module);
        if imports.is_used(alias) {
            code.join(&["from .", types_package_name(side), " import ", stem, " as ", alias.usual_spelling()]);
        }
    }
    code.blank();
    code.join(&["__all__ = ", &syntax::strings([&*module.class, &module.args])]);
    code.finish()
}

struct ResourcePrinter<'a> {
    module: &'a ResourceModule<'a>,
    body: &'a NamedType<'a>,
    imports: &'a ModuleImports,
    /// Whether a required member is a required keyword of the constructor too.
    strict: bool,
}

impl<'a> ResourcePrinter<'a> {
    fn args_class(&self, code: &mut Code, annotations: &AnnotationWriter<'_>) {
        let ResourceModule { class, args, .. } = self.module;
        let members: Vec<_> = self.inputs().map(|input| DocumentedMember::new(&input.member)).collect();
        syntax::two_blank_lines(code);
        classes::class(code, annotations, args, &format!("The arguments of {class}."), &members);
        if self.body.open {
            code.blank();
            code.indented(|code| self.open_args_constructor(code, annotations));
        }
    }

    /// Replaces the constructor that Pulumi would make, in order to take undeclared root properties as well.
    fn open_args_constructor(&self, code: &mut Code, annotations: &AnnotationWriter<'_>) {
        let this = self.name(SelfParameter);
        code.block("def __init__(", ") -> None:", |code| {
            code.join(&[this, ","]);
            code.line("/,");
            self.keyword_parameters(code, annotations, |input| &input.member.name);
        });
        code.indented(|code| {
            code.block(format_args!("{this}.__dict__.update("), ")", |code| {
                code.join(&[self.name(UndeclaredParameter), ","]);
                for input in self.inputs() {
                    code.join(&[&input.member.name, "=", &input.member.name, ","]);
                }
            });
        });
    }

    fn keyword_parameters(
        &self,
        code: &mut Code,
        annotations: &AnnotationWriter<'_>,
        keyword_of: impl Fn(&'a ResourceMember<'a>) -> &'a str,
    ) {
        code.line("*,");
        for input in self.inputs() {
            let required = self.strict && input.member.field.required;
            code.line_with(|text| {
                text.extend([keyword_of(input), ": "]);
                annotations.push(text, &input.member.field.ty, !required);
                text.push_str(if required { "," } else { " = None," });
            });
        }
        if self.body.open {
            code.join(&["**", self.name(UndeclaredParameter), ": ", self.name(Any), ","]);
        }
    }

    /// Prints the table from which `_utilities` prepares the properties and options of each new resource.
    fn definition(&self, code: &mut Code) {
        let Resource { api_version, kind, aliases, secrets, is_custom_patch, .. } = self.module.model;
        let members = self.module.members.iter().map(|property| &property.member);
        let member_name = |&key: &&'static str| {
            members.clone().find(|member| member.field.key == key).map_or(key, |found| &found.name)
        };
        syntax::two_blank_lines(code);
        code.block(format_args!("_DEFINITION = {}.Definition(", self.name(ExternalName::Utilities)), ")", |code| {
            code.join(&["api_version=", &syntax::string(api_version), ","]);
            code.join(&["kind=", &syntax::string(kind), ","]);
            code.join(&["args=", &self.module.args, ","]);
            code.join(&["members=", &syntax::strings(members.clone().map(|member| &*member.name)), ","]);
            if !secrets.is_empty() {
                code.join(&["secrets=", &syntax::strings(secrets.iter().map(member_name)), ","]);
            }
            if *is_custom_patch {
                code.line("is_custom_patch=True,");
            }
            if !aliases.is_empty() {
                code.block("aliases=[", "],", |code| {
                    for alias in aliases {
                        code.join(&[&syntax::string(alias), ","]);
                    }
                });
            }
        });
    }

    fn resource_class(&self, code: &mut Code, keywords: &AnnotationWriter<'_>, outputs: &AnnotationWriter<'_>) {
        let model = self.module.model;
        let mut doc = comment::of_resource(model, self.body.description);
        if let Some(reason) = &model.deprecation {
            doc.extend(["\n\nDeprecated: ", reason]);
        }
        syntax::two_blank_lines(code);
        code.join(&["@", self.name(ExternalName::Pulumi), ".type_token(", &syntax::string(&model.token), ")"]);
        code.join(&["class ", &self.module.class, "(pulumi.CustomResource):"]);
        code.indented(|code| {
            syntax::doc(code, &doc);
            let opts_parameter = format!("opts: {}[pulumi.ResourceOptions] = None,", self.name(Optional));
            self.constructor(code, keywords, &opts_parameter);
            self.get_method(code, &opts_parameter);
            for property in self.module.members.iter().filter(|property| property.has_output) {
                self.output_property(code, outputs, property);
            }
        });
    }

    /// Prints an overload that takes keywords, an overload that takes the class of arguments, and the implementation.
    fn constructor(&self, code: &mut Code, annotations: &AnnotationWriter<'_>, opts_parameter: &str) {
        self.constructor_overload(code, |code| {
            code.line(opts_parameter);
            self.keyword_parameters(code, annotations, |input| input.renamed_keyword.unwrap_or(&input.member.name));
        });
        self.constructor_overload(code, |code| {
            if self.has_required_input() {
                code.join(&["args: ", &self.module.args, ","]);
            } else {
                code.join(&["args: ", self.name(Optional), "[", &self.module.args, "] = None,"]);
            }
            code.line(opts_parameter);
        });
        let [this, string, any] = [SelfParameter, Str, Any].map(|name| self.name(name));
        code.blank();
        code.line(format_args!(
            "def __init__({this}, resource_name: {string}, *args: {any}, **kwargs: {any}) -> None:"
        ));
        code.indented(|code| {
            let token = syntax::string(&self.module.model.token);
            code.line("props, opts = _DEFINITION.prepare(args, kwargs)");
            code.join(&["super().__init__(", &token, ", resource_name, props, opts)"]);
        });
    }

    fn constructor_overload(&self, code: &mut Code, further_parameters: impl FnOnce(&mut Code)) {
        code.blank();
        code.join(&["@", self.name(ExternalName::Overload)]);
        code.block("def __init__(", ") -> None: ...", |code| {
            code.join(&[self.name(SelfParameter), ","]);
            code.join(&["resource_name: ", self.name(Str), ","]);
            further_parameters(code);
        });
    }

    fn get_method(&self, code: &mut Code, opts_parameter: &str) {
        let (class, string) = (&self.module.class, self.name(Str));
        code.blank();
        code.join(&["@", self.name(ExternalName::Staticmethod)]);
        code.block("def get(", &format!(") -> {class}:"), |code| {
            code.join(&["resource_name: ", string, ","]);
            code.join(&["id: pulumi.Input[", string, "],"]);
            code.line(opts_parameter);
        });
        code.indented(|code| {
            let kind = self.module.model.kind;
            let mut doc = format!("Reads an existing {kind}. Its `id` is `namespace/name`, or just `name`.");
            if let Some(reason) = self.module.model.deprecation_of_get() {
                doc.extend(["\n\nDeprecated: ", reason]);
            }
            syntax::doc(code, &doc);
            code.line("opts = pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(id=id))");
            if self.strict && self.has_required_input() {
                // Reading needs no required keyword. Type checkers assume that an unpacked dict supplies them all.
                code.join(&["properties: dict[", string, ", ", self.name(Any), "] = {}"]);
                code.join(&["return ", class, "(resource_name, opts, **properties)"]);
            } else {
                code.join(&["return ", class, "(resource_name, opts)"]);
            }
        });
    }

    fn output_property(&self, code: &mut Code, annotations: &AnnotationWriter<'_>, property: &ResourceMember<'_>) {
        let ClassMember { name, field } = &property.member;
        code.blank();
        code.join(&["@", self.name(ExternalName::Property)]);
        code.line_with(|text| {
            text.push_str("@pulumi.getter");
            if name != field.key {
                text.push_str("(name=");
                classes::push_key(text, self.imports, field);
                text.push(')');
            }
        });
        code.line_with(|text| {
            text.extend(["def ", name, "(self) -> pulumi.Output["]);
            annotations.push(text, &field.ty, property.is_optional_output);
            text.push_str("]:");
        });
        code.indented(|code| {
            syntax::doc(code, &comment::of_field(&field.doc));
            code.join(&["return _utilities.output(self, \"", name, "\")"]);
        });
    }

    fn inputs(&self) -> impl Iterator<Item = &'a ResourceMember<'a>> {
        self.module.members.iter().filter(|property| !property.member.field.output_only)
    }

    fn has_required_input(&self) -> bool {
        self.inputs().any(|input| input.member.field.required)
    }

    fn name(&self, name: ExternalName) -> &'static str {
        self.imports.use_name(name)
    }
}
