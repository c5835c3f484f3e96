//! Keeps credentials out of names and messages.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;

/// A shorter value of a query, or a shorter user without a password, is taken for an ordinary word such as `git`.
const MIN_TOKEN_LENGTH: usize = 6;
/// Hiding a shorter password would garble any message, and so give the password away.
const MIN_PASSWORD_LENGTH: usize = 3;

/// The text, with the user, the password and the query dropped from each URL in it. Each may be a credential.
pub fn redacted(text: &str) -> String {
    let mut clean = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("://") {
        let (url, tail) = after.split_at(after.find(|c: char| c.is_whitespace() || c == '"').unwrap_or(after.len()));
        clean.extend([before, "://", &without_secrets(url)]);
        rest = tail;
    }
    clean + rest
}

/// Like [`redacted`], for the text of a source, where the URL runs to the end of the text even if it holds a space.
pub(crate) fn redacted_source(text: &str) -> String {
    text.split_once("://").map_or(text.into(), |(before, url)| [before, "://", &without_secrets(url)].concat())
}

/// The parts of a source's URL that may be credentials, as written and percent-decoded. The longest comes first.
pub(crate) fn in_source(text: &str) -> Vec<String> {
    let Some((_scheme, url)) = text.split_once("://") else { return Vec::new() };
    let (credentials, address) = url.split_at(credentials_end(url));
    let credentials = credentials.trim_end_matches('@');
    let password = credentials.split_once(':').map_or("", |(_user, password)| password);
    let query = address.split('#').next().and_then(|address| address.split_once('?')).map_or("", |(_, query)| query);
    let values = query.split('&').map(|pair| pair.split_once('=').map_or(pair, |(_key, value)| value));

    let tokens = values.chain([credentials]).filter(|token| token.len() >= MIN_TOKEN_LENGTH);
    let written = tokens.chain(Some(password).filter(|password| password.len() >= MIN_PASSWORD_LENGTH));
    let mut secrets: Vec<String> =
        written.flat_map(|secret| [secret.into(), percent_decode_str(secret).decode_utf8_lossy().into()]).collect();
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    secrets
}

/// The user in a URL, or `""`.
pub(crate) fn user(url: &str) -> &str {
    let url = url.split_once("://").map_or("", |(_scheme, url)| url);
    url[..credentials_end(url)].split([':', '@']).next().unwrap_or_default()
}

fn without_secrets(url: &str) -> String {
    let url = &url[credentials_end(url)..];
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    [address, query.find('#').map_or("", |at| &query[at..])].concat()
}

/// Whether a URL's password or query holds a character that should be percent-encoded, as in `https://me:p/w@host`.
/// A program would take the rest of the secret for a path, and print it.
pub(crate) fn has_unescaped_secret(text: &str) -> bool {
    text.split_once("://").is_some_and(|(_, url)| credentials_end(url) > authority(url).len())
        || redacted(text) != redacted_source(text)
}

/// The `user:password@host:port` at the start of a URL that has lost its `scheme://`.
fn authority(url: &str) -> &str {
    url.split(['/', '?', '#']).next().unwrap_or(url)
}

/// The index of the host in a URL that has lost its `scheme://`.
fn credentials_end(url: &str) -> usize {
    let authority = authority(url);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    let port =
        host.rsplit(']').next().and_then(|after_address| after_address.split_once(':')).map_or("0", |(_, port)| port);
    if port.starts_with(|c: char| c.is_ascii_digit()) && !port.contains(|c: char| c.is_ascii_alphabetic()) {
        authority.len() - host.len()
    } else {
        // In `me:p/w@host`, the `p` is not a port, so the credentials run to the later `@`.
        url[authority.len()..].find('@').map_or(authority.len() - host.len(), |at| authority.len() + at + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_and_the_rest_stays() {
        for (text, clean) in [
            ("https://me:pw@host:8/a.yaml?token=t", "https://host:8/a.yaml"),
            ("git+https://token@host/r.git?x=t#v1:crds", "git+https://host/r.git#v1:crds"),
            ("helm:oci://me:p@w@[::1]:5000/chart@1.0", "helm:oci://[::1]:5000/chart@1.0"),
            ("https://me:p/w@host/a", "https://host/a"),
            ("https://host/pkg@1.0/a.yaml", "https://host/pkg@1.0/a.yaml"),
            ("Get \"http://a:b@x/i?k=v\" or 'ssh://c:d@y': no", "Get \"http://x/i\" or 'ssh://y': no"),
        ] {
            assert_eq!(redacted(text), clean);
        }
    }
}
