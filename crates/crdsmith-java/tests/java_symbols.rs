//! What the Java back end says that it calls a Kind and its properties.

#![expect(clippy::unwrap_used)]

use crdsmith_emit::{Exports, Release, Symbol, Symbols};
use crdsmith_java::Java;
use crdsmith_model::{Links, Member, Module, Options, Side};

const API_VERSION: &str = "shop.example.com/v1";
const TYPES: &str = "com.pulumi.kubernetes.shop.example.com_v1";

fn widget_symbols(strict: bool) -> Symbols {
    let parsed = crdsmith_schema::parse(include_bytes!("widget.yaml"));
    let member = Member { definition: &parsed.definitions[0].definition, links: &Links::default() };
    let module = Module::build([member], &Options { strict, ..Options::default() });
    crdsmith_java::emitter(&Java::default(), &Release::default()).unwrap().symbols("shop", &module, &Exports::new())
}

/// A property in the form `Class.method: Type`.
fn describe(symbols: &Symbols, side: Side, path: &[&str]) -> String {
    let found = symbols.property(API_VERSION, "Widget", side, path).unwrap();
    format!("{}.{}: {}", found.owner.name, found.member.name, found.member.spelled_type)
}

#[test]
fn a_resource_and_its_arguments_share_a_package() {
    let symbols = widget_symbols(false);
    let widget = symbols.resource(API_VERSION, "Widget").unwrap();
    assert_eq!(widget.class.symbol, Symbol::new("com.pulumi.crds.shop.example.com_v1", "Widget"));
    assert_eq!(widget.args.symbol, Symbol::new("com.pulumi.crds.shop.example.com_v1", "WidgetArgs"));
    assert!(widget.args.member("status").is_none());
    assert!(widget.args.member("id").is_none() && widget.class.member("id").is_none());
}

#[test]
fn inputs_have_their_final_names() {
    let symbols = widget_symbols(false);
    let input = |path: &[&str]| describe(&symbols, Side::Input, path);
    assert_eq!(input(&["spec", "class"]), "WidgetSpecArgs.class_: String");
    assert_eq!(input(&["spec", "maxsize"]), "WidgetSpecArgs.maxsize: Integer");
    assert_eq!(input(&["spec", "max-size"]), "WidgetSpecArgs.max_size: Integer");
    assert_eq!(input(&["spec", "ports"]), "WidgetSpecArgs.ports: List<WidgetSpecPortsArgs>");
    assert_eq!(input(&["spec", "ports", "protocol"]), "WidgetSpecPortsArgs.protocol: String");
    let spec = symbols.property(API_VERSION, "Widget", Side::Input, &["spec"]).unwrap();
    assert_eq!(spec.value_type, Some(&Symbol::new(format!("{TYPES}.inputs"), "WidgetSpecArgs")));
}

#[test]
fn outputs_have_the_types_of_their_getters() {
    let symbols = widget_symbols(true);
    let output = |path: &[&str]| describe(&symbols, Side::Output, path);
    assert_eq!(output(&["status"]), "Widget.status: Output<Optional<WidgetStatus>>");
    assert_eq!(output(&["status", "ready"]), "WidgetStatus.ready: Optional<Boolean>");
    assert_eq!(output(&["spec", "class"]), "WidgetSpec.class_: String");
    assert_eq!(output(&["spec", "ports"]), "WidgetSpec.ports: List<WidgetSpecPorts>");
    assert_eq!(output(&["spec", "ports", "protocol"]), "WidgetSpecPorts.protocol: Optional<String>");
}

#[test]
fn strict_inputs_have_enums_and_required_members() {
    let symbols = widget_symbols(true);
    let input = |path: &[&str]| symbols.property(API_VERSION, "Widget", Side::Input, path).unwrap();
    assert!(input(&["spec", "class"]).member.required && !input(&["spec", "ports"]).member.required);
    assert_eq!(input(&["spec", "max-size"]).member.spelled_type, "Double");

    let protocol = &symbols.enums[input(&["spec", "ports", "protocol"]).member.target.as_ref().unwrap()];
    assert_eq!(protocol.symbol, Symbol::new(format!("{TYPES}.enums"), "WidgetSpecPortsProtocol"));
    let constants: Vec<_> = protocol.constants.iter().map(|(_, name)| name).collect();
    assert_eq!(constants, ["TCP", "Http2"]);
}
