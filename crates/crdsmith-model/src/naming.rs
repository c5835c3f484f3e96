//! How crd2pulumi spells the names of types, and what every language can spell.

use crate::crd2pulumi;

/// No wish is longer than this many bytes, however deep its path. Those of real CRDs reach 212.
pub(crate) const LONGEST_NAME: usize = 400;

/// Whether every target language takes the character inside an identifier, and none normalises it to another.
pub fn is_letter_or_digit(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c,
            'À'..='Ö' | 'Ø'..='ö' | 'ø'..='į' | 'Ĵ'..='ľ' | 'Ł'..='ň' | 'Ŋ'..='ž' | 'Α'..='Ρ' | 'Σ'..='Ω' | 'α'..='ω'
            | 'Ѐ'..='џ' | 'ぁ'..='ゔ' | 'ァ'..='ヺ' | '一'..='龥' | '가'..='힣')
}

/// Appends the words of `text` run together, each with a capital: `apps_incoming` gives `AppsIncoming`.
pub fn push_capitalised(name: &mut String, text: &str) {
    for word in text.split(|c| !is_letter_or_digit(c)) {
        let mut rest = word.chars();
        name.extend(rest.next().into_iter().flat_map(char::to_uppercase));
        name.push_str(rest.as_str());
    }
}

/// Six hexadecimal digits that depend on `text` alone. They appear in generated names, so they can never change.
pub fn tag(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..6].to_owned()
}

/// `name`, or if it has more than `most` bytes, its two ends around a tag of the whole.
pub fn shortened(name: String, most: usize) -> String {
    if name.len() <= most {
        return name;
    }
    let tag = tag(&name);
    let end = most.saturating_sub(tag.len() + 1) / 2;
    let (head, tail) = (name.floor_char_boundary(end), name.ceil_char_boundary(name.len() - end));
    format!("{}X{tag}{}", &name[..head], &name[tail..])
}

/// The name of the type of `key`, a property of the type `parent`.
pub(crate) fn nested(parent: &str, key: &str) -> String {
    let mut name = String::with_capacity(parent.len() + key.len());
    name.push_str(parent);
    match crd2pulumi::special_word(key) {
        Some(word) => name.push_str(word),
        None => push_capitalised(&mut name, key),
    }
    if name.len() == parent.len() {
        name.push_str("Value");
    }
    shortened(name, LONGEST_NAME)
}

/// The provider takes these seven keys with underscores, at any depth, and gives them back that way.
pub fn respelled(key: &str) -> Option<&'static str> {
    Some(match key.strip_prefix("x-kubernetes-")? {
        "embedded-resource" => "x_kubernetes_embedded_resource",
        "int-or-string" => "x_kubernetes_int_or_string",
        "list-map-keys" => "x_kubernetes_list_map_keys",
        "list-type" => "x_kubernetes_list_type",
        "map-type" => "x_kubernetes_map_type",
        "preserve-unknown-fields" => "x_kubernetes_preserve_unknown_fields",
        "validations" => "x_kubernetes_validations",
        _ => return None,
    })
}
