//! The rows: what is measured, against whom, and to what target.

mod allocation;
mod cpu_kernels;
pub mod first_kernel;
mod gpu_kernels;
mod kernel_run;
mod latency;
mod transfers;

use std::time::Duration;

use anyhow::Result;

use crate::contender::{Contender, Target};
use crate::failure;
use crate::libraries::{Entrant, Library, with_library};
use crate::options::{Patience, Scale};
use crate::sampling::{self, Outcome, Trial};
use crate::units::Unit;

pub struct Row {
    pub name: String,
    pub unit: Unit,
    pub target: Target,
    pub contenders: Vec<Contender>,
    pub measure: Measure,
}

type Measure = Box<dyn Fn(&[&Entrant], Patience) -> Vec<Outcome>>;

/// The slowest GPU row comes last of them, so that a run cut short loses the least.
pub fn all(scale: Scale) -> Vec<Row> {
    let groups = [
        transfers::rows(scale),
        allocation::rows(scale),
        latency::rows(),
        gpu_kernels::rows(scale),
        vec![first_kernel::row(scale)],
        cpu_kernels::rows(scale),
    ];
    groups.into_iter().flatten().collect()
}

/// Both of our GPU backends, and `peers`.
fn on_gpu(peers: &[Contender]) -> Vec<Contender> {
    [&[Contender::OursCuda, Contender::OursOpenCl], peers].concat()
}

/// Work that every library does in the same way.
trait Work {
    /// Does the work once and checks the result.
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>>;

    fn enter<'a>(&'a self, entrant: &'a Entrant) -> Result<Trial<'a>> {
        with_library!(&entrant.library, |library| self.trial(library))
    }
}

/// Samples each contender for `budget`. The work, and its data, exist only while the row runs.
fn sampled<W: Work>(budget: Duration, work: impl Fn() -> W + 'static) -> Measure {
    Box::new(move |entrants, patience| {
        let work = work();
        let trials =
            (entrants.iter()).map(|entrant| (entrant.contender, failure::contain(|| work.enter(entrant))));
        sampling::interleave(trials.collect(), budget.mul_f64(patience.0))
    })
}
