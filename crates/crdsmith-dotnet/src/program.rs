//! Prints a program that declares objects with initializers.
//!
//! Each namespace gets an alias, because the versions of a Kind share their class names, and a Kind may be called
//! `Deployment` or `Output`.

use std::collections::BTreeSet;

use crdsmith_emit::{Symbol, is_resource_identity};
use crdsmith_program::names::{Case, Identifiers, capitalized};
use crdsmith_program::official::OfficialType;
use crdsmith_program::{Class, Data, Declaration, Entry, Layout, Printer, Program, ResourceClass, Shape, Value, adapt};

use crate::lower::namespaces::segment;
use crate::syntax::{readable_string, text};

/// C#'s part in a conversion.
pub const PRINTER: Printer = Printer {
    title: "C#",
    cannot_send: |entry, is_root| {
        matches!(entry.value.data, Data::Null) || (is_root && is_resource_identity(&entry.key))
    },
    obstacle: |value| {
        adapt::lacks_member(value).or_else(|| adapt::needs_union_type(value)).or_else(|| adapt::exceeds_32_bits(value))
    },
    print,
};

const LAYOUT: Layout = Layout { indent: "    ", width: 110, has_trailing_comma: true };
/// The depth of a statement, inside the function that the program gives to Pulumi.
const STATEMENT: usize = 1;
/// The types of more than one word that a program names without an alias.
const RESERVED: &str = "CustomResource CustomResourceOptions ImmutableArray ImmutableDictionary InputAttribute";
/// What the arguments of an untyped resource inherit.
const INHERITED: &str = "ApiVersion Empty Equals Finalize GetHashCode GetType Kind MemberwiseClone Metadata \
    ReferenceEquals ToString";

fn print(program: &Program<'_>) -> String {
    let mut identifiers = Identifiers::new(RESERVED);
    let variables = program.variables(&mut identifiers, Case::Camel);
    let mut writer = Writer { identifiers, namespaces: BTreeSet::new(), classes: String::new(), is_in_secret: false };
    let mut statements = Vec::new();
    for (crd_set, variable) in program.crd_sets_with(&variables) {
        let Symbol { import, name, .. } = crd_set.symbol;
        statements.push(format!("    var {variable} = new {import}.{name}({});\n", readable_string(&crd_set.name)));
    }
    for (declaration, variable) in program.declarations.iter().zip(&variables) {
        statements.push(writer.statement(declaration, variable, &declaration.dependencies(&variables)));
    }

    let mut header: String =
        writer.namespaces.iter().chain(&["Pulumi"]).map(|name| format!("using {name};\n")).collect();
    let mut aliases: Vec<_> =
        writer.identifiers.imports.iter().map(|(name, alias)| format!("using {alias} = {name};\n")).collect();
    aliases.sort();
    header.extend(aliases);
    if program.declarations.iter().any(|declaration| declaration.is_deprecated) {
        header += "\n#pragma warning disable CS0618 // An object has a deprecated version of its Kind.\n";
    }
    format!("{header}\nreturn await Deployment.RunAsync(() =>\n{{\n{}}});\n{}", statements.join("\n"), writer.classes)
}

struct Writer {
    identifiers: Identifiers,
    /// The namespaces of .NET that the program uses.
    namespaces: BTreeSet<&'static str>,
    /// The classes that follow the statements.
    classes: String,
    /// Whether the strings that are being written are the values of a Secret.
    is_in_secret: bool,
}

impl Writer {
    fn statement(&mut self, declaration: &Declaration<'_>, variable: &str, dependencies: &[String]) -> String {
        let (mut class, arguments) = match declaration.class {
            ResourceClass::Generated(_, symbols) => {
                (self.generated(&symbols.class.symbol, ""), self.plain("", &declaration.body, STATEMENT))
            }
            ResourceClass::Official(found) => {
                (self.official(found, "", ""), self.plain("", &declaration.body, STATEMENT))
            }
            ResourceClass::Untyped => self.untyped(declaration, variable),
        };
        let mut arguments = vec![readable_string(&declaration.name), arguments];
        if matches!(declaration.class, ResourceClass::Untyped) && declaration.is_in_core_group() {
            class = "CustomResource".into();
            arguments.insert(0, readable_string(&declaration.token()));
        }

        let mut options =
            Vec::from_iter(declaration.import_id.iter().map(|id| format!("ImportId = {}", readable_string(id))));
        if !dependencies.is_empty() {
            options.push(format!("DependsOn = {{ {} }}", dependencies.join(", ")));
        }
        if !options.is_empty() {
            arguments.push(initializer("new CustomResourceOptions", &options, true, STATEMENT));
        }
        format!("    var {variable} = new {class}({});\n", arguments.join(", "))
    }

