//! Makes the tree that the `cel` crate evaluates, so that it gives the server's results and keeps to a budget.

use std::mem::take;

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, SelectExpr, operators as standard};

use super::tree::{self, call};
use super::{OLD_SELF, library, operators};

/// The error completes "the rule is not checked, because ...".
pub(super) fn rewrite(mut tree: IdedExpr) -> Result<IdedExpr, String> {
    rewrite_in_place(&mut tree)?;
    Ok(tree)
}

fn rewrite_in_place(tree: &mut IdedExpr) -> Result<(), String> {
    if let Some(feature) = unsupported_feature(&tree.expr) {
        return Err(format!("crdsmith cannot evaluate {feature}"));
    }
    tree::children(tree).into_iter().try_for_each(rewrite_in_place)?;
    *tree = match take(&mut tree.expr) {
        Expr::Select(select) => rewrite_select(select),
        Expr::Call(call) => rewrite_call(call),
        Expr::Comprehension(comprehension) => rewrite_loop(comprehension),
        other => tree::node(other),
    };
    Ok(())
}

fn unsupported_feature(expr: &Expr) -> Option<String> {
    let is_optional = |entry: &EntryExpr| matches!(entry, EntryExpr::MapEntry(entry) if entry.optional);
    match expr {
        Expr::Call(call) if !library::can_evaluate(&call.func_name) => Some(format!("`{}()`", call.func_name)),
        Expr::List(list) if !list.optional_indices.is_empty() => Some("`[?item]`".to_owned()),
        Expr::Map(map) if map.entries.iter().any(|entry| is_optional(&entry.expr)) => {
            Some("`{?key: value}`".to_owned())
        }
        Expr::Struct(_) | Expr::Unspecified => Some("a message literal".to_owned()),
        _ => None,
    }
}

/// The crate's `a.b` copies `b` and gives `false` if `a` is no map. Its `a["b"]` does neither.
fn rewrite_select(select: SelectExpr) -> IdedExpr {
    let function = match (select.test, may_be_optional(&select.operand)) {
        (true, false) => return tree::node(Expr::Select(select)),
        (true, true) => operators::HAS,
        (false, true) => operators::INDEX,
        (false, false) => standard::INDEX,
    };
    call(function, [*select.operand, tree::string(&select.field)])
}

fn rewrite_call(mut original: CallExpr) -> IdedExpr {
    let replacement = match original.func_name.as_str() {
        standard::ADD => return call(operators::WEIGH, [tree::node(Expr::Call(original))]),
        standard::EQUALS => operators::EQUALS,
        standard::NOT_EQUALS => operators::NOT_EQUALS,
        standard::IN => operators::IN,
        standard::OPT_INDEX | standard::OPT_SELECT => operators::OPTIONAL_INDEX,
        standard::INDEX if original.args.first().is_some_and(may_be_optional) => operators::INDEX,
        _ => return tree::node(Expr::Call(original)),
    };
    original.func_name = replacement.to_owned();
    tree::node(Expr::Call(original))
}

/// Takes a tree that is already rewritten.
fn may_be_optional(tree: &IdedExpr) -> bool {
    match &tree.expr {
        Expr::Ident(name) => name == OLD_SELF,
        Expr::Call(call) => call.func_name != standard::INDEX,
        Expr::Comprehension(_) => true,
        _ => false,
    }
}

/// Charges each turn of the loop to the budget. In `all` and `exists`, an error counts only if no item decides the
/// result, while the crate would stop at the first error.
fn rewrite_loop(mut comprehension: Box<ComprehensionExpr>) -> IdedExpr {
    let ComprehensionExpr { accu_var, loop_cond, loop_step, result, .. } = &mut *comprehension;
    let cost = tree::integer(tree::size(loop_step) as i64);
    *loop_cond = call(operators::TURN, [cost, take(loop_cond)]);
    let is_logical = |step: &CallExpr| matches!(&*step.func_name, standard::LOGICAL_AND | standard::LOGICAL_OR);
    if matches!(&loop_step.expr, Expr::Call(step) if is_logical(step)) {
        *loop_step = call(operators::DEFER_ERROR, [tree::variable(accu_var), take(loop_step)]);
        *result = call(operators::RAISE_ERROR, [take(result)]);
    }
    tree::node(Expr::Comprehension(comprehension))
}
