//! Prints a program that declares objects as typed dicts, laid out as `ruff format` leaves it.
//!
//! The formatter keeps a list on many lines if it ends with a comma, and on one line if it fits.

use crdsmith_emit::{Symbol, is_resource_identity};
use crdsmith_program::adapt::Obstacle;
use crdsmith_program::names::{Case, Identifiers};
use crdsmith_program::{
    Class, Data, Declaration, Entry, Layout, Printer, Program, ResourceClass, Sdk, SdkImport, Shape, Value,
};

use crate::lower::members::official_name;
use crate::lower::reserved::{is_keyword, is_reserved_on_resources, renamed_keyword};
use crate::print::syntax::{INDENT, readable_string, text};

/// Python's part in a conversion.
pub const PRINTER: Printer = Printer { title: "Python", cannot_send, obstacle, print };

const LAYOUT: Layout = Layout { indent: INDENT, width: 88, has_trailing_comma: true };

/// `None` directly on a resource means unset.
fn cannot_send(entry: &Entry<'_>, is_root: bool) -> bool {
    is_root && matches!(entry.value.data, Data::Null)
}

/// An undeclared key is sent as written, unless it is the name of a member or, at the root, no usable keyword.
fn obstacle(value: &Value<'_>) -> Option<Obstacle> {
    let (Shape::Object(Class::Generated(class)) | Shape::Open(class)) = value.shape else { return None };
    let mut undeclared = value.entries().iter().filter(|entry| class.member(&entry.key).is_none());
    let is_member = |key: &str| class.members.iter().any(|member| member.name == key);
    undeclared
        .find(|entry| is_member(&entry.key) || (value.is_root() && !is_free_keyword(&entry.key)))
        .map(Obstacle::of_key)
}

fn is_free_keyword(key: &str) -> bool {
    let is_identifier = key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_taken = is_keyword(key) || is_reserved_on_resources(key) || is_resource_identity(key);
    is_identifier && !is_taken && renamed_keyword(key).is_none() && !matches!(key, "args" | "self")
}

fn print(program: &Program<'_>) -> String {
    let mut identifiers = Identifiers::new("");
    let mut variables = program.variables(&mut identifiers, Case::Snake);
    let mut writer = Writer { identifiers, uses_pulumi: false, search_paths: Vec::new() };
    let mut statements = Vec::new();
    for (crd_set, variable) in program.crd_sets_with(&variables) {
        writer.make_importable(crd_set.sdk);
        let Symbol { import, name, .. } = crd_set.symbol;
        let class = writer.identifiers.import(&format!("{import}.{name}"), name);
        statements.push(format!("{variable} = {class}({})\n", readable_string(&crd_set.name)));
    }
    for (position, declaration) in program.declarations.iter().enumerate() {
        let (class, arguments) = writer.call(declaration, &declaration.dependencies(&variables));
        let variable = &mut variables[position];
        writer.shorten(variable, LAYOUT.width.saturating_sub(" = (".len() + class.len()));
        statements.push(LAYOUT.on_many_lines(&format!("{variable} = {class}("), &arguments, ")\n", 0));
    }
    [writer.header()].into_iter().chain(statements).collect::<Vec<_>>().join("\n")
}

struct Writer {
    identifiers: Identifiers,
    uses_pulumi: bool,
    /// The folders of the SDKs that the project does not install.
    search_paths: Vec<String>,
}

impl Writer {
    fn header(&self) -> String {
        let mut lines = Vec::new();
        if !self.search_paths.is_empty() {
            lines.push("import os\nimport sys\n".to_owned());
            for path in &self.search_paths {
                let parts = ["os.path.dirname(__file__)".into(), readable_string(path)];
                let folder = LAYOUT.group("os.path.join(", &parts, ")", 1);
                lines.push(LAYOUT.group("sys.path.insert(", &["0".into(), folder], ")", 0));
            }
            lines.push(String::new());
        }
        lines.extend(self.uses_pulumi.then(|| "import pulumi".to_owned()));
        for (path, alias) in &self.identifiers.imports {
            let (package, name) = path.rsplit_once('.').unwrap_or_default();
            let imported = [if name == alias { name.to_owned() } else { format!("{name} as {alias}") }];
            let one_line = LAYOUT.on_one_line(&format!("from {package} import "), &imported, "", 0);
            lines.push(
                one_line
                    .unwrap_or_else(|| LAYOUT.on_many_lines(&format!("from {package} import ("), &imported, ")", 0)),
            );
        }
        lines.join("\n") + "\n"
    }

    fn make_importable(&mut self, sdk: &Sdk<'_>) {
        if let SdkImport::Path(path) = &sdk.import
            && !self.search_paths.contains(path)
        {
            self.search_paths.push(path.clone());
        }
    }

    /// The formatter would put a call in parentheses if its first line were too long, so the variable loses words.
    fn shorten(&mut self, variable: &mut String, room: usize) {
        const ROOM_FOR_A_NUMBER: usize = 3;
        if variable.len() > room {
            let head = &variable[..room.saturating_sub(ROOM_FOR_A_NUMBER)];
            let whole_words = head.rsplit_once('_').map(|(words, _)| words).filter(|words| words.contains('_'));
            *variable = self.identifiers.claim(whole_words.unwrap_or("item"));
        }
    }

