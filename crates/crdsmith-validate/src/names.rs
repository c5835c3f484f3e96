//! Kubernetes' rules for names.

/// A syntax for names, and its description for a user.
#[derive(Clone, Copy)]
pub(crate) struct NameRule {
    pub accepts: fn(&str) -> bool,
    pub help: &'static str,
}

pub(crate) const DNS_LABEL: NameRule = NameRule {
    accepts: |text| text.len() <= 63 && is_dns_word(text),
    help: "use at most 63 lowercase letters, digits and `-`, with a letter or digit at each end",
};

pub(crate) const DNS_LABEL_FROM_LETTER: NameRule = NameRule {
    accepts: |text| (DNS_LABEL.accepts)(text) && text.starts_with(|c: char| c.is_ascii_lowercase()),
    help: "use at most 63 lowercase letters, digits and `-`; start with a letter, and end with a letter or digit",
};

pub(crate) const DNS_SUBDOMAIN: NameRule = NameRule {
    accepts: |text| text.len() <= 253 && text.split('.').all(is_dns_word),
    help: "use at most 253 lowercase letters, digits, `-` and `.`, with a letter or digit at each end",
};

pub(crate) const KIND: NameRule = NameRule {
    accepts: |text| (DNS_LABEL_FROM_LETTER.accepts)(&text.to_ascii_lowercase()),
    help: "use at most 63 letters, digits and `-`; start with a letter, and end with a letter or digit",
};

/// The least that any object's name must satisfy.
pub(crate) const PATH_SEGMENT: NameRule = NameRule {
    accepts: |text| !matches!(text, "." | "..") && !text.contains(['/', '%']),
    help: "a name cannot be `.` or `..`, or contain `/` or `%`",
};

pub(crate) const LABEL_VALUE: NameRule = NameRule {
    accepts: |text| text.is_empty() || is_label_word(text),
    help: "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
};

/// The key of a label or an annotation, or a finalizer.
pub(crate) const QUALIFIED_NAME: NameRule = NameRule {
    accepts: |text| match text.split_once('/') {
        Some((prefix, name)) => (DNS_SUBDOMAIN.accepts)(prefix) && is_label_word(name),
        None => is_label_word(text),
    },
    help: "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end, after an optional \
           prefix such as `example.com/`",
};

fn is_dns_word(text: &str) -> bool {
    has_alphanumeric_ends(text) && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
}

fn is_label_word(text: &str) -> bool {
    text.len() <= 63
        && has_alphanumeric_ends(text)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn has_alphanumeric_ends(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}
