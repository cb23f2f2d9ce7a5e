//! A workload with its data, on any library.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Work;
use crate::host_array::HostArray;
use crate::libraries::{Buffers, Launch, Library};
use crate::sampling::{Trial, repeat};
use crate::value::{Value, check_sample};
use crate::workloads::Workload;

pub struct KernelRun<I: Value, O: Value, P> {
    workload: Workload<I, O, P>,
    inputs: Vec<HostArray<I>>,
    /// What the output holds at first: an operand for some kernels, and poison for the rest.
    output: HostArray<O>,
}

/// A kernel on its buffers, after one launch whose result was right.
pub struct Launched<'a, L: Library, I: Value, O: Value> {
    pub buffers: Buffers<L, I, O>,
    pub launch: Launch<'a, L, I, O>,
    /// When the buffers were ready, and compiling began.
    pub began: Instant,
    /// From then until the launch had finished.
    pub took: Duration,
}

impl<I: Value, O: Value, P: Value> KernelRun<I, O, P> {
    pub fn new(workload: Workload<I, O, P>) -> Self {
        Self {
            inputs: (0..workload.inputs).map(|_| HostArray::random(workload.len)).collect(),
            output: HostArray::random(workload.len),
            workload,
        }
    }

    pub fn launch_once<'a, L: Library>(&self, library: &'a L) -> Result<Launched<'a, L, I, O>> {
        let inputs = self.inputs.iter().map(|input| library.upload(input));
        let mut buffers =
            Buffers { inputs: inputs.collect::<Result<_>>()?, output: library.upload(&self.output)? };
        let began = Instant::now();
        // SAFETY: the buffers were made for this workload, and `Launched` keeps them with the launch.
        let mut launch = unsafe { library.bind(&self.workload, &buffers) }?;
        launch(&mut buffers)?;
        library.synchronize()?;
        let took = began.elapsed();

        let workload = &self.workload;
        let expected =
            |index| (workload.expected)(index, self.output[index], &self.inputs, workload.parameter);
        let actual = library.download(&buffers.output, workload.len)?;
        check_sample(&actual, expected, workload.tolerance)?;
        Ok(Launched { buffers, launch, began, took })
    }
}

impl<I: Value, O: Value, P: Value> Work for KernelRun<I, O, P> {
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>> {
        let mut kernel = self.launch_once(library)?;
        Ok(repeat(library, move || (kernel.launch)(&mut kernel.buffers)))
    }
}
