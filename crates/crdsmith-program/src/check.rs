//! Holds JSON against a [`Rule`], and gives the typed value. No message quotes a value, which may be a secret.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::Literal;
use crdsmith_model::naming::respelled;
use serde_json::{Map, Number, Value as Json};

use crate::path::{Finding, Path};
use crate::rule::{Accepts, FieldRule, Owner, Rule};
use crate::value::{Data, Entry, Shape, Value};

/// Pulumi carries every number as a double, which holds whole numbers exactly up to this.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
/// A longer list of fields or enum values does not help a reader.
const MOST_CHOICES_SHOWN: usize = 12;

/// Also gives what is wrong. If that has an error, the value is incomplete.
pub(crate) fn check<'a>(json: &Json, rule: &Rule<'a>) -> (Value<'a>, Vec<Finding>) {
    let mut checker = Checker { findings: Vec::new() };
    (checker.value(json, rule, Path::default()), checker.findings)
}

struct Checker {
    findings: Vec<Finding>,
}

impl Checker {
    fn value<'a>(&mut self, json: &Json, rule: &Rule<'a>, path: Path) -> Value<'a> {
        let data = self.data(json, rule, &path);
        let mut value = Value { shape: rule.shape.clone(), data, is_secret: false, path };
        // The object was checked against its schema, but the language has no class for it.
        if matches!(rule.accepts, Accepts::Object(_)) && matches!(rule.shape, Shape::Any) && !value.is_root() {
            value.erase_types();
        }
        value
    }

    fn data<'a>(&mut self, json: &Json, rule: &Rule<'a>, path: &Path) -> Data<'a> {
        match (json, &rule.accepts) {
            (Json::Null, _) if rule.is_nullable => Data::Null,
            (Json::Array(items), Accepts::List(item_rule)) => self.list(items, item_rule, path),
            (Json::Array(items), Accepts::Anything) => self.list(items, rule, path),
            (Json::Object(entries), Accepts::Map(value_rule)) => self.map(entries, value_rule, path),
            (Json::Object(entries), Accepts::Anything) => self.map(entries, rule, path),
            (Json::Object(entries), Accepts::Object(owner)) => self.object(entries, *owner, path),
            (Json::Number(number), Accepts::Quantity) => Data::Text(number.to_string()),
            (Json::Number(number), accepts) => {
                let data = self.number(number, path);
                self.scalar(data, accepts, json, path)
            }
            (Json::Bool(value), accepts) => self.scalar(Data::Boolean(*value), accepts, json, path),
            (Json::String(text), accepts) => self.scalar(Data::Text(text.clone()), accepts, json, path),
            (Json::Null | Json::Array(_) | Json::Object(_), accepts) => self.scalar(Data::Null, accepts, json, path),
        }
    }

    fn number<'a>(&mut self, number: &Number, path: &Path) -> Data<'a> {
        let as_double = number.as_f64().unwrap_or_default();
        if number.as_i128().is_some_and(|whole| whole != as_double as i128) {
            let message = "Pulumi carries numbers as doubles, so this integer will be rounded";
            let help = "write it as a string if the field takes one, or apply this object without Pulumi";
            self.findings.push(path.finding(Diagnostic::warning(codes::INEXACT_NUMBER, message, help)));
        }
        match number.as_i64() {
            Some(whole) => Data::Integer(whole),
            None if as_double.fract() == 0.0 && as_double.abs() <= LARGEST_EXACT => Data::Integer(as_double as i64),
            None => Data::Float(as_double),
        }
    }

    /// Reports `data` unless it is a scalar that is accepted.
    fn scalar<'a>(&mut self, data: Data<'a>, accepts: &Accepts<'_>, json: &Json, path: &Path) -> Data<'a> {
        let is_accepted = match (&data, accepts) {
            (_, Accepts::Anything) | (Data::Boolean(_), Accepts::Boolean) => true,
            (Data::Integer(_), Accepts::Integer | Accepts::IntOrString) => true,
            (Data::Integer(_) | Data::Float(_), Accepts::Number | Accepts::NumberOrString) => true,
            (Data::Text(_), Accepts::String | Accepts::Quantity) => true,
            (Data::Text(_), Accepts::IntOrString | Accepts::NumberOrString) => true,
            (_, Accepts::OneOf(allowed)) => allowed.iter().any(|literal| data.equals(literal)),
            _ => false,
        };
        if !is_accepted {
            self.findings.push(path.finding(wrong_value(json, accepts)));
        }
        data
    }

    fn list<'a>(&mut self, items: &[Json], rule: &Rule<'a>, path: &Path) -> Data<'a> {
        Data::List(items.iter().enumerate().map(|(index, item)| self.value(item, rule, path.index(index))).collect())
    }

    fn map<'a>(&mut self, entries: &Map<String, Json>, rule: &Rule<'a>, path: &Path) -> Data<'a> {
        Data::Entries(entries.iter().filter_map(|(key, json)| self.entry(key, json, rule, path.key(key))).collect())
    }

    fn object<'a>(&mut self, written: &Map<String, Json>, owner: Owner<'a>, path: &Path) -> Data<'a> {
        let fields = owner.fields();
        let mut entries = Vec::new();
        for (key, json) in written {
            let named = |key: &str| fields.iter().find(|field| field.key == key);
            let entry = match named(key).or_else(|| named(respelled(key)?)) {
                // kubectl writes this into the metadata of every template.
                _ if key == "creationTimestamp" && json.is_null() => None,
                Some(field) => self.entry(field.key, json, &field.rule, path.key(key)),
                None if owner.is_open() => self.entry(key, json, &Rule::anything(), path.key(key)),
                None => {
                    self.findings.push(path.key(key).finding(unknown_field(key, &fields)));
                    None
                }
            };
            entries.extend(entry);
        }
        let is_missing = |field: &&FieldRule<'_>| field.is_required && entries.iter().all(|it| it.key != field.key);
        for FieldRule { key, .. } in fields.iter().filter(is_missing) {
            let error =
                Diagnostic::error(codes::REQUIRED_FIELD_MISSING, format!("`{key}` is required"), "add the field");
            self.findings.push(path.finding(error));
        }
        Data::Entries(entries)
    }

    /// `None` for a `null` that the API server takes for unset.
    fn entry<'a>(&mut self, key: &str, json: &Json, rule: &Rule<'a>, path: Path) -> Option<Entry<'a>> {
        if json.is_null() && !rule.is_nullable {
            let message = format!("`{key}` is null, which means unset here, so it is left out");
            let help = "give the field a value, or remove it from the manifest";
            self.findings.push(path.finding(Diagnostic::warning(codes::FIELD_LEFT_OUT, message, help)));
            return None;
        }
        Some(Entry { key: key.to_owned(), value: self.value(json, rule, path) })
    }
}

