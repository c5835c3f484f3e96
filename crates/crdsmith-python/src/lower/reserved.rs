//! The names that a class or a member cannot have, and the external names that they may shadow.

use crate::lowered::{ExternalName, ExternalNames};

/// The keywords that a class could clash with, since the name of a class starts with a capital.
pub(super) const CAPITALISED_KEYWORDS: [&str; 3] = ["False", "None", "True"];

pub(crate) fn is_keyword(name: &str) -> bool {
    matches!(name, "False" | "None" | "True" | "and" | "as" | "assert" | "async" | "await" | "break" | "class")
        || matches!(name, "continue" | "def" | "del" | "elif" | "else" | "except" | "finally" | "for" | "from")
        || matches!(name, "global" | "if" | "import" | "in" | "is" | "lambda" | "nonlocal" | "not" | "or" | "pass")
        || matches!(name, "raise" | "return" | "try" | "while" | "with" | "yield")
}

/// Whether no member may have the name. That goes for keywords, for Python 2's keywords, which crd2pulumi avoids, and
/// for the names that the body of a class or Pulumi's runtime needs.
pub(super) fn is_reserved_member(name: &str) -> bool {
    is_keyword(name)
        || matches!(name, "exec" | "print" | "pulumi")
        || matches!(name, "_pulumi_input_type" | "_pulumi_output_type" | "_translate_property")
        || (name.starts_with('_') && ExternalName::all().any(|external| external.private_spelling() == name))
}

/// The members of `pulumi.CustomResource` other than `id` and `urn`, and the results of [`renamed_keyword`].
pub(crate) fn is_reserved_on_resources(name: &str) -> bool {
    matches!(name, "get" | "get_provider" | "translate_input_property" | "translate_output_property")
        || matches!(name, "pulumi_resource_name" | "pulumi_resource_type" | "pulumi_type")
        || matches!(name, "_aliases" | "_get_providers" | "_name" | "_plugin_download_url" | "_protect")
        || matches!(name, "_provider" | "_providers" | "_transformations" | "_type" | "_version")
        || matches!(name, "opts_" | "resource_name_")
}

/// The keyword for a member whose name is already a parameter of every resource's constructor.
pub(crate) fn renamed_keyword(member: &str) -> Option<&'static str> {
    match member {
        "opts" => Some("opts_"),
        "resource_name" => Some("resource_name_"),
        _ => None,
    }
}

/// The external names that are shadowed in a module whose classes and members have the `declared` names.
pub(super) fn shadowed_by<'n>(declared: impl IntoIterator<Item = &'n str>) -> ExternalNames {
    let spellings: Vec<(ExternalName, &str)> =
        ExternalName::all().map(|external| (external, external.usual_spelling())).collect();
    let mut shadowed = ExternalNames::default();
    for name in declared {
        if let Some((external, _)) = spellings.iter().find(|(_, spelling)| *spelling == name) {
            shadowed = shadowed.with(*external);
        }
    }
    shadowed
}
