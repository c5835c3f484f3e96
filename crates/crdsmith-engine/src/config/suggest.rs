//! The "did you mean" for a misspelt name.

use crate::registry;

/// What to say to someone who typed `word` instead of one of the `known` names.
pub(super) fn suggestion(word: &str, known: &[&str]) -> String {
    let word = normalized(word);
    // `typescript` means `nodejs`, and `patch` means `no-patch`.
    let language = registry::languages().find(|language| language.synonyms.contains(&word.as_str()));
    let negation = format!("no{word}");
    let meant = match language {
        Some(language) => language.key.to_owned(),
        None if known.iter().any(|name| normalized(name) == negation) => negation,
        None => word,
    };
    let similarity = |name: &str| strsim::jaro_winkler(&meant, &normalized(name));
    match known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(name) if similarity(name) > 0.8 => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from `{}`", known.join("`, `")),
        None => "there are none".into(),
    }
}

/// `basePackage`, `base_package` and `base-package` become equal.
fn normalized(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "")
}
