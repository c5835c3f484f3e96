//! The paths of fields in a report, such as `spec.ports[].name`.

use crdsmith_schema::Schema;

/// The step from a list to each of its items.
pub(crate) const ITEMS: &str = "[]";
/// The step from a map to each of its values.
pub(crate) const VALUES: &str = ".*";

/// The path of a property. A key that could be misread as several steps is quoted.
pub(crate) fn child(path: &str, key: &str) -> String {
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "-_$/".contains(c)) {
        format!("{path}[{}]", serde_json::Value::from(key))
    } else if path.is_empty() {
        key.into()
    } else {
        format!("{path}.{key}")
    }
}

/// The path that `keys` take through a schema: `["spec", "ports", "name"]` gives `spec.ports[].name`.
pub(crate) fn of_keys(root: &Schema, keys: &[String]) -> String {
    let mut path = String::new();
    let mut schema = Some(root);
    for key in keys {
        while let Some(container) = schema.filter(|schema| schema.property(key).is_none()) {
            let (step, element) = match (container.items.as_deref(), container.values()) {
                (Some(items), _) => (ITEMS, Some(items)),
                (None, Some(values)) => (VALUES, Some(values)),
                // A property that the schema implies, such as the `kind` of an embedded resource.
                (None, None) => ("", None),
            };
            path.push_str(step);
            schema = element;
        }
        path = child(&path, key);
        schema = schema.and_then(|parent| parent.property(key)).map(|property| &property.schema);
    }
    path
}

/// The property that a path ends in: `spec.ports` for `spec.ports[]`.
pub(crate) fn property_of(mut path: &str) -> &str {
    while let Some(container) = path.strip_suffix(ITEMS).or_else(|| path.strip_suffix(VALUES)) {
        path = container;
    }
    path
}

/// Whether `path` is `ancestor` or lies below it.
pub(crate) fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