    /// The class and the arguments. The official class for any Kind needs a subclass that declares the root fields.
    fn untyped(&mut self, declaration: &Declaration<'_>, variable: &str) -> (String, String) {
        let namespace = self.identifiers.import("Pulumi.Kubernetes.ApiExtensions", "ApiExtensions");
        let args = self.identifiers.claim(&format!("{}Args", capitalized(variable)));
        let (api_version, kind) = (readable_string(&declaration.api_version), readable_string(&declaration.kind));
        let mut class = format!("\nsealed class {args} : {namespace}.CustomResourceArgs\n{{\n");
        class += &format!("    public {args}() : base({api_version}, {kind}) {{ }}\n");

        let mut names = Identifiers::new(&format!("{INHERITED} {args}"));
        let mut properties = Vec::new();
        for Entry { key, value } in declaration.body.entries() {
            let name = if key == "metadata" { "Metadata".into() } else { names.claim(&Case::Pascal.of(key)) };
            if key != "metadata" {
                class += &format!(
                    "\n    [Input({})]\n    public Input<object>? {name} {{ get; set; }}\n",
                    readable_string(key)
                );
            }
            properties.push(self.property(&name, value, STATEMENT + 1));
        }
        self.classes += &(class + "}\n");
        (format!("{namespace}.CustomResource"), construction(&format!("new {args}"), &properties, false, STATEMENT))
    }

    /// The alias of `Pulumi.Crds.Factory.V1` is `FactoryV1`, and then `suffix`.
    fn qualified(&mut self, namespace: &str, suffix: &str, name: &str) -> String {
        let last_parts: Vec<_> = namespace.rsplit('.').take(2).collect();
        let wish: String = last_parts.into_iter().rev().chain([suffix]).collect();
        format!("{}.{name}", self.identifiers.import(namespace, &wish))
    }

    fn generated(&mut self, symbol: &Symbol, alias_suffix: &str) -> String {
        self.qualified(&symbol.import, alias_suffix, &symbol.name)
    }

    fn official(&mut self, found: &OfficialType, alias_suffix: &str, class_suffix: &str) -> String {
        let root = if alias_suffix.is_empty() { "Pulumi.Kubernetes" } else { "Pulumi.Kubernetes.Types.Inputs" };
        let namespace = format!("{root}.{}.{}", segment(found.module), segment(found.version));
        self.qualified(&namespace, alias_suffix, &[found.name, class_suffix].concat())
    }

    fn args_class(&mut self, class: Class<'_>) -> String {
        match class {
            Class::Generated(class) => self.generated(&class.symbol, "Inputs"),
            Class::Official(found) => self.official(found, "Inputs", "Args"),
        }
    }

    /// Sets a property. A list or a map is filled in place, which needs no type.
    fn property(&mut self, name: &str, value: &Value<'_>, depth: usize) -> String {
        let was_in_secret = self.is_in_secret;
        self.is_in_secret |= value.is_secret;
        let assignment = match &value.shape {
            // `InputList.Add` would take a nested list for several items.
            Shape::List(item) if matches!(**item, Shape::Any) => {
                self.plain(&format!("{name} = "), &value.untyped(), depth)
            }
            Shape::List(_) | Shape::Map(_) if value.children().next().is_none() => format!("{name} = new()"),
            Shape::List(_) | Shape::Map(_) => {
                initializer(&format!("{name} ="), &self.items(value, depth + 1), value.is_flat(), depth)
            }
            _ => self.plain(&format!("{name} = "), value, depth),
        };
        self.is_in_secret = was_in_secret;
        assignment
    }

    /// The items of a list's or a map's initializer.
    fn items(&mut self, collection: &Value<'_>, depth: usize) -> Vec<String> {
        let mut items: Vec<_> = collection.items().iter().map(|item| self.plain("", item, depth)).collect();
        for Entry { key, value } in collection.entries() {
            let key = readable_string(key);
            items.push(match value.shape {
                // An `InputMap` converts one side of a union in `Add`, but not in its indexer.
                Shape::IntOrString { .. } | Shape::Open(_) => self.plain(&format!("{{ {key}, "), value, depth) + " }",
                _ => self.plain(&format!("[{key}] = "), value, depth),
            });
        }
        items
    }

