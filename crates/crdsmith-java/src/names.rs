//! Settles the names of classes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use crdsmith_emit::{Claim, Fallback, Scope, Sink, warn_of_rename};
use crdsmith_model::{Api, Gvk, Kind, TypeId};

use crate::imports::Classes;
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
    /// The name of each type's output class. Its input class adds `Args`.
    types: Vec<Cow<'a, str>>,
    packages: BTreeMap<&'a Kind, Packages>,
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(roots: &Roots, module: &str, version: &str, api: &'a Api<'a>, sink: &mut dyn Sink) -> Self {
        let ranked: Vec<_> = api.ranked().iter().copied().filter(|&id| api[id].is_input || api[id].is_output).collect();
        // No class may be named like the one nested in it.
        let mut scope = Scope::of_files(&[&INHERITED[..], &["Builder"]].concat());
        let mut types = vec![Cow::Borrowed(""); api.types().len()];
        for (id, name) in ranked.iter().zip(classes(&mut scope, api, &ranked, sink)) {
            types[id.index()] = name;
        }
        let resources = resources(api, sink);
        let mut packages = BTreeMap::new();
        for gvk in api.resources.iter().map(|resource| resource.gvk) {
            packages.entry(&gvk.kind).or_insert_with(|| roots.packages(module, version, gvk));
        }
        let all = types.iter().map(|name| &**name).chain(resources.iter().map(|own| &*own.class));
        let hidden = Classes::named(all).of_java_lang();
        Self { api, base_class: format!("{}.{BASE_CLASS}", roots.own), resources, hidden, types, packages }
    }

    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id.index()]
    }

    pub fn packages(&self, gvk: &Gvk) -> &Packages {
        &self.packages[&gvk.kind]
    }
}

fn classes<'a>(scope: &mut Scope<'a>, api: &'a Api<'a>, ids: &[TypeId], sink: &mut dyn Sink) -> Vec<Cow<'a, str>> {
    let claims = ids.iter().map(|&id| Claim::new(ascii(&api[id].name))).collect();
    let fallback = |index: usize| Fallback {
        second: ascii(&api[ids[index]].second_name()).into(),
        identity: api.identity(ids[index]),
    };
    let settled = scope.settle(claims, fallback);
    for (&id, settled) in ids.iter().zip(&settled) {
        if let Some(winner) = settled.lost_to {
            warn_of_rename(sink, api[id].gvk, api[ids[winner]].gvk, &api[id].name, &settled.name);
        }
    }
    settled.into_iter().map(|settled| settled.name).collect()
}

fn resources<'a>(api: &'a Api<'a>, sink: &mut dyn Sink) -> Vec<ResourceNames> {
    let bodies: Vec<_> = api.resources.iter().map(|resource| resource.body).collect();
    let mut scope = Scope::of_files(&INHERITED);
    let classes = classes(&mut scope, api, &bodies, sink);
    let claims = classes.iter().map(|class| Claim::new(format!("{class}Args"))).collect();
    let fallback =
        |index: usize| Fallback { second: format!("{}_Args", classes[index]), identity: api.identity(bodies[index]) };
    let args = scope.settle(claims, fallback);
    for (index, (class, args)) in classes.iter().zip(&args).enumerate() {
        if args.name.strip_prefix(&**class) != Some("Args")
            && let wish = format!("{class}Args")
            && let Some(winner) = classes.iter().position(|other| other.eq_ignore_ascii_case(&wish))
        {
            warn_of_rename(sink, api[bodies[index]].gvk, api[bodies[winner]].gvk, &wish, &args.name);
        }
    }
    classes
        .iter()
        .zip(args)
        .map(|(class, args)| ResourceNames { class: class.to_string(), args: args.name.into() })
        .collect()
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
