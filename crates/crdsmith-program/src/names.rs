//! The names of resources, variables and imports.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::object::Object;

/// A variable takes no more words of a long name than this.
const MOST_WORDS: usize = 8;

/// How words make an identifier.
#[derive(Clone, Copy)]
pub enum Case {
    /// `webDeployment`
    Camel,
    /// `WebDeployment`
    Pascal,
    /// `web_deployment`
    Snake,
    /// `webdeployment`
    Lower,
}

impl Case {
    /// An identifier from any text: `cert_manager/v1` gives `certManagerV1`.
    pub fn of(self, text: &str) -> String {
        let mut words = words(text);
        if !words.first().is_some_and(|first| starts_with_letter(first)) {
            words.insert(0, "x".into());
        }
        self.join(&words)
    }

    pub(crate) fn join(self, words: &[String]) -> String {
        let cased = words.iter().enumerate().map(|(index, word)| match self {
            Self::Camel if index > 0 => capitalized(word),
            Self::Pascal => capitalized(word),
            _ => word.clone(),
        });
        cased.collect::<Vec<_>>().join(if matches!(self, Self::Snake) { "_" } else { "" })
    }
}

/// The text with a capital at its start, which is how Go and C# name the members of the official SDK.
pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The names that a program declares. A name that is taken gets a number.
#[derive(Default)]
pub struct Identifiers {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
    /// The alias of each imported path.
    pub imports: BTreeMap<String, String>,
}

impl Identifiers {
    /// `reserved` has the names that are not available, with spaces between them.
    pub fn new(reserved: &str) -> Self {
        Self { taken: reserved.split_whitespace().map(str::to_owned).collect(), ..Self::default() }
    }

    /// `wish`, or else `wish2`, `wish3` and so on.
    pub fn claim(&mut self, wish: &str) -> String {
        self.claim_with_separator(wish, "")
    }

    /// Imports `path`, and gives its alias.
    pub fn import(&mut self, path: &str, wish: &str) -> String {
        if let Some(alias) = self.imports.get(path) {
            return alias.clone();
        }
        let alias = self.claim_with_separator(wish, "_");
        self.imports.insert(path.to_owned(), alias.clone());
        alias
    }

    fn claim_with_separator(&mut self, wish: &str, separator: &str) -> String {
        let mut name = wish.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.last_numbers.entry(wish.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wish}{separator}{number}");
        }
        name
    }
}

/// Each resource is named after its object. Objects that share a name add their Kind, and then their namespace.
pub(crate) fn of_resources(objects: &[Object<'_>]) -> Vec<String> {
    let choices: Vec<[String; 3]> = objects.iter().map(resource_name_choices).collect();
    let mut counts = HashMap::<(usize, &String), usize>::new();
    for choice in choices.iter().flat_map(|choices| choices.iter().enumerate()) {
        *counts.entry(choice).or_default() += 1;
    }
    let mut taken = Identifiers::default();
    let mut names = Vec::new();
    for choices in &choices {
        let unshared = choices.iter().enumerate().find(|choice| counts[choice] == 1);
        names.push(taken.claim_with_separator(unshared.map_or(&choices[1], |(_, name)| name), "-"));
    }
    names
}

fn resource_name_choices(object: &Object<'_>) -> [String; 3] {
    let kind = words(&object.gvk.kind).join("-");
    let generated = || object.metadata("generateName").map(|prefix| prefix.strip_suffix('-').unwrap_or(prefix));
    let name = object.metadata("name").or_else(generated).filter(|name| !name.is_empty()).unwrap_or(&kind);
    // `::` separates the parts of a URN.
    let name = name.replace("::", "-");
    let with_kind = format!("{name}-{kind}");
    let with_namespace = format!("{}-{with_kind}", object.metadata("namespace").unwrap_or("default"));
    [name, with_kind, with_namespace]
}

/// The resource's name, and its Kind unless the name has it. There are at least two words, and a letter comes first.
pub(crate) fn of_variable(resource: &str, kind: &str) -> Vec<String> {
    let (mut name, kind) = (words(resource), words(kind));
    name.truncate(MOST_WORDS);
    let mut all = if !name.first().is_some_and(|first| starts_with_letter(first)) {
        [kind, name].concat()
    } else if name.windows(kind.len().max(1)).any(|part| part == kind) || name.contains(&kind.concat()) {
        name
    } else {
        [name, kind].concat()
    };
    if all.len() == 1 {
        all.push("resource".into());
    }
    all
}

fn starts_with_letter(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
}

/// The ASCII words of a name, in lowercase: `HTTPRoute` and `http-route` both give `http` and `route`.
fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()) {
        let bytes = part.as_bytes();
        let starts_word = |&at: &usize| {
            let precedes_lowercase = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[at].is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || precedes_lowercase)
        };
        let mut start = 0;
        for end in (1..part.len()).filter(starts_word).chain([part.len()]) {
            words.push(part[start..end].to_ascii_lowercase());
            start = end;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_is_an_identifier_of_two_words_or_more() {
        for (resource, kind, variable) in [
            ("web", "HTTPRoute", "webHttpRoute"),
            ("web-service", "Service", "webService"),
            ("my-configmap", "ConfigMap", "myConfigmap"),
            ("class", "Class", "classResource"),
            ("3scale", "Pod", "pod3scale"),
            ("日本", "Pod", "podResource"),
        ] {
            assert_eq!(Case::Camel.join(&of_variable(resource, kind)), variable);
        }
    }
}
