//! Each kind of change, and what it means.
#![cfg(test)]

use std::sync::Arc;

use crdsmith_diff::{Enforced, Side, compare};
use crdsmith_schema::{Form, Located};

const DOCUMENT: &str = include_str!("../../../fixtures/cluster.openapi.yaml");

fn side(text: &str) -> Side {
    let (parsed, mut side) = (crdsmith_schema::parse_whole(text.as_bytes()), Side::default());
    assert_eq!(parsed.problems, []);
    for Located { definition, whole, .. } in parsed.definitions {
        side.enforced.insert(definition.gvk.clone(), Enforced::new(*whole.unwrap(), &definition.gvk.version));
        side.kinds.extend((definition.form != Form::Type).then(|| definition.gvk.clone()));
        side.definitions.insert(definition.gvk.clone(), Arc::new(definition));
    }
    side
}

fn changes(old: &str, new: &str) -> Vec<String> {
    let line = |it: crdsmith_diff::Change| {
        let [old, new] = [it.old, it.new].map(|value| value.unwrap_or("-".into()));
        format!("{:?} {} {} {} {old} > {new}", it.impact, it.version, it.path, it.aspect).replace("  ", " ")
    };
    compare(&side(old), &side(new), Vec::new()).into_iter().map(line).collect()
}

fn crd(kind: &str, scope: &str, versions: &str) -> String {
    format!(
        "---\n{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
         spec: {{group: a.io, scope: {scope}, names: {{kind: {kind}}}, versions: [{versions}]}}}}\n"
    )
}

/// The changes between two schemas of `spec`, each given without its braces.
fn in_spec(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|spec| {
        crd(
            "Car",
            "Cluster",
            &format!("{{name: v1, schema: {{openAPIV3Schema: {{properties: {{spec: {{{spec}}}}}}}}}}}"),
        )
    });
    changes(&old, &new).join("; ").replace(" v1 spec", " spec")
}

/// Each row has the two schemas, the change from the first to the second, and the impact of the way back.
#[track_caller]
fn expect(rows: &[[&str; 4]]) {
    for [old, new, forth, back] in rows {
        assert_eq!(in_spec(old, new), *forth);
        assert_eq!(in_spec(new, old).split(' ').next().unwrap(), *back, "back from {forth}");
    }
}

#[test]
fn kinds_and_versions() {
    let car = |versions| crd("Car", "Cluster", versions);
    let (one, two, unserved) =
        (car("{name: v1}"), car("{name: v1}, {name: v2}"), car("{name: v1}, {name: v2, served: false}"));
    let with_bus = one.clone() + &crd("Bus", "Cluster", "{name: v1}");
    for (old, new, expected) in [
        (&with_bus, &one, "Breaking v1 kind Bus > -"),
        (&one, &with_bus, "Compatible v1 kind - > Bus"),
        (&two, &one, "Breaking v2 version v2 > -"),
        (&one, &two, "Compatible v2 version - > v2"),
        (&two, &unserved, "Breaking v2 served true > false"),
        (&unserved, &two, "Compatible v2 served false > true"),
        (&unserved, &one, "Review v2 version v2 > -"),
        (&one, &car("{name: v1, deprecated: true}"), "Review v1 deprecated false > true"),
        (&one, &crd("Car", "Namespaced", "{name: v1}"), "Breaking v1 scope Cluster > Namespaced"),
    ] {
        assert_eq!(changes(old, new), [expected]);
    }
}

