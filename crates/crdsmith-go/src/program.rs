//! Prints a program that declares objects, laid out as `gofmt` leaves it.

use crdsmith_emit::{ResourceSymbols, Symbol};
use crdsmith_program::names::{Case, Identifiers, capitalized};
use crdsmith_program::official::OfficialType;
use crdsmith_program::{
    Class, Data, Declaration, Entry, Layout, Printer, Program, ResourceClass, Sdk, SdkImport, Shape, Value, adapt,
};

use crate::lower::types::DEEPEST_IN_PULUMI_SDK;
use crate::lowered::{Scalar, WITH_METHOD, Wrapper, wrapped_stem};
use crate::print::syntax::{aligned_pairs, readable_string, text};

/// Go's part in a conversion.
pub const PRINTER: Printer = Printer {
    title: "Go",
    cannot_send: |entry, _| matches!(entry.value.data, Data::Null),
    obstacle: adapt::needs_union_type,
    print,
};

const LAYOUT: Layout = Layout { indent: "\t", width: 80, has_trailing_comma: true };
const OFFICIAL_SDK: &str = "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes";
const PULUMI_SDK: &str = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";
const RETURN_ERROR: &str = "\t\tif err != nil {\n\t\t\treturn err\n\t\t}\n\n";
/// The depth of a statement, inside `main` and the function that it gives to Pulumi.
const STATEMENT: usize = 2;
/// The depth of the statement in a function that returns a resource's arguments.
const RETURN_STATEMENT: usize = 1;
/// The memory that Go needs to compile a function grows with the square of the function's size. So a program with more
/// values than this builds each resource's arguments in a function of their own.
const MOST_VALUES_IN_ONE_FUNCTION: usize = 5_000;
/// An import's alias is one lowercase word, so it could be any of these.
const RESERVED: &str = "any break case chan const continue ctx default defer else err error fallthrough false for func \
    go goto if import init interface main map newUntyped nil package pulumi range return select string struct switch true type var";

/// A program declares this function if it has an object that `apiextensions.NewCustomResource` cannot create.
const NEW_UNTYPED: &str = "
func newUntyped(ctx *pulumi.Context, token, name string, fields pulumi.Map, opts ...pulumi.ResourceOption) (pulumi.Resource, error) {
\tvar resource struct{ pulumi.CustomResourceState }
\treturn &resource, ctx.RegisterResource(token, name, fields, &resource, opts...)
}
";

fn print(program: &Program<'_>) -> String {
    let mut identifiers = Identifiers::new(RESERVED);
    let variables = program.variables(&mut identifiers, Case::Camel);
    let mut is_used = vec![false; variables.len()];
    program.declarations.iter().flat_map(|it| &it.depends_on).for_each(|&position| is_used[position] = true);

    let is_split = program.size() > MOST_VALUES_IN_ONE_FUNCTION;
    let (mut body, mut functions) = (String::new(), String::new());
    for (crd_set, variable) in program.crd_sets_with(&variables) {
        let mut writer = Writer { identifiers: &mut identifiers, sdk: Some(crd_set.sdk) };
        let (package, name) = (writer.generated_package(&crd_set.symbol.import), readable_string(&crd_set.name));
        body += &format!("\t\t{variable}, err := {package}.New(ctx, {name}, nil)\n{RETURN_ERROR}");
    }
    for (position, declaration) in program.declarations.iter().enumerate() {
        let sdk = if let ResourceClass::Generated(sdk, _) = declaration.class { Some(sdk) } else { None };
        let mut writer = Writer { identifiers: &mut identifiers, sdk };
        let Creation { call_start, args_type, mut args } =
            writer.creation(declaration, if is_split { RETURN_STATEMENT } else { STATEMENT });
        if is_split {
            let function = identifiers.claim(&format!("{}Args", variables[position]));
            functions += &format!("\nfunc {function}() {args_type} {{\n\treturn {args}\n}}\n");
            args = format!("{function}()");
        }
        let call = format!("{call_start}, {args}{})", options(declaration, &declaration.dependencies(&variables)));
        // Go refuses a variable that is never used.
        let variable = if is_used[position] { &variables[position] } else { "_" };
        let assignment = if is_used[position] || body.is_empty() { ":=" } else { "=" };
        body += &format!("\t\t{variable}, err {assignment} {call}\n{RETURN_ERROR}");
    }

    identifiers.imports.insert(PULUMI_SDK.into(), "pulumi".into());
    let import = |(path, alias): (&String, &String)| {
        let is_package_name = path.rsplit('/').next() == Some(alias);
        format!("\t{}{}\n", if is_package_name { String::new() } else { format!("{alias} ") }, readable_string(path))
    };
    let imports: String = identifiers.imports.iter().map(import).collect();
    let main =
        format!("func main() {{\n\tpulumi.Run(func(ctx *pulumi.Context) error {{\n{body}\t\treturn nil\n\t}})\n}}\n");
    let helper = if program.has_untyped_core_object() { NEW_UNTYPED } else { "" };
    format!("package main\n\nimport (\n{imports})\n\n{main}{functions}{helper}")
}

