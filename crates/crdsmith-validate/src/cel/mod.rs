//! CEL expressions as an API server runs them.
//!
//! The `cel` and `kube-cel` crates parse and evaluate. Where they differ from the server, the syntax tree is rewritten
//! to call a function of this module:
//!
//! | File | Job |
//! |---|---|
//! | `source` | respells the text where the parser would misread it |
//! | `expand` | spells out what the parser does not know: escaped field names, namespaces and newer macros |
//! | `types` | finds what the server's compiler would refuse |
//! | `reads` | finds the fields that an expression depends on |
//! | `rewrite` | makes the tree that is evaluated |
//! | `library`, `operators`, `corrections` | the functions which that tree calls |
//! | `evaluation` | runs the tree within a budget |

mod corrections;
mod evaluation;
mod expand;
mod library;
mod operators;
mod reads;
mod rewrite;
mod source;
mod tree;
mod types;
mod values;

use std::sync::Arc;
use std::thread;

pub(crate) use evaluation::{Bindings, Budget, Failure};
use kube_cel::cel::IdedExpr;
use kube_cel::cel::parser::Parser;
pub(crate) use reads::{Extent, Selector};
pub(crate) use types::{Type, type_error};

use crate::memo::Memo;

/// Parsing and evaluating recurse, so these bound the stack. The longest rule in a large public catalog has 1,400 bytes.
const MAX_LENGTH: usize = 20_000;
const MAX_DEPTH: usize = 100;
/// The parser has a thread of its own, since it needs this much stack for the deepest text within `MAX_LENGTH`.
const PARSER_STACK: usize = 256 << 20;
/// An API server refuses more levels of brackets.
const MAX_NESTING: u16 = 250;

const SELF: &str = "self";
const OLD_SELF: &str = "oldSelf";

static PARSED: Memo<Result<Expression, ParseFailure>> = Memo::new(Expression::new);

pub(crate) struct Expression {
    /// As written, after `expand`.
    tree: IdedExpr,
    /// What is evaluated, or the reason why nothing can be.
    program: Result<IdedExpr, String>,
    pub reads: Vec<reads::Read>,
}

pub(crate) enum ParseFailure {
    /// An API server would refuse the expression too.
    Syntax(String),
    PastLimit,
    ParserFailed,
}

pub(crate) fn parse(text: &str) -> Arc<Result<Expression, ParseFailure>> {
    PARSED.get(text)
}

impl Expression {
    fn new(text: &str) -> Result<Self, ParseFailure> {
        if text.len() > MAX_LENGTH {
            return Err(ParseFailure::PastLimit);
        }
        thread::scope(|scope| {
            let parser = thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, || Self::parse(text));
            parser.ok().and_then(|parser| parser.join().ok()).unwrap_or(Err(ParseFailure::ParserFailed))
        })
    }

    fn parse(text: &str) -> Result<Self, ParseFailure> {
        let parser = Parser::new().enable_optional_syntax(true).max_recursion_depth(MAX_NESTING);
        let mut tree = parser.parse(&source::respell(text)).map_err(|errors| {
            ParseFailure::Syntax(errors.errors.into_iter().next().map(|error| error.msg).unwrap_or_default())
        })?;
        if tree::depth(&mut tree) > MAX_DEPTH {
            return Err(ParseFailure::PastLimit);
        }
        expand::expand(&mut tree);
        Ok(Self { reads: reads::reads(&tree), program: rewrite::rewrite(tree.clone()), tree })
    }

    /// Whether this is a transition rule, which compares an object with its previous state.
    pub fn uses_old_self(&self) -> bool {
        self.reads.iter().any(|read| read.is_of_old_self)
    }
}

impl ParseFailure {
    /// Completes "the rule is not checked, because ...".
    pub fn reason(&self) -> String {
        match self {
            Self::Syntax(error) => format!("it does not compile: {error}"),
            Self::PastLimit => format!("it has more than {MAX_LENGTH} bytes or {MAX_DEPTH} levels"),
            Self::ParserFailed => "the CEL parser failed".to_owned(),
        }
    }
}