    /// The class and its arguments.
    fn call(&mut self, declaration: &Declaration<'_>, dependencies: &[String]) -> (String, Vec<String>) {
        let mut arguments = vec![readable_string(&declaration.name)];
        let class = match declaration.class {
            ResourceClass::Generated(sdk, symbols) => {
                self.make_importable(sdk);
                arguments.extend(self.keywords(&declaration.body));
                self.qualified(&symbols.class.symbol.import, &symbols.class.symbol.name)
            }
            ResourceClass::Official(found) => {
                arguments.extend(self.keywords(&declaration.body));
                self.qualified(&format!("pulumi_kubernetes.{}.{}", found.module, found.version), found.name)
            }
            ResourceClass::Untyped => self.untyped(declaration, &mut arguments),
        };

        let mut options =
            Vec::from_iter(declaration.import_id.iter().map(|id| format!("import_={}", readable_string(id))));
        if !dependencies.is_empty() {
            options.push(LAYOUT.group("depends_on=[", dependencies, "]", 2));
        }
        if !options.is_empty() {
            self.uses_pulumi = true;
            arguments.push(LAYOUT.group("opts=pulumi.ResourceOptions(", &options, ")", 1));
        }
        (class, arguments)
    }

    /// Adds the arguments, and gives the class. The official class for any Kind takes only `metadata` and `spec`.
    fn untyped(&mut self, declaration: &Declaration<'_>, arguments: &mut Vec<String>) -> String {
        let Declaration { api_version, kind, body, .. } = declaration;
        let (api_version_literal, kind_literal) = (readable_string(api_version), readable_string(kind));
        let body = body.untyped();
        let fits_class = body.entries().iter().all(|entry| matches!(entry.key.as_str(), "metadata" | "spec"));
        if fits_class && !declaration.is_in_core_group() {
            arguments.extend([format!("api_version={api_version_literal}"), format!("kind={kind_literal}")]);
            arguments.extend(self.keywords(&body));
            return self.qualified("pulumi_kubernetes.apiextensions", "CustomResource");
        }
        self.uses_pulumi = true;
        let mut items = vec![format!("\"apiVersion\": {api_version_literal}"), format!("\"kind\": {kind_literal}")];
        items.extend(self.items(&body, 2));
        arguments.insert(0, readable_string(&declaration.token()));
        arguments.push(LAYOUT.on_many_lines("{", &items, "}", 1));
        "pulumi.CustomResource".into()
    }

    /// Imports a module such as `pulumi_crds.factory.v1`, and names a class in it.
    fn qualified(&mut self, module: &str, class: &str) -> String {
        let below_package = module.split_once('.').map_or(module, |(_, rest)| rest);
        format!("{}.{class}", self.identifiers.import(module, &Case::Snake.of(below_package)))
    }

    fn keywords(&mut self, body: &Value<'_>) -> Vec<String> {
        let keyword = |entry: &Entry<'_>| {
            let name = member_name(body, &entry.key);
            self.expression(&format!("{}=", renamed_keyword(&name).unwrap_or(&name)), &entry.value, 1)
        };
        body.entries().iter().map(keyword).collect()
    }

    fn items(&mut self, dict: &Value<'_>, depth: usize) -> Vec<String> {
        let item = |entry: &Entry<'_>| {
            self.expression(&format!("{}: ", readable_string(&member_name(dict, &entry.key))), &entry.value, depth)
        };
        dict.entries().iter().map(item).collect()
    }

    /// `prefix` is what precedes the value on its first line.
    fn expression(&mut self, prefix: &str, value: &Value<'_>, depth: usize) -> String {
        if value.is_secret {
            self.uses_pulumi = true;
            let plain = self.plain("", value, depth + 1);
            return LAYOUT.group(&format!("{prefix}pulumi.Output.secret("), &[plain], ")", depth);
        }
        self.plain(prefix, value, depth)
    }

    fn plain(&mut self, prefix: &str, value: &Value<'_>, depth: usize) -> String {
        let (open, close, items) = match &value.data {
            Data::Null => return format!("{prefix}None"),
            Data::Boolean(boolean) => return format!("{prefix}{}", if *boolean { "True" } else { "False" }),
            Data::Integer(number) => return format!("{prefix}{number}"),
            Data::Float(number) => return format!("{prefix}{number:?}"),
            Data::Text(content) => return format!("{prefix}{}", text(content)),
            Data::List(items) => ("[", "]", items.iter().map(|item| self.plain("", item, depth + 1)).collect()),
            Data::Entries(_) => ("{", "}", self.items(value, depth + 1)),
        };
        let lay_out = if value.is_flat() { Layout::group } else { Layout::on_many_lines };
        lay_out(&LAYOUT, &[prefix, open].concat(), &items, close, depth)
    }
}

/// A declared key has its snake_case name. The key of a map, and an undeclared key, stay as written.
fn member_name(owner: &Value<'_>, key: &str) -> String {
    match owner.shape {
        Shape::Object(Class::Generated(class)) | Shape::Open(class) => {
            class.member(key).map_or(key, |member| &member.name).to_owned()
        }
        Shape::Object(Class::Official(_)) => official_name(key).into_owned(),
        _ => key.to_owned(),
    }
}
