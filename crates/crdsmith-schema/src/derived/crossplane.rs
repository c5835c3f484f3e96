//! Crossplane's CompositeResourceDefinition (XRD), which defines a composite resource and perhaps a claim.

use std::sync::LazyLock;

use crdsmith_diagnostic::Diagnostic;
use serde_json::Value;

use crate::fields::{Checked, Fields};
use crate::yaml::{Entry, Node};

static ADDED: LazyLock<Value> = LazyLock::new(|| super::load(include_str!("crossplane.yaml")));

pub(crate) fn derive<'a>(
    xrd: &Node<'a>,
    api_version: &str,
    fields: Fields<'_>,
    _warnings: &mut Vec<Diagnostic>,
) -> Checked<Vec<Node<'a>>> {
    let spec = fields.essential(None, xrd, "spec")?;
    let scope = match spec.value.entry("scope") {
        None if api_version.starts_with("v1") => "LegacyCluster",
        None => "Namespaced",
        Some(entry) => match fields.text(entry)? {
            known @ ("Namespaced" | "Cluster" | "LegacyCluster") => known,
            _ => {
                let message = format!("{} is not a valid `scope`", entry.value);
                return Err(fields.invalid(message, "use Namespaced, Cluster or LegacyCluster", entry));
            }
        },
    };
    let names = fields.essential(Some(spec), &spec.value, "names")?;
    let mut crds = vec![super::crd(xrd, crd_spec(spec, names, scope, fields)?)];
    if let Some(claim_names) = spec.value.entry("claimNames").filter(|_| scope == "LegacyCluster") {
        let kind = fields.required(claim_names, "kind")?;
        if kind.value.as_text() == names.value.text_at("kind") {
            let help = "give the claim another Kind than the composite resource";
            return Err(fields.invalid(format!("{} is the Kind of the composite resource", kind.value), help, kind));
        }
        crds.push(super::crd(xrd, crd_spec(spec, claim_names, "Claim", fields)?));
    }
    Ok(crds)
}

/// `role` is a key of `crossplane.yaml`: the composite resource's scope, or `Claim`.
fn crd_spec<'a>(xrd_spec: &Entry<'a>, names: &Entry<'a>, role: &str, fields: Fields<'_>) -> Checked<Node<'a>> {
    let added = added_properties(&xrd_spec.value, role);
    let versions = fields.essential(Some(xrd_spec), &xrd_spec.value, "versions")?;
    let crd_versions = fields.list(versions)?.iter().map(|version| {
        let schema = fields.required(fields.required_in(versions, version, "schema")?, "openAPIV3Schema")?;
        fields.mapping(schema)?;
        Ok(crd_version(version, &schema.value, &added))
    });

    let mut spec = Node::Null;
    spec.copy_from(&xrd_spec.value, &["group", "conversion"]);
    spec.extend([Entry { key: "names".into(), ..names.clone() }]);
    spec.set(&["scope"], if matches!(role, "Namespaced" | "Claim") { "Namespaced" } else { "Cluster" }.into());
    spec.set(&["versions"], Node::List(crd_versions.collect::<Checked<_>>()?));
    Ok(spec)
}

/// Crossplane's own properties of `spec` and `status`, with the default policy that the XRD chooses.
fn added_properties<'a>(xrd_spec: &Node<'a>, role: &str) -> Node<'a> {
    let (setting, fallback, path): (&str, &str, &[&str]) = match role {
        "Claim" => ("defaultCompositeDeletePolicy", "Background", &["spec", "compositeDeletePolicy"]),
        "LegacyCluster" => ("defaultCompositionUpdatePolicy", "Automatic", &["spec", "compositionUpdatePolicy"]),
        _ => (
            "defaultCompositionUpdatePolicy",
            "Automatic",
            &["spec", "crossplane", "properties", "compositionUpdatePolicy"],
        ),
    };
    let mut added = Node::from(&ADDED[role]);
    *added.at(path).at(&["default"]) = xrd_spec.entry(setting).map_or(fallback.into(), |entry| entry.value.clone());
    added
}

/// Crossplane takes only some keywords from the XRD's schema, and its own properties replace any of the same name.
fn crd_version<'a>(xrd_version: &Node<'a>, xrd_schema: &Node<'a>, added: &Node<'a>) -> Node<'a> {
    let mut version = Node::from(&ADDED["version"]);
    version.copy_from(xrd_version, &["name", "served", "deprecated", "deprecationWarning", "additionalPrinterColumns"]);
    version.set(&["storage"], xrd_version.get("referenceable").clone());
    version.at(&["subresources"]).copy_from(xrd_version.get("subresources"), &["scale"]);

    let root = version.at(&["schema", "openAPIV3Schema"]);
    root.copy_from(xrd_schema, &["description", "x-kubernetes-validations"]);
    let declared = xrd_schema.get("properties");
    let name = declared.get("metadata").get("properties").get("name");
    if matches!(name.get("maxLength"), Node::Number(length) if length.as_u64().is_some_and(|length| length < 63)) {
        root.at(&["properties", "metadata", "properties", "name"]).copy_from(name, &["maxLength"]);
    }
    for key in ["spec", "status"] {
        let schema = root.at(&["properties", key]);
        let keywords = ["description", "properties", "required", "oneOf", "x-kubernetes-validations"];
        schema.copy_from(declared.get(key), &keywords);
        schema.at(&["properties"]).extend(added.get(key).entries().iter().cloned());
    }
    root.at(&["properties", "spec"]).copy_from(declared.get("spec"), &["x-kubernetes-preserve-unknown-fields"]);
    version
}
