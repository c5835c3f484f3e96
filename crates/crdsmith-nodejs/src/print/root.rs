//! Prints the sources that belong to no module.

use crdsmith_emit::{Code, MARK, Sink};
use crdsmith_model::Side;

use super::source::{self, Dialect, Form};
use crate::lower::names::side_file;
use crate::{Package, syntax};

/// The official types that crd2pulumi's SDKs have copies of, and those that built-in Kinds use.
const META_TYPES: [&str; 12] = [
    "Condition",
    "LabelSelector",
    "LabelSelectorPatch",
    "LabelSelectorRequirement",
    "LabelSelectorRequirementPatch",
    "ListMeta",
    "ManagedFieldsEntry",
    "ManagedFieldsEntryPatch",
    "ObjectMeta",
    "ObjectMetaPatch",
    "OwnerReference",
    "OwnerReferencePatch",
];

pub(crate) fn write(package: &Package, modules: &[&str], sink: &mut dyn Sink) {
    let form = package.form;
    source::write(form, "index", sink, |code, dialect| index(code, dialect, modules, package.release.with_crds));
    if package.release.with_crds {
        super::crd_set::component(form, modules, sink);
    }
    source::write(form, "provider", sink, provider);
    source::write(form, "versions", sink, |code, dialect| versions(code, dialect, package));
    utilities(form, sink);

    source::write(form, "types/index", sink, |code, dialect| {
        code.blank();
        for side in Side::BOTH.map(side_file) {
            source::export_module(code, dialect, side, &format!("./{side}"));
        }
    });
    let mut with_meta = [modules, &["meta"]].concat();
    with_meta.sort_unstable();
    for side in Side::BOTH {
        let file = side_file(side);
        for (stem, folders) in [("types", &*with_meta), ("types/meta", &["v1"])] {
            source::write_index(form, stem, file, folders, sink);
        }
        source::write_types(form, &format!("types/meta/v1/{file}"), sink, |code| meta(code, side));
    }
    source::write_types(form, "meta/v1", sink, |code| {
        code.line("export type { ObjectMeta, ObjectMetaPatch } from \"../types/meta/v1/input\";");
    });
}

fn index(code: &mut Code, dialect: Dialect, modules: &[&str], with_crds: bool) {
    code.blank();
    if dialect.has_types() {
        source::import(code, dialect, "input", "./types/input");
        source::import(code, dialect, "output", "./types/output");
    }
    if dialect.has_code() {
        source::import(code, dialect, "utilities", "./utilities");
        source::declare_commonjs(code, dialect);
    }
    if dialect == Dialect::TypeScript {
        code.line("declare const module: { exports: object };");
    }
    source::export_lazily(code, dialect, "Provider", "ProviderArgs", "./provider");
    if with_crds {
        source::export_lazily(code, dialect, "CrdSet", "CrdSetArgs", "./crdSet");
    }
    source::export_folders(code, dialect, modules, "index");
    code.blank();
    if dialect.has_types() {
        code.block("export declare namespace types {", "}", |code| code.line("export { input, output };"));
    } else {
        code.line("exports.types = undefined;");
    }
    if dialect.has_code() {
        code.line("// Only an alias such as `export import inputs = types.input` loads the files of types.");
        code.line(r#"utilities.lazyLoad(module.exports, "types", () => ({ types: require("./types/index") }));"#);
    }
}

fn provider(code: &mut Code, dialect: Dialect) {
    const OFFICIAL: &str = "\"@pulumi/kubernetes/provider\"";
    code.blank();
    if dialect.has_types() {
        code.line(format_args!("export {{ Provider }} from {OFFICIAL};"));
        code.line(format_args!("export type {{ ProviderArgs }} from {OFFICIAL};"));
    } else {
        code.line(format_args!("exports.Provider = require({OFFICIAL}).Provider;"));
    }
}

fn versions(code: &mut Code, dialect: Dialect, package: &Package) {
    let pin = package.release.provider_version.as_deref().map_or("undefined".into(), syntax::string);
    code.blank();
    syntax::doc(code, "The Kubernetes provider's version, if it is pinned.", None);
    match dialect {
        Dialect::TypeScript => code.line(format_args!("export const providerVersion: string | undefined = {pin};")),
        Dialect::Declarations => code.line("export declare const providerVersion: string | undefined;"),
        Dialect::JavaScript => code.line(format_args!("exports.providerVersion = {pin};")),
    }
}

/// The `.js` and `.d.ts` templates are what `tsc` makes of the `.ts` one.
fn utilities(form: Form, sink: &mut dyn Sink) {
    let files: &[_] = match form {
        Form::Sources => &[
            ("utilities.ts", include_str!("../templates/utilities.ts")),
            ("main.js", include_str!("../templates/main.js")),
            ("sources-can-run.js", include_str!("../templates/sources-can-run.js")),
            ("build-package.js", include_str!("../templates/build-package.js")),
        ],
        Form::Compiled => &[
            ("utilities.js", include_str!("../templates/compiled/utilities.js")),
            ("utilities.d.ts", include_str!("../templates/compiled/utilities.d.ts")),
        ],
    };
    for &(path, text) in files {
        sink.file(path.into(), format!("// {MARK}\n\n{text}"));
    }
}

fn meta(code: &mut Code, side: Side) {
    if side == Side::Input {
        source::import_types(code, "pulumi", "@pulumi/pulumi");
    }
    source::import_types(code, "kubernetes", &format!("@pulumi/kubernetes/types/{}", side_file(side)));
    code.blank();
    for name in META_TYPES {
        code.line(format_args!("export type {name} = kubernetes.meta.v1.{name};"));
    }
    code.blank();
    syntax::doc(code, "Which shard a list holds. Not every release of the official SDK has this type.", None);
    code.block("export interface ShardInfo {", "}", |code| {
        code.line(if side == Side::Input { "selector: pulumi.Input<string>;" } else { "selector: string;" });
    });
}