/// The resource options of a declaration, each after a comma.
fn options(declaration: &Declaration<'_>, dependencies: &[String]) -> String {
    let mut options = String::new();
    if let Some(id) = &declaration.import_id {
        options += &format!(", pulumi.Import(pulumi.ID({}))", readable_string(id));
    }
    if !dependencies.is_empty() {
        options += &format!(", pulumi.DependsOn([]pulumi.Resource{{{}}})", dependencies.join(", "));
    }
    options
}

/// The parts of the call that creates a resource.
struct Creation {
    /// Such as `factoryv1.NewWidget(ctx, "small"`.
    call_start: String,
    /// Such as `*factoryv1.WidgetArgs`.
    args_type: String,
    /// Such as `&factoryv1.WidgetArgs{...}`.
    args: String,
}

/// Writes one declaration.
struct Writer<'w, 'a> {
    identifiers: &'w mut Identifiers,
    /// The SDK, if the class is generated.
    sdk: Option<&'a Sdk<'a>>,
}

impl Writer<'_, '_> {
    /// `depth` is that of the statement in which the arguments stand.
    fn creation(&mut self, declaration: &Declaration<'_>, depth: usize) -> Creation {
        let mut names = readable_string(&declaration.name);
        let (constructor, literal_start, fields) = match declaration.class {
            ResourceClass::Generated(_, symbols) => {
                let package = self.generated_package(&symbols.class.symbol.import);
                // The constructor is the first of the names that come with a resource.
                let constructor = symbols.class.symbol.related.first().map_or("", String::as_str);
                let fields = self.generated_root_fields(&declaration.body, symbols, depth + 1);
                (format!("{package}.{constructor}"), format!("&{package}.{}", symbols.args.symbol.name), fields)
            }
            // The official constructor of a Secret marks its values.
            ResourceClass::Official(found) => {
                let package = self.official_package(found);
                let fields = self.fields(&declaration.body, Class::Official(found), depth + 1);
                (format!("{package}.New{}", found.name), format!("&{package}.{}Args", found.name), fields)
            }
            ResourceClass::Untyped if declaration.is_in_core_group() => {
                names = format!("{}, {names}", readable_string(&declaration.token()));
                let constants = [("apiVersion", &declaration.api_version), ("kind", &declaration.kind)];
                let mut fields = Vec::from(constants.map(|(key, value)| (readable_string(key), pulumi_string(value))));
                fields.extend(declaration.body.entries().iter().map(|entry| self.free_form_pair(entry, depth + 1)));
                ("newUntyped".into(), "pulumi.Map".into(), fields)
            }
            ResourceClass::Untyped => {
                let package = self.identifiers.import(&format!("{OFFICIAL_SDK}/apiextensions"), "apiextensions");
                let fields = self.untyped_root_fields(declaration, depth + 1);
                (format!("{package}.NewCustomResource"), format!("&{package}.CustomResourceArgs"), fields)
            }
        };
        Creation {
            call_start: format!("{constructor}(ctx, {names}"),
            args_type: literal_start.replacen('&', "*", 1),
            args: LAYOUT.on_many_lines(&format!("{literal_start}{{"), &aligned_pairs(&fields), "}", depth),
        }
    }