    /// An expression of the value's own type. `prefix` is what precedes it on its first line.
    fn plain(&mut self, prefix: &str, value: &Value<'_>, depth: usize) -> String {
        let scalar = match (&value.shape, &value.data) {
            (Shape::Enum(found), _) if let Some(constant) = value.constant(found) => {
                format!("{}.{constant}", self.generated(&found.symbol, ""))
            }
            (_, Data::Null) => "null!".into(),
            (_, Data::Boolean(boolean)) => boolean.to_string(),
            // Pulumi refuses a `long`.
            (_, Data::Integer(number)) => format!("{number}{}", if i32::try_from(*number).is_ok() { "" } else { "d" }),
            (_, Data::Float(number)) => format!("{number:?}"),
            (_, Data::Text(content)) if self.is_in_secret => format!("Output.CreateSecret({})", text(content)),
            (_, Data::Text(content)) => text(content),
            (Shape::Object(class), _) => return self.object(prefix, value, *class, depth),
            (Shape::Open(class), _) if value.fits_class(class) => {
                return self.object(prefix, value, Class::Generated(class), depth);
            }
            (Shape::Open(_), _) => return self.collection(prefix, &value.untyped(), &Shape::Any, true, depth),
            (Shape::List(element) | Shape::Map(element), _) => {
                return self.collection(prefix, value, element, true, depth);
            }
            _ => return self.collection(prefix, value, &Shape::Any, false, depth),
        };
        [prefix, &scalar].concat()
    }

    fn object(&mut self, prefix: &str, value: &Value<'_>, class: Class<'_>, depth: usize) -> String {
        let head = format!("{prefix}new {}", self.args_class(class));
        let property = |Entry { key, value }: &Entry<'_>| {
            let name = match class {
                Class::Generated(class) => class.member(key).map_or(key, |member| &member.name).clone(),
                // A member cannot have the name of its output class.
                Class::Official(found) if capitalized(key) == found.name => format!("{}Value", found.name),
                Class::Official(_) => capitalized(key),
            };
            self.property(&name, value, depth + 1)
        };
        let properties: Vec<_> = value.entries().iter().map(property).collect();
        construction(&head, &properties, value.is_flat() && !value.is_root(), depth)
    }

    /// A `List` or a `Dictionary`. Inside another collection, an SDK's types want the immutable form.
    fn collection(
        &mut self,
        prefix: &str,
        value: &Value<'_>,
        element: &Shape<'_>,
        is_immutable: bool,
        depth: usize,
    ) -> String {
        self.namespaces.insert("System.Collections.Generic");
        let element = self.type_name(element);
        let (head, conversion) = match value.data {
            Data::List(_) => (format!("{prefix}new List<{element}>"), ".ToImmutableArray()"),
            _ => (format!("{prefix}new Dictionary<string, {element}>"), ".ToImmutableDictionary()"),
        };
        let collection = construction(&head, &self.items(value, depth + 1), value.is_flat(), depth);
        if !is_immutable {
            return collection;
        }
        self.namespaces.insert("System.Collections.Immutable");
        collection + conversion
    }

    fn type_name(&mut self, shape: &Shape<'_>) -> String {
        let integer = |is_wide: bool| if is_wide { "double" } else { "int" };
        match shape {
            Shape::Any => "object".into(),
            Shape::Boolean => "bool".into(),
            Shape::Integer { is_wide } => integer(*is_wide).into(),
            Shape::Number => "double".into(),
            Shape::String => "string".into(),
            Shape::IntOrString { is_wide } => format!("Union<{}, string>", integer(*is_wide)),
            Shape::Enum(found) => self.generated(&found.symbol, ""),
            Shape::Object(class) => self.args_class(*class),
            Shape::Open(class) => {
                format!("Union<{}, ImmutableDictionary<string, object>>", self.args_class(Class::Generated(class)))
            }
            Shape::List(item) => format!("ImmutableArray<{}>", self.type_name(item)),
            Shape::Map(value) => format!("ImmutableDictionary<string, {}>", self.type_name(value)),
        }
    }
}

/// `new Foo { ... }`, or `new Foo()` if there is nothing to set.
fn construction(head: &str, items: &[String], may_join: bool, depth: usize) -> String {
    if items.is_empty() { format!("{head}()") } else { initializer(head, items, may_join, depth) }
}

/// Items in braces after `head`. Unless they stay on its line, each brace has a line of its own.
fn initializer(head: &str, items: &[String], may_join: bool, depth: usize) -> String {
    let one_line = LAYOUT.on_one_line(&format!("{head} {{ "), items, " }", depth).filter(|_| may_join);
    one_line.unwrap_or_else(|| LAYOUT.on_many_lines(&format!("{head}\n{}{{", LAYOUT.margin(depth)), items, "}", depth))
}
