//! `https://` and `http://` sources.

use std::time::Duration;

use ureq::Proxy;
use ureq::config::RedirectAuthHeaders;
use ureq::tls::{RootCerts, TlsConfig};

use crate::tool::Deadline;
use crate::{Trouble, read_limited};

pub(crate) fn download(url: &str, token_env: Option<&str>, deadline: Deadline) -> Result<Vec<u8>, Trouble> {
    let config = ureq::Agent::config_builder()
        .user_agent("crdsmith")
        .proxy(proxy(url))
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(30)))
        .timeout_global(Some(deadline.allowed))
        .build();
    let mut request = config.new_agent().get(url);
    if let Some(variable) = token_env {
        request = request.header("Authorization", format!("Bearer {}", token(variable)?));
    }
    let body = request.call().and_then(|answer| Ok(read_limited(answer.into_body().into_reader(), 0)?));
    body.map_err(|error| {
        let mut help = "check the URL and the network";
        let cause = match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => return deadline.missed(),
            ureq::Error::StatusCode(status) => {
                if matches!(status, 401 | 403) {
                    help = "name the environment variable that holds a valid token, with `token-env`";
                }
                format!("the server answered {status}")
            }
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the URL is malformed".into(),
            other => other.to_string(),
        };
        Trouble::new(format!("the download failed: {cause}"), help)
    })
}

/// ureq alone would take whichever variable is set, whatever the URL's scheme.
fn proxy(url: &str) -> Option<Proxy> {
    let is_exempt = Proxy::try_from_env()?.is_no_proxy(&url.parse().ok()?);
    let own = if url.starts_with("https:") { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    let mut values = own.into_iter().chain(["all_proxy", "ALL_PROXY"]).filter_map(|name| std::env::var(name).ok());
    Proxy::new(&values.find(|value| !value.is_empty())?).ok().filter(|_| !is_exempt)
}

/// The message leaves out the variable's name, since a token may have been put in its place.
fn token(variable: &str) -> Result<String, Trouble> {
    let token = std::env::var(variable).unwrap_or_default().trim().to_owned();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "the environment variable that `token-env` names holds no token";
        return Err(Trouble::new(message, "set it, and give `token-env` its name without a `$`"));
    }
    Ok(token)
}
