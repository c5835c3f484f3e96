//! Names the classes of one API version.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use crdsmith_emit::{Export, Exports, ModuleVersion, Namespace, Scope, Warning, imported};
use crdsmith_model::{Api, Kind, Side, TypeId};

use super::packages::{KindPackages, PackageRoots};
use crate::library::{LibraryClass, LibraryClassSet};
use crate::lowered::ClassName;

/// Nested classes that every resource inherits from Pulumi. Inside a resource they hide other classes of these names.
const INHERITED_CLASSES: [&str; 4] = ["CustomResourceInternal", "LazyField", "LazyFields", "ResourceInternal"];

/// The name of every class that one API version declares or refers to.
pub(crate) struct ClassNames<'a> {
    pub api: &'a Api<'a>,
    /// The class that resources extend.
    pub base_class: Rc<ClassName>,
    /// In the order of [`Api::resources`].
    pub resources: Vec<ResourceNames>,
    /// A generated class called `String` hides `java.lang.String` in its whole package, even where it is not used.
    pub shadowed_in_java_lang: LibraryClassSet,
    /// In the order of [`Api::types`].
    types: Vec<NamesBySide>,
    /// In the order of [`Api::imports`].
    imports: Vec<NamesBySide>,
}

pub(crate) struct ResourceNames {
    pub class: Rc<ClassName>,
    pub args: Rc<ClassName>,
}

struct NamesBySide {
    input: Rc<ClassName>,
    output: Rc<ClassName>,
}

impl<'a> ClassNames<'a> {
    pub fn settle(
        roots: &PackageRoots,
        ModuleVersion { module, version, api }: ModuleVersion<'a>,
        imports: &Exports,
        warnings: &mut Vec<Warning>,
    ) -> Self {
        let mut packages = BTreeMap::<&Kind, KindPackages>::new();
        for (_, root) in api.types().filter(|(_, named)| named.parent.is_none()) {
            packages.entry(&root.gvk.kind).or_insert_with(|| {
                let packages = roots.packages_of_kind(module, version, root);
                warnings.extend(PackageRoots::hidden_official_class(module, version, api, root, &packages));
                packages
            });
        }

        // Each of these classes contains a `Builder`, and Java forbids a class the name of a class nested in it.
        let scope = Scope::of_files(&[&INHERITED_CLASSES[..], &["Builder"]].concat());
        let objects = Namespace::new(api, scope, warnings).types(|named| named.is_input || named.is_output, ascii);
        let resources = name_resources(api, &packages, warnings);
        let enums =
            Namespace::new(api, Scope::of_files(&[]), warnings).types(|named| named.choices.is_some(), enum_name);

        let mut types = Vec::with_capacity(api.types().len());
        for (id, named) in api.types() {
            let packages = &packages[&named.gvk.kind];
            types.push(if named.choices.is_some() {
                let name = ClassName::new(&packages.enums, &enums[id]);
                NamesBySide { input: Rc::clone(&name), output: name }
            } else {
                let input = ClassName::new(&packages.inputs, [&objects[id], "Args"].concat());
                NamesBySide { input, output: ClassName::new(&packages.outputs, &objects[id]) }
            });
        }

        let object_names = api.types().map(|(id, _)| &objects[id]);
        let resource_names = resources.iter().map(|names| &*names.class.simple);
        let shadowed_in_java_lang = object_names
            .chain(resource_names)
            .filter_map(LibraryClass::named)
            .filter(|class| class.is_in_java_lang())
            .fold(LibraryClassSet::default(), LibraryClassSet::with);

        let imports = imported(api, imports).iter().map(names_of_import).collect();
        Self { api, base_class: roots.base_class(), resources, shadowed_in_java_lang, types, imports }
    }

    /// The class of one of this version's objects or enums.
    pub fn of(&self, id: TypeId, side: Side) -> &Rc<ClassName> {
        let names = &self.types[id.index()];
        side.pick(&names.input, &names.output)
    }

    /// The class of an object of another module or version.
    pub fn of_import(&self, index: usize, side: Side) -> &Rc<ClassName> {
        let names = &self.imports[index];
        side.pick(&names.input, &names.output)
    }

    /// What another module needs to know to refer to an object.
    pub fn export(&self, id: TypeId) -> Export {
        // The two classes are in different packages, so the export has their full names and no home.
        let [input, output] = Side::BOTH.map(|side| self.of(id, side).full());
        Export { input, output, ..Export::default() }
    }
}

fn names_of_import(export: &Export) -> NamesBySide {
    let class = |full_name: &str| {
        let (package, simple) = full_name.rsplit_once('.').unwrap_or_default();
        ClassName::new(&package.into(), simple)
    };
    NamesBySide { input: class(&export.input), output: class(&export.output) }
}

fn name_resources<'a>(
    api: &'a Api<'a>,
    packages: &BTreeMap<&Kind, KindPackages>,
    warnings: &mut Vec<Warning>,
) -> Vec<ResourceNames> {
    let mut namespace = Namespace::new(api, Scope::of_files(&INHERITED_CLASSES), warnings);
    let classes = namespace.resources(ascii);
    let arguments = namespace.arguments(&classes);
    let mut names = Vec::with_capacity(classes.len());
    for ((resource, class), args) in api.resources.iter().zip(classes).zip(arguments) {
        let package = &packages[&resource.gvk.kind].resources;
        names.push(ResourceNames { class: ClassName::new(package, class), args: ClassName::new(package, args) });
    }
    names
}

/// An input class imports the enums that it uses, so an enum must not be named like any other class in that file.
fn enum_name(name: &str) -> Cow<'_, str> {
    let is_taken = name.ends_with("Args") || name == "Builder" || LibraryClass::named(name).is_some();
    if is_taken { ascii(name) + "Enum" } else { ascii(name) }
}

/// Spells `Größe` as `GrU00F6U00DFe`. A class is named like its file, and in some locales the JVM cannot open a file
/// whose name is not ASCII.
fn ascii(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    let mut spelled = String::new();
    for c in name.chars() {
        if c.is_ascii() {
            spelled.push(c);
        } else {
            _ = write!(spelled, "U{:04X}", u32::from(c));
        }
    }
    spelled.into()
}
