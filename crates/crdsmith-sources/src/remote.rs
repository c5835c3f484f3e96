//! `https://` and `http://` sources.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::{Body, Context, Failure, Input, read_file, read_limited};

pub(crate) fn fetch(url: &str, context: &Context) -> Result<Input, Failure> {
    let name = without_secrets(url);
    let failure = |message: String, help: &str| Failure { name: name.clone(), message, help: help.into() };
    let copy = context.downloads.as_ref().map(|folder| folder.join(blake3::hash(url.as_bytes()).to_hex().as_str()));
    let bytes = if context.offline {
        let missing = || failure("this URL is not in the cache".into(), "run once without `--offline`");
        copy.and_then(|copy| read_file(&copy).ok()).ok_or_else(missing)?
    } else {
        let bytes = download(url).map_err(|error| {
            let cause = match error {
                ureq::Error::StatusCode(status) => format!("the server answered {status}"),
                ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the URL is malformed".into(),
                other => other.to_string(),
            };
            failure(format!("the download failed: {cause}"), "check the URL and the network")
        })?;
        // Without a copy, only `--offline` is lost.
        let _ = copy.map(|copy| keep(&copy, &bytes));
        bytes
    };
    Ok(Input { name, body: Body::Bytes(bytes) })
}

fn download(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let config = ureq::Agent::config_builder()
        .user_agent("crdsmith")
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(120)))
        .build();
    Ok(read_limited(config.new_agent().get(url).call()?.into_body().into_reader(), 0)?)
}

fn keep(copy: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = copy.parent().unwrap_or(copy);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(copy)?;
    Ok(())
}

/// Drops the user, the password and the query, any of which may be a credential.
fn without_secrets(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let bare = [authority.rsplit('@').next().unwrap_or(authority), path].concat();
    format!("{scheme}://{}", bare.split(['?', '#']).next().unwrap_or_default())
}
