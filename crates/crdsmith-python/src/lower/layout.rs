//! Decides which module declares each type.
//!
//! A type that one Kind uses is declared in that Kind's module. A type that several Kinds use is declared in a module
//! for exactly that set of Kinds. A Kind that uses a type also uses the types inside it, so the modules import each
//! other without a cycle, and a Kind loads no class that it does not use. All built-in definitions count as one Kind.

use crdsmith_emit::{Claim, Fallback, Scope};
use crdsmith_model::naming::tag;
use crdsmith_model::{Api, NamedType, Side, TypeId};
use foldhash::{HashMap, HashMapExt};

use super::members::snake_case;
use crate::lowered::BUILT_IN_MODULE;

/// The modules of one side of one version.
pub(super) struct SideLayout<'a> {
    pub side: Side,
    /// A module for each Kind, even if it is empty, then the shared modules.
    pub modules: Vec<ModuleContents<'a>>,
    /// By [`TypeId::index`].
    pub placements: Vec<TypePlacement>,
}

/// The types that belong in one module.
#[derive(Default)]
pub(super) struct ModuleContents<'a> {
    /// The file's name without `.py`.
    pub stem: String,
    /// The root type of each Kind that loads the module. Never empty.
    pub roots: Vec<&'a NamedType<'a>>,
    /// The types that the module declares in full.
    pub declared: Vec<TypeId>,
    /// All types of the module's Kind, wherever they are declared. Empty for a shared module.
    pub exported: Vec<TypeId>,
}

/// Where one type is. Modules are given by their index in [`SideLayout::modules`].
pub(super) struct TypePlacement {
    /// The type that this type is an alias of, or its own id.
    pub declaration: TypeId,
    /// The module of the type's Kind.
    kind_module: usize,
    /// For a type that is declared in full, the module that declares it.
    pub declaring_module: usize,
    /// For a type that is declared in full, whether all its aliases have its description.
    pub has_common_description: bool,
}

impl<'a> SideLayout<'a> {
    pub fn of(api: &'a Api<'a>, side: Side) -> Self {
        let mut layout = Self::with_kind_modules(api, side);
        let users = layout.find_users(api);
        layout.place_declarations(api, &users);
        name_modules(&mut layout.modules);
        layout
    }

    /// The module that exports the types of the Kind that the type `id` belongs to.
    pub fn stem_of_kind(&self, id: TypeId) -> &str {
        &self.modules[self.placements[id.index()].kind_module].stem
    }

    /// Gives each Kind a module that exports its types. The model lists types Kind by Kind, with built-in Kinds last.
    fn with_kind_modules(api: &'a Api<'a>, side: Side) -> Self {
        let mut modules: Vec<ModuleContents<'a>> = Vec::new();
        let mut placements = Vec::with_capacity(api.types().len());
        for ((id, named), declaration) in api.types().zip(api.declarations(|named| side.has(named))) {
            let current_root = modules.last().map(|module| module.roots[0]);
            let continues_module =
                current_root.is_some_and(|root| root.is_built_in || std::ptr::eq(root.gvk, named.gvk));
            if !continues_module {
                modules.push(ModuleContents { roots: vec![named], ..ModuleContents::default() });
            }
            let kind_module = modules.len() - 1;
            if side.has(named) {
                modules[kind_module].exported.push(id);
            }
            placements.push(TypePlacement {
                declaration,
                kind_module,
                declaring_module: kind_module,
                has_common_description: true,
            });
        }
        Self { side, modules, placements }
    }

    /// For each declared type by [`TypeId::index`], lists the modules that export the type or an alias of it. Also
    /// notes whether the aliases agree on the description.
    fn find_users(&mut self, api: &Api<'_>) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.placements.len()];
        for (index, module) in self.modules.iter().enumerate() {
            for &id in &module.exported {
                let declaration = self.placements[id.index()].declaration;
                if api[id].description != api[declaration].description {
                    self.placements[declaration.index()].has_common_description = false;
                }
                if users[declaration.index()].last() != Some(&index) {
                    users[declaration.index()].push(index);
                }
            }
        }
        users
    }

    /// Puts each declared type into the module of its only user, or into a shared module for its set of users.
    fn place_declarations(&mut self, api: &Api<'_>, users: &[Vec<usize>]) {
        let mut shared_modules: HashMap<&[usize], usize> = HashMap::new();
        for ((id, _), users) in api.types().zip(users).filter(|(_, users)| !users.is_empty()) {
            let placement = &mut self.placements[id.index()];
            if users.len() > 1 {
                placement.declaring_module = *shared_modules.entry(users).or_insert_with(|| {
                    let roots = users.iter().map(|&user| self.modules[user].roots[0]).collect();
                    self.modules.push(ModuleContents { roots, ..ModuleContents::default() });
                    self.modules.len() - 1
                });
            }
            self.modules[placement.declaring_module].declared.push(id);
        }
    }
}

/// The module of the Kind `CronTab` is `_cron_tab`. A shared module is `_shared_` and a short hash of its Kinds.
fn name_modules(modules: &mut [ModuleContents<'_>]) {
    let kinds =
        |module: &ModuleContents<'_>| module.roots.iter().map(|root| &*root.gvk.kind).collect::<Vec<_>>().join(" ");
    let wish = |module: &ModuleContents<'_>| match module.roots[..] {
        [root] if root.is_built_in => BUILT_IN_MODULE.into(),
        [root] => format!("_{}", snake_case(&root.name)),
        _ => format!("_shared_{}", tag(&kinds(module))),
    };
    let claims = modules.iter().map(|module| Claim::new(wish(module))).collect();
    let fallback = |index: usize| Fallback { second: wish(&modules[index]), identity: kinds(&modules[index]) };
    let stems = Scope::of_files(&[]).settle(claims, fallback);
    for (module, stem) in modules.iter_mut().zip(stems) {
        module.stem = stem.name.into();
    }
}
