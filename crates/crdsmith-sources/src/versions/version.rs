//! Reads a tag or a chart's version as a version number, so that versions can be put in order.

use semver::{BuildMetadata, Prerelease};

/// A tag such as `v1.10.0`, `2.0.0-rc.1` or `helm-chart-0.16`.
#[derive(Clone, Debug)]
pub(super) struct Version<'a> {
    /// The whole tag.
    pub text: &'a str,
    /// What stands before the first number, such as `v` or `helm-chart-`.
    pub prefix: &'a str,
    /// The numbers between the dots.
    pub numbers: Vec<u64>,
    /// An empty pre-release sorts after any other, as semantic versioning asks.
    pre_release: Prerelease,
    build: BuildMetadata,
}

impl<'a> Version<'a> {
    /// Returns `None` for a name such as `main`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let starts = text.match_indices(|c: char| c.is_ascii_digit()).map(|(start, _)| start);
        starts.filter_map(|start| Self::parse_from(text, start)).next()
    }

    fn parse_from(text: &'a str, start: usize) -> Option<Self> {
        let (prefix, rest) = text.split_at(start);
        // The `8` of `k8s-1.2.0` is part of a word, and the `2` is part of the version.
        if without_v(prefix).ends_with(|c: char| c.is_alphanumeric() || c == '.') {
            return None;
        }
        let (rest, build) = rest.split_once('+').unwrap_or((rest, ""));
        let (numbers, pre_release) = rest.split_once('-').unwrap_or((rest, ""));
        Some(Self {
            text,
            prefix,
            numbers: numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?,
            pre_release: Prerelease::new(pre_release).ok()?,
            build: BuildMetadata::new(build).ok()?,
        })
    }

    /// The tag without its prefix, such as `1.10.0`.
    pub fn without_prefix(&self) -> &'a str {
        &self.text[self.prefix.len()..]
    }

    /// One repository may tag several products, as in `v1.2.0` and `helm-chart-0.4.0`. A tag with one number, such as
    /// `v2` or `20240115`, is not a release of a product whose tags have several.
    pub fn is_in_series_of(&self, other: &Self) -> bool {
        without_v(self.prefix) == without_v(other.prefix) && (self.numbers.len() == 1) == (other.numbers.len() == 1)
    }

    /// Equal for `v1.2` and `1.2.0`.
    fn order(&self) -> (Vec<u64>, Prerelease, BuildMetadata) {
        let mut numbers = self.numbers.clone();
        while numbers.last() == Some(&0) {
            numbers.pop();
        }
        (numbers, self.pre_release.clone(), self.build.clone())
    }

    /// The later versions of the same series, oldest first. Pre-releases count only if this version is a pre-release.
    pub fn newer_among(&self, tags: &[String]) -> Vec<String> {
        let mut newer: Vec<Version<'_>> = tags.iter().filter_map(|tag| Version::parse(tag)).collect();
        newer.retain(|version| version.is_in_series_of(self) && version.order() > self.order());
        if self.pre_release.is_empty() {
            newer.retain(|version| version.pre_release.is_empty());
        }
        // Of two spellings of one version, the spelling that is closest to this version's comes first, and stays.
        newer.sort_by_key(|version| {
            (version.order(), version.prefix != self.prefix, version.numbers.len() != self.numbers.len())
        });
        newer.dedup_by_key(|version| version.order());
        newer.into_iter().map(|version| version.text.to_owned()).collect()
    }
}

fn without_v(prefix: &str) -> &str {
    prefix.strip_suffix(['v', 'V']).unwrap_or(prefix)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn newer(current: &str, tags: &str) -> String {
        let tags: Vec<String> = tags.split(' ').map(str::to_owned).collect();
        Version::parse(current).unwrap().newer_among(&tags).join(" ")
    }

    #[test]
    fn versions_are_in_semantic_order() {
        assert_eq!(newer("v1.9.0", "v1.10.0 v2.0.0 v1.9.0 v1.2.0 v1.9.1 main"), "v1.9.1 v1.10.0 v2.0.0");
        assert_eq!(newer("2024.09.1", "2024.10.0 2024.01.0 2024.09.1.1"), "2024.09.1.1 2024.10.0");
    }

    #[test]
    fn pre_releases_follow_only_a_pre_release() {
        let tags = "v2.0.0 v2.0.0-rc.10 v2.0.0-rc.2 v2.0.0-rc.1 v2.1.0-alpha.1";
        assert_eq!(newer("v1.0.0", tags), "v2.0.0");
        assert_eq!(newer("v2.0.0-rc.1", tags), "v2.0.0-rc.2 v2.0.0-rc.10 v2.0.0 v2.1.0-alpha.1");
    }

    #[test]
    fn other_products_and_other_spellings_are_left_out() {
        let tags = "v2 v1.1 1.1.0 v1.1.0 1.2.0 chart-3.0.0 k8s-1.3.0 api/v1.4.0 20240115 dev2.0.0";
        assert_eq!(newer("v1.0.0", tags), "v1.1.0 1.2.0");
        assert_eq!(newer("chart-1.0.0", tags), "chart-3.0.0");
        assert_eq!(newer("k8s-1.0.0", tags), "k8s-1.3.0");
        assert_eq!(newer("api/v1.0.0", tags), "api/v1.4.0");
    }
}
