//! What a program costs, and the medians of several that take turns.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::shell::Run;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak resident size of its largest process, or 0 where that is not known.
    pub megabytes: f64,
}

impl Cost {
    /// The system keeps one peak for all of a process's children, so each program gets a parent of its own.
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

    pub fn of_call(work: impl FnOnce() -> Result<()>) -> Result<Self> {
        // What the side before has written would otherwise go to disk during this one.
        #[cfg(unix)]
        nix::unistd::sync();
        let started = Instant::now();
        work()?;
        Ok(Self { seconds: started.elapsed().as_secs_f64(), megabytes: 0.0 })
    }

    /// The median of each side, over some rounds.
    pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> Result<[Self; N]>) -> Result<[Self; N]> {
        let all = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
        let median = |figure: &dyn Fn(&[Self; N]) -> f64| {
            let mut figures: Vec<_> = all.iter().map(figure).collect();
            *figures.select_nth_unstable_by(rounds / 2, f64::total_cmp).1
        };
        let of =
            |side: usize| Self { seconds: median(&|it| it[side].seconds), megabytes: median(&|it| it[side].megabytes) };
        Ok(std::array::from_fn(of))
    }
}

/// The parent's half of [`Cost::of`].
pub fn print(words: &[OsString]) -> Result<()> {
    let (program, arguments) = words.split_first().context("name a program")?;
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
