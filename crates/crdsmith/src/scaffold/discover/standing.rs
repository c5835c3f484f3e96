//! Judges from a path alone how likely its CRDs are the project's own and current ones.

use std::cmp::Reverse;
use std::path::Path;

/// Folder names, in lower case and without punctuation.
const TEST_FOLDERS: &str = "conformance fixture mocks testassets testcrds testfiles testing testresources testutil \
    testutils unittests";
/// A folder is also one of tests if its name has such a word, as `e2e-upgrade` has.
const TEST_WORDS: &str = "e2e fixtures testdata";
const THIRD_PARTY_FOLDERS: &str = "3rdparty contrib dependencies deps external externalcrds thirdparty thirdpartycrds \
    upstream vendored";
const EXAMPLE_FOLDERS: &str = "demo demos doc docs example examples sample samples site tutorial tutorials website";
const TOOL_FOLDERS: &str = "devenv hack scripts";
const OLD_FOLDERS: &str = "archive archived deprecated legacy old releases";

/// What a folder is for. Ordered from the most likely to hold the project's own CRDs to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Own,
    Example,
    Tooling,
    OldRelease,
    ThirdParty,
    TestData,
}

impl Standing {
    /// The lowest standing of any part of the path.
    pub fn of(folder: &Path) -> Self {
        folder.iter().map(|part| Self::of_name(&part.to_string_lossy())).max().unwrap_or(Self::Own)
    }

    fn of_name(name: &str) -> Self {
        let words = words_of(name);
        let is_in = |list: &str| has_word(list, &words.concat());
        let ends_in_test = words.last().is_some_and(|word| word == "test" || word == "tests");
        if ends_in_test || is_in(TEST_FOLDERS) || words.iter().any(|word| has_word(TEST_WORDS, word)) {
            Self::TestData
        } else if is_in(THIRD_PARTY_FOLDERS) {
            Self::ThirdParty
        } else if is_in(OLD_FOLDERS) {
            Self::OldRelease
        } else if is_in(TOOL_FOLDERS) || name.starts_with('.') {
            Self::Tooling
        } else if is_in(EXAMPLE_FOLDERS) {
            Self::Example
        } else {
            Self::Own
        }
    }

    /// Why a folder of this standing is passed over.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Own => "the project's own CRDs",
            Self::Example => "an example or documentation",
            Self::Tooling => "part of the project's tooling",
            Self::OldRelease => "earlier releases",
            Self::ThirdParty => "a third party's CRDs",
            Self::TestData => "test data",
        }
    }
}

/// Sorts the newest release first, as in `v1.10.0`, `v1.9.2`, `v1.11.0-rc1`. A name without a number precedes them all.
pub fn newest_first(path: &Path) -> impl Ord + use<> {
    let text = path.to_string_lossy().to_lowercase();
    let is_prerelease = ["alpha", "beta", "-rc"].iter().any(|mark| text.contains(mark));
    let numbers: Vec<u64> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    (is_prerelease, !numbers.is_empty(), Reverse(numbers))
}

/// The runs of letters and digits, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase).collect()
}

/// Whether a list of words with spaces between them has this word.
pub fn has_word(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
