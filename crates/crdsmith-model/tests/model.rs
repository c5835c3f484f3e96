//! The types, names, twins, shapes and modules that definitions give.
#![cfg(test)]

use std::collections::BTreeMap;

use crdsmith_model::{Api, Group, Gvk, Kind, Member, Module, ModuleName, NamedType, Options, Type, Version};

/// Builds the Kind `Foo`, whose `spec` has these properties in flow style.
fn with_api<T>(properties: &str, options: &Options, read: impl FnOnce(&Api<'_>) -> T) -> T {
    let schema =
        format!("{{properties: {{spec: {{properties: {{{properties}}}}}, status: {{properties: {{ok: {{}}}}}}}}}}");
    let text = format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec: {{group: a.io, names: {{kind: Foo}}, versions: [{{name: v1, subresources: {{status: {{}}}}, \
         schema: {{openAPIV3Schema: {schema}}}}}]}}"
    );
    let parsed = crdsmith_schema::parse(text.as_bytes());
    assert_eq!(parsed.problems, []);
    let member = Member { definition: &parsed.definitions[0].definition, links: &Default::default() };
    read(&Module::build([member], options).apis[0])
}

fn named<'a>(api: &'a Api<'a>, name: &str) -> &'a NamedType<'a> {
    api.types().find(|(_, named)| named.name == name).unwrap().1
}

fn spell(api: &Api<'_>, ty: &Type) -> String {
    match ty {
        Type::Named(id) => api[*id].name.clone(),
        Type::Open(id) => format!("{}..", api[*id].name),
        Type::Enum(choices) => format!("{}{:?}", choices.id.map_or("", |id| &api[id].name), choices.values),
        Type::List(inner) => format!("[{}]", spell(api, inner)),
        Type::Map(inner) => format!("{{{}}}", spell(api, inner)),
        Type::Nullable(inner) => format!("{}?", spell(api, inner)),
        other => format!("{other:?}"),
    }
}

fn fields(properties: &str, holder: &str) -> Vec<String> {
    with_api(properties, &Options::default(), |api| {
        named(api, holder).fields.iter().map(|field| format!("{}: {}", field.key, spell(api, &field.ty))).collect()
    })
}

const OBJECT: &str = "{type: object, properties: {a: {type: string}}}";

#[test]
fn each_schema_has_its_type() {
    let cases = [
        ("{}", "Any"),
        ("{nullable: true}", "Any"),
        ("{type: string, nullable: true}", "String?"),
        ("{type: integer}", "Integer { wide: true }"),
        ("{type: integer, format: int32}", "Integer { wide: false }"),
        ("{type: integer, minimum: 0, maximum: 65535}", "Integer { wide: false }"),
        ("{x-kubernetes-int-or-string: true}", "IntOrString"),
        ("{type: string, x-kubernetes-int-or-string: true}", "AlsoIntOrString(String)"),
        ("{type: string, x-kubernetes-int-or-string: true, nullable: true}", "AlsoIntOrString(String)?"),
        ("{type: array}", "[Any]"),
        ("{type: object}", "{Any}"),
        ("{type: object, additionalProperties: true}", "{Any}"),
        ("{type: object, additionalProperties: OBJECT}", "{FooSpecX}"),
        ("{type: object, additionalProperties: false, properties: {a: {}}}", "FooSpecX"),
        ("{type: object, additionalProperties: true, properties: {a: {}}}", "{Any}"),
        ("{PRESERVE}", "Any"),
        ("{PRESERVE, type: boolean}", "Boolean"),
        ("{PRESERVE, type: object, properties: {a: {}}}", "{Any}"),
        ("{PRESERVE, type: array, items: OBJECT}", "[{Any}]"),
    ];
    for (schema, expected) in cases {
        let schema = schema.replace("OBJECT", OBJECT).replace("PRESERVE", "x-kubernetes-preserve-unknown-fields: true");
        assert_eq!(fields(&format!("x: {schema}"), "FooSpec"), [format!("x: {expected}")], "{schema}");
    }
}

#[test]
fn nested_types_have_crd2pulumis_names() {
    let properties = ["ARGS", "apps_incoming", "tlsCA", "x-kubernetes-map-type"].map(|key| format!("{key}: {OBJECT}"));
    let expected = [
        "ARGS: FooSpecArguments",
        "apps_incoming: FooSpecAppsIncoming",
        "tlsCA: FooSpecTlsCA",
        "x_kubernetes_map_type: FooSpecXKubernetesMapType",
    ];
    assert_eq!(fields(&properties.join(", "), "FooSpec"), expected);
}

