//! `cargo xtask regen`, and `cargo xtask regen --check` for CI.

use std::process::ExitCode;

use crdsmith_engine::{Config, Engine, Report, Settings};

fn main() -> ExitCode {
    let run = match &*std::env::args().skip(1).collect::<Vec<_>>().join(" ") {
        "regen" => Engine::regen,
        "regen --check" => Engine::check_regen,
        "update" => Engine::update,
        _ => {
            eprintln!("usage: cargo xtask regen [--check] | update");
            return ExitCode::from(2);
        }
    };
    let report = match Config::find(".") {
        Ok(config) => run(&mut Engine::new(Settings::default()), &config),
        Err(diagnostic) => Report::from(*diagnostic),
    };
    println!("{report}");
    if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
