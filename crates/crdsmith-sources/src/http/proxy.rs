//! Chooses the proxy for a URL from the environment.

use std::env;
use std::net::IpAddr;

use ipnet::IpNet;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

/// ureq alone would take whichever variable is set, whatever the URL's scheme.
pub(super) fn for_uri(uri: &Uri) -> Option<Proxy> {
    let address = match uri.scheme_str() {
        Some("https") => first_set(&["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
        _ => first_set(&["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"]),
    }?;
    if is_exempt(uri, &first_set(&["NO_PROXY", "no_proxy"]).unwrap_or_default()) {
        return None;
    }
    Proxy::new(&address).ok()
}

fn first_set(variables: &[&str]) -> Option<String> {
    variables.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}

/// ureq matches the names and wildcards of `NO_PROXY`, but knows no address range such as `10.0.0.0/8`.
fn is_exempt(uri: &Uri, no_proxy: &str) -> bool {
    let address = uri.host().and_then(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().ok());
    let mut names = Proxy::builder(ProxyProtocol::Http);
    for entry in no_proxy.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
        match entry.parse::<IpNet>().or_else(|_| entry.parse::<IpAddr>().map(IpNet::from)) {
            Ok(range) if address.is_some_and(|address| range.contains(&address)) => return true,
            Ok(_) => {}
            // As for git, helm and kubectl, `example.com` also stands for its subdomains.
            Err(_) => names = names.no_proxy(entry).no_proxy(&format!(".{entry}")),
        }
    }
    names.build().is_ok_and(|proxy| proxy.is_no_proxy(uri))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_takes_names_addresses_and_ranges() {
        let no_proxy = "example.com, 192.0.2.0/25,2001:db8::/32 , ::1,*.test";
        for (host, expected) in [
            ("example.com", true),
            ("charts.example.com:8443", true),
            ("badexample.com", false),
            ("a.test", true),
            ("192.0.2.127", true),
            ("192.0.2.128", false),
            ("[2001:db8::5]:80", true),
            ("[::1]", true),
        ] {
            assert_eq!(is_exempt(&format!("http://{host}/").parse().unwrap(), no_proxy), expected, "{host}");
        }
    }
}
