//! Shortens a long list of warnings for a person.

use std::collections::BTreeMap;

use crate::codes::Code;
use crate::diagnostic::Diagnostic;

/// Up to this many warnings of one code are all shown.
const MAX_UNGROUPED: usize = 5;
/// How many warnings of a larger group are shown.
const EXAMPLES: usize = 3;

/// The warnings, with those of one code together, and then every error.
///
/// Of many warnings with one code, the first few stay, and one more warning counts the rest.
pub fn grouped<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
    let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(|diagnostic| diagnostic.is_error());
    let mut groups = BTreeMap::<&Code, Vec<&Diagnostic>>::new();
    for warning in warnings {
        groups.entry(&warning.code).or_default().push(warning);
    }
    let mut shown = Vec::new();
    for (code, group) in groups {
        // `validate` must name everything that it has not checked, and has merged the repeats already.
        let is_about_unchecked = [crate::codes::UNCHECKED_KIND, crate::codes::UNCHECKED_RULE].contains(code);
        if group.len() <= MAX_UNGROUPED || is_about_unchecked {
            shown.extend(group.into_iter().cloned());
            continue;
        }
        let message = format!("{} more warnings of this kind are not shown", group.len() - EXAMPLES);
        shown.extend(group.into_iter().take(EXAMPLES).cloned());
        shown.push(Diagnostic::warning(code.clone(), message, "`--format json` prints every warning"));
    }
    shown.extend(errors.into_iter().cloned());
    shown
}
