//! `https://` and `http://` sources.

use std::time::Duration;

use crdsmith_diagnostic::{Diagnostic, codes};
use ureq::Proxy;
use ureq::config::RedirectAuthHeaders;
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::{Result, error};
use crate::read::read_limited;
use crate::tool::Deadline;

pub(crate) fn download(url: &str, token_env: Option<&str>, deadline: Deadline) -> Result<Vec<u8>> {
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
    body.map_err(|cause| download_error(cause, deadline))
}

fn download_error(cause: ureq::Error, deadline: Deadline) -> Box<Diagnostic> {
    let cause = match cause {
        ureq::Error::Timeout(ureq::Timeout::Global) => return deadline.timed_out(),
        ureq::Error::StatusCode(status @ (401 | 403)) => {
            let message = format!("the download failed: the server answered {status}");
            let help = "name the environment variable that holds a valid token, with";
            let error = Diagnostic::error(codes::ACCESS_DENIED, message, format!("{help} `--token-env`"));
            return error.with_config_help(format!("{help} the source's `token-env` key")).into();
        }
        ureq::Error::StatusCode(status) => format!("the server answered {status}"),
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the URL is malformed".into(),
        other => other.to_string(),
    };
    error(codes::DOWNLOAD_FAILED, format!("the download failed: {cause}"), "check the URL and the network")
}

/// ureq alone would take whichever variable is set, whatever the URL's scheme.
fn proxy(url: &str) -> Option<Proxy> {
    let is_exempt = Proxy::try_from_env()?.is_no_proxy(&url.parse().ok()?);
    let for_scheme =
        if url.starts_with("https:") { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    let mut values =
        for_scheme.into_iter().chain(["all_proxy", "ALL_PROXY"]).filter_map(|name| std::env::var(name).ok());
    Proxy::new(&values.find(|value| !value.is_empty())?).ok().filter(|_| !is_exempt)
}

/// The message leaves out the variable's name, since the user may have given the token itself as the name.
fn token(variable: &str) -> Result<String> {
    let token = std::env::var(variable).unwrap_or_default().trim().to_owned();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "the environment variable that `token-env` names holds no token";
        let help = |option: &str| format!("set the variable, and give `{option}` its name without a `$`");
        let error = Diagnostic::error(codes::MISSING_TOKEN, message, help("--token-env"));
        return Err(error.with_config_help(help("token-env")).into());
    }
    Ok(token)
}
