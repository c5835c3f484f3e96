//! Settles the names of classes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use crdsmith_emit::{Export, Exports, Namespace, Scope, Sink, TypeNames, imported};
use crdsmith_model::{Api, Gvk, Kind, TypeId};

use crate::imports::{Classes, class_named};
use crate::packages::{BASE_CLASS, Packages, Roots};

/// Classes that every resource inherits from Pulumi's. Inside it they hide any other class of the name.
const INHERITED: [&str; 4] = ["CustomResourceInternal", "LazyField", "LazyFields", "ResourceInternal"];

pub(crate) struct ApiNames<'a> {
    pub api: &'a Api<'a>,
    /// The full name of the class that resources extend.
    pub base_class: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    /// Those of `java.lang` are hidden throughout a package by a class of their name.
    pub hidden: Classes,
    /// In the order of `Api::imports`.
    pub imports: Vec<Export>,
    /// The name of each enum.
    pub enums: TypeNames<'a>,
    /// The name of each type's output class. Its input class adds `Args`.
    types: TypeNames<'a>,
    packages: BTreeMap<&'a Kind, Packages>,
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(
        roots: &Roots,
        module: &str,
        version: &str,
        api: &'a Api<'a>,
        imports: &Exports,
        sink: &mut dyn Sink,
    ) -> Self {
        // No class may be named like the one nested in it.
        let scope = Scope::of_files(&[&INHERITED[..], &["Builder"]].concat());
        let types = Namespace::new(api, scope, sink).types(|named| named.is_input || named.is_output, ascii);
        let resources = resources(api, sink);
        let enums = Namespace::new(api, Scope::of_files(&[]), sink).types(|named| named.choices.is_some(), enum_name);
        let mut packages = BTreeMap::new();
        for (_, root) in api.types().filter(|(_, named)| named.parent.is_none()) {
            packages.entry(&root.gvk.kind).or_insert_with(|| roots.packages(module, version, root));
        }
        let all = api.types().map(|(id, _)| &types[id]).chain(resources.iter().map(|own| &*own.class));
        let hidden = Classes::named(all).of_java_lang();
        let (base_class, imports) = (format!("{}.{BASE_CLASS}", roots.own), imported(api, imports));
        Self { api, base_class, resources, hidden, imports, enums, types, packages }
    }

    /// The full names of a type's classes, by side.
    pub fn export(&self, id: TypeId) -> Export {
        let (Packages { inputs, outputs, .. }, name) = (self.packages(self.api[id].gvk), self.of(id));
        let (input, output) = (format!("{}.{name}Args", inputs.name), format!("{}.{name}", outputs.name));
        Export { input, output, ..Export::default() }
    }

    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id]
    }

    pub fn packages(&self, gvk: &Gvk) -> &Packages {
        &self.packages[&gvk.kind]
    }
}

fn resources<'a>(api: &'a Api<'a>, sink: &mut dyn Sink) -> Vec<ResourceNames> {
    let mut package = Namespace::new(api, Scope::of_files(&INHERITED), sink);
    let classes = package.resources(ascii);
    let args = package.arguments(&classes);
    classes
        .into_iter()
        .zip(args)
        .map(|(class, args)| ResourceNames { class: class.into(), args: args.into() })
        .collect()
}

/// An input class imports its enums, so none may have a name that could mean another class there.
fn enum_name(name: &str) -> Cow<'_, str> {
    let is_taken = name.ends_with("Args") || name == "Builder" || class_named(name).is_some();
    if is_taken { ascii(name) + "Enum" } else { ascii(name) }
}

/// A class is named like its file, and the JVM opens other files than ASCII ones only in some locales.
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
