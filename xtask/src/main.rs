//! The project's own commands.

mod artifacts;
mod bundle;
mod check;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xtask::{cargo, run};

const USAGE: &str = "usage: cargo xtask COMMAND

  check               formatting, lints, feature combinations, documentation and bindings
  bindings [--check]  regenerate the sys crates' bindings, or fail if that would change them
  bench [ARGS]        measure against other libraries
  bundle [--no-bench] pack tests, examples and benchmarks into dist/, for a machine with no Rust";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    xtask::exit_code(dispatch(&arguments))
}

fn dispatch(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["check"] => check::run_all(),
        ["bindings", rest @ ..] => bindings(rest),
        ["bench", rest @ ..] => run(cargo("run --release --manifest-path bench/Cargo.toml --").args(rest)),
        ["bundle"] => bundle::pack(true),
        ["bundle", "--no-bench"] => bundle::pack(false),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("{USAGE}"),
    }
}

/// The generator is a second binary behind a feature, so that no other command builds bindgen.
fn bindings(arguments: &[&str]) -> Result<()> {
    run(cargo("run --quiet --package xtask --features bindings --bin bindings --").args(arguments))
}
