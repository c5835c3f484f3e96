//! Prints a program that declares objects with builders. Like an SDK, the program is ASCII.

use std::collections::BTreeMap;

use crdsmith_emit::{Symbol, is_resource_identity};
use crdsmith_program::names::{Case, Identifiers, capitalized};
use crdsmith_program::official::OfficialType;
use crdsmith_program::{Class, Data, Declaration, Entry, Layout, Printer, Program, ResourceClass, Shape, Value, adapt};

use crate::lowered::SOURCES;
use crate::syntax::{escaped, identifier, readable_string, text};

/// Java's part in a conversion.
pub const PRINTER: Printer = Printer {
    title: "Java",
    cannot_send,
    obstacle: |value| {
        adapt::needs_union_type(value).or_else(|| adapt::exceeds_32_bits(value)).or_else(|| adapt::lacks_member(value))
    },
    print,
};

const LAYOUT: Layout = Layout { indent: "    ", width: 110, has_trailing_comma: false };
/// The depth of a statement, inside a class and a method.
const STATEMENT: usize = 2;
/// A method holds 64 KB of code. A program with more values than this gives each resource a method of its own.
const MOST_VALUES_IN_ONE_METHOD: usize = 2_500;
/// Of a list or map that is too large for a method, the elements larger than this get methods of their own.
const MOST_VALUES_IN_PLACE: usize = 8;
/// javac is slow to infer the types of deeply nested calls, so a free-form value larger than this states its types.
const MOST_VALUES_TO_INFER: usize = 30;
/// `Map.of` takes no more pairs than this.
const MOST_PAIRS: usize = 10;

/// An annotation cannot have a blank name.
fn cannot_send(Entry { key, value }: &Entry<'_>, is_root: bool) -> bool {
    matches!(value.data, Data::Null) || (is_root && (is_resource_identity(key) || key.trim().is_empty()))
}

fn print(program: &Program<'_>) -> String {
    let (package, class) = package_and_class(program.file);
    let mut writer = Writer { classes: BTreeMap::new(), parts: Vec::new() };
    for name in ["Object", "String", "SuppressWarnings", &class] {
        writer.classes.insert(name.to_owned(), None);
    }
    let (pulumi, context) = (writer.class("com.pulumi", "Pulumi"), writer.class("com.pulumi", "Context"));

    let variables = program.variables(&mut Identifiers::new(""), Case::Camel);
    let size = program.size();
    let (mut statements, mut methods) = (Vec::new(), String::new());
    for (crd_set, variable) in program.crd_sets_with(&variables) {
        let class = writer.generated(crd_set.symbol);
        statements.push(format!("        var {variable} = new {class}({});\n", readable_string(&crd_set.name)));
    }
    for (declaration, variable) in program.declarations.iter().zip(&variables) {
        let dependencies = declaration.dependencies(&variables);
        let (resource_class, creation) = writer.creation(declaration, &dependencies);
        if size <= MOST_VALUES_IN_ONE_METHOD {
            statements.push(format!("        var {variable} = {creation};\n"));
            continue;
        }
        let method = format!("create{}", capitalized(variable));
        let parameter = |name: &String| format!("{} {name}", writer.class("com.pulumi.resources", "Resource"));
        let parameters = dependencies.iter().map(parameter).collect::<Vec<_>>().join(", ");
        statements.push(format!("        var {variable} = {method}({});\n", dependencies.join(", ")));
        methods += &format!(
            "\n    private static {resource_class} {method}({parameters}) {{\n        return {creation};\n    }}\n"
        );
    }

    let mut imports: Vec<_> =
        writer.classes.values().flatten().map(|full_name| format!("import {full_name};\n")).collect();
    imports.sort();
    // Java refuses a public class in a file of another name, such as `db-stack.java`.
    let is_named_like_file = program.file.is_none_or(|file| file.ends_with(&format!("/{class}.java")));
    let is_deprecated = program.declarations.iter().any(|declaration| declaration.is_deprecated);
    [
        package.map_or_else(String::new, |package| format!("package {package};\n\n")),
        imports.concat(),
        if is_deprecated { "\n@SuppressWarnings(\"deprecation\")\n" } else { "\n" }.into(),
        format!("{}class {class} {{\n", if is_named_like_file { "public " } else { "" }),
        format!("    public static void main(String[] args) {{\n        {pulumi}.run({class}::stack);\n    }}\n\n"),
        format!("    public static void stack({context} context) {{\n"),
        statements.join(if methods.is_empty() { "\n" } else { "" }),
        format!("    }}\n{methods}{}}}\n", writer.parts.concat()),
    ]
    .concat()
}

