//! URLs as Go's `url.ParseRequestURI` reads them. Browsers' parsers, and so Rust's, accept and normalise more.

use percent_encoding::percent_decode_str;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Url {
    pub scheme: String,
    /// With the port.
    pub host: String,
    pub path: String,
    pub query: String,
}

impl Url {
    /// Takes an absolute URL or an absolute path.
    pub fn parse(text: &str) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self { scheme: scheme.to_ascii_lowercase(), ..Self::default() };
        if !rest.starts_with('/') {
            // Such as `mailto:someone`.
            return (!scheme.is_empty() || text == "*").then_some(url);
        }
        let (authority, path) = match rest.strip_prefix("//").filter(|_| !scheme.is_empty()) {
            Some(after_slashes) => after_slashes.split_at(after_slashes.find('/').unwrap_or(after_slashes.len())),
            None => ("", rest),
        };
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let is_valid_user = user.chars().all(|c| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%@".contains(c));
        if !is_valid_user || !is_host(host) || !has_valid_escapes(user) || !has_valid_escapes(path) {
            return None;
        }
        url.host = host.to_owned();
        url.path = without_fragment(path).to_owned();
        url.query = if path.contains('#') { String::new() } else { without_fragment(query).to_owned() };
        Some(url)
    }

    /// The host's name without brackets, and its port.
    pub fn name_and_port(&self) -> (&str, &str) {
        let (name, port) = split_port(&self.host);
        (name.trim_start_matches('[').trim_end_matches(']'), port)
    }

    pub fn query_pairs(&self) -> impl Iterator<Item = (String, String)> {
        let decode = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
        let pairs = self.query.split('&').filter(|pair| !pair.is_empty());
        pairs
            .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
            .map(move |(key, value)| (decode(key), decode(value)))
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn split_port(host: &str) -> (&str, &str) {
    host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, ""))
}

fn is_host(host: &str) -> bool {
    let (name, port) = split_port(host);
    let is_legal = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "-_.~!$&'()*+,;=:[]<>\"%".contains(c);
    name.chars().all(is_legal)
        && has_valid_escapes(name)
        && (!name.starts_with('[') || name.ends_with(']'))
        && port.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_valid_escapes(text: &str) -> bool {
    let starts_with_hex_pair = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    text.split('%').skip(1).all(starts_with_hex_pair)
}

fn without_fragment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before)
}
