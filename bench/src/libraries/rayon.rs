//! Safe rayon loops over host memory.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{Buffers, Launch, Library};
use crate::host_array::HostArray;
use crate::value::Value;
use crate::workloads::{Grain, Workload};

pub struct Rayon(Grain);

impl Rayon {
    pub const PARALLEL: Self = Self(Grain(1));
    pub const SERIAL: Self = Self(Grain(usize::MAX));

    pub fn device_name(&self) -> String {
        format!("{} threads", rayon::current_num_threads())
    }
}

impl Library for Rayon {
    type Buffer<T: Value> = HostArray<T>;

    fn allocate<T: Value>(&self, len: usize) -> Result<HostArray<T>> {
        Ok(HostArray::recycled(len))
    }

    fn write<T: Value>(&self, buffer: &mut HostArray<T>, data: &[T]) -> Result<()> {
        copy(data, buffer);
        Ok(())
    }

    fn read<T: Value>(&self, buffer: &HostArray<T>, out: &mut [T]) -> Result<()> {
        copy(buffer, out);
        Ok(())
    }

    fn synchronize(&self) -> Result<()> {
        Ok(())
    }

    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        _: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>> {
        let run = workload.rayon.context("the workload has no rayon loop")?;
        let parameter = workload.parameter;
        Ok(Box::new(move |Buffers { output, inputs }| {
            run(output, inputs, parameter, self.0);
            Ok(())
        }))
    }
}

fn copy<T: Value>(from: &[T], to: &mut [T]) {
    (to, from).into_par_iter().for_each(|(to, from)| *to = *from);
}
