//! Lowers `types/<module>/<version>/input` and `output`.

use crdsmith_emit::TypeNames;
use crdsmith_model::{NamedType, Side, Type, TypeId};

use super::names::side_file;
use super::{Interface, Speller, TypeImport, VersionNames, shared};

/// The file that declares one side of a version's types.
pub(crate) struct TypeFile<'a> {
    pub side: Side,
    /// Its path, without an extension.
    pub stem: String,
    pub imports: Vec<TypeImport>,
    pub declarations: Vec<Declaration<'a>>,
    pub aliases: Vec<Alias>,
    /// By `TypeId::index`, the name under which a declaration is printed if several Kinds have its shape. The declared
    /// type's own name is then among the aliases.
    pub shared_names: Vec<Option<String>>,
}

impl TypeFile<'_> {
    /// The name of the interface that a declaration is printed as.
    pub fn declared_name<'s>(&'s self, id: TypeId, names: &'s TypeNames<'_>) -> &'s str {
        self.shared_names[id.index()].as_deref().unwrap_or(&names[id])
    }
}

/// A type that is declared in full.
pub(crate) struct Declaration<'a> {
    pub id: TypeId,
    /// Empty unless all of the type's aliases have the same description.
    pub description: &'a str,
    pub interface: Interface<'a>,
}

/// A type that has the same shape as a declared type.
pub(crate) struct Alias {
    pub id: TypeId,
    pub target: TypeId,
}

pub(super) fn lower<'a>(names: &VersionNames<'a>, side: Side) -> TypeFile<'a> {
    let api = names.api;
    let speller = Speller::in_type_file(names, side);
    let is_on_side = |named: &NamedType<'_>| side.pick(named.is_input, named.is_any_output);
    let types: Vec<(TypeId, &NamedType<'a>)> = api.types().filter(|(_, named)| is_on_side(named)).collect();
    let declared_as = api.declarations(is_on_side);

    let shared_names = shared::names(api, &types, &declared_as);
    let shared_name_of_each: Vec<Option<&str>> =
        declared_as.iter().map(|declared| shared_names[declared.index()].as_deref()).collect();
    let is_shared = |id: TypeId| shared_name_of_each[id.index()].is_some();
    let shared_speller = speller.with_shared_names(&shared_name_of_each);

    let mut aliases = Vec::new();
    let mut keeps_description = vec![true; declared_as.len()];
    for &(id, named) in &types {
        let target = declared_as[id.index()];
        if target != id || is_shared(id) {
            keeps_description[target.index()] &= named.description == api[target].description;
            aliases.push(Alias { id, target });
        }
    }
    let declared = types.iter().filter(|(id, _)| declared_as[id.index()] == *id);
    let declarations = declared.map(|&(id, named)| Declaration {
        id,
        description: if keeps_description[id.index()] { named.description } else { "" },
        interface: Interface::new(named, named.fields.iter(), if is_shared(id) { shared_speller } else { speller }),
    });
    let declarations = declarations.collect();
    TypeFile {
        side,
        stem: format!("types/{}/{}", names.folder, side_file(side)),
        imports: imports(&types, speller),
        declarations,
        aliases,
        shared_names,
    }
}

fn imports(types: &[(TypeId, &NamedType<'_>)], speller: Speller<'_>) -> Vec<TypeImport> {
    let field_types = || types.iter().flat_map(|(_, named)| &named.fields).map(|field| &field.ty);
    let mut imports = Vec::new();
    if speller.side == Side::Input && field_types().any(|ty| *ty != Type::Any) {
        imports.push(TypeImport::new("pulumi", "@pulumi/pulumi"));
    }
    if field_types().any(|ty| matches!(ty.innermost(), Type::Meta(_))) {
        imports.push(speller.official_import());
    }
    imports.extend(speller.foreign_imports(field_types(), "../.."));
    imports
}
