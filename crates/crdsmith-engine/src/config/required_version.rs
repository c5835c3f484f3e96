//! Checks `required-version`, the key that keeps a team on one version of crdsmith.

use crdsmith_diagnostic::{Diagnostic, codes};
use semver::{Version, VersionReq};
use toml_edit::Table;

use super::text::ConfigText;

pub(super) const KEY: &str = "required-version";
const RUNNING: &str = env!("CARGO_PKG_VERSION");

/// Fails unless the running crdsmith has a version that the config allows.
///
/// Call this before reading any other key. A config for a later version may have keys that this version does not know,
/// and the user should then be told to upgrade rather than to remove those keys.
pub(super) fn check(text: &ConfigText<'_>, root: &Table) -> Result<(), Box<Diagnostic>> {
    let Some(item) = root.get(KEY) else { return Ok(()) };
    let span = root.key(KEY).and_then(|key| key.span());
    let Some(required) = item.as_str().and_then(requirement) else {
        let help = format!("write a version such as \"{RUNNING}\", or a range such as \">=0.1, <0.3\"");
        return Err(text.error(span, format!("`{KEY}` is neither a version nor a range of versions"), help));
    };
    if Version::parse(RUNNING).is_ok_and(|running| required.matches(&running)) {
        return Ok(());
    }
    let message = format!("this config needs crdsmith {required}, but this is crdsmith {RUNNING}");
    let help = format!("install that version, or change `{KEY}` to move the whole team to this version");
    Err(text.locate(span, Diagnostic::error(codes::WRONG_CRDSMITH_VERSION, message, help)))
}

/// A version without an operator means exactly that version, whereas Cargo would also allow later ones.
fn requirement(written: &str) -> Option<VersionReq> {
    let written = written.trim().trim_start_matches('v').replace("==", "=");
    let is_plain_version = written.starts_with(|first: char| first.is_ascii_digit()) && !written.contains(['*', 'x']);
    let operator = if is_plain_version { "=" } else { "" };
    VersionReq::parse(&format!("{operator}{written}")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn a_plain_version_is_exact_and_a_range_is_not() {
        let cases = [
            ("1.2.3", "1.2.3", true),
            ("1.2.3", "1.2.4", false),
            ("v1.2.3", "1.2.3", true),
            ("==1.2.3", "1.2.3", true),
            ("1.2", "1.2.4", true),
            ("1.2", "1.3.0", false),
            ("1.x", "1.3.0", true),
            (">=1.2, <2", "1.9.0", true),
            (">=1.2, <2", "2.0.0", false),
        ];
        for (written, version, expected) in cases {
            let allowed = requirement(written).unwrap().matches(&Version::parse(version).unwrap());
            assert_eq!(allowed, expected, "{written} and {version}");
        }
    }

    #[test]
    fn another_version_is_reported_before_its_unknown_keys() {
        let code = |text: &str| Config::parse(text, "crdsmith.toml").err().map(|diagnostic| diagnostic.code);
        assert_eq!(code(&format!("required-version = '{RUNNING}'")), None);
        assert_eq!(code("future = 1\nrequired-version = '>=99'"), Some(codes::WRONG_CRDSMITH_VERSION));
        assert_eq!(code("required-version = 'latest'"), Some(codes::INVALID_CONFIG));
        assert_eq!(code("required-version = 0.1"), Some(codes::INVALID_CONFIG));
    }
}
