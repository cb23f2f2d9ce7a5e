//! Kernels large enough to fill a GPU.

use std::time::Duration;

use anyhow::Result;

use super::kernel_run::KernelRun;
use super::{Row, Work, on_gpu, sampled};
use crate::contender::Contender::{CopyCuda, CopyOpenCl, Cubecl, Cudarc, Ocl};
use crate::contender::{Contender, Target};
use crate::host_array::HostArray;
use crate::libraries::{DeviceCopy, Entrant, Library, Opened};
use crate::options::Scale;
use crate::sampling::{Trial, repeat};
use crate::units::{Bytes, Ratio, Unit, count};
use crate::value::{Value, check_equal};
use crate::workloads::{Workload, arithmetic, indexing, streaming};

const BUDGET: Duration = Duration::from_millis(40);

pub fn rows(scale: Scale) -> Vec<Row> {
    let len = |power: u32| scale.shrink(1 << power);
    let every_peer = [CopyCuda, CopyOpenCl, Cudarc, Ocl, Cubecl];
    let copies = [CopyCuda, CopyOpenCl];
    vec![
        against_copy(streaming::saxpy(len(26)), Output::Updated, &every_peer),
        against_copy(streaming::saxpy(len(26) - 3), Output::Updated, &copies),
        against_copy(streaming::saxpy_from_second(len(26)), Output::Updated, &copies),
        against_copy(streaming::add_bytes(len(28)), Output::Updated, &copies),
        against_copy(streaming::daxpy(len(25)), Output::Updated, &copies),
        against_copy(streaming::u8_to_f32(len(26)), Output::Written, &copies),
        against_c(indexing::stencil_2d(len(26))),
        against_c(indexing::stencil_flat(len(26))),
        against_c(arithmetic::black_scholes(len(24))),
        against_c(arithmetic::polynomial(len(23))),
        against_c(arithmetic::hash(len(25))),
    ]
}

fn against_c<I: Value, O: Value, P: Value>(workload: Workload<I, O, P>) -> Row {
    Row {
        name: format!("gpu kernel {} {}", workload.name, count(workload.len)),
        unit: Unit::Time,
        target: Target::Peers(Ratio(0.9), &[Cudarc]),
        contenders: on_gpu(&[Cudarc, Ocl]),
        measure: sampled(BUDGET, move || KernelRun::new(workload)),
    }
}

/// How many times a kernel moves its output.
#[derive(Clone, Copy)]
enum Output {
    Written = 1,
    Updated = 2,
}

fn against_copy<I: Value, O: Value, P: Value>(
    workload: Workload<I, O, P>,
    output: Output,
    peers: &[Contender],
) -> Row {
    let item = workload.inputs * size_of::<I>() + output as usize * size_of::<O>();
    let moved = Bytes(item * workload.len);
    Row {
        name: format!("gpu stream {} {}", workload.name, count(workload.len)),
        unit: Unit::Bandwidth(moved),
        target: Target::Peers(Ratio(0.97), &[CopyCuda]),
        contenders: on_gpu(peers),
        measure: sampled(BUDGET, move || Streaming { kernel: KernelRun::new(workload), moved }),
    }
}

/// A kernel, or a copy that reads and writes as many bytes in all.
struct Streaming<K> {
    kernel: K,
    moved: Bytes,
}

impl<K: Work> Work for Streaming<K> {
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>> {
        self.kernel.trial(library)
    }

    fn enter<'a>(&'a self, entrant: &'a Entrant) -> Result<Trial<'a>> {
        match (entrant.contender, &entrant.library) {
            (CopyCuda, Opened::Cudarc(library)) => copy(library, self.moved),
            (CopyOpenCl, Opened::Ocl(library)) => copy(library, self.moved),
            _ => self.kernel.enter(entrant),
        }
    }
}

fn copy(library: &impl DeviceCopy, moved: Bytes) -> Result<Trial<'_>> {
    // Whole kibibytes, so that an odd length cannot put the driver on a slower path.
    let data = HostArray::<f32>::random((moved.elements::<f32>() / 2).next_multiple_of(256));
    let (from, mut to) = (library.upload(&data)?, library.allocate(data.len())?);
    library.copy(&from, &mut to)?;
    check_equal(&library.download(&to, data.len())?, &data)?;
    Ok(repeat(library, move || library.copy(&from, &mut to)))
}
