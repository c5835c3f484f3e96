//! The CRDs that Crossplane, kro and Gatekeeper make from their own objects.
#![cfg(test)]

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_schema::{Located, Rank, parse, parse_whole};
use serde_json::{Value, json};

const XRD: &str = "\
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xdatabases.example.com}
spec:
  group: example.com
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          dropped: {type: string}
          spec: {required: [size], properties: {size: {type: integer}, compositionRef: {type: string}}}
          status: {properties: {address: {type: string}}}
";

const GRAPH: &str = r#"
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata: {name: web-app}
spec:
  schema:
    apiVersion: v1alpha1
    kind: WebApp
    types:
      Port: {number: integer | minimum=1}
      Name: string | required=true
    spec:
      name: Name | description="The \"app's\" name" pattern="^\d+$" immutable=true
      ports: "[]Port | uniqueItems=true"
      labels: 'map[string]string | default={"a": "b c"}'
      ingress: {mode: 'string | default=80 enum="80, tls"', weight: float}
      values: object
    status:
      ready: ${deployment.status.readyReplicas}
      links: {home: "https://${service.spec.clusterIP}"}
"#;

const TEMPLATE: &str = "\
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: k8srequiredlabels}
spec:
  crd:
    spec:
      names: {kind: K8sRequiredLabels}
      validation:
        openAPIV3Schema: {type: object, properties: {labels: {type: array}}}
";

fn derive(text: &str) -> Vec<Located> {
    let parsed = parse_whole(text.as_bytes());
    assert_eq!(parsed.problems, []);
    assert!(parsed.definitions.iter().all(|it| it.rank == Rank::Derived && it.definition.has_status_subresource));
    parsed.definitions
}

fn error(text: &str) -> Diagnostic {
    let diagnostic = parse(text.as_bytes()).problems.remove(0).diagnostic;
    assert!(diagnostic.is_error());
    diagnostic
}

/// The schema at a dotted path of properties, without descriptions.
fn schema<'a>(located: &'a Located, path: &str) -> &'a Value {
    let root = &located.whole.as_ref().unwrap().enforced["schema"];
    path.split_terminator('.').fold(root, |schema, name| &schema["properties"][name])
}

