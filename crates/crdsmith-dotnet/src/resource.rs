//! Prints a resource's class.

use crdsmith_emit::{Code, Warning, comment};
use crdsmith_model::{NamedType, Resource, Side, Type};

use crate::kind::Class;
use crate::names::ApiNames;
use crate::syntax::{Literal, braces, summary};
use crate::types::{self, Place};

const OPTIONS: &str = "global::Pulumi.CustomResourceOptions? options";

pub(crate) fn write(code: &mut Code, names: &ApiNames<'_>, resource: &Resource<'_>, class: &str, body: &Class<'_>) {
    summary(code, &comment::of_resource(resource, body.named.description));
    if let Some(reason) = &resource.deprecation {
        let reason = comment::lines(reason).collect::<Vec<_>>().join(" ");
        code.line(format_args!("[global::System.Obsolete({})]", Literal(&reason)));
    }
    // Without a version, Pulumi can rebuild the resource from a reference whatever provider made it.
    code.line(format_args!("[global::Pulumi.ResourceType({}, version: null)]", Literal(&resource.token)));
    code.join(&["public partial class ", class, " : global::", &names.package.name, ".KubernetesResource"]);
    braces(code, |code| {
        let args = format!("global::{}.{}Args", names.home(resource.body, Side::Input), body.name);
        outputs(code, names, body);
        constructors(code, resource, class, &args);
        code.blank();
        summary(code, &format!("Reads an existing {}. Its `id` is `namespace/name`, or just `name`.", resource.kind));
        code.join(&["public static ", class, " Get(string name, Input<string> id, ", OPTIONS, " = null)"]);
        code.indented(|code| code.line("=> new(name, args: null, options, id);"));
        code.blank();
        make_args(code, body, &args);
    });
}

/// Root keys that Pulumi strips from any resource's inputs, and has outputs of its own for.
pub(crate) fn is_withheld(key: &str) -> bool {
    matches!(key, "id" | "urn")
}

pub(crate) fn warnings(resource: &Resource<'_>, body: &NamedType<'_>) -> impl Iterator<Item = Warning> {
    body.fields.iter().filter(|field| is_withheld(field.key)).map(|field| Warning {
        gvk: resource.gvk.clone(),
        property: Some(field.key.to_owned()),
        message: format!("C# cannot send the root property `{}`, which Pulumi keeps for itself", field.key),
        help: "to set it, apply the object from YAML or from Python".into(),
    })
}

fn outputs(code: &mut Code, names: &ApiNames<'_>, body: &Class<'_>) {
    for member in body.members.iter().filter(|member| !is_withheld(member.field.key)) {
        summary(code, &member.comment);
        code.line(format_args!("[Output({})]", Literal(member.field.key)));
        code.line_with(|text| {
            text.extend([member.modifiers(), "Output<"]);
            types::value(text, names, &member.field.ty, Place::Resource);
            text.extend(["> ", &member.name, " { get; private set; } = null!;"]);
        });
        code.blank();
    }
}

fn constructors(code: &mut Code, resource: &Resource<'_>, class: &str, args: &str) {
    summary(code, "`name` identifies the resource to Pulumi. The object's own name is in the metadata of `args`.");
    code.join(&["public ", class, "(string name, ", args, "? args = null, ", OPTIONS, " = null)"]);
    code.indented(|code| code.line(": this(name, MakeArgs(args), options, id: null)"));
    braces(code, |_| {});
    code.blank();

    let mut base = format!(": base({}, name, args, options, id", Literal(&resource.token));
    let aliases: Vec<_> = resource.aliases.iter().map(String::as_str).collect();
    for (label, list) in [("aliases", &*aliases), ("secrets", resource.secrets)] {
        if !list.is_empty() {
            let literals: Vec<_> = list.iter().map(|text| Literal(text).to_string()).collect();
            base.extend([", ", label, ": new[] { ", &literals.join(", "), " }"]);
        }
    }
    code.join(&["private ", class, "(string name, ", args, "? args, ", OPTIONS, ", Input<string>? id)"]);
    code.indented(|code| code.join(&[&base, ")"]));
    braces(code, |_| {});
}

fn make_args(code: &mut Code, body: &Class<'_>, args: &str) {
    code.join(&["private static ", args, " MakeArgs(", args, "? args)"]);
    braces(code, |code| {
        code.line("args ??= new();");
        for member in &body.members {
            if let Type::Constant(value) = &member.field.ty {
                code.line(format_args!("args.{} = {};", member.name, Literal(value)));
            }
        }
        code.line("return args;");
    });
}