#[test]
fn a_twin_switches_direct_references_and_list_items_only() {
    let list = |items: &str| format!("{{type: array, items: {items}}}");
    let properties =
        format!("a: {OBJECT}, b: {}, c: {}, d: {{additionalProperties: {OBJECT}}}", list(OBJECT), list(&list(OBJECT)));
    let expected = ["a: FooSpecAPatch", "b: [FooSpecBPatch]", "c: [[FooSpecC]]", "d: {FooSpecD}"];
    assert_eq!(fields(&properties, "FooSpecPatch"), expected);
}

#[test]
fn an_embedded_resource_gains_the_fields_of_every_object() {
    let properties = "x: {type: object, x-kubernetes-embedded-resource: true}";
    assert_eq!(fields(properties, "FooSpecX"), ["apiVersion: String", "kind: String", "metadata: Meta(Object)"]);
    assert_eq!(fields(properties, "FooSpecXPatch")[2], "metadata: Meta(ObjectPatch)");
}

#[test]
fn types_share_a_shape_only_if_their_comments_agree_too() {
    let described = OBJECT.replace("type: string", "type: string, description: Other.");
    let properties = format!("a: {OBJECT}, b: {OBJECT}, c: {described}");
    let shared = |share| {
        with_api(&properties, &Options { share, ..Options::default() }, |api| {
            ["FooSpecB", "FooSpecAPatch", "FooSpecC"].map(|name| named(api, name).shape == named(api, "FooSpecA").shape)
        })
    };
    assert_eq!((shared(true), shared(false)), ([true, true, false], [false; 3]));
}

#[test]
fn a_status_with_a_subresource_is_an_input_only_through_the_list() {
    let sides = |list, name: &str| {
        let options = Options { list, ..Options::default() };
        with_api("a: {}", &options, |api| (named(api, name).is_input, named(api, name).is_output))
    };
    assert_eq!(sides(true, "FooStatus"), (true, true));
    assert_eq!(sides(false, "FooStatus"), (false, true));
    assert_eq!(sides(true, "FooStatusPatch"), (false, true));
}

#[test]
fn only_the_groups_that_clash_take_their_full_names() {
    let gvk = |(group, kind)| Gvk {
        group: Group::new(group).unwrap(),
        version: Version::new("v1").unwrap(),
        kind: Kind::new(kind).unwrap(),
    };
    let all = [("a-b.com", "Same"), ("a-b.net", "Other"), ("a-b.org", "Same")].map(gvk);
    let modules = |chosen: &[(&str, &str)]| {
        let chosen: BTreeMap<_, _> =
            chosen.iter().map(|(group, it)| ((*group).into(), ModuleName::chosen(it).unwrap())).collect();
        let assignment = crdsmith_model::assign_modules(&all.iter().collect(), &chosen);
        let names: Vec<_> = assignment.modules.values().map(ToString::to_string).collect();
        (names.join(" "), assignment.renamed.len(), assignment.unresolved.len())
    };
    assert_eq!(modules(&[]), ("a_b_com a_b a_b_org".into(), 2, 0));
    assert_eq!(modules(&[("a-b.org", "org")]), ("a_b a_b org".into(), 0, 0));
    assert_eq!(modules(&[("a-b.com", "x"), ("a-b.org", "x")]), ("x a_b x".into(), 0, 2));
}

/// The fields of a type under `strict`. A required one has `!` after its key.
fn strict_fields(properties: &str, holder: &str) -> Vec<String> {
    with_api(properties, &Options { strict: true, ..Options::default() }, |api| {
        let fields = named(api, holder).fields.iter();
        fields.map(|it| format!("{}{}: {}", it.key, if it.required { "!" } else { "" }, spell(api, &it.ty))).collect()
    })
}

const DEMANDING: &str = "{type: object, required: [a], properties: {a: {type: string}}}";

#[test]
fn strict_requires_what_has_no_default() {
    let properties = "x: {required: [a, b, c, d], properties: {a: {type: string}, b: {type: string, default: x}, \
                      c: {type: string, nullable: true}, d: {nullable: true}, e: {type: string}}}";
    assert_eq!(
        strict_fields(properties, "FooSpecX"),
        ["a!: String", "b: String", "c!: String?", "d: Any", "e: String"]
    );
}

