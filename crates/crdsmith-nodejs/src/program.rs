//! Prints a program that declares objects. Members keep their wire names, so the values need no types.

use crdsmith_emit::{Symbol, is_resource_identity};
use crdsmith_program::names::{Case, Identifiers};
use crdsmith_program::{Data, Declaration, Entry, Layout, Printer, Program, ResourceClass, Sdk, SdkImport, Value};

use crate::syntax::{self, readable_string, text};

/// TypeScript's part in a conversion.
pub const PRINTER: Printer = Printer { title: "TypeScript", cannot_send, obstacle: |_| None, print };

const LAYOUT: Layout = Layout { indent: "    ", width: 100, has_trailing_comma: true };

/// A program declares this class if it needs `pulumi.CustomResource`, which is abstract.
const UNTYPED_CLASS: &str = "UntypedResource";

/// The runtime copies an object key by key, which loses `__proto__`. It keeps further names for itself at the root.
fn cannot_send(Entry { key, .. }: &Entry<'_>, is_root: bool) -> bool {
    key == "__proto__" || (is_root && (is_resource_identity(key) || key == "hasOwnProperty" || key.starts_with("__")))
}

fn print(program: &Program<'_>) -> String {
    let mut identifiers = Identifiers::new("");
    let variables = program.variables(&mut identifiers, Case::Camel);
    let mut writer = Writer { identifiers };
    let mut statements = Vec::new();
    if program.has_untyped_core_object() {
        let pulumi = writer.identifiers.import("@pulumi/pulumi", "pulumi");
        statements.push(format!("class {UNTYPED_CLASS} extends {pulumi}.CustomResource {{}}\n"));
    }
    for (crd_set, variable) in program.crd_sets_with(&variables) {
        let class = writer.generated_class(crd_set.sdk, crd_set.symbol);
        statements.push(format!("export const {variable} = new {class}({});\n", readable_string(&crd_set.name)));
    }
    for (declaration, variable) in program.declarations.iter().zip(&variables) {
        statements.push(writer.statement(declaration, variable, &declaration.dependencies(&variables)));
    }

    let mut imports: Vec<_> = writer.identifiers.imports.iter().collect();
    imports.sort_by_key(|(path, _)| path.starts_with('.'));
    let imports = imports.iter().map(|(path, alias)| format!("import * as {alias} from {};\n", readable_string(path)));
    [imports.collect::<String>()].into_iter().chain(statements).collect::<Vec<_>>().join("\n")
}

struct Writer {
    identifiers: Identifiers,
}

impl Writer {
    fn statement(&mut self, declaration: &Declaration<'_>, variable: &str, dependencies: &[String]) -> String {
        let (mut first_arguments, mut fields) = (vec![readable_string(&declaration.name)], Vec::new());
        let class = match declaration.class {
            ResourceClass::Generated(sdk, symbols) => self.generated_class(sdk, &symbols.class.symbol),
            ResourceClass::Official(found) => {
                format!("{}.{}.{}.{}", self.official_sdk(), found.module, found.version, found.name)
            }
            ResourceClass::Untyped => {
                fields.push(format!("apiVersion: {}", readable_string(&declaration.api_version)));
                fields.push(format!("kind: {}", readable_string(&declaration.kind)));
                if declaration.is_in_core_group() {
                    first_arguments.insert(0, readable_string(&declaration.token()));
                    UNTYPED_CLASS.to_owned()
                } else {
                    format!("{}.apiextensions.CustomResource", self.official_sdk())
                }
            }
        };
        fields.extend(declaration.body.entries().iter().map(|entry| self.root_field(entry, declaration.class)));

        let mut options =
            Vec::from_iter(declaration.import_id.iter().map(|id| format!("import: {}", readable_string(id))));
        if !dependencies.is_empty() {
            options.push(format!("dependsOn: [{}]", dependencies.join(", ")));
        }
        let close = if options.is_empty() { "});\n".into() } else { format!("}}, {{ {} }});\n", options.join(", ")) };
        let open = format!("export const {variable} = new {class}({}, {{", first_arguments.join(", "));
        LAYOUT.on_many_lines(&open, &fields, &close, 0)
    }

    fn official_sdk(&mut self) -> String {
        self.identifiers.import("@pulumi/kubernetes", "k8s")
    }

    fn generated_class(&mut self, sdk: &Sdk<'_>, symbol: &Symbol) -> String {
        let (folder, class) = (&symbol.import, &symbol.name);
        let root = match &sdk.import {
            SdkImport::Path(path) if !matches!(path.split('/').next(), Some("." | "..")) => &format!("./{path}"),
            SdkImport::Name(root) | SdkImport::Path(root) => root,
        };
        format!("{}.{class}", self.identifiers.import(&format!("{root}/{folder}"), &Case::Camel.of(folder)))
    }

    fn root_field(&mut self, entry: &Entry<'_>, class: ResourceClass<'_>) -> String {
        let wrapper = if entry.value.is_secret {
            format!("{}.secret(", self.identifiers.import("@pulumi/pulumi", "pulumi"))
        } else if hides_to_string(&entry.value) && !matches!(class, ResourceClass::Generated(..)) {
            "Promise.resolve(".into()
        } else {
            return field(entry, 1);
        };
        expression(&format!("{}: {wrapper}", key(&entry.key)), &entry.value, 1) + ")"
    }
}

/// Pulumi turns each root value into a string, which throws if it has a key `toString`. A promise hides the key, and a
/// generated class makes that promise itself.
fn hides_to_string(value: &Value<'_>) -> bool {
    value.entries().iter().any(|entry| entry.key == "toString") || value.items().iter().any(hides_to_string)
}

fn key(name: &str) -> String {
    if syntax::key(name) == name { name.to_owned() } else { readable_string(name) }
}

fn field(entry: &Entry<'_>, depth: usize) -> String {
    expression(&format!("{}: ", key(&entry.key)), &entry.value, depth)
}

/// `prefix` is what precedes the value on its first line.
fn expression(prefix: &str, value: &Value<'_>, depth: usize) -> String {
    let (open, padding, close, items): (_, _, _, Vec<_>) = match &value.data {
        Data::Null => return format!("{prefix}null"),
        Data::Boolean(boolean) => return format!("{prefix}{boolean}"),
        Data::Integer(number) => return format!("{prefix}{number}"),
        Data::Float(number) => return format!("{prefix}{number:?}"),
        Data::Text(content) => return format!("{prefix}{}", text(content)),
        Data::List(items) => ("[", "", "]", items.iter().map(|item| expression("", item, depth + 1)).collect()),
        Data::Entries(entries) => ("{", " ", "}", entries.iter().map(|entry| field(entry, depth + 1)).collect()),
    };
    let one_line = || LAYOUT.on_one_line(&[prefix, open, padding].concat(), &items, &[padding, close].concat(), depth);
    let one_line = (value.is_flat() && !items.is_empty()).then(one_line).flatten();
    one_line.unwrap_or_else(|| LAYOUT.on_many_lines(&[prefix, open].concat(), &items, close, depth))
}