fn properties(located: &Located, path: &str) -> String {
    let names = schema(located, path)["properties"].as_object().unwrap().keys();
    names.map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn identity(located: &Located) -> (String, Option<bool>) {
    (located.definition.gvk.to_string(), located.definition.namespaced.0)
}

const COMPOSITION: &str =
    "compositionRef compositionRevisionRef compositionRevisionSelector compositionSelector compositionUpdatePolicy";

#[test]
fn a_v1_xrd_gives_a_composite_resource_and_a_claim() {
    let [composite, claim] = &derive(XRD)[..] else { panic!() };
    assert_eq!(identity(composite), ("example.com/v1/XDatabase".into(), Some(false)));
    assert_eq!(identity(claim), ("example.com/v1/Database".into(), Some(true)));
    assert_eq!(properties(composite, ""), "apiVersion kind metadata spec status");
    let secret = "writeConnectionSecretToRef";
    assert_eq!(properties(composite, "spec"), format!("claimRef {COMPOSITION} resourceRefs size {secret}"));
    assert_eq!(properties(claim, "spec"), format!("compositeDeletePolicy {COMPOSITION} resourceRef size {secret}"));
    assert_eq!(properties(claim, "status"), "address claimConditionTypes conditions connectionDetails");
    assert_eq!(properties(claim, "spec.compositionRef"), "name");
    assert_eq!(schema(claim, "spec")["required"], json!(["size"]));
    assert_eq!(schema(claim, "spec.compositeDeletePolicy")["default"], "Background");
    assert_eq!(schema(composite, "spec.compositionUpdatePolicy")["default"], "Automatic");
}

#[test]
fn a_v2_xrd_has_no_claim_and_nests_the_fields_of_crossplane() {
    let xrd = XRD.replace("crossplane.io/v1", "crossplane.io/v2");
    let [namespaced] = &derive(&xrd)[..] else { panic!() };
    assert_eq!(identity(namespaced).1, Some(true));
    assert_eq!(properties(namespaced, "spec.crossplane"), format!("{COMPOSITION} resourceRefs"));
    assert_eq!(properties(namespaced, "status"), "address conditions");

    let cluster = derive(&format!("{xrd}  scope: Cluster\n  defaultCompositionUpdatePolicy: Manual\n")).remove(0);
    assert_eq!(identity(&cluster).1, Some(false));
    assert_eq!(schema(&cluster, "spec.crossplane.compositionUpdatePolicy")["default"], "Manual");
    let has_namespace =
        |it: &Located| schema(it, "spec.crossplane.resourceRefs")["items"]["properties"]["namespace"].is_object();
    assert!(has_namespace(&cluster) && !has_namespace(namespaced));
}

#[test]
fn a_fault_in_an_xrd_points_at_its_line() {
    let found = error(&XRD.replace("type: integer", "type: [integer]"));
    assert_eq!((found.location.unwrap().line, found.property.as_deref()), (Some(16), Some("spec.size")));
    assert_eq!(error(&XRD.replace("kind: Database", "kind: XDatabase")).location.unwrap().line, Some(7));
    let patch = parse(XRD.split("  group").next().unwrap().as_bytes());
    assert_eq!(patch.problems[0].possible_patch_of(), Some("xdatabases.example.com"));
}

#[test]
fn a_resource_graph_gives_its_simple_schema_as_openapi() {
    let [app] = &derive(GRAPH)[..] else { panic!() };
    assert_eq!(identity(app), ("kro.run/v1alpha1/WebApp".into(), Some(true)));
    let expected = json!({"type": "object", "required": ["name"], "properties": {
        "name": {"type": "string", "pattern": r"^\d+$", "x-kubernetes-validations": [{"rule": "self == oldSelf"}]},
        "ports": {"type": "array", "x-kubernetes-list-type": "set",
            "items": {"type": "object", "properties": {"number": {"type": "integer", "minimum": 1}}}},
        "labels": {"type": "object", "additionalProperties": {"type": "string"}, "default": {"a": "b c"}},
        "ingress": {"type": "object", "default": {}, "properties": {
            "mode": {"type": "string", "default": "80", "enum": ["80", "tls"]}, "weight": {"type": "number"}}},
        "values": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
    }});
    assert_eq!(schema(app, "spec"), &expected);
    let name = app.definition.schema.property("spec").unwrap().schema.property("name").unwrap();
    assert_eq!(&*name.schema.description, r#"The "app's" name"#);
    assert_eq!(properties(app, "status"), "conditions links ready state");
    assert_eq!(schema(app, "status.ready"), &json!({"x-kubernetes-preserve-unknown-fields": true}));
    assert_eq!(schema(app, "status.links.home")["type"], "string");
}

#[test]
fn a_bad_simple_schema_is_refused_at_its_line() {
    let doubling: String = (0..20).map(|n| format!("      T{n}: {{a: T{0}, b: T{0}}}\n", n + 1)).collect();
    let bomb = GRAPH.replace("      Name: string", &format!("{doubling}      T20: string\n      Name: T0"));
    assert_eq!(error(&bomb).code, codes::DOCUMENT_PAST_LIMIT);
    assert_eq!(error(&GRAPH.replace("number: integer", "next: Port")).code, codes::DOCUMENT_PAST_LIMIT);
    assert_eq!(error(&GRAPH.replace("values: object", "values: Map")).location.unwrap().line, Some(17));
    assert_eq!(error(&GRAPH.replace("minimum=1", "minimum=one")).location.unwrap().line, Some(10));
}

#[test]
fn a_constraint_template_gives_two_versions_of_a_constraint() {
    let [beta, alpha] = &derive(TEMPLATE)[..] else { panic!() };
    assert_eq!(identity(beta), ("constraints.gatekeeper.sh/v1beta1/K8sRequiredLabels".into(), Some(false)));
    assert_eq!(&*alpha.definition.gvk.version, "v1alpha1");
    assert_eq!(properties(beta, "spec"), "enforcementAction match parameters scopedEnforcementActions");
    let conditions = "excludedNamespaces kinds labelSelector name namespaceSelector namespaces scope source";
    assert_eq!(properties(beta, "spec.match"), conditions);
    assert_eq!(
        schema(beta, "spec.parameters"),
        &json!({"type": "object", "properties": {"labels": {"type": "array"}}})
    );
}

#[test]
fn a_legacy_constraint_template_keeps_unknown_parameters() {
    let open = json!({"x-kubernetes-preserve-unknown-fields": true});
    let legacy = TEMPLATE.replace("sh/v1", "sh/v1beta1");
    let constraint = derive(&legacy).remove(0);
    assert_eq!(schema(&constraint, "spec.parameters")["x-kubernetes-preserve-unknown-fields"], true);
    assert_eq!(schema(&constraint, "spec.parameters.labels")["items"], open);

    let without_schema = |template: &str| derive(template.split("      validation").next().unwrap()).remove(0);
    assert_eq!(schema(&without_schema(&legacy), "spec.parameters"), &open);
    assert!(schema(&without_schema(TEMPLATE), "spec.parameters").is_null());
}
