//! Turns each `$ref` into a type of the same version of the module, or into an import.

use foldhash::{HashMap, HashSet};

use crate::Gvk;
use crate::api::{Import, NamedType, Role, Type, TypeId};

/// A reference may lead to a row that does not exist yet. Until [`References::resolve`], each is a
/// [`Type::Imported`] with an even number, and the next number stands for its twin.
#[derive(Default)]
pub(crate) struct References<'a> {
    /// Each with whether its holder may import it.
    targets: Vec<(&'a Gvk, bool)>,
    allowed: &'a [Gvk],
}

impl<'a> References<'a> {
    /// Says what the definition at hand may import.
    pub fn allow(&mut self, imports: &'a [Gvk]) {
        self.allowed = imports;
    }

    pub fn to(&mut self, gvk: &'a Gvk) -> Type {
        self.targets.push((gvk, self.allowed.binary_search(gvk).is_ok()));
        Type::Imported((self.targets.len() - 1) * 2)
    }

    pub fn twin(number: usize) -> Type {
        Type::Imported(number | 1)
    }

    pub fn resolve(self, rows: &mut [NamedType<'a>]) -> Vec<Import> {
        if self.targets.is_empty() {
            return Vec::new();
        }
        let roots = rows.iter().enumerate().filter(|(_, row)| row.parent.is_none() && row.is_held);
        let local: HashMap<_, _> = roots.map(|(index, row)| ((row.gvk, row.role), TypeId(index))).collect();
        let (mut imports, mut places) = (Vec::new(), HashMap::default());
        for slot in rows.iter_mut().flat_map(|row| &mut row.fields).map(|field| innermost(&mut field.ty)) {
            let Type::Imported(number) = *slot else { continue };
            let ((gvk, is_allowed), role) = (self.targets[number / 2], [Role::Plain, Role::Patch][number % 2]);
            *slot = match local.get(&(gvk, role)) {
                Some(&id) => Type::Named(id),
                None if is_allowed => Type::Imported(*places.entry((gvk, role)).or_insert_with(|| {
                    imports.push(Import { gvk: gvk.clone(), role });
                    imports.len() - 1
                })),
                None => Type::Map(Box::new(Type::Any)),
            };
        }
        loosen_circles(rows);
        imports
    }
}

fn innermost(ty: &mut Type) -> &mut Type {
    match ty {
        Type::List(inner) | Type::Map(inner) | Type::Nullable(inner) => innermost(inner),
        _ => ty,
    }
}

/// No object can hold itself in a required field, and no struct can be declared that does.
fn loosen_circles(rows: &mut [NamedType<'_>]) {
    let (mut done, mut is_open) = (HashSet::default(), vec![false; rows.len()]);
    for start in 0..rows.len() {
        // Each row on the way, with the next of its fields to follow.
        let mut way = Vec::from_iter(done.insert(start).then_some((start, 0)));
        while let Some((row, next)) = way.pop() {
            let field = rows[row].fields.get_mut(next);
            is_open[row] = field.is_some();
            let Some(field) = field else { continue };
            way.push((row, next + 1));
            if let (true, Type::Named(TypeId(inner))) = (field.required, &field.ty) {
                field.required = !is_open[*inner];
                way.extend(done.insert(*inner).then_some((*inner, 0)));
            }
        }
    }
}
