//! What each language calls a property, given an `apiVersion`, a `kind` and a path.

use crdsmith_model::{Role, Side};

use crate::sdk::{Sdk, generate};

pub const GADGETS: &str = "crates/crdsmith/tests/snapshots/gadgets.crd.yaml";
pub const JOBS: &str = "crates/crdsmith/tests/snapshots/jobs.openapi.yaml";

/// `<import> <type>.<member>: <member's type>`, for a path with dots between its keys.
pub fn describe(sdk: &Sdk, api_version: &str, kind: &str, side: Side, path: &str) -> Option<String> {
    let found = sdk.symbols.property(api_version, kind, side, &path.split('.').collect::<Vec<_>>())?;
    Some(format!("{} {}.{}: {}", found.owner.import, found.owner.name, found.member.name, found.member.spelled_type))
}

pub fn describe_gadget(sdk: &Sdk, side: Side, path: &str) -> Option<String> {
    describe(sdk, "tools.example.com/v1", "Gadget", side, path)
}

#[test]
fn a_path_leads_to_a_member_of_a_typescript_interface() {
    let sdk = generate("nodejs", GADGETS, false);
    let cases = [
        (Side::Input, "spec", "tools/v1 GadgetArgs.spec: pulumi.Input<inputs.GadgetSpec | undefined>"),
        (Side::Output, "spec", "tools/v1 Gadget.spec: pulumi.Output<outputs.GadgetSpec>"),
        (Side::Output, "spec.max-size", r#"types/tools/v1/output GadgetSpec."max-size": number | null"#),
        (Side::Output, "spec.ports.hostIP", "types/tools/v1/output GadgetSpecPorts.hostIP: string"),
        // This type is printed as an alias of `GadgetSpecPorts`.
        (Side::Output, "spec.portsByName.hostIP", "types/tools/v1/output GadgetSpecPortsByName.hostIP: string"),
    ];
    for (side, path, expected) in cases {
        assert_eq!(describe_gadget(&sdk, side, path).as_deref(), Some(expected));
    }
}

#[test]
fn what_the_sdk_lacks_has_no_symbol() {
    let sdk = generate("nodejs", GADGETS, false);
    assert_eq!(describe_gadget(&sdk, Side::Input, "spec.colour"), None);
    assert_eq!(describe_gadget(&sdk, Side::Input, "spec.mode.length"), None);
    assert_eq!(describe(&sdk, "tools.example.com/v2", "Gadget", Side::Input, "spec"), None);
}

#[test]
fn a_kind_finds_its_own_resource_and_not_its_patch() {
    let symbols = generate("nodejs", GADGETS, false).symbols;
    let class_of = |kind| &symbols.resource("tools.example.com/v1", kind).unwrap().class.symbol.name;
    assert_eq!([class_of("Gadget"), class_of("GadgetList")], ["Gadget", "GadgetList"]);
    let roles: Vec<Role> = symbols.resources.keys().map(|(_, role)| *role).collect();
    assert_eq!(roles, [Role::Plain, Role::List, Role::Patch]);
}

#[test]
fn a_path_crosses_into_another_module() {
    let found = describe(&generate("nodejs", JOBS, false), "batch/v1", "Job", Side::Input, "containers.name");
    assert_eq!(found.as_deref(), Some("types/core/v1/input Container.name: pulumi.Input<string>"));
}

#[test]
fn a_status_is_an_input_only_without_a_subresource() {
    for language in crdsmith_engine::registry::languages().map(|backend| backend.key) {
        let widgets = generate(language, "fixtures/widgets.crd.yaml", false);
        assert_eq!(describe(&widgets, "factory.example.com/v1", "Widget", Side::Input, "status"), None, "{language}");
        assert!(describe_gadget(&generate(language, GADGETS, false), Side::Input, "status").is_some(), "{language}");
    }
}
