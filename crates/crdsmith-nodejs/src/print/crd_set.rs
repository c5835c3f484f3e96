//! Prints the component that installs the package's CRDs, and each module's CRDs.

use crdsmith_emit::{Code, Sink};

use super::source::{self, Dialect, Form};
use crate::syntax;

/// The file of a module's CRDs. No version's folder starts with an underscore and a letter.
const DATA_FILE: &str = "_crds";

const CLASS_DOC: &str = "Installs the CRDs that this package was generated from.\n\n\
    Name it in the `dependsOn` of your resources, and the program works on a cluster that lacks the CRDs.";
const ALLOW_DELETE_DOC: &str = "Delete each CRD when Pulumi removes it, and with it every object of its Kind in the \
    whole cluster. By default the CRDs stay.";

/// Prints `crdSet`, which the root's index loads on first use.
pub(crate) fn component(form: Form, modules: &[&str], sink: &mut dyn Sink) {
    source::write(form, "crdSet", sink, |code, dialect| {
        code.blank();
        source::import(code, dialect, "pulumi", "@pulumi/pulumi");
        if dialect.has_code() {
            source::import(code, dialect, "utilities", "./utilities");
            for module in modules {
                source::import(code, dialect, &format!("{module}Crds"), &format!("./{module}/{DATA_FILE}"));
            }
            code.blank();
            code.block("const lists = [", "];", |code| {
                modules.iter().for_each(|module| code.join(&[module, "Crds.json,"]));
            });
            code.blank();
            code.line("class Crd extends pulumi.CustomResource {}");
        }
        code.blank();
        if dialect.has_types() {
            syntax::doc(code, "The arguments of CrdSet.", None);
            code.block("export interface CrdSetArgs {", "}", |code| {
                syntax::doc(code, ALLOW_DELETE_DOC, None);
                code.line("allowDelete?: boolean;");
            });
            code.blank();
            syntax::doc(code, CLASS_DOC, None);
        }
        class(code, dialect);
    });
}

fn class(code: &mut Code, dialect: Dialect) {
    let typed = "constructor(name: string, args?: CrdSetArgs, opts?: pulumi.ComponentResourceOptions)";
    let (modifiers, signature) = match dialect {
        Dialect::TypeScript => ("export ", typed),
        Dialect::Declarations => ("export declare ", typed),
        Dialect::JavaScript => ("", "constructor(name, args, opts)"),
    };
    code.block(format_args!("{modifiers}class CrdSet extends pulumi.ComponentResource {{"), "}", |code| {
        if dialect.has_code() {
            code.block(format_args!("{signature} {{"), "}", constructor_body);
        } else {
            code.join(&[signature, ";"]);
        }
    });
    if dialect == Dialect::JavaScript {
        code.line("exports.CrdSet = CrdSet;");
    }
}

fn constructor_body(code: &mut Code) {
    code.line(r#"super("crdsmith:index:CrdSet", name, {}, opts);"#);
    code.line(r#"const type = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition";"#);
    code.line("const options = { parent: this, retainOnDelete: !args?.allowDelete, version: utilities.getVersion() };");
    code.block("for (const list of lists) {", "}", |code| {
        code.block("for (const crd of JSON.parse(list)) {", "}", |code| {
            code.line("new Crd(type, `${name}-${crd.metadata.name}`, crd, options);");
        });
    });
    code.line("this.registerOutputs();");
}

/// Prints the CRDs as one string, which the compiler need not type-check.
pub(crate) fn data(form: Form, module: &str, json: &str, sink: &mut dyn Sink) {
    // Both can occur only inside a string of the JSON, where these escapes mean the same.
    let text = json.replace('`', "\\u0060").replace("${", "$\\u007b");
    source::write(form, &format!("{module}/{DATA_FILE}"), sink, |code, dialect| {
        code.blank();
        syntax::doc(code, "This module's CRDs, for `CrdSet`.", None);
        match dialect {
            Dialect::TypeScript => code.join(&["export const json: string = String.raw`", &text, "`;"]),
            Dialect::Declarations => code.line("export declare const json: string;"),
            Dialect::JavaScript => code.join(&["exports.json = String.raw`", &text, "`;"]),
        }
    });
}
