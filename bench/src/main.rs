//! Measures `compute` beside cudarc, ocl, CubeCL and rayon in one run, and checks every result.

mod build_cost;
mod contender;
mod failure;
mod host_array;
mod libraries;
mod options;
mod report;
mod rows;
mod sampling;
mod units;
mod value;
mod workloads;

use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::contender::Contender;
use crate::libraries::{Entrant, Opened};
use crate::options::{Command, Options};
use crate::report::Report;
use crate::rows::Row;

fn main() -> ExitCode {
    let started = Instant::now();
    LazyLock::force(&rows::first_kernel::ENVIRONMENT);
    let outcome = Command::parse(std::env::args().skip(1)).and_then(|command| match command {
        Command::Measure(options) => measure(&options, started),
        Command::BuildCost => build_cost::compare(),
        Command::FirstKernel(contender, scale) => rows::first_kernel::run_as_child(contender, scale, started),
        Command::Help => {
            println!("{}", options::USAGE);
            Ok(())
        }
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn measure(options: &Options, started: Instant) -> Result<()> {
    let rows = chosen_rows(options);
    ensure!(!rows.is_empty(), "no row matches; `bench --list` names them");
    if options.list {
        rows.iter().for_each(|row| println!("{}", row.name));
        return Ok(());
    }

    let mut report = Report::new(started);
    let entrants = open_contenders(&rows, options, &mut report);
    report.heading();
    for row in &rows {
        let entered = |entrant: &&Entrant| row.contenders.contains(&entrant.contender);
        let present: Vec<&Entrant> = entrants.iter().filter(entered).collect();
        if present.is_empty() {
            report.no_device(row);
            continue;
        }
        match failure::contain(|| Ok((row.measure)(&present, options.patience))) {
            Ok(outcomes) => report.row(row, outcomes),
            Err(error) => report.failure(&row.name, &error),
        }
    }
    report.finish()
}

fn chosen_rows(options: &Options) -> Vec<Row> {
    let mut rows = rows::all(options.scale);
    for row in &mut rows {
        row.contenders.retain(|contender| options.contenders.admits(contender.name()));
    }
    rows.retain(|row| options.rows.admits(&row.name) && !row.contenders.is_empty());
    rows
}

/// Opens only what the chosen rows need, since a GPU context takes longer than a row does.
fn open_contenders(rows: &[Row], options: &Options, report: &mut Report) -> Vec<Entrant> {
    let mut entrants = Vec::new();
    for contender in Contender::ALL {
        if !rows.iter().any(|row| row.contenders.contains(&contender)) {
            continue;
        }
        match failure::contain(|| Opened::open(contender, options.scale)) {
            Ok(Some(library)) => entrants.push(Entrant { contender, library }),
            Ok(None) => {}
            Err(error) => report.failure(&format!("opening {contender}"), &error),
        }
    }
    report.devices(&entrants);
    entrants
}
