//! Times contenders in turns, so that a drifting clock or a noisy neighbour touches all alike.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::contender::Contender;
use crate::failure;
use crate::libraries::Library;
use crate::units::Seconds;

/// Long enough that the wait that ends a batch is a fraction of a percent of it.
const BATCH: Duration = Duration::from_millis(4);
const FEWEST_SAMPLES: usize = 3;

/// Makes a number of calls, and gives the time until the last had finished.
///
/// The work has already run once, and its result has been checked.
pub type Trial<'a> = Box<dyn FnMut(u32) -> Result<Duration> + 'a>;

/// A trial of `call` back to back, with one wait at the end.
pub fn repeat<'a>(library: &'a impl Library, mut call: impl FnMut() -> Result<()> + 'a) -> Trial<'a> {
    Box::new(move |calls| {
        let start = Instant::now();
        for _ in 0..calls {
            call()?;
        }
        library.synchronize()?;
        Ok(start.elapsed())
    })
}

/// What a contender achieved on a row.
pub struct Figure {
    pub contender: Contender,
    /// The median time of one call.
    pub call: Seconds,
    /// The time since the start of its process, where a row measures a new one.
    pub from_start: Option<Seconds>,
}

/// A figure, or the reason that a contender has none.
pub type Outcome = Result<Figure, (Contender, anyhow::Error)>;

/// Samples each trial for about `budget`.
pub fn interleave(trials: Vec<(Contender, Result<Trial<'_>>)>, budget: Duration) -> Vec<Outcome> {
    let mut samplers: Vec<(Contender, Result<Sampler<'_>>)> =
        (trials.into_iter()).map(|(contender, trial)| (contender, trial.map(Sampler::new))).collect();
    let mut unfinished = true;
    while std::mem::take(&mut unfinished) {
        for (_, state) in &mut samplers {
            let Ok(sampler) = state else { continue };
            if sampler.spent < budget || sampler.samples.len() < FEWEST_SAMPLES {
                unfinished = true;
                if let Err(error) = failure::contain(|| sampler.take_turn()) {
                    *state = Err(error);
                }
            }
        }
    }
    let outcome = |(contender, state): (Contender, Result<Sampler<'_>>)| match state {
        Ok(mut sampler) => {
            Ok(Figure { contender, call: Seconds::median(&mut sampler.samples), from_start: None })
        }
        Err(error) => Err((contender, error)),
    };
    samplers.into_iter().map(outcome).collect()
}

struct Sampler<'a> {
    trial: Trial<'a>,
    calls_per_batch: u32,
    samples: Vec<Seconds>,
    spent: Duration,
}

impl<'a> Sampler<'a> {
    fn new(trial: Trial<'a>) -> Self {
        Self { trial, calls_per_batch: 1, samples: Vec::new(), spent: Duration::ZERO }
    }

    fn take_turn(&mut self) -> Result<()> {
        let start = Instant::now();
        let calls = self.calls_per_batch;
        // Switching the GPU from another context, or waking threads, is no part of a short call.
        if calls > 1 {
            (self.trial)(1)?;
        }
        let batch = (self.trial)(calls)?;
        let call = batch.as_secs_f64() / f64::from(calls);
        // Batches grow until they are long enough to count.
        if batch >= BATCH / 2 {
            self.samples.push(Seconds(call));
        }
        let fitting = (BATCH.as_secs_f64() / call).ceil() as u32;
        self.calls_per_batch = fitting.clamp(calls.div_ceil(2), calls.saturating_mul(32));
        self.spent += start.elapsed();
        Ok(())
    }
}
