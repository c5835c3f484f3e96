//! What the C# back end says that it calls a Kind and its properties.

#![expect(clippy::unwrap_used)]

use crdsmith_dotnet::Dotnet;
use crdsmith_emit::{Exports, PropertySymbols, Release, Symbol, Symbols};
use crdsmith_model::{Links, Member, Module, Options, Side};

fn gadget_symbols(options: &Options) -> Symbols {
    let emitter = crdsmith_dotnet::emitter(&Dotnet::default(), &Release::default()).unwrap();
    let definitions = crdsmith_schema::parse(include_bytes!("gadget.yaml")).definitions;
    let links = Links::default();
    let module = Module::build([Member { definition: &definitions[0].definition, links: &links }], options);
    emitter.symbols("Shop", &module, &Exports::new())
}

fn find<'s>(symbols: &'s Symbols, side: Side, path: &[&str]) -> PropertySymbols<'s> {
    symbols.property("shop.example.com/v1beta1", "Gadget", side, path).unwrap()
}

/// A property in the form `Type Class.Member`.
fn declaration(property: PropertySymbols<'_>) -> String {
    format!("{} {}.{}", property.member.spelled_type, property.owner.name, property.member.name)
}

#[test]
fn a_resource_and_its_arguments_have_different_namespaces() {
    let symbols = gadget_symbols(&Options::default());
    let gadget = find(&symbols, Side::Input, &["spec"]).resource;
    assert_eq!(gadget.class.symbol, Symbol::new("Pulumi.Crds.Shop.V1Beta1", "Gadget"));
    assert_eq!(gadget.args.symbol, Symbol::new("Pulumi.Kubernetes.Types.Inputs.Shop.V1Beta1", "GadgetArgs"));
    assert!(gadget.args.member("status").is_none());
    assert!(gadget.args.member("urn").is_none() && gadget.class.member("urn").is_none());
}

#[test]
fn inputs_have_their_final_names() {
    let symbols = gadget_symbols(&Options::default());
    let input = |path: &[&str]| declaration(find(&symbols, Side::Input, path));
    assert_eq!(input(&["spec", "empty"]), "Input<bool>? GadgetSpecArgs.EmptyValue");
    assert_eq!(input(&["spec", "maxSize"]), "Input<int>? GadgetSpecArgs.MaxSize");
    assert_eq!(input(&["spec", "max-size"]), "InputUnion<int, string>? GadgetSpecArgs.Max_size");
    assert_eq!(input(&["spec", "rules"]), "InputMap<GadgetSpecRulesArgs> GadgetSpecArgs.Rules");
    assert_eq!(input(&["spec", "rules", "operator"]), "Input<string>? GadgetSpecRulesArgs.Operator");
}

#[test]
fn outputs_lead_from_the_resource_to_its_output_classes() {
    let symbols = gadget_symbols(&Options::default());
    let namespace = "Pulumi.Kubernetes.Types.Outputs.Shop.V1Beta1";
    let status = find(&symbols, Side::Output, &["status"]);
    assert_eq!(declaration(status), format!("Output<global::{namespace}.GadgetStatus> Gadget.Status"));
    assert_eq!(status.value_type, Some(&Symbol::new(namespace, "GadgetStatus")));
    assert_eq!(declaration(find(&symbols, Side::Output, &["status", "phase"])), "string GadgetStatus.Phase");
}

#[test]
fn strict_inputs_have_enums_and_required_members() {
    let symbols = gadget_symbols(&Options { strict: true, ..Options::default() });
    let empty = find(&symbols, Side::Input, &["spec", "empty"]);
    assert!(empty.member.required);
    assert_eq!(empty.member.spelled_type, "Input<bool>");

    let operator = find(&symbols, Side::Input, &["spec", "rules", "operator"]);
    assert_eq!(operator.value_type, Some(&Symbol::new("Pulumi.Crds.Shop.V1Beta1", "GadgetSpecRulesOperator")));
    let constants = &symbols.enums[operator.member.target.as_ref().unwrap()].constants;
    assert_eq!(constants.iter().map(|(_, name)| name).collect::<Vec<_>>(), ["In", "Equals_"]);
}
