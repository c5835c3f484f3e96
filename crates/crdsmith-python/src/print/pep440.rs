//! Spells a semantic version as Python's packaging tools require.

/// `1.0.0-rc.1` becomes `1.0.0rc1`. Build metadata becomes a local version, and so does a pre-release for which
/// PEP 440 has no form: `1.0.0-nightly` becomes `1.0.0+nightly`.
pub(super) fn version(semantic: &str) -> String {
    let (rest, build) = semantic.split_once('+').unwrap_or((semantic, ""));
    let (release, pre) = rest.split_once('-').unwrap_or((rest, ""));
    let (phase, local) = phase(pre).map_or((String::new(), pre), |phase| (phase, ""));
    let parts = [local, build].into_iter().flat_map(|text| text.split(['.', '-'])).filter(|part| !part.is_empty());
    let local = parts.collect::<Vec<_>>().join(".").to_ascii_lowercase();
    format!("{release}{phase}{}{local}", if local.is_empty() { "" } else { "+" })
}

/// PEP 440's spelling of a pre-release, such as `a3` for `alpha.3`.
fn phase(pre: &str) -> Option<String> {
    let (word, rest) = pre.split_at(pre.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(pre.len()));
    let number: u64 = if rest.is_empty() { 0 } else { rest.strip_prefix(['.', '-']).unwrap_or(rest).parse().ok()? };
    let phase = match word {
        "alpha" | "a" => "a",
        "beta" | "b" => "b",
        "rc" => "rc",
        "dev" => ".dev",
        _ => return None,
    };
    Some(format!("{phase}{number}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_semantic_version_has_a_spelling() {
        for (semantic, expected) in [
            ("1.21.1", "1.21.1"),
            ("0.0.0-dev", "0.0.0.dev0"),
            ("1.0.0-alpha.3", "1.0.0a3"),
            ("1.0.0-beta2", "1.0.0b2"),
            ("1.0.0-rc.1+Build-7", "1.0.0rc1+build.7"),
            ("1.0.0-rc.1.2", "1.0.0+rc.1.2"),
            ("1.0.0-nightly--x+5", "1.0.0+nightly.x.5"),
            ("1.0.0--", "1.0.0"),
        ] {
            assert_eq!(super::version(semantic), expected);
        }
    }
}
