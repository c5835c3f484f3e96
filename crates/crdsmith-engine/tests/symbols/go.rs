//! What the Go back end calls a Kind and its properties.

use crdsmith_model::{Literal, Side};

use crate::lookup::{GADGETS, JOBS, describe, describe_gadget};
use crate::sdk::generate;

const AWKWARD: &str = "tests/go/awkward.crd.yaml";

#[test]
fn a_path_leads_to_a_field_of_a_struct() {
    let sdk = generate("go", GADGETS, false);
    let cases = [
        (Side::Input, "metadata", "GadgetArgs.Metadata: metav1.ObjectMetaPtrInput"),
        (Side::Input, "spec", "GadgetArgs.Spec: GadgetSpecPtrInput"),
        (Side::Input, "spec.max-size", "GadgetSpecArgs.MaxSize: pulumi.IntPtrInput"),
        (Side::Input, "spec.portsByName", "GadgetSpecArgs.PortsByName: GadgetSpecPortsByNameMapInput"),
        (Side::Output, "spec", "Gadget.Spec: GadgetSpecOutput"),
        (Side::Output, "spec.from", "GadgetSpec.From: any"),
        (Side::Output, "spec.ports", "GadgetSpec.Ports: []GadgetSpecPorts"),
        // This type is printed as an alias of `GadgetSpecPorts`.
        (Side::Output, "spec.portsByName.hostIP", "GadgetSpecPortsByName.HostIP: *string"),
    ];
    for (side, path, expected) in cases {
        assert_eq!(describe_gadget(&sdk, side, path), Some(format!("kubernetes/tools/v1 {expected}")));
    }
}

#[test]
fn a_resource_comes_with_its_functions() {
    let symbols = generate("go", GADGETS, false).symbols;
    let class = &symbols.resource("tools.example.com/v1", "Gadget").unwrap().class.symbol;
    assert_eq!(class.name, "Gadget");
    assert_eq!(class.related[..3], ["NewGadget", "GetGadget", "GadgetState"]);
}

#[test]
fn a_strict_enum_has_a_constant_for_each_value() {
    let symbols = generate("go", GADGETS, true).symbols;
    let mode = symbols.property("tools.example.com/v1", "Gadget", Side::Input, &["spec", "mode"]).unwrap().member;
    assert_eq!((&*mode.spelled_type, mode.required), ("GadgetSpecModeInput", true));
    let expected = [("fast", "GadgetSpecModeFast"), ("read-only", "GadgetSpecModeReadOnly")];
    assert_eq!(
        symbols.enums[mode.target.as_ref().unwrap()].constants,
        expected.map(|(value, name)| (Literal::Text(value.into()), name.to_owned()))
    );
}

#[test]
fn names_are_those_after_clashes_are_settled() {
    let sdk = generate("go", AWKWARD, false);
    let cases = [
        ("spec.fooBar", "GadgetSpecArgs.FooBar: pulumi.StringPtrInput"),
        ("spec.foo-bar", "GadgetSpecArgs.Foo_Bar: pulumi.StringPtrInput"),
        ("spec.elementType", "GadgetSpecArgs.ElementType_: pulumi.StringPtrInput"),
        // `GadgetState` belongs to the resource.
        ("state.phase", "GadgetStateTypeArgs.Phase: pulumi.StringPtrInput"),
    ];
    for (path, expected) in cases {
        let found = describe(&sdk, "vendor.example.com/main", "Gadget", Side::Input, path);
        assert_eq!(found, Some(format!("kubernetes/vendor_/main_ {expected}")));
    }
}

#[test]
fn a_key_that_go_cannot_carry_has_no_member() {
    let symbols = generate("go", AWKWARD, false).symbols;
    let gadget = symbols.resource("vendor.example.com/main", "Gadget").unwrap();
    assert!(gadget.args.member("a,b").is_none());
    assert!(gadget.args.member("id").is_some() && gadget.class.member("id").is_none());
}

#[test]
fn a_path_crosses_into_another_package() {
    let sdk = generate("go", JOBS, false);
    let input = |path| describe(&sdk, "batch/v1", "Job", Side::Input, path).unwrap();
    assert_eq!(input("containers"), "kubernetes/batch/v1 JobArgs.Containers: core_v1.ContainerArrayInput");
    assert_eq!(input("containers.name"), "kubernetes/core/v1 ContainerArgs.Name: pulumi.StringInput");
}
