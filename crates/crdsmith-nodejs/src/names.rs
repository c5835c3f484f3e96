//! Settles the names of modules, versions, classes, files and types.

use std::borrow::Cow;

use crdsmith_emit::{
    Claim, Fallback, Scope, Settled, Sink, file_stem, is_windows_device, settle_types, warn_of_rename,
};
use crdsmith_model::{Api, ModuleName, NamedType, TypeId};

/// The root exports these, or has a folder of the name, itself.
const ROOT_NAMES: [&str; 6] = ["Provider", "ProviderArgs", "bin", "meta", "node_modules", "types"];

/// What a module may not declare.
const RESERVED_WORDS: &str = "arguments await break case catch class const continue debugger default delete do else \
    enum eval export extends false finally for function if implements import in instanceof interface let new null \
    package private protected public return static super switch this throw true try typeof var void while with yield";

pub(crate) fn module(name: &ModuleName) -> String {
    let lowercase = name.to_lowercase();
    if ROOT_NAMES.iter().any(|taken| *taken == &**name || *taken == lowercase) {
        format!("{name}_")
    } else {
        folder(name)
    }
}

/// A name that serves as both a folder and an export.
fn folder(name: &str) -> String {
    let name = name.replace('-', "_");
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{name}")
    } else if name == "node_modules" || RESERVED_WORDS.split(' ').any(|word| word == name) || is_windows_device(&name) {
        format!("{name}_")
    } else {
        name
    }
}

pub(crate) struct ApiNames<'a> {
    pub version: String,
    /// `<module>/<version>`.
    pub folder: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    types: Vec<Cow<'a, str>>,
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub args: String,
    pub file: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(module: &str, api: &'a Api<'a>, sink: &mut dyn Sink) -> Self {
        let version = folder(api.version);
        let ranked: Vec<_> = api.ranked().iter().copied().filter(|&id| api[id].is_input || api[id].is_output).collect();
        let mut types = vec![Cow::Borrowed(""); api.types().len()];
        for (id, Settled { name, .. }) in
            ranked.iter().zip(settle_types(&mut Scope::new(&[]), api, &ranked, wish, sink))
        {
            types[id.index()] = name;
        }
        Self { folder: format!("{module}/{version}"), version, resources: resources(api, sink), types }
    }

    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id.index()]
    }
}

fn wish<'a>(named: &'a NamedType<'a>) -> Claim<'a> {
    Claim::new(&*named.name)
}

fn resources<'a>(api: &'a Api<'a>, sink: &mut dyn Sink) -> Vec<ResourceNames> {
    let bodies: Vec<_> = api.resources.iter().map(|resource| resource.body).collect();
    let mut scope = Scope::new(&[]);
    let classes = settle_types(&mut scope, api, &bodies, wish, sink);
    let fallback = |index: usize, second: String| Fallback { second, identity: api.identity(bodies[index]) };

    let claims = classes.iter().map(|class| Claim::new(format!("{}Args", class.name))).collect();
    let args = scope.settle(claims, |index| fallback(index, format!("{}_Args", classes[index].name)));

    let claims = classes.iter().map(|class| Claim::new(file_stem(&class.name))).collect();
    let second_stem = |index: usize| fallback(index, format!("{}_", file_stem(&classes[index].name)));
    let files = Scope::of_files(&["index"]).settle(claims, second_stem);

    for (index, (class, args)) in classes.iter().zip(&args).enumerate() {
        if args.name.strip_prefix(&*class.name) != Some("Args")
            && let wish = format!("{}Args", class.name)
            && let Some(winner) = classes.iter().position(|other| other.name == wish)
        {
            warn_of_rename(sink, api[bodies[index]].gvk, api[bodies[winner]].gvk, &wish, &args.name);
        }
    }
    let names = classes.into_iter().zip(args).zip(files);
    names
        .map(|((class, args), file)| ResourceNames {
            class: class.name.into(),
            args: args.name.into(),
            file: file.name.into(),
        })
        .collect()
}
