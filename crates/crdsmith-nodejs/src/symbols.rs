//! Lists the public names of a lowered version. A symbol's import is a path below the SDK's root.

use crdsmith_emit::{SpelledMember, Symbol, SymbolTable};

use crate::lower::{Interface, Lowered, Member, Speller};

/// An enum is a union of literals, so it has no symbol.
pub(crate) fn list(lowered: &Lowered<'_>, table: &mut SymbolTable<'_>) {
    table.use_union_types();
    let names = &lowered.names;
    for class in &lowered.resources {
        table.resource(
            class.resource,
            Symbol::new(&names.folder, &class.names.class),
            class.outputs.iter().map(spelled),
            Symbol::new(&names.folder, &class.names.args),
            members(&class.args),
        );
        // An argument is deprecated only if it is never sent.
        let is_unsent = |key: &str| class.args.members.iter().any(|it| it.field.key == key && it.deprecation.is_some());
        table.unsent_args(class.resource, is_unsent);
    }
    for file in &lowered.type_files {
        let mut list_type = |id, interface: &Interface<'_>| {
            let symbol = Symbol::new(&file.stem, &names.types[id]);
            table.object(id, file.side, symbol, members(interface));
        };
        // The name of a shape that several Kinds have is not for programs, which use its aliases.
        for declaration in file.declarations.iter().filter(|it| file.shared_names[it.id.index()].is_none()) {
            list_type(declaration.id, &declaration.interface);
        }
        for alias in &file.aliases {
            let named = &names.api[alias.id];
            list_type(alias.id, &Interface::new(named, named.fields.iter(), Speller::in_type_file(names, file.side)));
        }
    }
}

fn members<'a>(interface: &Interface<'a>) -> Vec<SpelledMember<'a>> {
    let with_legacy_name = |member: &Member<'a>| {
        let legacy = interface.legacy_member.iter().filter(|legacy| legacy.field.key == member.field.key);
        SpelledMember { related: legacy.map(|legacy| legacy.name.to_string()).collect(), ..spelled(member) }
    };
    interface.members.iter().map(with_legacy_name).collect()
}

fn spelled<'a>(member: &Member<'a>) -> SpelledMember<'a> {
    SpelledMember {
        field: member.field,
        name: member.name.to_string(),
        related: Vec::new(),
        spelled_type: member.spelled_type.clone(),
        required: !member.is_optional,
    }
}
