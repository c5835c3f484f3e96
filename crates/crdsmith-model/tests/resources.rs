//! What the Kind, its Patch and its List take, and which of them are deprecated or need a recent provider.
#![cfg(test)]

use crdsmith_model::{Api, Member, Module, Options, Role};

fn with_api<T>(text: &str, read: impl FnOnce(&Api<'_>) -> T) -> T {
    let parsed = crdsmith_schema::parse(text.as_bytes());
    assert_eq!(parsed.problems, []);
    let member = Member { definition: &parsed.definitions[0].definition, links: &Default::default() };
    read(&Module::build([member], &Options { strict: true, ..Options::default() }).apis[0])
}

fn crd(subresources: &str, schema: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
         spec: {{group: a.io, names: {{kind: Foo}}, \
         versions: [{{name: v1, subresources: {subresources}, schema: {{openAPIV3Schema: {schema}}}}}]}}"
    )
}

const DECLARED: &str = "{type: object, required: [status], properties: {status: {type: object, properties: {a: {}}}}}";
const FREE_FORM: &str = "{type: object, x-kubernetes-preserve-unknown-fields: true}";

#[test]
fn status_is_an_optional_input_unless_it_has_a_subresource() {
    for schema in [DECLARED, FREE_FORM] {
        for (subresources, output_only) in [("{}", false), ("{status: {}}", true)] {
            with_api(&crd(subresources, schema), |api| {
                for resource in api.resources.iter().filter(|resource| resource.role != Role::List) {
                    let status = api[resource.body].fields.iter().find(|field| field.key == "status").unwrap();
                    assert_eq!(status.output_only, output_only, "{subresources} {schema}");
                    assert!(status.is_root_status && !status.required, "{subresources} {schema}");
                }
            });
        }
    }
}

#[test]
fn a_list_is_deprecated_and_only_the_kind_can_be_read() {
    let found: Vec<_> = with_api(&crd("{}", DECLARED), |api| {
        let resources = api.resources.iter();
        resources.map(|it| (it.role, it.deprecation.is_some(), it.deprecation_of_get().is_some())).collect()
    });
    assert_eq!(found, [(Role::Plain, false, false), (Role::List, true, true), (Role::Patch, false, true)]);
}

#[test]
fn only_the_patch_of_a_custom_kind_needs_a_recent_provider() {
    let custom_patches = |text: &str| -> Vec<String> {
        with_api(text, |api| api.resources.iter().filter(|it| it.is_custom_patch).map(|it| it.token.clone()).collect())
    };
    let document = |name: &str| {
        format!(
            "swagger: '2.0'\ninfo: {{version: v1.33.0}}\ndefinitions:\n  {name}:\n    type: object\n    \
             properties: {{metadata: {{$ref: '#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta'}}}}\n    \
             x-kubernetes-group-version-kind: [{{group: a.io, version: v1, kind: Foo}}]\n"
        )
    };
    assert_eq!(custom_patches(&crd("{}", DECLARED)), ["kubernetes:a.io/v1:FooPatch"]);
    assert_eq!(custom_patches(&document("io.a.v1.Foo")), ["kubernetes:a.io/v1:FooPatch"]);
    assert!(custom_patches(&document("io.k8s.api.a.v1.Foo")).is_empty());
}
