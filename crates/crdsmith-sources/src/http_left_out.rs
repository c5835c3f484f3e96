//! Takes the place of the module `http` in a build without the feature `http`.

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::error::{Result, error};
use crate::tool::Deadline;

pub(crate) fn download(_url: &str, _token_env: Option<&str>, _deadline: Deadline) -> Result<Vec<u8>> {
    Err(left_out())
}

pub(crate) fn registry_tags(_address: &str, _is_plain_http: bool, _deadline: Deadline) -> Result<Option<Vec<String>>> {
    Err(left_out())
}

fn left_out() -> Box<Diagnostic> {
    let help = "add `http` to the features of `crdsmith-engine` in Cargo.toml";
    error(codes::DOWNLOAD_FAILED, "this build of crdsmith has no HTTP client", help)
}
