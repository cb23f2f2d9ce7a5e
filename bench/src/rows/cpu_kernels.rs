//! A `#[kernel]` on the CPU, against the same body in a safe rayon loop.

use std::time::Duration;

use super::kernel_run::KernelRun;
use super::{Row, sampled};
use crate::contender::Contender::{OursCpu, Rayon, Serial};
use crate::contender::Target;
use crate::options::Scale;
use crate::units::{Bytes, Ratio, Unit, count};
use crate::value::Value;
use crate::workloads::math::{double, single};
use crate::workloads::{Workload, arithmetic, indexing, streaming};

const BUDGET: Duration = Duration::from_millis(30);
const SMALL_LEN: usize = 4096;
/// The size of each array in a large row: 2^24 of `f32`.
const LARGE: Bytes = Bytes::mebi(64);
const LEVEL: Ratio = Ratio(1.0);
const WITH_MATH: Ratio = Ratio(2.0);

pub fn rows(scale: Scale) -> Vec<Row> {
    let pairs = [
        small_and_large(streaming::saxpy, LEVEL, scale),
        small_and_large(indexing::stencil_2d, LEVEL, scale),
        small_and_large(indexing::gather, LEVEL, scale),
        small_and_large(arithmetic::hash, LEVEL, scale),
        small_and_large(single::gaussian, WITH_MATH, scale),
        small_and_large(single::mixture, WITH_MATH, scale),
        small_and_large(single::sin_cos, WITH_MATH, scale),
        small_and_large(single::powf, WITH_MATH, scale),
        small_and_large(double::gaussian, WITH_MATH, scale),
        small_and_large(double::mixture, WITH_MATH, scale),
        small_and_large(double::sin_cos, WITH_MATH, scale),
        small_and_large(double::powf, WITH_MATH, scale),
    ];
    pairs.into_iter().flatten().collect()
}

fn small_and_large<I: Value, O: Value, P: Value>(
    workload: fn(usize) -> Workload<I, O, P>,
    ratio: Ratio,
    scale: Scale,
) -> [Row; 2] {
    // On a small array rayon mostly pays for its tasks, so the loop without them is shown too.
    let small = (SMALL_LEN, vec![OursCpu, Rayon, Serial]);
    let large = (scale.shrink(LARGE.elements::<O>()), vec![OursCpu, Rayon]);
    [small, large].map(|(len, contenders)| {
        let workload = workload(len);
        let element = std::any::type_name::<O>();
        Row {
            name: format!("cpu {} {element} {}", workload.name, count(len)),
            unit: Unit::Time,
            target: Target::Peers(ratio, &[Rayon]),
            contenders,
            measure: sampled(BUDGET, move || KernelRun::new(workload)),
        }
    })
}
