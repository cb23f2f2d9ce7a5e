//! What it costs to adopt a library: a cold release build of a one-kernel program.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::report::verdict;
use crate::units::{Ratio, Seconds};

/// Half the time and half the crates.
const TARGET: Ratio = Ratio(2.0);
/// Fixed, so that the figures do not depend on how many cores a machine has.
const JOBS: &str = "2";

struct Cost {
    time: Seconds,
    crates: usize,
}

pub fn compare() -> Result<()> {
    run(cargo().arg("fetch"))?;
    let ours = build("one-kernel-ours")?;
    let cubecl = build("one-kernel-cubecl")?;
    let time = Ratio(cubecl.time.0 / ours.time.0);
    let crates = Ratio(cubecl.crates as f64 / ours.crates as f64);
    for (what, ratio) in [("build time", time), ("crates", crates)] {
        let verdict = verdict(ratio, TARGET);
        println!("{what:18} {ratio:>8} target {TARGET} {verdict}");
    }
    Ok(())
}

fn build(package: &str) -> Result<Cost> {
    let empty = tempfile::tempdir().context("making an empty target folder")?;
    let start = Instant::now();
    let log = run(cargo()
        .args(["build", "--release", "--offline", "--color", "never"])
        .args(["--jobs", JOBS, "--package", package])
        .env("CARGO_TARGET_DIR", empty.path())
        .env("CARGO_BUILD_BUILD_DIR", empty.path())
        .env("CARGO_TERM_QUIET", "false")
        // A caching wrapper would make the build warm.
        .env("RUSTC_WRAPPER", ""))?;
    let time = Seconds(start.elapsed().as_secs_f64());
    let compiled = (log.lines()).filter_map(|line| line.trim_start().strip_prefix("Compiling "));
    let crates = compiled.filter(|name| !name.starts_with(package)).count();
    println!("{package:18} {time:>8} {crates} crates, {JOBS} jobs");
    Ok(Cost { time, crates })
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")));
    command
}

/// Runs `command` to success, and gives its log.
fn run(command: &mut Command) -> Result<String> {
    let output = (command.output()).with_context(|| format!("starting {command:?}"))?;
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "{command:?} failed:\n{log}");
    Ok(log)
}