#[test]
fn nothing_that_a_strict_patch_takes_is_required() {
    let properties = format!(
        "map: {{type: object, additionalProperties: {DEMANDING}}}, \
         grid: {{type: array, items: {{type: array, items: {DEMANDING}}}}}, \
         itemList: {{required: [items], properties: {{items: {{type: array, items: {DEMANDING}}}}}}}, \
         jsonPatch: {{properties: {{op: {DEMANDING}}}}}"
    );
    assert_eq!(
        strict_fields(&properties, "FooSpecPatch"),
        [
            "grid: [[FooSpecGridPatch]]",
            "itemList: FooSpecItemListPatch",
            "jsonPatch: FooSpecJsonPatchPatch",
            "map: {FooSpecMapPatch}"
        ]
    );
    assert_eq!(strict_fields(&properties, "FooSpecItemListPatch"), ["items: [FooSpecItemListItemsPatch]"]);
    assert_eq!(strict_fields(&properties, "FooSpecMapPatch"), ["a: String"]);
    assert_eq!(strict_fields(&properties, "FooSpecJsonPatch"), ["op: FooSpecJsonPatchOp"]);
}

#[test]
fn strict_admits_null_only_if_the_enum_lists_it() {
    let properties = "a: {type: string, nullable: true, enum: [x]}, b: {type: string, nullable: true, enum: [x, null]}";
    assert_eq!(strict_fields(properties, "FooSpec"), [r#"a: FooSpecA[Text("x")]"#, r#"b: FooSpecB[Text("x")]?"#]);
    assert_eq!(fields(properties, "FooSpec"), ["a: String?", "b: String?"]);
}

#[test]
fn strict_follows_every_branch_of_all_of() {
    let properties = "x: {type: object, properties: {a: {type: string}, b: {type: string, enum: [p, q]}, c: {type: string}}, \
                      allOf: [{required: [a]}, {allOf: [{properties: {b: {enum: [q, r]}}}]}, {anyOf: [{required: [c]}]}]}";
    assert_eq!(strict_fields(properties, "FooSpecX"), ["a!: String", r#"b: FooSpecXB[Text("q")]"#, "c: String"]);
    assert_eq!(strict_fields(properties, "FooSpecXPatch")[0], "a: String");
    assert_eq!(fields(properties, "FooSpecX"), ["a: String", "b: String", "c: String"]);
}

#[test]
fn each_schema_has_its_strict_type() {
    let preserving = "x-kubernetes-preserve-unknown-fields: true";
    let cases = [
        ("{type: string, enum: [b, a, b]}".into(), r#"FooSpecX[Text("b"), Text("a")]"#),
        ("{type: string, nullable: true, enum: [a, null]}".into(), r#"FooSpecX[Text("a")]?"#),
        ("{type: integer, enum: [1, 1.0, -0.0]}".into(), r#"FooSpecX[Number("1"), Number("0")]"#),
        ("{type: boolean, enum: [true]}".into(), "[Boolean(true)]"),
        ("{x-kubernetes-int-or-string: true, enum: [1, a]}".into(), r#"[Number("1"), Text("a")]"#),
        ("{type: string, enum: [a, 1]}".into(), "String"),
        ("{type: string, enum: []}".into(), "String"),
        ("{type: integer, enum: [9007199254740993]}".into(), "Integer { wide: true }"),
        (format!("{{type: object, {preserving}, properties: {{a: {{}}}}}}"), "FooSpecX.."),
        (format!("{{type: array, {preserving}, items: {OBJECT}}}"), "[FooSpecX..]"),
        (format!("{{type: object, {preserving}}}"), "{Any}"),
        (format!("{{{preserving}, properties: {{a: {{}}}}}}"), "Any"),
    ];
    for (schema, expected) in cases {
        assert_eq!(strict_fields(&format!("x: {schema}"), "FooSpec"), [format!("x: {expected}")], "{schema}");
    }
}

#[test]
fn what_only_one_branch_says_does_not_bind() {
    let branch = format!("{{properties: {{mode: {{type: string, enum: [a]}}, inner: {DEMANDING}}}}}");
    let either = format!("x: {{type: object, allOf: [{{anyOf: [{branch}, {{required: [other]}}], type: object}}]}}");
    assert_eq!(strict_fields(&either, "FooSpecX"), ["inner: FooSpecXInner", "mode: String"]);
    assert_eq!(strict_fields(&either, "FooSpecXInner"), ["a: String"]);
    let both = format!("x: {{type: object, allOf: [{branch}]}}");
    assert_eq!(strict_fields(&both, "FooSpecXInner"), ["a!: String"]);
}

#[test]
fn an_open_object_does_not_share_a_closed_ones_shape() {
    let open = OBJECT.replacen('{', "{x-kubernetes-preserve-unknown-fields: true, ", 1);
    with_api(&format!("a: {OBJECT}, b: {open}"), &Options { strict: true, ..Options::default() }, |api| {
        assert_ne!(named(api, "FooSpecA").shape, named(api, "FooSpecB").shape);
    });
}
