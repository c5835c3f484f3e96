//! Prints a resource's class.

use crdsmith_emit::{Code, comment, is_resource_identity};
use crdsmith_model::{Resource, Type};

use super::members::{CommentedObject, Declaration, modifiers};
use crate::lowered::{CsharpClass, ObjectClasses, ResourceClass};
use crate::syntax::{Literal, braces, summary};

const OPTIONS: &str = "global::Pulumi.CustomResourceOptions? options";

pub(super) fn write(code: &mut Code, package: &str, body: &CommentedObject<'_>, lowered: &ResourceClass<'_>) {
    let (resource, class, args) = (lowered.model, &*lowered.class.name, &*lowered.args_type);
    summary(code, &comment::of_resource(resource, body.classes.model.description));
    obsolete_attribute(code, resource.deprecation.as_deref());
    // Without a version, Pulumi can rebuild the resource from a reference whatever provider made it.
    code.line(format_args!("[global::Pulumi.ResourceType({}, version: null)]", Literal(&resource.token)));
    code.join(&["public partial class ", class, " : global::", package, ".KubernetesResource"]);
    braces(code, |code| {
        outputs(code, body, &lowered.class);
        constructors(code, package, resource, class, args);
        code.blank();
        summary(code, &format!("Reads an existing {}. Its `id` is `namespace/name`, or just `name`.", resource.kind));
        obsolete_attribute(code, resource.deprecation_of_get());
        code.join(&["public static ", class, " Get(string name, Input<string> id, ", OPTIONS, " = null)"]);
        code.indented(|code| code.line("=> new(name, args: null, options, id);"));
        code.blank();
        make_args(code, body.classes, args);
    });
}

fn obsolete_attribute(code: &mut Code, reason: Option<&str>) {
    if let Some(reason) = reason {
        let reason = comment::lines(reason).collect::<Vec<_>>().join(" ");
        code.line(format_args!("[global::System.Obsolete({})]", Literal(&reason)));
    }
}

fn outputs(code: &mut Code, body: &CommentedObject<'_>, class: &CsharpClass) {
    for Declaration { member, ty, comment } in body.declarations(class) {
        if is_resource_identity(member.field.key) {
            continue;
        }
        summary(code, comment);
        code.line(format_args!("[Output({})]", Literal(member.field.key)));
        code.join(&[modifiers(member), ty, " ", &member.name, " { get; private set; } = null!;"]);
        code.blank();
    }
}

fn constructors(code: &mut Code, package: &str, resource: &Resource<'_>, class: &str, args: &str) {
    summary(code, "`name` identifies the resource to Pulumi. The object's own name is in the metadata of `args`.");
    code.join(&["public ", class, "(string name, ", args, "? args = null, ", OPTIONS, " = null)"]);
    let options = if resource.is_custom_patch {
        format!("global::{package}.Utilities.RequirePatchSupport(options)")
    } else {
        "options".to_owned()
    };
    code.indented(|code| code.join(&[": this(name, MakeArgs(args), ", &options, ", id: null)"]));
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

/// Prints `MakeArgs`, which sets `apiVersion` and `kind`.
fn make_args(code: &mut Code, body: &ObjectClasses<'_>, args: &str) {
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
