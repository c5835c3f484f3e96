//! Lists the public names of a lowered package in the form that all languages share.
//!
//! Python has no named enums: an enum is a `Literal` in the type of a member. Types are spelled as a program would
//! write them, so `Optional` stays `Optional` even in a module that has to call it `_Optional`.

use crdsmith_emit::{SpelledMember, Symbol, SymbolTable};
use crdsmith_model::{Field, Side, Type, TypeId};

use crate::lowered::{ResourceModule, VersionPackage, types_package_name};
use crate::print::{AnnotationWriter, ModuleImports, ObjectForm};

pub(crate) fn list(package: &VersionPackage<'_>, table: &mut SymbolTable<'_>) {
    table.use_union_types();
    let import = package.folder.replace('/', ".");
    for module in &package.resources {
        list_resource(package, module, &import, table);
    }
    for types in [&package.inputs, &package.outputs] {
        for &id in types.modules.iter().flat_map(|module| &module.exported) {
            let name = package.names.of(id, types.side);
            let symbol = match types.side {
                Side::Input => Symbol { related: vec![format!("{name}Dict")], ..Symbol::new(&import, name) },
                Side::Output => Symbol::new(format!("{import}.{}", types_package_name(Side::Output)), name),
            };
            table.object(id, types.side, symbol, members(package, id, types.declarations[id.index()], types.side));
        }
    }
}

fn list_resource(package: &VersionPackage<'_>, module: &ResourceModule<'_>, import: &str, table: &mut SymbolTable<'_>) {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for property in &module.members {
        let (name, field) = (&property.member.name, property.member.field);
        if !field.output_only {
            let related = property.renamed_keyword.map(str::to_owned).into_iter().collect();
            inputs.push(SpelledMember { related, ..spelled(package, name, field, Side::Input, field.required) });
        }
        if property.has_output {
            let mut output = spelled(package, name, field, Side::Output, !property.is_optional_output);
            output.spelled_type = format!("pulumi.Output[{}]", output.spelled_type);
            outputs.push(output);
        }
    }
    table.resource(
        module.model,
        Symbol::new(import, &module.class),
        outputs,
        Symbol::new(import, &module.args),
        inputs,
    );
}

/// The members of the type `id`, which has the classes of `declaration`. If `id` is an alias, its types are spelled with
/// the names of its own nested types, which do not depend on how types are shared.
fn members<'a>(package: &VersionPackage<'a>, id: TypeId, declaration: TypeId, side: Side) -> Vec<SpelledMember<'a>> {
    let fields = &package.api[id].fields;
    let mut members = Vec::with_capacity(fields.len());
    for declared in &package.members[declaration.index()] {
        if let Ok(index) = fields.binary_search_by_key(&declared.field.key, |field| field.key) {
            members.push(spelled(package, &declared.name, &fields[index], side, declared.field.required));
        }
    }
    members
}

fn spelled<'a>(
    package: &VersionPackage<'_>,
    name: &str,
    field: &'a Field<'a>,
    side: Side,
    required: bool,
) -> SpelledMember<'a> {
    let annotations = AnnotationWriter {
        imports: &ModuleImports::default(),
        form: side.pick(ObjectForm::Args, ObjectForm::Output),
        qualifier: None,
        class_of: &|id| package.names.of(id, side),
        imported_classes: &package.names.imports,
    };
    let mut spelled_type = String::new();
    annotations.push(&mut spelled_type, &field.ty, !required);
    // A required property that is nullable must be set, but may come back as `None`.
    let may_come_back_null = side == Side::Output && matches!(field.ty, Type::Nullable(_));
    SpelledMember {
        field,
        name: name.to_owned(),
        related: Vec::new(),
        spelled_type,
        required: required && !may_come_back_null,
    }
}
