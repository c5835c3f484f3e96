//! Takes a back end's spellings and adds what the model knows, so that all languages key their symbols alike.

use crdsmith_model::{Api, Field, Resource, Side, Type, TypeId};

use super::{EnumSymbols, MemberSymbol, ObjectSymbols, ResourceSymbols, Symbol, Symbols, TypeKey};
use crate::ModuleVersion;

/// Where a back end lists the symbols of one version of a module.
pub struct SymbolTable<'a> {
    api: &'a Api<'a>,
    symbols: &'a mut Symbols,
}

/// What a language makes of a field. [`MemberSymbol`] explains the parts.
pub struct SpelledMember<'a> {
    /// The field.
    pub field: &'a Field<'a>,
    /// What a program calls it.
    pub name: String,
    /// Further names for it.
    pub related: Vec<String>,
    /// Its type in the language's syntax.
    pub spelled_type: String,
    /// Whether the language insists on a value, or promises one.
    pub required: bool,
}

impl<'a> SymbolTable<'a> {
    pub(crate) fn new(source: ModuleVersion<'a>, symbols: &'a mut Symbols) -> Self {
        symbols.modules.entry(source.module.to_owned()).or_default().insert(source.version.to_owned());
        Self { api: source.api, symbols }
    }

    /// Lists a resource: its class with its outputs, and the type of its arguments with its inputs.
    pub fn resource<'m>(
        &mut self,
        resource: &Resource<'_>,
        class: Symbol,
        outputs: impl IntoIterator<Item = SpelledMember<'m>>,
        args: Symbol,
        inputs: impl IntoIterator<Item = SpelledMember<'m>>,
    ) {
        let symbols = ResourceSymbols {
            api_version: resource.api_version.clone(),
            kind: resource.kind.to_owned(),
            class: self.object_symbols(class, outputs),
            args: self.object_symbols(args, inputs),
            unsent_args: Vec::new(),
            other_properties: None,
        };
        self.symbols.resources.insert((resource.gvk.clone(), resource.role), symbols);
    }

    /// Says which arguments of a listed resource are never sent. `is_unsent` is given each argument's key.
    pub fn unsent_args(&mut self, resource: &Resource<'_>, is_unsent: impl Fn(&str) -> bool) {
        if let Some(listed) = self.symbols.resources.get_mut(&(resource.gvk.clone(), resource.role)) {
            listed.unsent_args = listed.args.members.extract_if(.., |member| is_unsent(&member.key)).collect();
        }
    }

    /// Names the member of a listed resource that holds undeclared root properties.
    pub fn other_properties(&mut self, resource: &Resource<'_>, name: Option<String>) {
        if let Some(listed) = self.symbols.resources.get_mut(&(resource.gvk.clone(), resource.role)) {
            listed.other_properties = name;
        }
    }

    /// Sets [`Symbols::has_union_types`].
    pub fn use_union_types(&mut self) {
        self.symbols.has_union_types = true;
    }

    /// Lists one side of an object type.
    pub fn object<'m>(
        &mut self,
        id: TypeId,
        side: Side,
        symbol: Symbol,
        members: impl IntoIterator<Item = SpelledMember<'m>>,
    ) {
        let object = self.object_symbols(symbol, members);
        self.symbols.objects.insert((self.key_of(id), side), object);
    }

    /// Lists an enum. `constants` are the names of its values, in their order.
    pub fn enumeration(&mut self, id: TypeId, symbol: Symbol, constants: impl IntoIterator<Item = String>) {
        let values = self.api[id].choices.iter().flat_map(|choices| &choices.values);
        let constants = values.cloned().zip(constants).collect();
        self.symbols.enums.insert(self.key_of(id), EnumSymbols { symbol, constants });
    }

    /// Lists what [`Symbols::collection`] gives.
    pub fn collection(&mut self, element: &Symbol, wrappers: String, name: &str) {
        self.symbols.collections.insert([element.import.clone(), element.name.clone(), wrappers], name.to_owned());
    }

    fn object_symbols<'m>(
        &self,
        symbol: Symbol,
        members: impl IntoIterator<Item = SpelledMember<'m>>,
    ) -> ObjectSymbols {
        let members = members.into_iter().map(|member| MemberSymbol {
            key: member.field.key.to_owned(),
            name: member.name,
            related: member.related,
            spelled_type: member.spelled_type,
            required: member.required,
            ty: member.field.ty.clone(),
            target: self.target_of(&member.field.ty),
        });
        ObjectSymbols { symbol, members: members.collect() }
    }

    fn target_of(&self, ty: &Type) -> Option<TypeKey> {
        if let Some(index) = ty.imported() {
            let import = &self.api.imports[index];
            return Some(TypeKey { gvk: import.gvk.clone(), role: import.role, path: Vec::new() });
        }
        ty.named().or(ty.named_enum()).map(|id| self.key_of(id))
    }

    fn key_of(&self, id: TypeId) -> TypeKey {
        let named = &self.api[id];
        let path = self.api.path(id).into_iter().map(str::to_owned).collect();
        TypeKey { gvk: named.gvk.clone(), role: named.role, path }
    }
}
