//! The rows for ten times the input, on made-up CRDs that grow in one direction each.

use anyhow::Result;
use crdsmith_benches::{Catalog, Size};

use super::Target::AtMost;
use super::{ALL, Session, ratio, row};
use crate::cost::Cost;

pub fn all(session: &mut Session, _: &Catalog) -> Result<()> {
    let one = Size { groups: 1, kinds: 1, width: 1 };
    for (what, [small, large]) in [
        ("groups", [30, 300].map(|groups| Size { groups, ..one })),
        ("Kinds in one group", [30, 300].map(|kinds| Size { kinds, ..one })),
        ("width of one CRD", [30, 300].map(|width| Size { width, ..one })),
    ] {
        let (small, large) = (Catalog::made_up(small)?, Catalog::made_up(large)?);
        let cold = |catalog| session.cold(catalog, &ALL, &[]);
        let [small, large] = Cost::medians(session.rounds, || Ok([cold(&small)?, cold(&large)?]))?;
        ratio(&format!("ten times the {what}: time"), large, small, AtMost(12.0));
        let from = format!("{:.0} MB ÷ {:.0} MB", large.megabytes, small.megabytes);
        row(&format!("ten times the {what}: memory"), large.megabytes / small.megabytes, AtMost(12.0), &from);
    }
    Ok(())
}
