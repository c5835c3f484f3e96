//! Completes the modules of one side's types: the members of their classes, their imports, and what they shadow.

use crdsmith_model::{Api, NamedType, TypeId};

use super::layout::{ModuleContents, SideLayout};
use super::members::{self, MemberOwner};
use super::reserved::shadowed_by;
use crate::lowered::{ClassMember, ClassNames, DeclaredClass, SiblingImport, TypesModule, TypesPackage};

/// Also fills in `members`, by [`TypeId::index`], for each type that this side declares. Both sides share that table.
pub(super) fn lower<'a>(
    api: &'a Api<'a>,
    names: &ClassNames<'_>,
    mut layout: SideLayout<'a>,
    members: &mut [Vec<ClassMember<'a>>],
) -> TypesPackage<'a> {
    let mut modules = Vec::with_capacity(layout.modules.len());
    for index in 0..layout.modules.len() {
        let imports = sibling_imports(api, names, &layout, index);
        let exported = std::mem::take(&mut layout.modules[index].exported);
        let ModuleContents { stem, roots, declared, .. } = &layout.modules[index];

        let mut classes = Vec::with_capacity(declared.len());
        for &id in declared {
            if members[id.index()].is_empty() {
                members[id.index()] = members::of_class(&api[id], MemberOwner::Type);
            }
            let has_common_description = layout.placements[id.index()].has_common_description;
            classes
                .push(DeclaredClass { id, description: if has_common_description { api[id].description } else { "" } });
        }
        let class_names = declared.iter().map(|&id| names.of(id, layout.side));
        let member_names = declared.iter().flat_map(|id| &members[id.index()]).map(|member| &*member.name);

        modules.push(TypesModule {
            stem: stem.clone(),
            kinds: roots.iter().map(|root| kind_label(root)).collect(),
            prefix: if roots[0].is_built_in { "" } else { &roots[0].name },
            imports,
            classes,
            exported,
            shadowed: shadowed_by(class_names.chain(member_names)),
        });
    }
    let declarations = layout.placements.iter().map(|placement| placement.declaration).collect();
    TypesPackage { side: layout.side, modules, declarations }
}

fn kind_label<'a>(root: &NamedType<'a>) -> &'a str {
    if root.is_built_in { "built-in Kinds" } else { &root.gvk.kind }
}

/// The types that the module at `index` exports or uses in its classes, but that other modules declare.
fn sibling_imports(api: &Api<'_>, names: &ClassNames<'_>, layout: &SideLayout<'_>, index: usize) -> Vec<SiblingImport> {
    let module = &layout.modules[index];
    let fields = module.declared.iter().flat_map(|&id| &api[id].fields);
    let field_types = fields.filter_map(|field| field.ty.named_on(layout.side));
    let declaring_module = |id: TypeId| layout.placements[id.index()].declaring_module;
    let mut needed: Vec<TypeId> = field_types
        .chain(module.exported.iter().copied())
        .map(|id| layout.placements[id.index()].declaration)
        .filter(|&id| declaring_module(id) != index)
        .collect();
    needed.sort_unstable();
    needed.dedup();

    let stem = |id: TypeId| &*layout.modules[declaring_module(id)].stem;
    needed.sort_unstable_by_key(|&id| (stem(id), names.of(id, layout.side)));
    needed
        .chunk_by(|&left, &right| declaring_module(left) == declaring_module(right))
        .map(|types| SiblingImport { stem: stem(types[0]).to_owned(), types: types.to_vec() })
        .collect()
}
