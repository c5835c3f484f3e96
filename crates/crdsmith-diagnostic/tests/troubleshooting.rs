//! The manual's list of diagnostic codes is generated from the codes' doc comments.
#![cfg(test)]

use std::{env, fs};

use crdsmith_diagnostic::codes::AREAS;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/troubleshooting.md");
const START: &str = "<!-- The rest of this page is generated from crates/crdsmith-diagnostic/src/codes. -->\n";

#[test]
fn the_manual_explains_every_code() {
    let committed = fs::read_to_string(PAGE).unwrap();
    let (introduction, _) = committed.split_once(START).unwrap();
    let mut generated = format!("{introduction}{START}");
    for (title, codes) in AREAS {
        generated += &format!("\n## {title}\n");
        for explained in *codes {
            generated += &format!("\n### `{}`\n\n", explained.code);
            generated.extend(explained.explanation.iter().map(|line| format!("{}\n", line.trim())));
        }
    }
    if env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(PAGE, &generated).unwrap();
    } else {
        assert!(committed == generated, "run `UPDATE_MANUAL=1 cargo test --workspace --test troubleshooting`");
    }
}
