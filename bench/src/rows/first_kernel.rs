//! The first kernel of a new process, with every cache on disk warm.

use std::ffi::OsString;
use std::process::{Command as Process, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::latency::tiny_kernel;
use super::{Row, Work, on_gpu};
use crate::contender::Contender::{Cubecl, Cudarc, Ocl};
use crate::contender::{Contender, Target};
use crate::failure;
use crate::libraries::{Entrant, Opened, with_library};
use crate::options::{Command, Patience, Scale};
use crate::sampling::{Figure, Outcome};
use crate::units::{Ratio, Seconds, Unit};

/// For all contenders together. Each gets one process however long that takes.
const BUDGET: Duration = Duration::from_secs(3);
const MOST_ROUNDS: usize = 9;
const CHILD_LIMIT: Duration = Duration::from_secs(10);

/// The environment as it was at the start. Some OpenCL loaders cut their variables short in place.
pub static ENVIRONMENT: LazyLock<Vec<(OsString, OsString)>> = LazyLock::new(|| std::env::vars_os().collect());

pub fn row(scale: Scale) -> Row {
    Row {
        name: "gpu first kernel of a process".to_owned(),
        unit: Unit::Time,
        target: Target::Peers(Ratio(10.0), &[Cudarc, Cubecl]),
        contenders: on_gpu(&[Cudarc, Ocl, Cubecl]),
        measure: Box::new(move |entrants, patience| measure(entrants, patience, scale)),
    }
}

/// What a child reports.
struct Timing {
    /// From an open device with its buffers ready, to a finished kernel.
    first_kernel: Seconds,
    from_start: Seconds,
}

pub fn run_as_child(contender: Contender, scale: Scale, started: Instant) -> Result<()> {
    let opened = Opened::open(contender, scale)?.context("the child found no device")?;
    let (began, took) = with_library!(&opened, |library| {
        let kernel = tiny_kernel().launch_once(library)?;
        (kernel.began, kernel.took)
    });
    let from_start = began - started + took;
    println!("{} {}", took.as_secs_f64(), from_start.as_secs_f64());
    Ok(())
}

fn measure(entrants: &[&Entrant], patience: Patience, scale: Scale) -> Vec<Outcome> {
    // The same kernel, run here, fills the caches that the children read.
    let warm = |entrant| failure::contain(|| tiny_kernel().enter(entrant).map(|_| Vec::new()));
    let mut timings: Vec<(Contender, Result<Vec<Timing>>)> =
        (entrants.iter()).map(|entrant| (entrant.contender, warm(entrant))).collect();

    let deadline = Instant::now() + BUDGET.mul_f64(patience.0);
    for _ in 0..MOST_ROUNDS {
        let round = Instant::now();
        for (contender, state) in &mut timings {
            let Ok(so_far) = state else { continue };
            match time_child(*contender, scale) {
                Ok(timing) => so_far.push(timing),
                Err(error) => *state = Err(error),
            }
        }
        if Instant::now() + round.elapsed() > deadline {
            break;
        }
    }
    timings.into_iter().map(outcome).collect()
}

fn outcome((contender, timings): (Contender, Result<Vec<Timing>>)) -> Outcome {
    let (mut first_kernel, mut from_start): (Vec<Seconds>, Vec<Seconds>) = timings
        .map_err(|error| (contender, error))?
        .into_iter()
        .map(|timing| (timing.first_kernel, timing.from_start))
        .unzip();
    Ok(Figure {
        contender,
        call: Seconds::median(&mut first_kernel),
        from_start: Some(Seconds::median(&mut from_start)),
    })
}

fn time_child(contender: Contender, scale: Scale) -> Result<Timing> {
    let mut child = Process::new(std::env::current_exe()?)
        .args(Command::first_kernel_arguments(contender, scale))
        .envs(ENVIRONMENT.iter().cloned())
        .stdout(Stdio::piped())
        .spawn()
        .context("starting a child process")?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > CHILD_LIMIT {
            child.kill()?;
            child.wait()?;
            bail!("the child took over {CHILD_LIMIT:?}");
        }
        std::thread::sleep(Duration::from_millis(5));
    }

    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "the child ended with {}", output.status);
    let text = String::from_utf8_lossy(&output.stdout);
    let (first_kernel, from_start) = (text.lines().last())
        .and_then(|line| line.split_once(' '))
        .with_context(|| format!("the child printed `{text}`"))?;
    Ok(Timing { first_kernel: Seconds(first_kernel.parse()?), from_start: Seconds(from_start.parse()?) })
}
