//! `compute`, through its public API.

use anyhow::{Context, Error, Result};
use compute::{Buffer, Device, DeviceKind};

use super::{Buffers, Launch, Library, cudarc, ocl};
use crate::options::Scale;
use crate::value::Value;
use crate::workloads::Workload;

pub struct Ours(Device);

impl Ours {
    pub fn cpu() -> Self {
        Self(Device::cpu())
    }

    pub fn cuda() -> Result<Option<Self>> {
        Self::find("cuda", Scale::Full, || Ok(cudarc::has_device()))
    }

    pub fn opencl(scale: Scale) -> Result<Option<Self>> {
        Self::find("opencl", scale, || Ok(ocl::find_device(scale)?.is_some()))
    }

    /// The first GPU of `backend`; failing that, in a quick run, its first device.
    ///
    /// To miss a device that a peer finds is a failure, and not an absence.
    fn find(backend: &str, scale: Scale, peer_finds_one: impl Fn() -> Result<bool>) -> Result<Option<Self>> {
        let found = Device::of_backend(backend).map_err(Error::from).and_then(|devices| {
            let gpu = devices.iter().find(|device| device.kind() == DeviceKind::Gpu);
            let fallback = devices.first().filter(|_| scale == Scale::Quick);
            gpu.or(fallback).cloned().with_context(|| format!("no GPU among {devices:?}"))
        });
        match found {
            Ok(device) => Ok(Some(Self(device))),
            Err(error) if peer_finds_one()? => Err(error),
            Err(_) => Ok(None),
        }
    }

    pub fn device_name(&self) -> String {
        self.0.name().to_owned()
    }
}

impl Library for Ours {
    type Buffer<T: Value> = Buffer<T>;

    fn allocate<T: Value>(&self, len: usize) -> Result<Buffer<T>> {
        Ok(Buffer::zeros(&self.0, len)?)
    }

    fn write<T: Value>(&self, buffer: &mut Buffer<T>, data: &[T]) -> Result<()> {
        Ok(buffer.write(data)?)
    }

    fn read<T: Value>(&self, buffer: &Buffer<T>, out: &mut [T]) -> Result<()> {
        Ok(buffer.read(out)?)
    }

    fn to_vec<T: Value>(&self, buffer: &Buffer<T>, _len: usize) -> Result<Vec<T>> {
        Ok(buffer.to_vec()?)
    }

    fn synchronize(&self) -> Result<()> {
        Ok(self.0.synchronize()?)
    }

    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        _: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>> {
        let (launch, parameter) = (workload.ours, workload.parameter);
        Ok(Box::new(move |Buffers { output, inputs }| Ok(launch(output, inputs, parameter)?)))
    }
}
