//! Prints the head of a module: the mark, and imports of exactly the words that its body uses.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use crdsmith_emit::{Code, MARK};
use crdsmith_model::Side;

use crate::{names, syntax};

pub(crate) const INDENT: &str = "    ";

/// A name that generated code uses and does not declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    Bool,
    Float,
    Int,
    Property,
    Staticmethod,
    Str,
    Mapping,
    Sequence,
    Any,
    Literal,
    Optional,
    TypedDict,
    Union,
    Overload,
    NotRequired,
    This,
    Undeclared,
    Pulumi,
    Meta,
    Utilities,
    Inputs,
    Outputs,
}

/// In the order of [`Word`]: the module that it is imported from by name, and its spelling where a class or a member
/// hides it. Otherwise it has no underscore, unless it is one of the modules at the end.
const WORDS: [(&str, &str); 22] = [
    ("builtins", "_bool"),
    ("builtins", "_float"),
    ("builtins", "_int"),
    ("builtins", "_property"),
    ("builtins", "_staticmethod"),
    ("builtins", "_str"),
    ("collections.abc", "_Mapping"),
    ("collections.abc", "_Sequence"),
    ("typing", "_Any"),
    ("typing", "_Literal"),
    ("typing", "_Optional"),
    ("typing", "_TypedDict"),
    ("typing", "_Union"),
    ("typing", "_overload"),
    ("typing_extensions", "_NotRequired"),
    ("", "_self"),
    ("", "_undeclared"),
    ("", "_pulumi"),
    ("", "_meta"),
    ("", "_utilities"),
    ("", "_inputs"),
    ("", "_outputs"),
];

impl Word {
    pub fn is_private_spelling(name: &str) -> bool {
        name.starts_with('_') && WORDS.iter().any(|(_, private)| *private == name)
    }
}

/// The words of one module, as sets of bits.
pub(crate) struct Words {
    hidden: u32,
    used: Cell<u32>,
    /// The imports of other versions' types, after their leading dots.
    versions: RefCell<BTreeSet<String>>,
}

impl Words {
    /// `names` are those of the module's classes and of their members.
    pub fn beside<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let hideable = &WORDS[..Word::Pulumi as usize];
        let hidden = names.into_iter().filter_map(|name| hideable.iter().position(|(_, word)| &word[1..] == name));
        let hidden = hidden.fold(u32::MAX << Word::Meta as u32, |all, index| all | 1 << index);
        Self { hidden, used: Cell::new(0), versions: RefCell::default() }
    }

    /// The word's spelling in this module, which will import it.
    pub fn get(&self, word: Word) -> &'static str {
        self.used.set(self.used.get() | 1 << word as u32);
        let private = WORDS[word as usize].1;
        if self.is_hidden(word as usize) { private } else { &private[1..] }
    }

    /// The name of the module that has another version's types, which this one will import.
    pub fn version(&self, home: &str, side: Side) -> String {
        let alias = names::alias(home, side);
        self.versions.borrow_mut().insert(format!(
            "{home}.{} import {} as {alias}",
            names::package(side),
            names::BUILT_IN
        ));
        alias
    }

    pub fn is_used(&self, word: Word) -> bool {
        self.used.get() & 1 << word as u32 != 0
    }

    fn is_hidden(&self, index: usize) -> bool {
        self.hidden & 1 << index != 0
    }

    /// Prints the imports, up to that of `_utilities`, which is in the package that `root` leads to.
    pub fn import(&self, code: &mut Code, root: &str) {
        code.line("from __future__ import annotations");
        code.blank();
        ["builtins", "collections.abc", "typing"].into_iter().for_each(|module| self.import_from(code, module));
        code.blank();
        if self.is_used(Word::Pulumi) {
            code.line("import pulumi");
        }
        if self.is_used(Word::Meta) {
            code.line("import pulumi_kubernetes.meta.v1 as _meta");
        }
        self.import_from(code, "typing_extensions");
        code.blank();
        if self.is_used(Word::Utilities) {
            code.join(&["from ", root, " import _utilities"]);
        }
        self.versions.borrow().iter().for_each(|import| code.join(&["from ", root, import]));
    }

    fn import_from(&self, code: &mut Code, module: &str) {
        let used = |&(index, (from, _)): &(usize, &(&str, &str))| *from == module && self.used.get() & 1 << index != 0;
        let import = |(index, (_, private)): (usize, &(&str, &str))| match &private[1..] {
            name if self.is_hidden(index) => Some(format!("{name} as {private}")),
            name => (module != "builtins").then(|| name.to_owned()),
        };
        let names: Vec<_> = WORDS.iter().enumerate().filter(used).filter_map(import).collect();
        if !names.is_empty() {
            code.join(&["from ", module, " import ", &names.join(", ")]);
        }
    }
}

/// Starts a module with the mark and a docstring.
pub(crate) fn start(doc: &str) -> Code {
    let mut code = Code::new(INDENT);
    code.join(&["# ", MARK]);
    syntax::doc(&mut code, doc);
    code.blank();
    code
}

/// Leaves the two empty lines that stand around a class.
pub(crate) fn gap(code: &mut Code) {
    code.blank();
    code.line("");
}
