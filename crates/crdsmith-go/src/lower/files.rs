//! Sorts a package's resources and types into a file for each Kind, and finds what each file imports.

use std::collections::{BTreeMap, BTreeSet};

use crdsmith_emit::{Claim, Fallback, Scope, file_stem};
use crdsmith_model::{Api, Role, Type, TypeId};

use super::types::{BaseType, GoType, META_ALIAS, META_IMPORT_PATH, fits_struct_tag};
use crate::lowered::{GoResource, KindFile, PackageNames, SUPPORT_FILE, TypeDeclaration};

const PULUMI_IMPORT_PATH: &str = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";

/// The file of each Kind, sorted by Kind.
pub(super) fn of_kinds<'a>(
    api: &'a Api<'a>,
    names: &PackageNames<'_>,
    resources: Vec<GoResource<'a>>,
) -> Vec<KindFile<'a>> {
    let mut files = empty_files(api, &resources);
    let bodies: BTreeSet<TypeId> = resources.iter().map(|resource| resource.model.body).collect();
    for resource in resources {
        let file = files.entry(&resource.model.gvk.kind).or_default();
        add_imports(file, api, names, resource.model.body);
        file.resources.push(resource);
    }
    for (id, named) in api.types().filter(|(id, _)| !bodies.contains(id)) {
        let file = files.entry(&named.gvk.kind).or_default();
        if names[id].declaration != id {
            file.aliases.push(id);
        } else if let Some(choices) = &named.choices {
            let underlying = GoType::of(api, names, &choices.base, false).spell(names).plain;
            file.declarations.push(TypeDeclaration::Enum { id, choices, underlying });
        } else {
            add_imports(file, api, names, id);
            file.declarations.push(TypeDeclaration::Struct(id));
        }
    }
    files.into_values().collect()
}

/// A file for each Kind, named after the Kind's resource, or after its root type if it has no resource.
fn empty_files<'a>(api: &'a Api<'a>, resources: &[GoResource<'_>]) -> BTreeMap<&'a str, KindFile<'a>> {
    let classes: BTreeMap<TypeId, &String> =
        resources.iter().map(|resource| (resource.model.body, &resource.names.class)).collect();
    let (mut kinds, mut wishes) = (Vec::<&str>::new(), Vec::new());
    for (id, root) in api.types().filter(|(_, named)| named.parent.is_none() && named.role == Role::Plain) {
        kinds.push(&root.gvk.kind);
        wishes.push(file_stem(classes.get(&id).copied().unwrap_or(&root.name)));
    }
    let claims = wishes.iter().map(|wish| Claim::new(&**wish)).collect();
    let fallback = |index: usize| Fallback { second: format!("{}_", wishes[index]), identity: kinds[index].into() };
    let stems = Scope::of_files(&[SUPPORT_FILE]).settle(claims, fallback);

    let mut files = BTreeMap::new();
    for (&kind, stem) in kinds.iter().zip(stems) {
        let imports = BTreeMap::from([(PULUMI_IMPORT_PATH.to_owned(), None)]);
        files.insert(kind, KindFile { stem: stem.name.into(), imports, ..KindFile::default() });
    }
    files
}

/// Adds the packages that the fields of the struct `id` use.
fn add_imports(file: &mut KindFile<'_>, api: &Api<'_>, names: &PackageNames<'_>, id: TypeId) {
    for field in &api[id].fields {
        let is_from_elsewhere = matches!(field.ty.innermost(), Type::Meta(_) | Type::Imported(_));
        if !is_from_elsewhere || !fits_struct_tag(field.key) {
            continue;
        }
        let (path, alias) = match GoType::of(api, names, &field.ty, false).base {
            BaseType::Meta(_) => (META_IMPORT_PATH, META_ALIAS),
            BaseType::Imported(index) => (&*names.imports[index].path, &*names.imports[index].alias),
            BaseType::Scalar(_) | BaseType::Named(_) => continue,
        };
        file.imports.insert(path.to_owned(), Some(alias.to_owned()));
    }
}