/// Java wants the class in `src/main/java/shop/App.java` to be `App`, in the package `shop`.
fn package_and_class(file: Option<&str>) -> (Option<String>, String) {
    let name = |part: &str| escaped(identifier(part)).into_owned();
    let path = file.unwrap_or("App.java");
    let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
    let package =
        folder.rsplit_once(SOURCES).map(|(_, below)| below.split('/').map(name).collect::<Vec<_>>().join("."));
    (package, name(file_name.trim_end_matches(".java")))
}

struct Writer {
    /// The full name that each simple name stands for. `None` for a name that needs no import.
    classes: BTreeMap<String, Option<String>>,
    /// The methods that each return a part of a very large object.
    parts: Vec<String>,
}

impl Writer {
    /// Imports a class, and gives its simple name. If another class has that name, this gives the full name.
    fn class(&mut self, package: &str, name: &str) -> String {
        let name = escaped(name.into()).into_owned();
        let full_name = format!("{}.{name}", escaped(package.into()));
        let imported = self.classes.entry(name.clone()).or_insert_with(|| Some(full_name.clone()));
        if imported.as_ref() == Some(&full_name) { name } else { full_name }
    }

    fn generated(&mut self, symbol: &Symbol) -> String {
        self.class(&symbol.import, &symbol.name)
    }

    fn official(&mut self, found: &OfficialType, subpackage: &str, suffix: &str) -> String {
        let package = format!("com.pulumi.kubernetes.{}.{}{subpackage}", found.module, found.version);
        self.class(&package, &[found.name, suffix].concat())
    }

    /// The resource's class, and the expression that creates the resource.
    fn creation(&mut self, declaration: &Declaration<'_>, dependencies: &[String]) -> (String, String) {
        let (body, name) = (&declaration.body, readable_string(&declaration.name));
        let (class, mut arguments) = match declaration.class {
            ResourceClass::Generated(_, symbols) => {
                let (class, args) = (self.generated(&symbols.class.symbol), self.generated(&symbols.args.symbol));
                let setters = self.setters(body, Class::Generated(&symbols.args), STATEMENT + 1);
                (class, vec![name, builder(&args, &setters, STATEMENT)])
            }
            ResourceClass::Official(found) => {
                let (class, args) = (self.official(found, "", ""), self.official(found, "", "Args"));
                let setters = self.setters(body, Class::Official(found), STATEMENT + 1);
                (class, vec![name, builder(&args, &setters, STATEMENT)])
            }
            ResourceClass::Untyped => {
                let token = readable_string(&declaration.token());
                (
                    self.class("com.pulumi.resources", "CustomResource"),
                    vec![token, name, self.untyped_args(declaration)],
                )
            }
        };

        let mut options =
            Vec::from_iter(declaration.import_id.iter().map(|id| format!(".importId({})", readable_string(id))));
        if !dependencies.is_empty() {
            options.push(format!(".dependsOn({})", dependencies.join(", ")));
        }
        // Pulumi's own class has no constructor without options.
        if !options.is_empty() || matches!(declaration.class, ResourceClass::Untyped) {
            arguments.push(builder(&self.class("com.pulumi.resources", "CustomResourceOptions"), &options, STATEMENT));
        }
        let creation = format!("new {class}({})", arguments.join(", "));
        (class, creation)
    }

