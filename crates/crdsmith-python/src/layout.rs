//! Decides which file declares each shape: that of its Kind, or one for the very Kinds that share it.
//!
//! Every Kind that uses a shape uses those inside it too, so files import each other without a cycle, and a Kind loads
//! no class that it does not use. All built-in definitions count as one Kind.

use crdsmith_emit::{Claim, Fallback, Scope};
use crdsmith_model::naming::tag;
use crdsmith_model::{Api, NamedType, Side, TypeId};
use foldhash::{HashMap, HashMapExt};

use crate::members::snake_case;
use crate::names::BUILT_IN;

/// The files of one side of one version.
pub(crate) struct Layout<'a> {
    pub side: Side,
    /// One for each Kind, even if it has nothing in it, then the shared ones.
    pub files: Vec<File<'a>>,
    places: Vec<Place>,
}

#[derive(Default)]
pub(crate) struct File<'a> {
    pub stem: String,
    /// The bodies of the Kinds that load it.
    pub kinds: Vec<&'a NamedType<'a>>,
    /// The types that it declares in full.
    pub declared: Vec<TypeId>,
    /// All types of its Kind, declared or not. A shared file has none.
    pub exported: Vec<TypeId>,
}

#[derive(Clone, Copy)]
struct Place {
    kind: usize,
    declaration: TypeId,
    /// For a declaration, the index of its file.
    file: usize,
    /// For a declaration, whether all its aliases have its description.
    described: bool,
}

impl<'a> Layout<'a> {
    pub fn of(api: &'a Api<'a>, side: Side) -> Self {
        let mut files: Vec<File<'_>> = Vec::new();
        let mut places = Vec::with_capacity(api.types().len());
        for ((id, named), declaration) in api.types().zip(api.declarations(|named| side.has(named))) {
            if files.last().is_none_or(|file| !file.kinds[0].is_built_in && !std::ptr::eq(file.kinds[0].gvk, named.gvk))
            {
                files.push(File { kinds: vec![named], ..File::default() });
            }
            let kind = files.len() - 1;
            files[kind].exported.extend(side.has(named).then_some(id));
            places.push(Place { kind, declaration, file: kind, described: true });
        }

        let mut users = vec![Vec::new(); places.len()];
        for (kind, file) in files.iter().enumerate() {
            for &id in &file.exported {
                let declaration = places[id.index()].declaration;
                places[declaration.index()].described &= api[id].description == api[declaration].description;
                if users[declaration.index()].last() != Some(&kind) {
                    users[declaration.index()].push(kind);
                }
            }
        }

        let mut shared = HashMap::new();
        for ((id, _), kinds) in api.types().zip(&users).filter(|(_, kinds)| !kinds.is_empty()) {
            if kinds.len() > 1 {
                places[id.index()].file = *shared.entry(kinds).or_insert_with(|| {
                    let kinds = kinds.iter().map(|&kind| files[kind].kinds[0]).collect();
                    files.push(File { kinds, ..File::default() });
                    files.len() - 1
                });
            }
            files[places[id.index()].file].declared.push(id);
        }
        name(&mut files);
        Self { side, files, places }
    }

    /// The type whose classes stand for this one.
    pub fn declaration(&self, id: TypeId) -> TypeId {
        self.places[id.index()].declaration
    }

    /// The index of the file that has a declaration.
    pub fn home(&self, declaration: TypeId) -> usize {
        self.places[declaration.index()].file
    }

    /// Whether a declaration's description is true of all the types that it stands for.
    pub fn is_described(&self, declaration: TypeId) -> bool {
        self.places[declaration.index()].described
    }

    /// The file that exports the types of the Kind that this one belongs to.
    pub fn of_kind(&self, id: TypeId) -> &File<'a> {
        &self.files[self.places[id.index()].kind]
    }

    /// The files that export something, each with the prefix of the names in it.
    pub fn exports(&self) -> impl Iterator<Item = (&str, &File<'a>)> {
        let prefix = |body: &'a NamedType<'a>| if body.is_built_in { "" } else { &*body.name };
        self.files.iter().filter(|file| !file.exported.is_empty()).map(move |file| (prefix(file.kinds[0]), file))
    }
}

fn name(files: &mut [File<'_>]) {
    let identity = |file: &File<'_>| file.kinds.iter().map(|body| &*body.gvk.kind).collect::<Vec<_>>().join(" ");
    let wish = |file: &File<'_>| match file.kinds[..] {
        [body] if body.is_built_in => BUILT_IN.into(),
        [body] => format!("_{}", snake_case(&body.name)),
        _ => format!("_shared_{}", tag(&identity(file))),
    };
    let claims = files.iter().map(|file| Claim::new(wish(file))).collect();
    let fallback = |index: usize| Fallback { second: wish(&files[index]), identity: identity(&files[index]) };
    let stems = Scope::of_files(&[]).settle(claims, fallback);
    for (file, stem) in files.iter_mut().zip(stems) {
        file.stem = stem.name.into();
    }
}
