//! Times the real binary on a folder of CRDs. Runs are compared with the *floor*: the time that it takes just to parse
//! the YAML and to write the finished files.

mod builds;
mod cache;
mod chart;
mod convert;
mod growth;
mod speed;
mod stream;
mod validate;
mod watch;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use clap::Args;
use crdsmith_benches::Catalog;
use crdsmith_engine::registry;

use crate::cost::Cost;
use crate::shell::{Run, cargo, target};

#[derive(Args)]
pub struct Bench {
    /// A folder of CRDs
    dir: PathBuf,
    /// How many times each measurement is repeated
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Only these parts
    #[arg(long, value_parser = PARTS.map(|(name, _)| name))]
    only: Vec<String>,
    /// Measure this binary instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The length of the stream in the part `stream`
    #[arg(long, value_name = "MB", default_value_t = 1000)]
    stream_size: usize,
    /// The folder that holds acceptance/ and corpus/, which the parts kubectl-validate, dry-run and go-build need
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// The binary of the last release, which the part go-build needs
    #[arg(long, value_name = "FILE")]
    released: Option<PathBuf>,
    /// Draw the times of the runs in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

static ALL_LANGUAGES: LazyLock<Vec<&str>> =
    LazyLock::new(|| registry::languages().map(|language| language.key).collect());

/// How many copies of the folder make the large catalog.
const MULTIPLE: usize = 8;

type Part = fn(&mut Session, &Catalog) -> Result<()>;

/// The parts that write gigabytes come last, because deleting their files slows down later measurements.
const PARTS: [(&str, Part); 17] = [
    ("typescript", speed::typescript),
    ("watch", watch::saves),
    ("cache", cache::all),
    ("convert", convert::one_object),
    ("jobs", speed::jobs),
    ("growth", growth::all),
    ("crd2pulumi", speed::crd2pulumi),
    ("validate", validate::one_object),
    ("kubectl-validate", validate::against_kubectl_validate),
    ("dry-run", validate::against_server),
    ("tsc", builds::tsc),
    ("go-build", builds::go_build),
    ("xtask-build", builds::xtask),
    ("multiple", speed::memory_of_multiple),
    ("languages", speed::languages),
    ("memory", speed::memory),
    ("stream", stream::memory),
];

pub fn run(bench: Bench) -> Result<()> {
    if bench.binary.is_none() {
        cargo(&["build", "--locked", "--quiet", "--release", "--package", "crdsmith"]).run()?;
    }
    let binary = std::path::absolute(bench.binary.unwrap_or_else(|| target().join("release/crdsmith")))?;
    let corpus = bench.corpus.map(std::path::absolute).transpose()?;
    let released = bench.released.map(std::path::absolute).transpose()?;
    let mut session = Session {
        binary,
        corpus,
        released,
        rounds: bench.rounds.into(),
        stream_megabytes: bench.stream_size,
        bars: Vec::new(),
    };
    println!("| Median of {} | Measured | Target | From |\n|---|--:|---|---|", bench.rounds);
    for (_, part) in
        PARTS.iter().filter(|(name, _)| bench.only.is_empty() || bench.only.iter().any(|chosen| chosen == name))
    {
        part(&mut session, &Catalog::copy_of(&bench.dir)?)?;
    }
    bench.chart.map_or(Ok(()), |file| Ok(fs::write(file, chart::draw(&session.bars))?))
}

struct Session {
    binary: PathBuf,
    corpus: Option<PathBuf>,
    released: Option<PathBuf>,
    rounds: usize,
    stream_megabytes: usize,
    bars: Vec<chart::Bar>,
}

impl Session {
    /// Measures one run of the binary, with its cache next to its output folder.
    fn run(&self, sources: &Path, output: &Path, languages: &[&str], flags: &[&str]) -> Result<Cost> {
        let mut crdsmith = generator(&self.binary, output, languages);
        Cost::of(
            crdsmith.arg("--quiet").arg("--cache-dir").arg(output.with_file_name("cache")).args(flags).arg(sources),
        )
    }

    fn cold(&self, catalog: &Catalog, languages: &[&str], flags: &[&str]) -> Result<Cost> {
        catalog.clean()?;
        self.run(&catalog.sources(), &catalog.output(), languages, flags)
    }
}

fn generator(program: impl AsRef<std::ffi::OsStr>, output: &Path, languages: &[&str]) -> Command {
    let mut command = Command::new(program);
    for language in languages {
        command.arg(format!("--{language}Path")).arg(output.join(language));
    }
    command
}

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// Prints one row of the Markdown table. `from` shows the figures that `measured` was computed from.
fn row(what: &str, measured: f64, target: Target, from: &str) {
    let (comparison, bound, is_met) = match target {
        Target::AtMost(bound) => ("at most", bound, measured <= bound),
        Target::AtLeast(bound) => ("at least", bound, measured >= bound),
    };
    let decimals = if measured < 10.0 { 2 } else { usize::from(measured < 100.0) };
    println!(
        "| {what} | {measured:.decimals$} | {comparison} {bound}{} | {from} |",
        if is_met { "" } else { ", **missed**" }
    );
}

fn ratio(what: &str, numerator: Cost, denominator: Cost, target: Target) {
    row(
        what,
        numerator.seconds / denominator.seconds,
        target,
        &format!("{:.3} s ÷ {:.3} s", numerator.seconds, denominator.seconds),
    );
}