fn unknown_field(key: &str, fields: &[FieldRule<'_>]) -> Diagnostic {
    let known: Vec<_> = fields.iter().map(|field| field.key.to_owned()).collect();
    let help = suggestion(key, &known).unwrap_or_else(|| "remove it, or check its indentation".into());
    Diagnostic::error(codes::FIELD_NOT_IN_SCHEMA, format!("the schema has no field `{key}` here"), help)
}

fn wrong_value(json: &Json, accepts: &Accepts<'_>) -> Diagnostic {
    let wanted = match accepts {
        Accepts::OneOf(allowed) => return not_in_enum(json, allowed),
        Accepts::Anything => "any value",
        Accepts::Boolean => "a boolean",
        Accepts::Integer => "an integer",
        Accepts::Number => "a number",
        Accepts::String | Accepts::Quantity => "a string",
        Accepts::IntOrString => "an integer or a string",
        Accepts::NumberOrString => "a number or a string",
        Accepts::List(_) => "a list",
        Accepts::Object(_) | Accepts::Map(_) => "a mapping",
    };
    let found = match json {
        Json::Null => "null",
        Json::Bool(_) => "a boolean",
        Json::Number(_) => "a number",
        Json::String(_) => "a string",
        Json::Array(_) => "a list",
        Json::Object(_) => "a mapping",
    };
    let lacks_quotes = matches!((json, accepts), (Json::Bool(_) | Json::Number(_), Accepts::String));
    let help = if lacks_quotes { "put the value in quotes".into() } else { format!("write {wanted}") };
    Diagnostic::error(codes::VALUE_NOT_IN_SCHEMA, format!("this is {found}, but the schema wants {wanted}"), help)
}

fn not_in_enum(json: &Json, allowed: &[Literal]) -> Diagnostic {
    let spell = |literal: &Literal| match literal {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(digits) => digits.to_string(),
        Literal::Text(text) => format!("{text:?}"),
    };
    let allowed: Vec<_> = allowed.iter().map(spell).collect();
    let help = suggestion(&json.to_string(), &allowed).unwrap_or_else(|| "see the `enum` in the CRD".into());
    Diagnostic::error(codes::VALUE_NOT_IN_SCHEMA, "this is none of the values that the schema allows", help)
}

/// The most similar of the `known` words, or else all of them if they are few.
fn suggestion(word: &str, known: &[String]) -> Option<String> {
    let similarity = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    match known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)))? {
        best if similarity(best) > 0.85 => Some(format!("did you mean `{best}`?")),
        _ => (known.len() <= MOST_CHOICES_SHOWN).then(|| format!("choose from `{}`", known.join("`, `"))),
    }
}
