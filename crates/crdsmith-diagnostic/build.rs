//! Fingerprints this crate's sources.

fn main() -> std::io::Result<()> {
    crdsmith_fingerprint::export()
}
