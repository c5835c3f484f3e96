//! `https://` and `http://` sources.

mod authorization;
mod proxy;
mod redirect;
mod registry;
mod reset;

use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use crdsmith_diagnostic::{Diagnostic, codes};
use ureq::http::{Response, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{Connector, DefaultConnector};
use ureq::{Agent, Error};

pub(crate) use self::registry::registry_tags;
use crate::Body;
use crate::error::{Result, error};
use crate::retry::Retries;
use crate::tool::Deadline;
use crate::{secrets, sniff};

const MAX_REDIRECTS: usize = 10;

/// Downloads a URL. `token_env` names the environment variable that holds a bearer token.
pub(crate) fn download(url: &str, token_env: Option<&str>, deadline: Deadline) -> Result<Vec<u8>> {
    let token = token_env.map(authorization::token).transpose()?;
    let uri: Uri = url.parse().map_err(|_| failed("the URL is malformed"))?;
    let credentials = token.as_deref().map(authorization::bearer).or_else(|| authorization::basic(&uri));
    let response = follow_redirects(uri, credentials, deadline)?;
    let mut secrets = secrets::in_source(url);
    secrets.extend(token);
    checked_body(response, &secrets)
}

/// ureq could follow redirects, but would keep the first proxy, and would send a token on to another port.
fn follow_redirects(mut uri: Uri, mut credentials: Option<String>, deadline: Deadline) -> Result<Response<Vec<u8>>> {
    for _ in 0..=MAX_REDIRECTS {
        let response = get_with_retries(&uri, credentials.as_deref(), deadline)?;
        if !response.status().is_redirection() {
            return Ok(response);
        }
        // The message does not quote the location, which often repeats the query.
        let location = response.headers().get(header::LOCATION).and_then(|value| value.to_str().ok());
        let next = location.and_then(|location| redirect::target(&uri, location));
        let next = next.ok_or_else(|| failed("the server redirected to a malformed URL"))?;
        credentials = authorization::basic(&next).or(credentials.filter(|_| redirect::keeps_credentials(&uri, &next)));
        uri = next;
    }
    Err(failed(&format!("the server redirected more than {MAX_REDIRECTS} times")))
}

fn get_with_retries(uri: &Uri, credentials: Option<&str>, deadline: Deadline) -> Result<Response<Vec<u8>>> {
    let mut retries = Retries::until(deadline);
    loop {
        let outcome = get(uri, credentials, deadline);
        let retries_again = match &outcome {
            Ok(response) => is_busy(response) && retries.wait(retry_after(response)),
            Err(cause) => is_dropped_connection(cause) && retries.wait(None),
        };
        if !retries_again {
            return outcome.map_err(|cause| match cause {
                Error::Timeout(ureq::Timeout::Global) => deadline.timed_out(),
                Error::BadUri(_) | Error::Http(_) => failed("the URL is malformed"),
                other => failed(&other.to_string()),
            });
        }
    }
}

/// Sends one request. The response has a body only if its status is a success.
fn get(uri: &Uri, credentials: Option<&str>, deadline: Deadline) -> std::result::Result<Response<Vec<u8>>, Error> {
    let config = Agent::config_builder()
        .user_agent("crdsmith")
        .proxy(proxy::for_uri(uri))
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(30)))
        .timeout_global(Some(deadline.remaining()))
        .build();
    let connector = DefaultConnector::new().chain(reset::ReportResets);
    let mut request = Agent::with_parts(config, connector, DefaultResolver::default()).get(uri);
    if let Some(credentials) = credentials {
        request = request.header(header::AUTHORIZATION, credentials);
    }
    let (head, body) = request.call()?.into_parts();
    let bytes =
        if head.status.is_success() { Body::from_stream(body.into_reader())?.into_bytes()? } else { Vec::new() };
    Ok(Response::from_parts(head, bytes))
}

fn is_busy(response: &Response<Vec<u8>>) -> bool {
    response.status() == 429 || response.status().is_server_error()
}

/// The `Retry-After` header holds a number of seconds or a date.
fn retry_after(response: &Response<Vec<u8>>) -> Option<Duration> {
    let value = response.headers().get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    match value.parse() {
        Ok(seconds) => Some(Duration::from_secs(seconds)),
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

fn is_dropped_connection(cause: &Error) -> bool {
    match cause {
        Error::Io(cause) | Error::Decompress(_, cause) => matches!(
            cause.kind(),
            ErrorKind::UnexpectedEof
                | ErrorKind::ConnectionReset
                | ErrorKind::ConnectionAborted
                | ErrorKind::BrokenPipe
        ),
        _ => false,
    }
}

/// Refuses an error status, and a body that must not be cached or quoted, such as a login page.
fn checked_body(response: Response<Vec<u8>>, secrets: &[String]) -> Result<Vec<u8>> {
    let status = response.status().as_u16();
    if matches!(status, 401 | 403) {
        return Err(authorization::access_denied(status));
    }
    if !response.status().is_success() {
        let wait = retry_after(&response).map(|wait| format!(", and asks to wait {} s", wait.as_secs()));
        return Err(failed(&format!("the server answered {status}{}", wait.unwrap_or_default())));
    }
    let body = response.into_body();
    let help = "give the URL of the raw file, and check that the server accepts your credentials";
    if sniff::is_web_page(&body) {
        return Err(error(codes::UNEXPECTED_DOWNLOAD, "the server sent a web page, not YAML or JSON", help));
    }
    let may_define_kinds = || sniff::mentions_defining_kind(&body) || sniff::contains(&body, "x-kubernetes-");
    if secrets.iter().any(|secret| sniff::contains(&body, secret)) && !may_define_kinds() {
        return Err(error(
            codes::UNEXPECTED_DOWNLOAD,
            "the server's answer holds no CRD, and repeats a credential",
            help,
        ));
    }
    Ok(body)
}

fn failed(cause: &str) -> Box<Diagnostic> {
    error(codes::DOWNLOAD_FAILED, format!("the download failed: {cause}"), "check the URL and the network")
}
