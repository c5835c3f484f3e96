//! The measurements that run on the given folder of CRDs.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use crdsmith_benches::{Catalog, floor, read_tree};

use super::Target::{AtLeast, AtMost};
use super::chart::Bar;
use super::{ALL_LANGUAGES, MULTIPLE, Session, generator, ratio, row};
use crate::cost::Cost;

pub fn typescript(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let (languages, mut edits) = (&ALL_LANGUAGES[..1], 0);
    let floor = floor_of(session, catalog, languages)?;
    let again = || session.run(&catalog.sources(), &catalog.output(), languages, &[]);
    let [floor, cold, same, edited] = Cost::medians(session.rounds, || {
        let (floor, cold) = (floor()?, session.cold(catalog, languages, &[])?);
        // The cache does not trust the modification time of a file that was only just written, so the next run reads
        // such files again. That run is not timed.
        thread::sleep(Duration::from_millis(100));
        again()?;
        let same = again()?;
        edits += 1;
        catalog.add_field(&format!("added{edits}"))?;
        Ok([floor, cold, same, again()?])
    })?;
    ratio("cold run, TypeScript ÷ floor", cold, floor, AtMost(1.3));
    ratio("floor ÷ run with no change", floor, same, AtLeast(40.0));
    ratio(
        &format!("floor ÷ run after a field is added to `{}`", catalog.edited_file()?.0.display()),
        floor,
        edited,
        AtLeast(30.0),
    );
    let runs = [("TypeScript, cold", cold), ("TypeScript, one field added", edited), ("TypeScript, no change", same)];
    session.bars.push(Bar::floor("TypeScript, floor", floor));
    session.bars.extend(runs.map(|(label, cost)| Bar::run(label, cost)));
    Ok(())
}

pub fn languages(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let floor = floor_of(session, catalog, &ALL_LANGUAGES[..4])?;
    let [floor, cold] =
        Cost::medians(session.rounds, || Ok([floor()?, session.cold(catalog, &ALL_LANGUAGES[..4], &[])?]))?;
    ratio("cold run, TypeScript + Python + Go + C# ÷ floor", cold, floor, AtMost(1.6));
    session.bars.extend([Bar::floor("Four languages, floor", floor), Bar::run("Four languages, cold", cold)]);
    Ok(())
}

pub fn jobs(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let stream = catalog.sources().with_file_name("stream.yaml");
    fs::write(&stream, Vec::from_iter(catalog.files.iter().map(|(_, bytes)| &**bytes)).join(&b"\n---\n"[..]))?;
    for (what, sources) in [("", catalog.sources()), (", from one stream", stream)] {
        let with = |jobs| {
            catalog.clean()?;
            session.run(&sources, &catalog.output(), &ALL_LANGUAGES[..1], &["--jobs", jobs])
        };
        let [one, two] = Cost::medians(session.rounds, || Ok([with("1")?, with("2")?]))?;
        ratio(&format!("`--jobs 1` ÷ `--jobs 2`{what}"), one, two, AtLeast(1.7));
    }
    Ok(())
}

pub fn memory(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let [all] = Cost::medians(session.rounds, || Ok([session.cold(catalog, &ALL_LANGUAGES, &[])?]))?;
    row("peak memory in MB, five languages", all.megabytes, AtMost(400.0), &format!("a run of {:.1} s", all.seconds));
    Ok(())
}

pub fn memory_of_multiple(session: &mut Session, catalog: &Catalog) -> Result<()> {
    let (larger, cold) = (catalog.times(MULTIPLE)?, |catalog| session.cold(catalog, &ALL_LANGUAGES[..1], &[]));
    let [small, large] = Cost::medians(session.rounds, || Ok([cold(catalog)?, cold(&larger)?]))?;
    let what = format!("peak memory of a cold run, {MULTIPLE} times the catalog ÷ the catalog");
    let from = format!("{:.0} MB ÷ {:.0} MB", large.megabytes, small.megabytes);
    row(&what, large.megabytes / small.megabytes, AtMost(2.0), &from);
    Ok(())
}

/// Compares with crd2pulumi, if it is on the `PATH`.
pub fn crd2pulumi(session: &mut Session, catalog: &Catalog) -> Result<()> {
    if Command::new("crd2pulumi").arg("version").output().is_err() {
        return Ok(());
    }
    let theirs = || {
        catalog.clean()?;
        let files = catalog.files.iter().map(|(path, _)| path);
        Cost::of(
            generator("crd2pulumi", &catalog.output(), &ALL_LANGUAGES[..1]).current_dir(catalog.sources()).args(files),
        )
    };
    match Cost::medians(session.rounds, || Ok([theirs()?, session.cold(catalog, &ALL_LANGUAGES[..1], &[])?])) {
        Ok([theirs, ours]) => ratio("crd2pulumi ÷ cold run, TypeScript", theirs, ours, AtLeast(1.0)),
        Err(error) => eprintln!("crd2pulumi cannot be timed on these CRDs: {error:#}"),
    }
    Ok(())
}

/// Returns a function that measures the floor: parsing the YAML, and writing the finished SDKs of these languages.
fn floor_of<'c>(
    session: &Session,
    catalog: &'c Catalog,
    languages: &[&str],
) -> Result<impl Fn() -> Result<Cost> + use<'c>> {
    session.cold(catalog, languages, &[])?;
    let files = read_tree(&catalog.output())?;
    Ok(move || {
        catalog.clean()?;
        Cost::of_call(|| {
            floor::read(&catalog.files, &catalog.sources()).and_then(|()| floor::write(&files, &catalog.output()))
        })
    })
}
