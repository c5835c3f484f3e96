//! The value of the `Authorization` header.

use base64::prelude::{BASE64_STANDARD, Engine};
use crdsmith_diagnostic::{Diagnostic, codes};
use percent_encoding::percent_decode_str;
use ureq::http::Uri;

use crate::error::Result;

/// Reads a token from an environment variable.
///
/// The error leaves out the variable's name, since the user may have given the token itself as the name.
pub(super) fn token(variable: &str) -> Result<String> {
    let token = std::env::var(variable).unwrap_or_default().trim().to_owned();
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "the environment variable that `token-env` names holds no token";
        let help = |option: &str| format!("set the variable, and give `{option}` its name without a `$`");
        let error = Diagnostic::error(codes::MISSING_TOKEN, message, help("--token-env"));
        return Err(error.with_config_help(help("token-env")).into());
    }
    Ok(token)
}

pub(super) fn bearer(token: &str) -> String {
    format!("Bearer {token}")
}

/// The header for the user and password in a URL. ureq would send the two still percent-encoded.
pub(super) fn basic(uri: &Uri) -> Option<String> {
    let (user_info, _host) = uri.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = user_info.split_once(':').unwrap_or((user_info, ""));
    let decoded: Vec<u8> = percent_decode_str(user).chain([b':']).chain(percent_decode_str(password)).collect();
    Some(format!("Basic {}", BASE64_STANDARD.encode(decoded)))
}

pub(super) fn access_denied(status: u16) -> Box<Diagnostic> {
    let message = format!("the download failed: the server answered {status}");
    let help = |option: &str| format!("name the environment variable that holds a valid token, with {option}");
    let error = Diagnostic::error(codes::ACCESS_DENIED, message, help("`--token-env`"));
    error.with_config_help(help("the source's `token-env` key")).into()
}
