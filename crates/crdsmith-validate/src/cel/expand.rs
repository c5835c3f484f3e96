//! Spells out what Kubernetes' CEL has and the `cel` crate's parser does not know.

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, Expr, operators as standard};

use super::tree::{self, bind, boolean, call, integer, list, variable};
use super::{library, operators};

/// No rule can name these variables.
const RESULT: &str = "@result";
const PAIR: &str = "@pair";
const OPTIONAL: &str = "@optional";

const RESERVED_WORDS: &str = "as break const continue else false for function if import in let loop namespace null package return true var \
     void while";

pub(super) fn expand(tree: &mut IdedExpr) {
    tree::children(tree).into_iter().for_each(expand);
    match &mut tree.expr {
        Expr::Select(select) => match dotted_name(&select.operand) {
            Some(package) if package == "google.protobuf" => *tree = variable(&format!("{package}.{}", select.field)),
            _ => select.field = unescape(&select.field),
        },
        Expr::Call(call) if call.func_name == standard::OPT_SELECT => {
            if let [_, field] = call.args.as_mut_slice() {
                *field = tree::string(&unescape(tree::string_value(field).unwrap_or_default()));
            }
        }
        Expr::Call(call) => {
            join_namespace(call);
            if let Some(expanded) = expand_macro(call) {
                *tree = expanded;
            }
        }
        _ => {}
    }
}

/// Such as `google.protobuf`.
fn dotted_name(tree: &IdedExpr) -> Option<String> {
    let Expr::Select(select) = &tree.expr else { return None };
    Some(format!("{}.{}", tree::variable_name(&select.operand)?, select.field))
}

/// A rule spells the property `max-age` as `max__dash__age`, and `namespace` as `__namespace__`.
fn unescape(field: &str) -> String {
    let field = field.trim_matches('`');
    let word = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    match word.filter(|word| RESERVED_WORDS.split(' ').any(|reserved| reserved == *word)) {
        Some(word) => word.to_owned(),
        None => field
            .replace("__dash__", "-")
            .replace("__dot__", ".")
            .replace("__slash__", "/")
            .replace("__underscores__", "__"),
    }
}

/// The parser takes `sets.contains(a, b)` as a method of a variable named `sets`.
fn join_namespace(call: &mut CallExpr) {
    if let Some(namespace) = call.target.as_deref().and_then(tree::variable_name) {
        let qualified = format!("{namespace}.{}", call.func_name);
        if library::result_of(&qualified).is_some() {
            (call.func_name, call.target) = (qualified, None);
        }
    }
}

fn expand_macro(macro_call: &CallExpr) -> Option<IdedExpr> {
    let receiver = macro_call.target.as_deref()?;
    let name = macro_call.func_name.as_str();
    match macro_call.args.as_slice() {
        [item, body] if matches!(name, "optMap" | "optFlatMap") => {
            let mapped = bind(tree::variable_name(item)?, call("value", [variable(OPTIONAL)]), body.clone());
            let if_present = if name == "optMap" { call("optional.of", [mapped]) } else { mapped };
            let is_present = call("hasValue", [variable(OPTIONAL)]);
            let choice = call(standard::CONDITIONAL, [is_present, if_present, variable(OPTIONAL)]);
            Some(bind(OPTIONAL, receiver.clone(), choice))
        }
        [key, value, bodies @ ..] => {
            loop_over_pairs(name, receiver, [tree::variable_name(key)?, tree::variable_name(value)?], bodies)
        }
        _ => None,
    }
}

/// Expands a macro with two variables, such as `self.all(key, value, key != value)`.
fn loop_over_pairs(name: &str, receiver: &IdedExpr, variables: [&str; 2], bodies: &[IdedExpr]) -> Option<IdedExpr> {
    let with_variables = |body: &IdedExpr| {
        let part = |index| call(standard::INDEX, [variable(PAIR), integer(index)]);
        bind(variables[0], part(0), bind(variables[1], part(1), body.clone()))
    };
    let result = || variable(RESULT);
    let add_if =
        |condition, addend| call(standard::CONDITIONAL, [condition, call(standard::ADD, [result(), addend]), result()]);
    let (start, step, end) = match (name, bodies) {
        ("all", [test]) => (boolean(true), call(standard::LOGICAL_AND, [result(), with_variables(test)]), result()),
        ("exists", [test]) => (boolean(false), call(standard::LOGICAL_OR, [result(), with_variables(test)]), result()),
        ("existsOne" | "exists_one", [test]) => {
            (integer(0), add_if(with_variables(test), integer(1)), call(standard::EQUALS, [result(), integer(1)]))
        }
        ("transformList", [item]) => (list([]), add_if(boolean(true), list([with_variables(item)])), result()),
        ("transformList", [test, item]) => {
            (list([]), add_if(with_variables(test), list([with_variables(item)])), result())
        }
        _ => return None,
    };
    Some(tree::node(Expr::Comprehension(Box::new(ComprehensionExpr {
        iter_range: call(operators::PAIRS, [receiver.clone()]),
        iter_var: PAIR.to_owned(),
        iter_var2: None,
        accu_var: RESULT.to_owned(),
        accu_init: start,
        loop_cond: boolean(true),
        loop_step: step,
        result: end,
    }))))
}
