//! Settles the names of folders, files and everything that a package declares.
//!
//! Names choose in this order: resources, what comes with a resource, object types, enums, the containers of
//! both, and constants.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{
    Claim, Export, Exports, Fallback, Namespace, Scope, Sink, as_is, constant_names, file_stem, imported,
    is_windows_device,
};
use crdsmith_model::{Api, ModuleName, Role, TypeId};

use crate::spelling::{BUILT_IN_DEPTH, Core, EXPORTED, Layer, Scalar, Value, stem};

/// The folder of the aliases for the official metadata types.
pub(crate) const META: &str = "meta";
/// The file that every package has beside those of its Kinds.
pub(crate) const SUPPORT_FILE: &str = "pulumiSupport";

type Derived = &'static [(&'static str, &'static str)];
const OF_CONTAINER: Derived = &[("", "Input"), ("", "Output")];
const OF_OBJECT: Derived = &[("", "Args"), ("", "Input"), ("", "Output")];
const OF_DEEP_CONTAINER: Derived = &[("", "Input"), ("", "Output"), ("", "Value")];

/// What comes with a resource, in the order of the fields of [`ResourceNames`].
const OF_RESOURCE: [(&str, &str, Derived); 8] = [
    ("New", "", &[]),
    ("Get", "", &[]),
    ("", "Args", &[]),
    ("", "State", &[]),
    ("", "Input", &[]),
    ("", "Output", &[]),
    ("", "Array", OF_CONTAINER),
    ("", "Map", OF_CONTAINER),
];

/// Keywords, and names that the `go` command gives a meaning of its own.
const NO_PACKAGE: &str = "break case chan const continue default defer else fallthrough for func go goto if import \
    interface map package range return select struct switch type var documentation init main";

pub(crate) fn module(name: &ModuleName) -> String {
    let name = name.to_lowercase();
    if name == META { name + "_" } else { folder(name) }
}

fn folder(name: String) -> String {
    if matches!(&*name, "internal" | "testdata" | "vendor") || is_windows_device(&name) { name + "_" } else { name }
}

fn package(version: &str) -> String {
    let name = version.replace('-', "_");
    if NO_PACKAGE.split(' ').any(|taken| taken == name) { name + "_" } else { folder(name) }
}

pub(crate) struct ApiNames<'a> {
    /// The package, and its folder.
    pub package: String,
    /// In the order of `Api::resources`.
    pub resources: Vec<ResourceNames>,
    /// In the order of `Api::imports`.
    pub imports: Vec<Export>,
    /// The file of each definition, without its extension.
    pub files: BTreeMap<&'a str, String>,
    /// The containers of scalars that Pulumi's SDK lacks.
    pub deep: BTreeMap<(Scalar, Vec<Layer>), String>,
    types: Vec<TypeNames<'a>>,
}

pub(crate) struct ResourceNames {
    pub class: String,
    pub new: String,
    pub get: String,
    pub args: String,
    pub state: String,
    pub input: String,
    pub output: String,
    pub array: String,
    pub map: String,
}

struct TypeNames<'a> {
    name: Cow<'a, str>,
    declaration: TypeId,
    /// Each comes after the one that it holds.
    containers: Vec<Container>,
    /// For an enum, in the order of its values.
    constants: Vec<String>,
}

/// A pointer to, list of or map of an object type, or of another container.
pub(crate) struct Container {
    pub layers: Vec<Layer>,
    /// What precedes `Input` and `Output`.
    pub stem: String,
}

impl<'a> ApiNames<'a> {
    pub fn settle(api: &'a Api<'a>, imports: &Exports, sink: &mut dyn Sink) -> Self {
        let distinct = Namespace::new(api, Scope::new(&[]), sink).types(|_| true, as_is).into_vec();
        let named =
            |(name, declaration)| TypeNames { name, declaration, containers: Vec::new(), constants: Vec::new() };
        let types = distinct.into_iter().zip(api.declarations(|_| true)).map(named).collect();
        let (resources, files, deep) = Default::default();
        let mut names =
            Self { package: package(api.version), resources, imports: imported(api, imports), files, deep, types };
        let mut package = Namespace::new(api, Scope::new(&[]), sink);
        names.name_resources(api, &mut package);
        names.name_objects(api, &mut package);
        let mut package = names.name_containers(api, package);
        names.name_constants(api, &mut package);
        names.name_files(api);
        names
    }

