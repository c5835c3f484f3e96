//! Where a redirect leads, and whether credentials go along.

use fluent_uri::{Iri, IriRef};
use ureq::http::Uri;

/// Resolves a `Location` header against the URL that was asked for. Returns `None` unless the result is an HTTP URL.
pub(super) fn target(from: &Uri, location: &str) -> Option<Uri> {
    let location = location.split('#').next()?;
    // Real queries hold characters such as `[` and `|`, which the resolver refuses. They play no part in resolving.
    let (address, query) = location.split_at(location.find('?').unwrap_or(location.len()));
    let resolved = if address.starts_with("https://") || address.starts_with("http://") {
        address.to_owned()
    } else {
        let host_and_port = from.authority()?.as_str().rsplit('@').next()?;
        let base = Iri::parse(format!("{}://{host_and_port}{}", from.scheme()?, from.path())).ok()?;
        IriRef::parse(address).ok()?.resolve_against(&base).ok()?.into_string()
    };
    let target: Uri = format!("{resolved}{query}").parse().ok()?;
    matches!(target.scheme_str(), Some("http" | "https")).then_some(target)
}

/// Credentials go only to the same scheme, host and port, or from a host's usual HTTP port to its usual HTTPS port.
pub(super) fn keeps_credentials(from: &Uri, to: &Uri) -> bool {
    let is_same_host = from.host().zip(to.host()).is_some_and(|(from, to)| from.eq_ignore_ascii_case(to));
    let (from, to) = (scheme_and_port(from), scheme_and_port(to));
    is_same_host && (from == to || (from, to) == (("http", 80), ("https", 443)))
}

fn scheme_and_port(uri: &Uri) -> (&str, u16) {
    let scheme = uri.scheme_str().unwrap_or_default();
    (scheme, uri.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_is_resolved_and_credentials_stay_with_their_server() {
        let from: Uri = "http://me:pw@a.test/x/y.yaml?old".parse().unwrap();
        for (location, expected, keeps) in [
            ("../z.yaml?k=[1]#part", "http://a.test/z.yaml?k=[1]", true),
            ("?new", "http://a.test/x/y.yaml?new", true),
            ("https://A.test/z", "https://A.test/z", true),
            ("https://a.test:8443/z", "https://a.test:8443/z", false),
            ("//a.test:81/z", "http://a.test:81/z", false),
            ("http://b.a.test/z", "http://b.a.test/z", false),
        ] {
            let to = target(&from, location).unwrap();
            assert_eq!((to.to_string().as_str(), keeps_credentials(&from, &to)), (expected, keeps));
        }
        assert!(!keeps_credentials(&"https://a.test/".parse().unwrap(), &"http://a.test/".parse().unwrap()));
        assert_eq!([target(&from, "/a b"), target(&from, "ftp://a.test/z")], [None, None]);
    }
}
