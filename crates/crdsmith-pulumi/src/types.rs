//! Spells types, and declares the named ones.

use crdsmith_emit::{Export, Exports, Namespace, Scope, TypeNames, as_is, comment, constant_names, imported};
use crdsmith_model::{Api, Enum, Field, Literal, Type, TypeId};
use serde_json::{Map, Value, json};

use crate::meta;

const ANY: &str = "pulumi.json#/Any";

pub(crate) struct Speller<'a> {
    api: &'a Api<'a>,
    names: TypeNames<'a>,
    imports: Vec<Export>,
}

impl<'a> Speller<'a> {
    pub fn new(api: &'a Api<'a>, exports: &Exports) -> Self {
        let names = Namespace::new(api, Scope::new(&[]), &mut Vec::new()).types(|_| true, as_is);
        Self { api, names, imports: imported(api, exports) }
    }

    pub fn token(&self, id: TypeId) -> Option<String> {
        let gvk = self.api[id].gvk;
        let token = format!("kubernetes:{}/{}:{}", gvk.group, gvk.version, &self.names[id]);
        Some(token).filter(|token| is_legal_token(token) && !meta::has(token))
    }

    pub fn declaration(&self, id: TypeId) -> Value {
        let named = &self.api[id];
        let mut declaration = match &named.choices {
            Some(choices) => self.enumeration(choices),
            None => {
                let (properties, required) = self.properties(named.fields.iter());
                json!({ "type": "object", "properties": properties, "required": required })
            }
        };
        describe(&mut declaration, "description", named.description);
        declaration
    }

    /// The properties, and the keys of those that are required.
    pub fn properties<'f>(&self, fields: impl Iterator<Item = &'f Field<'f>>) -> (Map<String, Value>, Vec<&'f str>) {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for field in fields.filter(|field| is_legal_key(field.key)) {
            let mut property = self.spell(&field.ty);
            describe(&mut property, "description", &comment::of_field(&field.doc));
            properties.insert(field.key.into(), property);
            required.extend(field.needs_value().then_some(field.key));
        }
        (properties, required)
    }

    fn spell(&self, ty: &Type) -> Value {
        match ty {
            Type::Any => reference(None),
            Type::Boolean => json!({ "type": "boolean" }),
            Type::Integer { .. } => json!({ "type": "integer" }),
            Type::Number => json!({ "type": "number" }),
            Type::String => json!({ "type": "string" }),
            Type::IntOrString => json!({ "oneOf": [{ "type": "integer" }, { "type": "string" }] }),
            Type::Constant(text) => json!({ "type": "string", "const": text }),
            Type::Enum(choices) => choices.id.map_or_else(|| self.spell(&choices.base), |id| reference(self.token(id))),
            Type::Named(id) => reference(self.token(*id)),
            Type::Open(id) => json!({ "oneOf": [reference(self.token(*id)), map(reference(None))] }),
            Type::Imported(at) => reference(Some(self.imports[*at].input.clone()).filter(|token| !token.is_empty())),
            Type::Meta(meta) => reference(Some(meta::token(meta.name()))),
            Type::List(item) => json!({ "type": "array", "items": self.spell(item) }),
            Type::Map(value) => map(self.spell(value)),
            // Inputs and outputs share a type, so only the declared form of an int-or-string is kept.
            Type::Nullable(inner) | Type::AlsoIntOrString(inner) => self.spell(inner),
        }
    }

    fn enumeration(&self, choices: &Enum) -> Value {
        let value = |literal: &Literal| match literal {
            Literal::Boolean(flag) => json!(flag),
            Literal::Number(digits) => serde_json::from_str(digits).unwrap_or_default(),
            Literal::Text(text) => json!(text),
        };
        let mut declaration = self.spell(&choices.base);
        // A Pulumi integer has 32 bits.
        if choices.base == (Type::Integer { wide: true }) {
            declaration = self.spell(&Type::Number);
        }
        let named = choices.values.iter().zip(constant_names(&choices.values, &[]));
        declaration["enum"] = named.map(|(literal, name)| json!({ "name": name, "value": value(literal) })).collect();
        declaration
    }
}

pub(crate) fn reference(token: Option<String>) -> Value {
    json!({ "$ref": token.map_or(ANY.into(), |token| format!("#/types/{token}")) })
}

pub(crate) fn map(values: Value) -> Value {
    json!({ "type": "object", "additionalProperties": values })
}

/// Pulumi reads `{{%` in a description as the start of a reference or an example.
pub(crate) fn describe(object: &mut Value, key: &str, text: &str) {
    if !text.is_empty() {
        object[key] = text.replace("{{%", "{{ %").into();
    }
}

/// Whether Pulumi accepts a token such as `kubernetes:example.com/v1:Widget`.
pub(crate) fn is_legal_token(token: &str) -> bool {
    let (module, name) = token.trim_start_matches("kubernetes:").split_once(':').unwrap_or_default();
    !module.starts_with(|c: char| c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether Pulumi accepts `key` as the name of a property.
pub(crate) fn is_legal_key(key: &str) -> bool {
    key != "pulumi" && key.chars().all(|c| c.is_ascii_graphic() || c.is_alphanumeric())
}