#[test]
fn fields() {
    let (none, fuel) = ("type: object", "properties: {fuel: {type: string}}");
    let required = &*format!("required: [fuel], {fuel}");
    let defaulted = "required: [fuel], properties: {fuel: {type: string, default: gas}}";
    let open = "type: object, x-kubernetes-preserve-unknown-fields: true";
    let in_list = |inner| format!("type: array, items: {{additionalProperties: {{{inner}}}}}");
    expect(&[
        [fuel, none, "Breaking spec.fuel field string > -", "Compatible"],
        [none, required, "Breaking spec.fuel field - > required string", "Breaking"],
        [fuel, required, "Breaking spec.fuel required false > true", "Compatible"],
        [none, defaulted, "Review spec.fuel field - > required string", "Breaking"],
        [none, &format!("properties: {{tank: {{{required}}}}}"), "Compatible spec.tank field - > object", "Breaking"],
        [&in_list(fuel), &in_list(none), "Breaking spec[].*.fuel field string > -", "Compatible"],
        [
            defaulted,
            required,
            "Breaking spec.fuel required true, with a default > true; Review spec.fuel default \"gas\" > -",
            "Review",
        ],
        [
            fuel,
            &format!("allOf: [{{required: [fuel]}}], {fuel}"),
            "Breaking spec.fuel required false > true",
            "Compatible",
        ],
        [none, "type: object, required: [key]", "Breaking spec.key required false > true", "Compatible"],
        [
            "maxProperties: 1, properties: {a: {}}",
            "maxProperties: 1, properties: {a: {}, b: {default: 1}}",
            "Review spec.b field - > any",
            "Breaking",
        ],
        [open, &format!("{open}, {fuel}"), "Review spec.fuel field - > string", "Compatible"],
        ["properties: {a.b: {}}", none, r#"Breaking spec["a.b"] field any > -"#, "Compatible"],
    ]);
}

#[test]
fn types() {
    let (object, open) = ("type: object", "type: object, x-kubernetes-preserve-unknown-fields: true");
    let strings = "type: object, additionalProperties: {type: string}";
    expect(&[
        ["type: string", "type: integer", "Breaking spec type string > integer", "Breaking"],
        ["type: string", "x-kubernetes-int-or-string: true", "Compatible spec type string > int-or-string", "Breaking"],
        ["type: integer", "type: number", "Compatible spec type integer > number", "Breaking"],
        ["enum: [a]", "enum: [a], nullable: true", "Review spec nullable false > true", "Breaking"],
        [strings, "items: {type: string}", "Breaking spec type map of string > array of string", "Breaking"],
        ["items: {type: string}", "items: {type: number}", "Breaking spec[] type string > number", "Breaking"],
        [strings, object, "Breaking spec additionalProperties string > -", "Compatible"],
        [open, object, "Breaking spec x-kubernetes-preserve-unknown-fields true > false", "Compatible"],
        ["nullable: true", "", "Breaking spec nullable true > false", "Compatible"],
        ["format: int64", "format: int32", r#"Breaking spec format "int64" > "int32""#, "Compatible"],
    ]);
}

#[test]
fn enums() {
    expect(&[
        ["enum: [1, 2]", "enum: [1]", "Breaking spec enum [1, 2] > [1]", "Compatible"],
        ["enum: [1]", "enum: [2]", "Breaking spec enum [1] > [2]", "Breaking"],
        ["allOf: [{enum: [1, 2]}, {enum: [2, 3]}]", "enum: [3]", "Breaking spec enum [2] > [3]", "Breaking"],
        ["", "enum: [1]", "Breaking spec enum - > [1]", "Compatible"],
        [
            "enum: [1, 2, 3, 4, 5, 6]",
            "enum: [2, 3, 4, 5, 6, 7]",
            "Breaking spec enum [5 unchanged, 1] > [5 unchanged, 7]",
            "Breaking",
        ],
    ]);
}

#[test]
fn bounds() {
    for (keys, loose, tight) in [
        ("minimum minLength minItems minProperties", 2, 10),
        ("maximum maxLength maxItems maxProperties", 10, 2),
        ("multipleOf", 2, 10),
    ] {
        for key in keys.split(' ') {
            let (old, new) = (format!("{key}: {loose}"), format!("{key}: {tight}"));
            expect(&[
                [&old, &new, &format!("Breaking spec {key} {loose} > {tight}"), "Compatible"],
                ["", &new, &format!("Breaking spec {key} - > {tight}"), "Compatible"],
            ]);
        }
    }
    expect(&[
        ["allOf: [{maxLength: 9}, {maxLength: 5}]", "maxLength: 4", "Breaking spec maxLength 5 > 4", "Compatible"],
        ["enum: [abc]", "enum: [abc], maxLength: 3", "Compatible spec maxLength - > 3", "Compatible"],
        ["enum: [abc]", "enum: [abc], maxLength: 2", "Breaking spec maxLength - > 2", "Compatible"],
        [
            "enum: [1]",
            "enum: [1], minimum: 1, exclusiveMinimum: true",
            "Breaking spec minimum - > 1 (exclusive)",
            "Compatible",
        ],
        ["multipleOf: 1", "multipleOf: 10000000000", "Breaking spec multipleOf 1 > 10000000000", "Compatible"],
        ["minimum: 0", "minimum: 0, exclusiveMinimum: true", "Breaking spec minimum 0 > 0 (exclusive)", "Compatible"],
        ["maximum: 5", "maximum: 6, exclusiveMaximum: true", "Compatible spec maximum 5 > 6 (exclusive)", "Breaking"],
    ]);
}

#[test]
fn what_only_a_reader_can_judge() {
    let rules = |rules: &str| format!("x-kubernetes-validations: [{rules}]");
    expect(&[
        ["default: 1", "default: 2", "Review spec default 1 > 2", "Review"],
        ["", "pattern: a", r#"Review spec pattern - > "a""#, "Compatible"],
        ["", "format: date", r#"Review spec format - > "date""#, "Compatible"],
        [&rules("{rule: a}, {rule: b}"), &rules("{rule: c}, {rule: a}"), "Review spec rule b > c", "Review"],
        ["", "not: {enum: [1]}", r#"Review spec rule - > not: {"enum":[1]}"#, "Compatible"],
        ["", &rules("{rule: a}"), "Review spec rule - > a", "Compatible"],
        [
            &rules("{rule: a}"),
            &rules("{rule: a, optionalOldSelf: true}"),
            "Review spec rule a > a (optionalOldSelf)",
            "Review",
        ],
        ["", "uniqueItems: true", "Review spec uniqueItems - > true", "Review"],
        ["", "x-kubernetes-future: [1]", "Review spec x-kubernetes-future - > [1]", "Review"],
        ["", "allOf: [{dependencies: {a: [b]}}]", r#"Review spec dependencies - > {"a":["b"]}"#, "Review"],
        ["", "x-kubernetes-map-type: atomic", "Review spec x-kubernetes-map-type granular > atomic", "Review"],
    ]);
}

#[test]
fn combinators_count_beside_int_or_string_too() {
    let either = "x-kubernetes-int-or-string: true";
    let any_of = |branches: &str| format!("{either}, anyOf: [{branches}]");
    expect(&[
        [either, &any_of("{type: string}, {type: integer}"), "", ""],
        [either, &any_of("{minimum: 1}"), r#"Review spec rule - > anyOf: [{"minimum":1}]"#, "Compatible"],
        [
            &any_of("{minimum: 1}"),
            &any_of("{minimum: 1}, {enum: [0]}"),
            r#"Compatible spec rule anyOf: [{"minimum":1}] > anyOf: [{"enum":[0]}, {"minimum":1}]"#,
            "Review",
        ],
        [
            "oneOf: [{minimum: 1}]",
            "oneOf: [{minimum: 1}, {enum: [2]}]",
            r#"Review spec rule oneOf: [{"minimum":1}] > oneOf: [{"enum":[2]}, {"minimum":1}]"#,
            "Review",
        ],
    ]);
}

#[test]
fn list_types() {
    let set = "x-kubernetes-list-type: set";
    let map = |keys: &str| format!("x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [{keys}]");
    expect(&[
        ["", set, "Breaking spec x-kubernetes-list-type atomic > set", "Review"],
        ["", &map("a"), "Breaking spec x-kubernetes-list-type atomic > map by a", "Review"],
        [set, &map("a"), "Breaking spec x-kubernetes-list-type set > map by a", "Review"],
        [&map("a, b"), &map("a"), "Breaking spec x-kubernetes-list-map-keys a, b > a", "Review"],
        [&map("a, b"), &map("b, a"), "", ""],
    ]);
}

#[test]
fn settings() {
    let car = |settings: &str| crd("Car", "Cluster", &format!("{{name: v1, {settings}}}"));
    let scale = |path: &str| car(&format!("subresources: {{scale: {{specReplicasPath: {path}}}}}"));
    let (plain, status) = (car(""), car("subresources: {status: {}}"));
    let selectable = car("selectableFields: [{jsonPath: .spec.a}]");
    let with_plural = |plural: &str| plain.replace("kind: Car", &format!("kind: Car, plural: {plural}"));
    let with_webhook = plain.replace("group: a.io", "group: a.io, conversion: {strategy: Webhook}");
    for (old, new, expected) in [
        (&status, &plain, "Breaking v1 subresource status > -"),
        (&plain, &status, "Review v1 subresource - > status"),
        (&scale(".a"), &plain, "Breaking v1 subresource scale > -"),
        (&plain, &scale(".a"), "Compatible v1 subresource - > scale"),
        (&scale(".a"), &scale(".b"), "Review v1 scale.specReplicasPath .a > .b"),
        (&selectable, &plain, "Breaking v1 selectableFields .spec.a > -"),
        (&plain, &selectable, "Compatible v1 selectableFields - > .spec.a"),
        (&with_plural("cars"), &with_plural("autos"), "Breaking v1 plural cars > autos"),
        (&with_webhook, &plain, "Review v1 conversion Webhook > None"),
    ] {
        assert_eq!(changes(old, new), [expected]);
    }
    let stored_in_v2 = crd("Car", "Cluster", "{name: v1}, {name: v2, served: false, storage: true}");
    assert_eq!(changes(&stored_in_v2, &plain), ["Breaking v2 version v2 > -"]);
}

#[test]
fn a_status_that_programs_do_not_write_may_demand_more() {
    let car = |subresources: &str, status: &str| {
        let schema = format!("{{openAPIV3Schema: {{properties: {{status: {{{status}}}}}}}}}");
        crd("Car", "Cluster", &format!("{{name: v1, subresources: {{{subresources}}}, schema: {schema}}}"))
    };
    let (optional, required) = ("properties: {a: {}}", "properties: {a: {}}, required: [a]");
    let ignored = |status| car("status: {}", status);
    assert_eq!(changes(&ignored(optional), &ignored(required)), ["Compatible v1 status.a required false > true"]);
    assert_eq!(changes(&car("", optional), &car("", required)), ["Breaking v1 status.a required false > true"]);
    assert_eq!(changes(&ignored(optional), &ignored("type: object")), ["Breaking v1 status.a field any > -"]);
    let needs_status = ignored(optional).replace("openAPIV3Schema: {", "openAPIV3Schema: {required: [status], ");
    assert_eq!(changes(&ignored(optional), &needs_status), ["Breaking v1 status required false > true"]);
}

#[test]
fn a_kind_that_an_incomplete_source_lacks_is_not_removed() {
    let car = crd("Car", "Cluster", "{name: v1}");
    let old = side(&(crd("Car", "Cluster", "{name: v1}, {name: v2}") + &crd("Bus", "Cluster", "{name: v1}")));
    let new = Side { incomplete_because: Some("a chart was read only in part".into()), ..side(&car) };
    let found: Vec<_> =
        compare(&old, &new, Vec::new()).iter().map(|it| format!("{:?} {} {}", it.impact, it.kind, it.aspect)).collect();
    assert_eq!(found, ["Breaking Car version", "Review Bus missing"]);
}

#[test]
fn wording_and_order_are_no_change() {
    expect(&[
        ["description: Old.", "description: New.", "", ""],
        ["enum: [a, b]", "enum: [b, a]", "", ""],
        ["title: Old, example: 1, x-doc: a", "x-kubernetes-list-type: atomic", "", ""],
        ["oneOf: [{required: [a]}, {required: [b]}]", "oneOf: [{required: [b]}, {required: [a]}]", "", ""],
        ["not: {anyOf: [{enum: [1, 2]}, {minimum: 5}]}", "not: {anyOf: [{minimum: 5}, {enum: [2, 1]}]}", "", ""],
        ["allOf: [{pattern: a}, {pattern: b}]", "allOf: [{pattern: b}, {pattern: a}]", "", ""],
        ["default: {a: 1, b: 2}", "default: {b: 2, a: 1}", "", ""],
        ["maximum: 5", "maximum: 5.0", "", ""],
        ["", "minLength: 0, exclusiveMinimum: false", "", ""],
        ["x-kubernetes-validations: [{rule: a, message: b}]", "x-kubernetes-validations: [{rule: a}]", "", ""],
    ]);
}

#[test]
fn a_named_type_is_reported_wherever_it_is_held_but_inside_itself() {
    let found = changes(DOCUMENT, &DOCUMENT.replace("      name: {type: string}\n", "").replace("fieldName", "field"));
    let expected = [
        "Breaking v1 spec.hooks.*.name field required string > -",
        "Breaking v1 spec.sidecars[].name field required string > -",
        "Breaking v1 spec.template.containers[].name field required string > -",
        "Breaking v1 spec.fieldName field string > -",
        "Compatible v1 spec.field field - > string",
    ];
    assert_eq!(found, expected);
    assert_eq!(
        changes(DOCUMENT, &DOCUMENT.replace("namespaces/{namespace}/", "")),
        ["Breaking v1 scope Namespaced > Cluster"]
    );
}

#[test]
fn types_that_each_hold_the_next_twice_give_a_bounded_report() {
    let link = |at: usize| format!("{{$ref: '#/definitions/com.example.rules.v1.T{at}'}}");
    let chain: String = (0..60)
        .map(|at| format!("  com.example.rules.v1.T{at}: {{properties: {{a: {0}, b: {0}}}}}\n", link(at + 1)))
        .collect();
    let old = DOCUMENT.replace("fieldName: {type: string}", &format!("first: {}", link(0)))
        + &chain
        + "  com.example.rules.v1.T60: {properties: {last: {type: boolean}}}\n";
    assert_eq!(changes(&old, &old.replace("type: boolean", "type: number")).len(), 32);
}

#[test]
fn the_name_of_an_object_and_a_named_type_have_bounds_too() {
    let name = "{properties: {metadata: {properties: {name: {maxLength: 63}}}}}";
    let car = crd("Car", "Cluster", &format!("{{name: v1, schema: {{openAPIV3Schema: {name}}}}}"));
    assert_eq!(changes(&car, &car.replace("63", "9")), ["Breaking v1 metadata.name maxLength 63 > 9"]);
    let bounded = DOCUMENT.replace("required: [template]", "required: [template]\n    maxProperties: 2");
    assert_eq!(changes(DOCUMENT, &bounded), ["Breaking v1 spec maxProperties - > 2"]);
    let other = DOCUMENT.replace("meta.v1.LabelSelector", "meta.v1.ListMeta");
    assert_eq!(changes(DOCUMENT, &other), ["Review v1 spec.selector type LabelSelector > ListMeta"]);
}
