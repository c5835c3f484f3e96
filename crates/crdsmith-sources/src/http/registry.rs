//! Lists the tags of a public repository in an OCI registry, as the OCI distribution specification describes.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, Uri, header};

use super::{authorization, checked_body, failed, follow_redirects, redirect};
use crate::error::Result;
use crate::tool::Deadline;

/// A registry that never stops naming a next page is broken.
const MAX_PAGES: usize = 1000;

#[derive(Deserialize)]
struct Page {
    tags: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Grant {
    token: Option<String>,
    access_token: Option<String>,
}

/// The tags of `address`, which is `HOST/REPOSITORY`. Returns `None` if the registry asks for a login.
pub(crate) fn registry_tags(address: &str, is_plain_http: bool, deadline: Deadline) -> Result<Option<Vec<String>>> {
    let (host, repository) = address.split_once('/').unwrap_or((address, ""));
    let host = if host == "docker.io" { "registry-1.docker.io" } else { host };
    let scheme = if is_plain_http { "http" } else { "https" };
    let first_page = format!("{scheme}://{host}/v2/{repository}/tags/list");
    let mut uri: Uri = first_page.parse().map_err(|_| failed("the URL is malformed"))?;

    let mut credentials = None;
    let mut tags = Vec::new();
    for _ in 0..MAX_PAGES {
        let mut response = follow_redirects(uri.clone(), credentials.clone(), deadline)?;
        // Most registries want a token even for a public repository, and give the token to anyone.
        if response.status() == 401
            && let Some(token_uri) = token_uri(&response, scheme, repository)
        {
            let grant: Option<Grant> = json_unless_denied(follow_redirects(token_uri, None, deadline)?)?;
            let Some(token) = grant.and_then(|grant| grant.token.or(grant.access_token)) else { return Ok(None) };
            credentials = Some(authorization::bearer(&token));
            response = follow_redirects(uri.clone(), credentials.clone(), deadline)?;
        }
        let next = next_page(&response, &uri);
        let Some(page) = json_unless_denied::<Page>(response)? else { return Ok(None) };
        tags.extend(page.tags.into_iter().flatten());
        match next {
            Some(next) if redirect::keeps_credentials(&uri, &next) => uri = next,
            Some(_) => return Err(failed("the registry's next page of tags is on another server")),
            None => return Ok(Some(tags)),
        }
    }
    Err(failed(&format!("the registry has more than {MAX_PAGES} pages of tags")))
}

fn json_unless_denied<T: DeserializeOwned>(response: Response<Vec<u8>>) -> Result<Option<T>> {
    if matches!(response.status().as_u16(), 401 | 403) {
        return Ok(None);
    }
    let body = checked_body(response, &[])?;
    serde_json::from_slice(&body).map(Some).map_err(|_| failed("the server does not answer as a registry does"))
}

/// Where to ask for a token, from a header such as `Bearer realm="https://host/token",service="host"`.
fn token_uri(response: &Response<Vec<u8>>, scheme: &str, repository: &str) -> Option<Uri> {
    let challenge = response.headers().get(header::WWW_AUTHENTICATE)?.to_str().ok()?.strip_prefix("Bearer ")?;
    let parameter = |name: &str| challenge.split_once(&format!("{name}=\""))?.1.split('"').next();
    let realm = parameter("realm")?;
    let separator = if realm.contains('?') { '&' } else { '?' };
    let service = utf8_percent_encode(parameter("service").unwrap_or_default(), NON_ALPHANUMERIC);
    let uri: Uri = format!("{realm}{separator}service={service}&scope=repository:{repository}:pull").parse().ok()?;
    (uri.scheme_str() == Some("https") || uri.scheme_str() == Some(scheme)).then_some(uri)
}

/// From a header such as `Link: </v2/shop/tags/list?last=1.2.0>; rel="next"`.
fn next_page(response: &Response<Vec<u8>>, current: &Uri) -> Option<Uri> {
    let links = response.headers().get(header::LINK)?.to_str().ok()?;
    let mut targets = links.split('<').filter_map(|link| link.split_once('>'));
    let (target, _) = targets.find(|(_, parameters)| parameters.contains("next"))?;
    redirect::target(current, target)
}