    /// Pulumi sends the annotated fields of any class. The official SDK's own class for any Kind is missing from its
    /// older releases, and makes each root key the name of a field, which not every key can be.
    fn untyped_args(&mut self, declaration: &Declaration<'_>) -> String {
        let constants = [("apiVersion", &declaration.api_version), ("kind", &declaration.kind)];
        let mut fields = Vec::from(constants.map(|(key, value)| (key, readable_string(value))));
        let entries = declaration.body.entries().iter();
        fields.extend(entries.map(|entry| (entry.key.as_str(), self.element(&entry.value, STATEMENT + 1))));

        let (annotation, margin) = (self.class("com.pulumi.core.annotations", "Import"), LAYOUT.margin(STATEMENT + 1));
        // A field called `com` or `java` would hide a package.
        let mut names = Identifiers::new("com java");
        let mut class = format!("new {}() {{", self.class("com.pulumi.resources", "ResourceArgs"));
        for (key, value) in fields {
            let name = names.claim(&identifier(&Case::Camel.of(key)));
            class += &format!("\n{margin}@{annotation}(name = {})", readable_string(key));
            class += &format!("\n{margin}private final Object {name} = {value};");
        }
        format!("{class}\n{}}}", LAYOUT.margin(STATEMENT))
    }

    fn setters(&mut self, object: &Value<'_>, class: Class<'_>, depth: usize) -> Vec<String> {
        let setter = |entry: &Entry<'_>| {
            let method = match class {
                Class::Generated(class) => class.member(&entry.key).map_or(&entry.key, |member| &member.name).into(),
                Class::Official(_) => identifier(&entry.key),
            };
            self.setter(&escaped(method), &entry.value, depth)
        };
        object.entries().iter().map(setter).collect()
    }

    /// A setter has overloads that take the elements of a list, a `long`, and either side of an `Either`.
    fn setter(&mut self, method: &str, value: &Value<'_>, depth: usize) -> String {
        let argument = match (&value.shape, &value.data) {
            (Shape::List(item), Data::List(items))
                if !items.is_empty() && matches!(**item, Shape::String | Shape::Enum(_) | Shape::Object(_)) =>
            {
                return self.call(&format!(".{method}("), value, depth);
            }
            (Shape::Integer { .. } | Shape::IntOrString { .. }, Data::Integer(number)) => {
                format!("{number}{}", if i32::try_from(*number).is_ok() { "" } else { "L" })
            }
            _ => self.bare(value, depth),
        };
        format!(".{method}({})", self.secret_if_marked(value, argument))
    }

    /// The values inside a list or a map.
    fn elements(&mut self, collection: &Value<'_>, depth: usize) -> Vec<String> {
        let is_too_large = collection.size() > MOST_VALUES_IN_ONE_METHOD;
        let element = |value: &Value<'_>| {
            let result_type = match value.shape {
                _ if !is_too_large || value.size() <= MOST_VALUES_IN_PLACE => return self.element(value, depth),
                Shape::Any => "Object".into(),
                Shape::Object(class) => self.args_class(class),
                _ => return self.element(value, depth),
            };
            let result = self.element(value, STATEMENT);
            let method = format!("part{}", self.parts.len() + 1);
            self.parts
                .push(format!("\n    private static {result_type} {method}() {{\n        return {result};\n    }}\n"));
            method + "()"
        };
        collection.children().map(element).collect()
    }

    /// A value inside a list or a map, where it must have exactly its declared type.
    fn element(&mut self, value: &Value<'_>, depth: usize) -> String {
        let bare = self.bare(value, depth);
        let is_left = match value.shape {
            Shape::IntOrString { .. } => matches!(value.data, Data::Integer(_)),
            Shape::Open(class) => value.fits_class(class),
            _ => return self.secret_if_marked(value, bare),
        };
        format!("{}.{}({bare})", self.class("com.pulumi.core", "Either"), if is_left { "ofLeft" } else { "ofRight" })
    }

    fn secret_if_marked(&mut self, value: &Value<'_>, plain: String) -> String {
        if value.is_secret { format!("{}.ofSecret({plain})", self.class("com.pulumi.core", "Output")) } else { plain }
    }

    /// A value without the `Either` or the `Output` around it.
    fn bare(&mut self, value: &Value<'_>, depth: usize) -> String {
        match (&value.shape, &value.data) {
            (Shape::Enum(found), _) if let Some(constant) = value.constant(found) => {
                format!("{}.{}", self.generated(&found.symbol), escaped(constant.into()))
            }
            (_, Data::Null) => "null".into(),
            (_, Data::Boolean(boolean)) => boolean.to_string(),
            (shape, Data::Integer(number)) => {
                // Pulumi refuses a `Long`, so an integer beyond 32 bits is a `Double` too.
                let is_double = matches!(
                    shape,
                    Shape::Number | Shape::Integer { is_wide: true } | Shape::IntOrString { is_wide: true }
                );
                format!("{number}{}", if is_double || i32::try_from(*number).is_err() { ".0" } else { "" })
            }
            (_, Data::Float(number)) => format!("{number:?}"),
            (_, Data::Text(content)) => text(content, &LAYOUT.margin(depth + 1)),
            (Shape::Object(class), _) => self.object(value, *class, depth),
            (Shape::Open(class), _) if value.fits_class(class) => self.object(value, Class::Generated(class), depth),
            (Shape::Open(_), _) => self.bare(&value.untyped(), depth),
            (_, Data::List(items)) => {
                let (class, method) = match items.iter().any(|item| matches!(item.data, Data::Null)) {
                    false => ("List", "of"),
                    true if items.len() == 1 => ("Collections", "singletonList"),
                    true => ("Arrays", "asList"),
                };
                let types = if states_types(value) { "<Object>" } else { "" };
                let open = format!("{}.{types}{method}(", self.class("java.util", class));
                self.call(&open, value, depth)
            }
            (_, Data::Entries(_)) => self.map(value, depth),
        }
    }

    fn args_class(&mut self, class: Class<'_>) -> String {
        match class {
            Class::Generated(class) => self.generated(&class.symbol),
            Class::Official(found) => self.official(found, ".inputs", "Args"),
        }
    }

    fn object(&mut self, value: &Value<'_>, class: Class<'_>, depth: usize) -> String {
        let name = self.args_class(class);
        let setters = self.setters(value, class, depth + 1);
        let one_line = LAYOUT.on_one_line(&format!("{name}.builder()"), &setters, ".build()", depth);
        one_line.filter(|_| setters.len() <= 1).unwrap_or_else(|| builder(&name, &setters, depth))
    }

    /// A call whose arguments are the items of a list.
    fn call(&mut self, open: &str, list: &Value<'_>, depth: usize) -> String {
        let items = self.elements(list, depth + 1);
        let lay_out = if list.is_flat() { Layout::group } else { Layout::on_many_lines };
        lay_out(&LAYOUT, open, &items, ")", depth)
    }

    fn map(&mut self, map: &Value<'_>, depth: usize) -> String {
        let class = self.class("java.util", "Map");
        let factory = format!("{class}.{}", if states_types(map) { "<String, Object>" } else { "" });
        let pairs = map.entries().iter().zip(self.elements(map, depth + 1));
        let pairs: Vec<_> = pairs.map(|(entry, value)| format!("{}, {value}", readable_string(&entry.key))).collect();
        if pairs.len() > MOST_PAIRS {
            let entries: Vec<_> = pairs.iter().map(|pair| format!("{factory}entry({pair})")).collect();
            return LAYOUT.on_many_lines(&format!("{factory}ofEntries("), &entries, ")", depth);
        }
        let lay_out = if map.is_flat() && pairs.len() == 1 { Layout::group } else { Layout::on_many_lines };
        lay_out(&LAYOUT, &format!("{factory}of("), &pairs, ")", depth)
    }
}

/// Whether this is a large list or map of free-form values.
fn states_types(collection: &Value<'_>) -> bool {
    collection.children().all(|child| matches!(child.shape, Shape::Any)) && collection.size() > MOST_VALUES_TO_INFER
}

/// A builder with each call on a line of its own.
fn builder(class: &str, setters: &[String], depth: usize) -> String {
    let line_break = if setters.is_empty() { String::new() } else { format!("\n{}", LAYOUT.margin(depth + 1)) };
    let calls = setters.iter().map(String::as_str).chain([".build()"]);
    format!("{class}.builder(){line_break}{}", calls.collect::<Vec<_>>().join(&line_break))
}