    fn generated_root_fields(
        &mut self,
        body: &Value<'_>,
        symbols: &ResourceSymbols,
        depth: usize,
    ) -> Vec<(String, String)> {
        let mut fields = self.fields(body, Class::Generated(&symbols.args), depth);
        let others: Vec<_> = body.entries().iter().filter(|entry| symbols.args.member(&entry.key).is_none()).collect();
        if let Some(name) = symbols.other_properties.as_ref().filter(|_| !others.is_empty()) {
            fields.push((name.clone(), self.free_form_map("pulumi.Map", &others, depth)));
        }
        fields
    }

    fn untyped_root_fields(&mut self, declaration: &Declaration<'_>, depth: usize) -> Vec<(String, String)> {
        let constant = |name: &str, value: &str| (name.to_owned(), pulumi_string(value));
        let mut fields = vec![constant("ApiVersion", &declaration.api_version), constant("Kind", &declaration.kind)];
        let (metadata, others) = declaration.metadata_and_other_fields();
        fields.extend(metadata.map(|entry| ("Metadata".into(), self.expression(&entry.value, "", depth))));
        if !others.is_empty() {
            fields.push(("OtherFields".into(), self.free_form_map("map[string]any", &others, depth)));
        }
        fields
    }

    /// The name and the value of each entry that `class` has a field for.
    fn fields(&mut self, object: &Value<'_>, class: Class<'_>, depth: usize) -> Vec<(String, String)> {
        let field = |entry: &Entry<'_>| {
            let (name, package) = match class {
                Class::Generated(class) => (class.member(&entry.key)?.name.clone(), class.symbol.import.as_str()),
                Class::Official(_) => (capitalized(&entry.key), ""),
            };
            Some((name, self.expression(&entry.value, package, depth)))
        };
        object.entries().iter().filter_map(field).collect()
    }

    fn free_form_map(&mut self, map_type: &str, entries: &[&Entry<'_>], depth: usize) -> String {
        let pairs: Vec<_> = entries.iter().map(|entry| self.free_form_pair(entry, depth + 1)).collect();
        composite(map_type, &pairs, depth)
    }

    fn free_form_pair(&mut self, entry: &Entry<'_>, depth: usize) -> (String, String) {
        let value = self.expression(&entry.value.untyped(), "", depth);
        (readable_string(&entry.key), if entry.value.is_secret { format!("pulumi.ToSecret({value})") } else { value })
    }

    /// `package` is the folder of the struct that has the value, which declares the collections that Pulumi lacks.
    fn expression(&mut self, value: &Value<'_>, package: &str, depth: usize) -> String {
        match (&value.shape, &value.data) {
            (Shape::Enum(found), _) if let Some(constant) = value.constant(found) => {
                format!("{}.{constant}", self.generated_package(&found.symbol.import))
            }
            (_, Data::Null) => "nil".into(),
            (_, Data::Boolean(boolean)) => format!("pulumi.Bool({boolean})"),
            (Shape::Number, Data::Integer(number)) => format!("pulumi.Float64({number})"),
            (_, Data::Integer(number)) => format!("pulumi.Int({number})"),
            (_, Data::Float(number)) => format!("pulumi.Float64({number:?})"),
            (_, Data::Text(content)) => format!("pulumi.String({})", text(content)),
            (Shape::Object(class), _) => self.structure(value, *class, depth),
            (Shape::Open(class), _) => {
                let others: Vec<_> =
                    value.entries().iter().filter(|entry| class.member(&entry.key).is_none()).collect();
                let others =
                    if others.is_empty() { "nil".into() } else { self.free_form_map("pulumi.Map", &others, depth) };
                format!("{}.{WITH_METHOD}({others})", self.structure(value, Class::Generated(class), depth))
            }
            (shape, Data::List(items)) => {
                let list_type =
                    if let Shape::Any = shape { "pulumi.Array".into() } else { self.collection(shape, package) };
                let items: Vec<_> = items.iter().map(|item| self.expression(item, package, depth + 1)).collect();
                let lay_out = if value.is_flat() { Layout::group } else { Layout::on_many_lines };
                lay_out(&LAYOUT, &format!("{list_type}{{"), &items, "}", depth)
            }
            (shape, Data::Entries(entries)) => {
                let map_type =
                    if let Shape::Any = shape { "pulumi.Map".into() } else { self.collection(shape, package) };
                let pair = |it: &Entry<'_>| (readable_string(&it.key), self.expression(&it.value, package, depth + 1));
                composite(&map_type, &entries.iter().map(pair).collect::<Vec<_>>(), depth)
            }
        }
    }

    fn structure(&mut self, value: &Value<'_>, class: Class<'_>, depth: usize) -> String {
        let name = match class {
            Class::Generated(class) => {
                format!("{}.{}", self.generated_package(&class.symbol.import), class.symbol.name)
            }
            Class::Official(found) => self.official_stem(found) + "Args",
        };
        composite(&name, &self.fields(value, class, depth + 1), depth)
    }

    /// The type of a list or a map, such as `pulumi.StringArray` or `v1.WidgetSpecPartsArrayMap`.
    fn collection(&mut self, mut shape: &Shape<'_>, package: &str) -> String {
        let mut wrappers = Vec::new();
        let scalar = loop {
            match shape {
                Shape::List(inner) | Shape::Map(inner) => {
                    wrappers.insert(0, if let Shape::List(_) = shape { Wrapper::Array } else { Wrapper::Map });
                    shape = inner;
                }
                Shape::Enum(found) => return self.collection_of(&found.symbol, &wrappers),
                Shape::Object(Class::Generated(class)) => return self.collection_of(&class.symbol, &wrappers),
                Shape::Object(Class::Official(found)) => return wrapped_stem(&self.official_stem(found), &wrappers),
                Shape::Open(_) => {
                    wrappers.insert(0, Wrapper::Map);
                    break Scalar::Any;
                }
                Shape::Any | Shape::IntOrString { .. } => break Scalar::Any,
                Shape::Boolean => break Scalar::Bool,
                Shape::Integer { .. } => break Scalar::Int,
                Shape::Number => break Scalar::Float64,
                Shape::String => break Scalar::String,
            }
        };
        if wrappers.len() <= DEEPEST_IN_PULUMI_SDK {
            return wrapped_stem(scalar.pulumi_stem(), &wrappers);
        }
        self.collection_of(&Symbol::new(package, scalar.plain()), &wrappers)
    }

    fn collection_of(&mut self, element: &Symbol, wrappers: &[Wrapper]) -> String {
        let found = self.sdk.and_then(|sdk| sdk.symbols.collection(element, &wrapped_stem("", wrappers)));
        let name = found.map_or_else(|| wrapped_stem(&element.name, wrappers), str::to_owned);
        format!("{}.{name}", self.generated_package(&element.import))
    }

    /// Imports a folder of the SDK, such as `kubernetes/factory/v1`, and gives its alias.
    fn generated_package(&mut self, folder: &str) -> String {
        let root = self.sdk.map_or("", |sdk| match &sdk.import {
            SdkImport::Name(root) | SdkImport::Path(root) => root,
        });
        self.identifiers.import(&format!("{root}/{folder}"), &Case::Lower.of(folder.trim_start_matches("kubernetes/")))
    }

    fn official_package(&mut self, OfficialType { module, version, .. }: &OfficialType) -> String {
        self.identifiers.import(&format!("{OFFICIAL_SDK}/{module}/{version}"), &format!("{module}{version}"))
    }

    /// What precedes `Args` or `Array` in the name of a nested type. A Kind's own name belongs to its resource.
    fn official_stem(&mut self, found: &OfficialType) -> String {
        format!("{}.{}{}", self.official_package(found), found.name, if found.is_kind { "Type" } else { "" })
    }
}

fn pulumi_string(value: &str) -> String {
    format!("pulumi.String({})", readable_string(value))
}

/// A struct or a map. It has one line if it has only one pair, and that is short.
fn composite(type_name: &str, pairs: &[(String, String)], depth: usize) -> String {
    let lay_out = if pairs.len() == 1 { Layout::group } else { Layout::on_many_lines };
    lay_out(&LAYOUT, &format!("{type_name}{{"), &aligned_pairs(pairs), "}", depth)
}
