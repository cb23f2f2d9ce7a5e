//! Work so small that only the overhead shows.

use std::time::Duration;

use anyhow::Result;

use super::kernel_run::KernelRun;
use super::{Row, Work, on_gpu, sampled};
use crate::contender::Contender::{Cubecl, Cudarc, Ocl, RawCuda, RawOpenCl};
use crate::contender::Target;
use crate::host_array::HostArray;
use crate::libraries::Library;
use crate::sampling::{Trial, repeat};
use crate::units::{Bytes, Ratio, Unit};
use crate::value::{Tolerance, check_sample};
use crate::workloads::streaming::saxpy;

/// Longer than elsewhere, since a difference of 5% decides a row.
const BUDGET: Duration = Duration::from_millis(100);
const TINY_LEN: usize = 256;
const ROUND_TRIP: Bytes = Bytes(4096);

pub fn rows() -> Vec<Row> {
    vec![
        Row {
            name: "gpu launch a tiny kernel".to_owned(),
            unit: Unit::Time,
            target: Target::RawCall(Ratio(1.0 / 1.05)),
            contenders: on_gpu(&[RawCuda, RawOpenCl, Cudarc, Ocl, Cubecl]),
            measure: sampled(BUDGET, tiny_kernel),
        },
        Row {
            name: format!("gpu round trip of {ROUND_TRIP}"),
            unit: Unit::Time,
            target: Target::Peers(Ratio(1.3), &[Cudarc]),
            contenders: on_gpu(&[Cudarc, Ocl, Cubecl]),
            measure: sampled(BUDGET / 2, RoundTrip::new),
        },
    ]
}

pub fn tiny_kernel() -> KernelRun<f32, f32, f32> {
    KernelRun::new(saxpy(TINY_LEN))
}

/// Up, launch, down.
struct RoundTrip {
    kernel: KernelRun<f32, f32, f32>,
    factor: f32,
    /// Unlike the input that the kernel starts with, so that a lost upload shows.
    upload: HostArray<f32>,
}

impl RoundTrip {
    fn new() -> Self {
        let workload = saxpy(ROUND_TRIP.elements::<f32>());
        Self {
            factor: workload.parameter,
            upload: HostArray::random(workload.len),
            kernel: KernelRun::new(workload),
        }
    }
}

impl Work for RoundTrip {
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>> {
        let len = self.upload.len();
        let mut kernel = self.kernel.launch_once(library)?;
        let before = library.download(&kernel.buffers.output, len)?;
        let mut call = move |out: &mut [f32]| {
            library.write(&mut kernel.buffers.inputs[0], &self.upload)?;
            (kernel.launch)(&mut kernel.buffers)?;
            library.read(&kernel.buffers.output, out)
        };

        let mut out = HostArray::random(len);
        call(&mut out)?;
        let expected = |index: usize| before[index] + self.factor * self.upload[index];
        check_sample(&out, expected, Tolerance::EXACT)?;
        Ok(repeat(library, move || call(&mut out)))
    }
}
