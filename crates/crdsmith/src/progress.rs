//! The progress bar.

use std::time::{Duration, Instant};

use crdsmith_engine::{Engine, Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

/// Quick work shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(200);

/// Clears itself when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn attach(engine: &mut Engine) -> Self {
        let bar = ProgressBar::no_length();
        if let Ok(style) = ProgressStyle::with_template("{msg:>10.cyan.bold} [{bar:30}] {pos}/{len}") {
            bar.set_style(style.progress_chars("=> "));
        }
        let (shown, started) = (bar.clone(), Instant::now());
        engine.on_progress(move |Progress { stage, done, total, .. }| {
            if started.elapsed() >= DELAY {
                shown.set_message(match stage {
                    Stage::Reading => "Reading",
                    Stage::Comparing => "Comparing",
                    _ => "Writing",
                });
                shown.update(|state| {
                    state.set_len(total as u64);
                    state.set_pos(done as u64);
                });
            }
        });
        Self(bar)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
