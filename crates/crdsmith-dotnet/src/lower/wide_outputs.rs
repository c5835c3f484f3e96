//! Warns of outputs that C# reads wrongly.
//!
//! Pulumi's runtime casts a number to `int` without a check, so an output of 5368709120 reads as -2147483648.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_emit::Warning;
use crdsmith_model::{Api, Field, Keyword, Role, Type};

/// A warning about the version's first `int64` output, unless `--strict` makes such outputs doubles.
pub(super) fn first(api: &Api<'_>) -> Option<Warning> {
    if api.strict {
        return None;
    }
    let mut outputs = api.types().filter(|(_, named)| named.role == Role::Plain && (named.is_output || named.is_body));
    let (id, field) = outputs.find_map(|(id, named)| Some((id, named.fields.iter().find(|field| is_int64(field))?)))?;
    let mut path = api.path(id);
    path.push(field.key);
    let diagnostic = Diagnostic::warning(
        codes::INT64_OUTPUT,
        "C# reads this and any other `int64` output as an `int`, so a value past 2147483647 is wrong",
        "pass `--strict`, which reads such outputs as `double`",
    );
    let diagnostic = diagnostic.with_config_help("set `strict = true`, which reads such outputs as `double`");
    Some(Warning::new(api[id].gvk, diagnostic.at_property(path.join("."))))
}

fn is_int64(field: &Field<'_>) -> bool {
    let mut facts = field.doc.facts.iter().chain(field.doc.element_facts);
    *field.ty.innermost() == (Type::Integer { wide: true })
        && facts.any(|fact| fact.keyword == Keyword::Format && &*fact.json == "\"int64\"")
}
