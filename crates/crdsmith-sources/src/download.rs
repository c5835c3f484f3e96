//! The content of a source that is pinned by a digest: a URL, a chart's archive or a cluster.

use sha2::{Digest, Sha256};

pub(crate) struct Download {
    pub bytes: Vec<u8>,
    /// As the lock spells it: `sha256:` and 64 hexadecimal digits.
    pub digest: String,
    /// The version of a chart.
    pub version: Option<String>,
}

impl Download {
    /// A download that is pinned by the digest of its bytes.
    pub fn new(bytes: Vec<u8>, version: Option<String>) -> Self {
        Self { digest: format_digest(&Sha256::digest(&bytes)), bytes, version }
    }
}

pub(crate) fn format_digest(sha256: &[u8]) -> String {
    let hex: String = sha256.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("sha256:{hex}")
}
