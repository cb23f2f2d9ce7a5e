//! CubeCL on its CUDA runtime.

use anyhow::{Result, anyhow, ensure};
use cubecl::cuda::{CudaDevice, CudaRuntime};
use cubecl::prelude::{ArrayArg, ComputeClient, CubeCount, CubeDim, Runtime};
use cubecl::server::Handle;

use super::{Buffers, Launch, Library, cudarc};
use crate::units::Bytes;
use crate::value::Value;
use crate::workloads::Workload;

/// For a read of 256 MiB, CubeCL would first pin a page of over a gibibyte.
const LARGEST_READ: Bytes = Bytes::mebi(32);
const VECTOR_LEN: usize = 4;
const CUBE_LEN: u32 = 256;

mod kernels {
    use cubecl::prelude::*;

    #[cube(launch_unchecked)]
    pub fn saxpy<N: Size>(y: &mut Array<Vector<f32, N>>, x: &Array<Vector<f32, N>>, a: f32) {
        if ABSOLUTE_POS < y.len() {
            y[ABSOLUTE_POS] += Vector::new(a) * x[ABSOLUTE_POS];
        }
    }
}

pub struct Cubecl(ComputeClient<CudaRuntime>);

impl Cubecl {
    pub fn open() -> Result<Option<Self>> {
        Ok(cudarc::has_device().then(|| {
            cudarc::load_nvrtc();
            Self(CudaRuntime::client(&CudaDevice::default()))
        }))
    }

    pub fn device_name(&self) -> String {
        cudarc::device_name()
    }
}

impl Library for Cubecl {
    type Buffer<T: Value> = Handle;

    fn allocate<T: Value>(&self, len: usize) -> Result<Handle> {
        Ok(self.0.empty(Bytes::of::<T>(len).0))
    }

    /// CubeCL uploads only into a new handle.
    fn write<T: Value>(&self, buffer: &mut Handle, data: &[T]) -> Result<()> {
        *buffer = self.0.create_from_slice(bytemuck::cast_slice(data));
        Ok(())
    }

    fn read<T: Value>(&self, buffer: &Handle, out: &mut [T]) -> Result<()> {
        let out: &mut [u8] = bytemuck::cast_slice_mut(out);
        let (mut before, mut after) = (0, out.len() as u64);
        for piece in out.chunks_mut(LARGEST_READ.0) {
            after -= piece.len() as u64;
            let window = buffer.clone().offset_start(before).offset_end(after);
            piece.copy_from_slice(&self.0.read_one(window).map_err(|error| anyhow!("{error}"))?);
            before += piece.len() as u64;
        }
        Ok(())
    }

    fn synchronize(&self) -> Result<()> {
        cubecl::future::block_on(self.0.sync()).map_err(|error| anyhow!("{error}"))
    }

    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        _: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>> {
        let len = workload.len;
        ensure!(
            workload.name == "saxpy" && len.is_multiple_of(VECTOR_LEN),
            "the only kernel written for CubeCL is saxpy on whole vectors"
        );
        let a: f32 = bytemuck::cast(workload.parameter);
        let cubes = u32::try_from(len / VECTOR_LEN)?.div_ceil(CUBE_LEN);
        Ok(Box::new(move |Buffers { output, inputs }| {
            // SAFETY: the caller vouches that both hold `len` elements, and the kernel checks its position.
            unsafe {
                kernels::saxpy::launch_unchecked(
                    &self.0,
                    CubeCount::Static(cubes, 1, 1),
                    CubeDim::new_1d(CUBE_LEN),
                    VECTOR_LEN,
                    ArrayArg::from_raw_parts(output.clone(), len),
                    ArrayArg::from_raw_parts(inputs[0].clone(), len),
                    a,
                );
            }
            Ok(())
        }))
    }
}
