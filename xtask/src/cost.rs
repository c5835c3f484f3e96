//! Measures the time and memory that a program takes.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::shell::Run;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak resident size of the program's largest process, or 0 on systems that do not report it.
    pub megabytes: f64,
}

impl Cost {
    /// Measures one run of a program. The system reports a single memory peak for all children of a process, so the
    /// program runs as the only child of a new `xtask cost` process.
    pub fn of(program: &Command) -> Result<Self> {
        let mut parent = Command::new(std::env::current_exe()?);
        parent.args(["cost", "--"]).arg(program.get_program()).args(program.get_args());
        for (name, value) in program.get_envs() {
            match value {
                Some(value) => parent.env(name, value),
                None => parent.env_remove(name),
            };
        }
        let line = parent.current_dir(program.get_current_dir().unwrap_or(".".as_ref())).verdict()?;
        let (seconds, megabytes) = line.split_once(' ').context("no cost was printed")?;
        Ok(Self { seconds: seconds.parse()?, megabytes: megabytes.parse()? })
    }

    /// Times a function in this process. Memory is not measured.
    pub fn of_call(work: impl FnOnce() -> Result<()>) -> Result<Self> {
        // Flush the previous measurement's files, which would otherwise be written to disk during this measurement.
        #[cfg(unix)]
        nix::unistd::sync();
        let started = Instant::now();
        work()?;
        Ok(Self { seconds: started.elapsed().as_secs_f64(), megabytes: 0.0 })
    }

    /// Calls `round` several times and returns the median of each of its N measurements. Because the measurements
    /// alternate, a busy spell on the machine affects all of them alike.
    pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> Result<[Self; N]>) -> Result<[Self; N]> {
        let results = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|index| Self {
            seconds: median(results.iter().map(|costs| costs[index].seconds).collect()),
            megabytes: median(results.iter().map(|costs| costs[index].megabytes).collect()),
        }))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The `xtask cost` command, which [`Cost::of`] starts: runs a program and prints its seconds and megabytes.
pub fn print(command_line: &[OsString]) -> Result<()> {
    let (program, arguments) = command_line.split_first().context("name a program")?;
    let cost = Cost::of_call(|| Command::new(program).args(arguments).stdin(Stdio::null()).run())?;
    println!("\n{} {}", cost.seconds, peak_of_children() / 1e6);
    Ok(())
}

#[cfg(unix)]
fn peak_of_children() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    getrusage(UsageWho::RUSAGE_CHILDREN).map_or(0.0, |usage| usage.max_rss() as f64 * unit)
}

#[cfg(not(unix))]
fn peak_of_children() -> f64 {
    0.0
}
