//! Measures how time and memory grow with ten times the input: more groups, more Kinds, or a wider CRD.

use anyhow::Result;
use crdsmith_benches::{Catalog, Size};

use super::Target::AtMost;
use super::{ALL_LANGUAGES, Session, ratio, row};
use crate::cost::Cost;

pub fn all(session: &mut Session, _: &Catalog) -> Result<()> {
    let one = Size { groups: 1, kinds: 1, width: 1 };
    for (what, [small, large]) in [
        ("groups", [30, 300].map(|groups| Size { groups, ..one })),
        ("Kinds in one group", [30, 300].map(|kinds| Size { kinds, ..one })),
        ("width of one CRD", [30, 300].map(|width| Size { width, ..one })),
    ] {
        let (small, large) = (Catalog::synthetic(small)?, Catalog::synthetic(large)?);
        let cold = |catalog| session.cold(catalog, &ALL_LANGUAGES, &[]);
        let [small, large] = Cost::medians(session.rounds, || Ok([cold(&small)?, cold(&large)?]))?;
        ratio(&format!("ten times the {what}: time"), large, small, AtMost(12.0));
        let from = format!("{:.0} MB ÷ {:.0} MB", large.megabytes, small.megabytes);
        row(&format!("ten times the {what}: memory"), large.megabytes / small.megabytes, AtMost(12.0), &from);
    }
    Ok(())
}
