//! Prints the types that have the same shape as another type, as aliases of that type.

use crdsmith_emit::Code;
use crdsmith_model::TypeId;

use super::{enumeration, syntax};
use crate::lowered::{GoPackage, TypeIdentifiers};

/// One line of a `type` block: `<alias><suffix> = <target><suffix>`.
struct AliasLine<'a> {
    alias: &'a str,
    target: &'a str,
    suffix: &'static str,
}

impl AliasLine<'_> {
    fn left_width(&self) -> usize {
        self.alias.chars().count() + self.suffix.len()
    }
}

pub(super) fn declare_all(code: &mut Code, package: &GoPackage<'_>, aliases: &[TypeId]) {
    if aliases.is_empty() {
        return;
    }
    let content = if package.api.strict { "fields or values" } else { "fields" };
    code.line(format_args!("// Each of the following types has the {content} of another, and is an alias of it.\n"));
    for &id in aliases {
        let alias = &package.names[id];
        let choices = &package.api[id].choices;
        declare(code, alias, &package.names[alias.declaration], choices.is_none());
        if let Some(choices) = choices {
            enumeration::constants(code, alias, choices);
        }
    }
}

/// Aliases the plain type, its `Args`, input and output, and the same for each of its containers.
fn declare(code: &mut Code, alias: &TypeIdentifiers<'_>, target: &TypeIdentifiers<'_>, is_struct: bool) {
    let mut lines = Vec::with_capacity(7);
    let suffixes: &[&str] = if is_struct { &["", "Args", "Input", "Output"] } else { &["", "Input", "Output"] };
    lines.extend(suffixes.iter().map(|&suffix| AliasLine { alias: &alias.name, target: &target.name, suffix }));

    let mut pointer_function = None;
    for container in &alias.containers {
        let (alias, target) = (&*container.stem, target.stem(&container.wrappers));
        if !container.is_pointer() {
            lines.push(AliasLine { alias, target, suffix: "" });
        } else if is_struct {
            // `FooPtr` is a function and not a type, so its alias is a variable.
            pointer_function = Some((alias, target));
        }
        lines.extend(["Input", "Output"].map(|suffix| AliasLine { alias, target, suffix }));
    }

    let widest = lines.iter().map(AliasLine::left_width).max().unwrap_or_default();
    code.block("type (", ")\n", |code| {
        for line in &lines {
            code.line_with(|text| {
                text.extend([line.alias, line.suffix]);
                syntax::end_column(text, widest - line.left_width());
                text.extend(["= ", line.target, line.suffix]);
            });
        }
    });
    if let Some((alias, target)) = pointer_function {
        code.join(&["var ", alias, " = ", target, "\n"]);
    }
}