    pub fn of(&self, id: TypeId) -> &str {
        &self.types[id.index()].name
    }

    /// The type that this one is an alias of, or else itself.
    pub fn declaration(&self, id: TypeId) -> TypeId {
        self.types[id.index()].declaration
    }

    pub fn containers(&self, id: TypeId) -> &[Container] {
        &self.types[id.index()].containers
    }

    pub fn constants(&self, id: TypeId) -> &[String] {
        &self.types[id.index()].constants
    }

    pub fn container(&self, id: TypeId, layers: &[Layer]) -> Option<&str> {
        self.containers(id).iter().find(|container| container.layers == layers).map(|container| &*container.stem)
    }

    /// What precedes `Input` and `Output` for the type inside these layers, of which there may be none.
    pub fn stem(&self, id: TypeId, layers: &[Layer]) -> &str {
        self.container(id, layers).unwrap_or(self.of(id))
    }

    pub fn deep_stem(&self, scalar: Scalar, layers: &[Layer]) -> &str {
        self.deep.get(&(scalar, layers.to_vec())).map_or("", String::as_str)
    }

    fn name_resources(&mut self, api: &'a Api<'a>, package: &mut Namespace<'a, '_>) {
        let resources = &api.resources;
        let class = |index: usize| (resources[index].body, self.of(resources[index].body));
        let claims = (0..resources.len()).map(class).map(|(id, name)| (id, Claim::new(name.to_owned())));
        let classes = package.settle(claims, |index| format!("{}_", class(index).1));

        let claims = resources.iter().zip(&classes).flat_map(|(resource, class)| {
            let claim = |(before, after, derived)| Claim { wish: [before, &**class, after].concat().into(), derived };
            OF_RESOURCE.map(|part| (resource.body, claim(part)))
        });
        let second = |index: usize| match (&classes[index / OF_RESOURCE.len()], OF_RESOURCE[index % OF_RESOURCE.len()])
        {
            (class, ("", after, _)) => format!("{class}_{after}"),
            (class, (before, ..)) => format!("{before}_{class}"),
        };
        let mut parts = package.settle(claims, second).into_iter();
        for class in classes {
            let [new, get, args, state, input, output, array, map] =
                OF_RESOURCE.map(|_| parts.next().unwrap_or_default().into_owned());
            self.resources.push(ResourceNames {
                class: class.into(),
                new,
                get,
                args,
                state,
                input,
                output,
                array,
                map,
            });
        }
    }

    /// As in crd2pulumi, a type whose name is taken gets `Type`, and failing that `Typ`. A resource's is always taken.
    fn name_objects(&mut self, api: &'a Api<'a>, package: &mut Namespace<'a, '_>) {
        let is_body = |id: TypeId| api[id].is_body;
        let claims = api.ranked().iter().map(|&id| {
            let name = &self.types[id.index()].name;
            let wish = if is_body(id) { format!("{name}Type").into() } else { name.clone() };
            (id, Claim { wish, derived: OF_OBJECT })
        });
        let second = |index: usize| {
            let id = api.ranked()[index];
            [self.of(id), if is_body(id) { "Typ" } else { "Type" }].concat()
        };
        for (id, name) in api.ranked().iter().zip(package.settle(claims, second)) {
            self.types[id.index()].name = name;
        }
    }

