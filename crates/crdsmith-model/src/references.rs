//! Turns each `$ref` into a type of the same version of the module, or into an import.

use foldhash::HashMap;

use crate::{Gvk, Import, NamedType, Role, Type, TypeId};

/// The `$ref`s of one version of a module.
///
/// A `$ref` may lead to a type that has no row yet. Until [`References::resolve`] runs, each is therefore a
/// [`Type::Imported`] that holds an index into `pending`.
#[derive(Default)]
pub(crate) struct References<'a> {
    pending: Vec<Pending<'a>>,
    /// What the current definition may import, sorted.
    importable: &'a [Gvk],
}

#[derive(Clone, Copy)]
struct Pending<'a> {
    target: &'a Gvk,
    /// `Patch` for the target's twin.
    role: Role,
    /// Whether the definition with the `$ref` may import the target.
    may_import: bool,
}

impl<'a> References<'a> {
    /// Starts a definition that may import these types.
    pub fn start_definition(&mut self, importable: &'a [Gvk]) {
        self.importable = importable;
    }

    /// A placeholder for the type `target`.
    pub fn to(&mut self, target: &'a Gvk) -> Type {
        let may_import = self.importable.binary_search(target).is_ok();
        self.add(Pending { target, role: Role::Plain, may_import })
    }

    /// A placeholder for the twin of the type behind the placeholder with this index.
    pub fn twin_of(&mut self, index: usize) -> Type {
        self.add(Pending { role: Role::Patch, ..self.pending[index] })
    }

    fn add(&mut self, reference: Pending<'a>) -> Type {
        self.pending.push(reference);
        Type::Imported(self.pending.len() - 1)
    }

    /// Replaces every placeholder, and returns the imports. A target that is out of reach becomes a free-form map.
    pub fn resolve(self, rows: &mut [NamedType<'a>]) -> Vec<Import> {
        if self.pending.is_empty() {
            return Vec::new();
        }
        let roots = rows.iter().enumerate().filter(|(_, row)| row.parent.is_none() && row.is_referenced);
        let local: HashMap<_, _> = roots.map(|(index, row)| ((row.gvk, row.role), TypeId(index))).collect();
        let mut imports = Vec::new();
        let mut import_indexes = HashMap::default();
        for ty in rows.iter_mut().flat_map(|row| &mut row.fields).map(|field| innermost(&mut field.ty)) {
            let Type::Imported(index) = *ty else { continue };
            let Pending { target, role, may_import } = self.pending[index];
            *ty = match local.get(&(target, role)) {
                Some(&id) => Type::Named(id),
                None if may_import => Type::Imported(*import_indexes.entry((target, role)).or_insert_with(|| {
                    imports.push(Import { gvk: target.clone(), role });
                    imports.len() - 1
                })),
                None => Type::Map(Box::new(Type::Any)),
            };
        }
        break_required_cycles(rows);
        imports
    }
}

fn innermost(ty: &mut Type) -> &mut Type {
    match ty {
        Type::List(inner) | Type::Map(inner) | Type::Nullable(inner) => innermost(inner),
        _ => ty,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    NotStarted,
    OnStack,
    Finished,
}

/// Makes optional each field that closes a cycle of required fields, which a depth-first search finds. No object can
/// contain itself, and Go cannot declare a struct that does.
fn break_required_cycles(rows: &mut [NamedType<'_>]) {
    let mut visits = vec![Visit::NotStarted; rows.len()];
    for start in 0..rows.len() {
        if visits[start] != Visit::NotStarted {
            continue;
        }
        // Each row on the current path, with the index of the next field to follow.
        let mut stack = vec![(start, 0)];
        while let Some((row, next_field)) = stack.pop() {
            let Some(field) = rows[row].fields.get_mut(next_field) else {
                visits[row] = Visit::Finished;
                continue;
            };
            visits[row] = Visit::OnStack;
            stack.push((row, next_field + 1));
            if field.required
                && let Type::Named(TypeId(inner)) = field.ty
            {
                match visits[inner] {
                    Visit::NotStarted => stack.push((inner, 0)),
                    Visit::OnStack => field.required = false,
                    Visit::Finished => {}
                }
            }
        }
    }
}
