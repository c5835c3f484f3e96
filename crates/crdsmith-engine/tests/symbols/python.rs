//! What the Python back end calls a Kind and its properties.

use crdsmith_model::Side;

use crate::lookup::{GADGETS, JOBS, describe, describe_gadget};
use crate::sdk::generate;

#[test]
fn inputs_are_in_the_package_of_the_version() {
    let sdk = generate("python", GADGETS, false);
    let cases = [
        ("spec", "GadgetInitArgs.spec: pulumi.Input[Optional[GadgetSpecArgs]]"),
        ("spec.max-size", "GadgetSpecArgs.max_size: pulumi.Input[Optional[int]]"),
        ("spec.from", "GadgetSpecArgs.from_: pulumi.Input[Optional[Union[int, str]]]"),
        // This type is printed as an alias of `GadgetSpecPortsArgs`.
        ("spec.portsByName.hostIP", "GadgetSpecPortsByNameArgs.host_ip: pulumi.Input[Optional[str]]"),
    ];
    for (path, expected) in cases {
        assert_eq!(describe_gadget(&sdk, Side::Input, path), Some(format!("pulumi_crds.tools.v1 {expected}")));
    }

    let spec = sdk.symbols.property("tools.example.com/v1", "Gadget", Side::Input, &["spec"]).unwrap();
    assert_eq!(spec.value_type.unwrap().related, ["GadgetSpecArgsDict"]);
}

#[test]
fn output_types_are_in_a_package_of_their_own() {
    let sdk = generate("python", GADGETS, false);
    let output = |path| describe_gadget(&sdk, Side::Output, path).unwrap();
    assert_eq!(output("spec"), "pulumi_crds.tools.v1 Gadget.spec: pulumi.Output[GadgetSpec]");
    assert_eq!(
        output("spec.ports"),
        "pulumi_crds.tools.v1.outputs GadgetSpec.ports: Optional[Sequence[GadgetSpecPorts]]"
    );
}

#[test]
fn a_strict_enum_is_a_literal() {
    let symbols = generate("python", GADGETS, true).symbols;
    let mode = symbols.property("tools.example.com/v1", "Gadget", Side::Input, &["spec", "mode"]).unwrap();
    assert_eq!(mode.member.spelled_type, r#"pulumi.Input[Literal["fast", "read-only"]]"#);
    assert!(mode.member.required && mode.value_type.is_none());
}

#[test]
fn a_root_id_is_an_input_but_no_output() {
    let symbols = generate("python", "tests/go/awkward.crd.yaml", false).symbols;
    let gadget = symbols.resource("vendor.example.com/main", "Gadget").unwrap();
    assert!(gadget.args.member("id").is_some() && gadget.class.member("id").is_none());
}

#[test]
fn a_path_crosses_into_another_group() {
    let found = describe(&generate("python", JOBS, false), "batch/v1", "Job", Side::Input, "containers.name");
    assert_eq!(found.as_deref(), Some("pulumi_crds.core.v1 ContainerArgs.name: pulumi.Input[str]"));
}