    /// A type has the containers that hold it. One that others are aliases of also has theirs, which choose later.
    fn name_containers(&mut self, api: &'a Api<'a>, mut package: Namespace<'a, '_>) -> Scope<'a> {
        let (mut own, mut deep) = (Vec::new(), BTreeSet::new());
        for field in api.ranked().iter().flat_map(|&id| &api[id].fields) {
            // Most fields are scalars, and need nothing.
            if field.ty.named().or(field.ty.named_enum()).is_none() && std::ptr::eq(field.ty.innermost(), &field.ty) {
                continue;
            }
            // Even a required field is read as a pointer where its holder is one.
            let Value { core, layers } = Value::of(api, self, &field.ty, true);
            for depth in 1..=layers.len() {
                match core {
                    Core::Named(id) => own.extend(self.add_container(id, &layers[..depth])),
                    Core::Scalar(scalar) if depth > BUILT_IN_DEPTH => {
                        _ = deep.insert((scalar, layers[..depth].to_vec()))
                    }
                    _ => {}
                }
            }
        }
        for (id, _) in api.types().filter(|(_, named)| named.is_exported) {
            own.extend(EXPORTED.into_iter().filter_map(|layer| self.add_container(id, &[layer])));
        }
        let mut shared = Vec::new();
        for &(id, at) in &own {
            let layers = self.containers(id)[at].layers.clone();
            shared.extend(self.add_container(self.declaration(id), &layers));
        }
        own.extend(shared);

        let parts = |(id, at): (TypeId, usize)| (self.of(id), &*self.containers(id)[at].layers);
        let claims = own.iter().map(|&place| {
            let (name, layers) = parts(place);
            (place.0, Claim { wish: stem(name, layers).into(), derived: OF_CONTAINER })
        });
        let second = |index: usize| {
            let (name, layers) = parts(own[index]);
            stem(&format!("{name}_"), layers)
        };
        for (&(id, at), stem) in own.iter().zip(package.settle(claims, second)) {
            self.types[id.index()].containers[at].stem = stem.into();
        }

        let wishes: Vec<_> = deep.iter().map(|(scalar, layers)| stem(scalar.names().1, layers)).collect();
        let claims =
            wishes.iter().map(|wish| Claim { wish: wish.clone().into(), derived: OF_DEEP_CONTAINER }).collect();
        let fallback =
            |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: wishes[index].clone() };
        let mut package = package.into_scope();
        self.deep =
            deep.into_iter().zip(package.settle(claims, fallback)).map(|(key, it)| (key, it.name.into())).collect();
        package
    }

    /// A constant starts with the name of its type: `WidgetSpecColourRed`, or else `WidgetSpecColour_Red`.
    fn name_constants(&mut self, api: &Api<'_>, package: &mut Scope<'a>) {
        let enums = api.ranked().iter().filter_map(|&id| Some((id, api[id].choices.as_ref()?)));
        let tails: Vec<_> = enums
            .flat_map(|(id, choices)| constant_names(&choices.values, &[]).into_iter().map(move |tail| (id, tail)))
            .collect();
        let claims = tails.iter().map(|(id, tail)| Claim::new([self.of(*id), tail].concat())).collect();
        let settled = package.settle(claims, |index| {
            let (id, tail) = &tails[index];
            Fallback { second: format!("{}_{tail}", self.of(*id)), identity: format!("{}\0{tail}", api.identity(*id)) }
        });
        for ((id, _), settled) in tails.iter().zip(settled) {
            self.types[id.index()].constants.push(settled.name.into());
        }
    }

    /// Gives the place of the container, if it is new.
    fn add_container(&mut self, id: TypeId, layers: &[Layer]) -> Option<(TypeId, usize)> {
        self.container(id, layers).is_none().then(|| {
            let containers = &mut self.types[id.index()].containers;
            containers.push(Container { layers: layers.to_vec(), stem: String::new() });
            (id, containers.len() - 1)
        })
    }

    fn name_files(&mut self, api: &'a Api<'a>) {
        let classes: BTreeMap<_, _> =
            api.resources.iter().zip(&self.resources).map(|(it, own)| (it.body, own)).collect();
        let roots = api.types().filter(|(_, named)| named.parent.is_none() && named.role == Role::Plain);
        let stem = |id| file_stem(classes.get(&id).map_or(&api[id].name, |own| &own.class));
        let wishes: Vec<_> = roots.map(|(id, named)| (&*named.gvk.kind, stem(id))).collect();
        let claims = wishes.iter().map(|(_, stem)| Claim::new(&**stem)).collect();
        let fallback = |at: usize| Fallback { second: format!("{}_", wishes[at].1), identity: wishes[at].0.into() };
        let files = Scope::of_files(&[SUPPORT_FILE]).settle(claims, fallback);
        self.files = wishes.iter().zip(files).map(|((kind, _), file)| (*kind, file.name.into())).collect();
    }
}
