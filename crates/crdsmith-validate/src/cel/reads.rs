//! Finds the fields that an expression depends on. A rule that reads no unknown value can be checked in a preview.

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{Expr, operators};

use super::{OLD_SELF, SELF, tree};
use crate::node::Node;

/// A path from `self` or `oldSelf`.
#[derive(Clone, Debug)]
pub(crate) struct Read {
    pub is_of_old_self: bool,
    pub path: Vec<Selector>,
    pub extent: Extent,
}

impl Read {
    /// The schema of the value that is read, if `start` is the schema of `self`.
    pub fn end_in<'n>(&self, start: &'n Node) -> Option<&'n Node> {
        self.path.iter().try_fold(start, |node, selector| match selector {
            Selector::Field(name) => node.field(name),
            Selector::Any => node.items.as_deref().or(node.map_values()),
        })
    }
}

/// How much of a value matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// As in `has(self.tls)`.
    Presence,
    /// The keys of a map or the length of a list, as in `size(self.ports)`.
    Keys,
    Whole,
}

#[derive(Clone, Debug)]
pub(crate) enum Selector {
    Field(String),
    /// Any item of a list, or any value of a map.
    Any,
}

pub(super) fn reads(tree: &IdedExpr) -> Vec<Read> {
    let root = |name: &'static str| {
        (name, Some(Read { is_of_old_self: name == OLD_SELF, path: Vec::new(), extent: Extent::Whole }))
    };
    let mut finder = Finder { variables: vec![root(SELF), root(OLD_SELF)], found: Vec::new() };
    finder.consume(tree);
    finder.found
}

struct Finder<'t> {
    /// The variables in scope, innermost last, and the path that each stands for.
    variables: Vec<(&'t str, Option<Read>)>,
    found: Vec<Read>,
}

impl<'t> Finder<'t> {
    /// Records that the whole value of the expression matters.
    fn consume(&mut self, tree: &'t IdedExpr) {
        let read = self.path_of(tree);
        self.found.extend(read);
    }

    fn record(&mut self, read: Option<Read>, extent: Extent) {
        self.found.extend(read.map(|read| Read { extent, ..read }));
    }

    /// The path that the expression stands for, if it only selects. Otherwise its reads are recorded.
    fn path_of(&mut self, tree: &'t IdedExpr) -> Option<Read> {
        match &tree.expr {
            Expr::Ident(name) => return self.variables.iter().rfind(|(known, _)| *known == name.as_str())?.1.clone(),
            Expr::Select(select) => {
                let read = extended(self.path_of(&select.operand), Selector::Field(select.field.clone()));
                if !select.test {
                    return read;
                }
                self.record(read, Extent::Presence);
            }
            Expr::Call(call) => match (call.func_name.as_str(), tree::operands(call).collect::<Vec<_>>().as_slice()) {
                (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, &[container, key]) => {
                    self.consume(key);
                    let selector = tree::string_value(key).map_or(Selector::Any, |key| Selector::Field(key.to_owned()));
                    return extended(self.path_of(container), selector);
                }
                ("size", &[container]) => {
                    let read = self.path_of(container);
                    self.record(read, Extent::Keys);
                }
                (_, operands) => operands.iter().for_each(|operand| self.consume(operand)),
            },
            Expr::Comprehension(comprehension) => {
                let range = self.path_of(&comprehension.iter_range);
                self.record(range.clone(), Extent::Keys);
                self.consume(&comprehension.accu_init);
                self.variables.push((&comprehension.accu_var, None));
                self.variables.push((&comprehension.iter_var, extended(range, Selector::Any)));
                self.consume(&comprehension.loop_step);
                self.variables.pop();
                self.consume(&comprehension.result);
                self.variables.pop();
            }
            Expr::List(list) => list.elements.iter().for_each(|item| self.consume(item)),
            Expr::Map(map) => {
                map.entries.iter().flat_map(|entry| tree::entry_parts(&entry.expr)).for_each(|part| self.consume(part));
            }
            Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => {}
        }
        None
    }
}

fn extended(read: Option<Read>, selector: Selector) -> Option<Read> {
    let mut read = read?;
    read.path.push(selector);
    Some(read)
}
