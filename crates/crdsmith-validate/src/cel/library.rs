//! The functions that Kubernetes offers to a CRD's rules.

use std::sync::LazyLock;

use kube_cel::KubeCelExt;
use kube_cel::cel::common::ast::{CallExpr, Expr};
use kube_cel::cel::{Context, ExecutionError, FunctionContext, ResolveResult, Value};

use super::evaluation::charge_for;
use super::types::Type;
use super::{corrections, operators, tree};

/// The names of the functions, by the type of their result.
const FUNCTIONS: [(Type<'static>, &str); 5] = [
    (
        Type::Bool,
        "bool contains containsCIDR containsIP endsWith hasValue ip.isCanonical isCIDR isGlobalUnicast isGreaterThan \
         isIP isInteger isLessThan isLinkLocalMulticast isLinkLocalUnicast isLoopback isQuantity isSemver isSorted \
         isURL isUnspecified matches sets.contains sets.equivalent sets.intersects startsWith",
    ),
    (
        Type::Int,
        "asInteger compareTo family getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear getHours \
         getMilliseconds getMinutes getMonth getSeconds indexOf int lastIndexOf major minor patch prefixLength sign size",
    ),
    (
        Type::String,
        "charAt find format getEscapedPath getHost getHostname getPort getScheme join lowerAscii replace string \
         strings.quote substring trim upperAscii",
    ),
    (Type::Duration, "duration"),
    (
        Type::Dyn,
        "add asApproximateFloat bytes cidr distinct double dyn findAll first flatten format.byte format.date \
         format.datetime format.dns1035Label format.dns1035LabelPrefix format.dns1123Label format.dns1123LabelPrefix \
         format.dns1123Subdomain format.dns1123SubdomainPrefix format.labelValue format.named format.qualifiedName \
         format.uri format.uuid getQuery ip last lists.range masked max min optional.none optional.of \
         optional.ofNonZeroValue or orValue quantity reverse semver slice sort split sub sum timestamp type uint url \
         validate value",
    ),
];

/// Kubernetes has these too. A rule that uses one is reported as not checked.
pub(super) const UNSUPPORTED: [&str; 5] =
    ["optional.unwrap", "sortBy", "transformMap", "transformMapEntry", "unwrapOpt"];

/// The names that stand for types, as in `type(self) == string`.
pub(super) const TYPE_NAMES: &str = "bool bytes double google.protobuf.Duration google.protobuf.Timestamp int list map \
    null_type optional_type string type uint";

/// The functions as the crates have them.
static UNCORRECTED: LazyLock<Context<'static>> = LazyLock::new(|| Context::default().with_all());

/// What rules are evaluated in.
pub(super) static CONTEXT: LazyLock<Context<'static>> = LazyLock::new(|| {
    let mut context = Context::empty();
    for (name, _) in functions() {
        context.add_function(name, call_function);
    }
    operators::register(&mut context);
    for name in TYPE_NAMES.split(' ') {
        context.add_variable_from_value(name, corrections::type_named(name));
    }
    context
});

fn functions() -> impl Iterator<Item = (&'static str, Type<'static>)> {
    FUNCTIONS.into_iter().flat_map(|(result, names)| names.split(' ').map(move |name| (name, result.clone())))
}

/// The type of a function's result, or `None` if Kubernetes has no such function.
pub(super) fn result_of(name: &str) -> Option<Type<'static>> {
    let unsupported = || UNSUPPORTED.contains(&name).then_some(Type::Dyn);
    functions().find(|(known, _)| *known == name).map(|(_, result)| result).or_else(unsupported)
}

/// The parser names an operator after its symbols, as in `_+_`.
pub(super) fn is_operator(name: &str) -> bool {
    !name.starts_with(|c: char| c.is_ascii_alphabetic())
}

pub(super) fn can_evaluate(name: &str) -> bool {
    is_operator(name) || functions().any(|(known, _)| known == name)
}

/// The receiver of a call, if any, and then its arguments. Their sizes are charged to the budget.
pub(super) fn evaluate_operands(call: &FunctionContext) -> Result<Vec<Value>, ExecutionError> {
    let arguments = call.args.iter().map(|argument| call.ptx.resolve(argument));
    let operands = call.this.clone().map(Ok).into_iter().chain(arguments).collect::<Result<Vec<_>, _>>()?;
    operands.iter().try_for_each(charge_for)?;
    Ok(operands)
}

fn call_function(call: &FunctionContext) -> ResolveResult {
    // The alternative is evaluated only if it is needed.
    if matches!(call.name, "or" | "orValue")
        && let Some(receiver) = &call.this
        && let Some(Some(present)) = operators::as_optional(receiver)
    {
        return Ok(if call.name == "or" { receiver } else { present }.clone());
    }
    let operands = evaluate_operands(call)?;
    // The crate gives a format or null, where the server gives an optional.
    if call.name == "format.named" {
        let format = call_uncorrected(call.name, false, operands)?;
        return Ok(operators::optional(Some(format).filter(|format| *format != Value::Null)));
    }
    corrections::call(call.name, &operands)
        .unwrap_or_else(|| call_uncorrected(call.name, call.this.is_some(), operands))
}

fn call_uncorrected(name: &str, is_method: bool, operands: Vec<Value>) -> ResolveResult {
    let mut scope = UNCORRECTED.new_inner_scope();
    let mut args = Vec::new();
    for (index, operand) in operands.into_iter().enumerate() {
        let variable = format!("operand{index}");
        args.push(tree::variable(&variable));
        scope.add_variable_from_value(variable, operand);
    }
    let target = is_method.then(|| Box::new(args.remove(0)));
    scope.resolve(&tree::node(Expr::Call(CallExpr { func_name: name.to_owned(), target, args })))
}
