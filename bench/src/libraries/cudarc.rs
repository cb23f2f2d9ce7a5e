//! cudarc, and the raw CUDA driver beneath it.

use std::ffi::c_void;
use std::path::Path;
use std::ptr;
use std::sync::{Arc, Once};

use anyhow::{Result, anyhow};
use cudarc::driver::{
    CudaContext, CudaFunction, CudaSlice, CudaStream, DevicePtr, LaunchConfig, PushKernelArg, sys,
};
use cudarc::nvrtc::{self, CompileError};

use super::{Buffers, DeviceCopy, Launch, Launcher, Library};
use crate::value::Value;
use crate::workloads::{PlainC, Workload};

pub struct Cudarc {
    stream: Arc<CudaStream>,
    launcher: Launcher,
}

pub fn has_device() -> bool {
    // SAFETY: loading NVIDIA's driver runs only its own initialisers.
    let has_driver = unsafe { sys::is_culib_present() };
    has_driver && CudaContext::device_count().is_ok_and(|count| count > 0)
}

pub fn device_name() -> String {
    let name = cudarc::driver::result::device::get(0).and_then(cudarc::driver::result::device::get_name);
    name.unwrap_or_else(|error| error.to_string())
}

/// Loads NVRTC as part of opening a device, so that no peer's first kernel pays for it.
pub fn load_nvrtc() {
    static LOADED: Once = Once::new();
    LOADED.call_once(|| {
        // cudarc looks on the loader's path alone, but finds what is already loaded by its name.
        let toolkit = cubecl::cuda::install::cuda_path().unwrap_or_default();
        for folder in [Path::new(""), &toolkit.join("lib64")] {
            // SAFETY: loading NVIDIA's compiler runs only its own initialisers.
            let load = |name: &str| unsafe { libloading::Library::new(folder.join(name)) };
            if let Ok(compiler) = load("libnvrtc.so.13") {
                std::mem::forget((compiler, load("libnvrtc-builtins.so.13.0")));
                break;
            }
        }
    });
}

impl Cudarc {
    pub fn open(launcher: Launcher) -> Result<Option<Self>> {
        if !has_device() {
            return Ok(None);
        }
        load_nvrtc();
        let context = CudaContext::new(0)?;
        // SAFETY: all work is on one stream. This spares cudarc two events for each buffer.
        unsafe { context.disable_event_tracking() };
        let stream = context.new_stream()?;
        Ok(Some(Self { stream, launcher }))
    }

    pub fn device_name(&self) -> String {
        device_name()
    }

    /// Compiles with NVRTC's default options.
    fn compile(&self, kernel: &PlainC) -> Result<CudaFunction> {
        let ptx = nvrtc::compile_ptx(kernel.source()).map_err(|error| match error {
            CompileError::CompileError { log, .. } => anyhow!("{}", log.to_string_lossy()),
            other => other.into(),
        })?;
        let module = self.stream.context().load_module(ptx)?;
        Ok(module.load_function(PlainC::ENTRY)?)
    }
}

impl Library for Cudarc {
    type Buffer<T: Value> = CudaSlice<T>;

    fn allocate<T: Value>(&self, len: usize) -> Result<CudaSlice<T>> {
        // SAFETY: any bits are a `Value`.
        Ok(unsafe { self.stream.alloc(len) }?)
    }

    fn write<T: Value>(&self, buffer: &mut CudaSlice<T>, data: &[T]) -> Result<()> {
        Ok(self.stream.memcpy_htod(data, buffer)?)
    }

    fn read<T: Value>(&self, buffer: &CudaSlice<T>, out: &mut [T]) -> Result<()> {
        Ok(self.stream.memcpy_dtoh(buffer, out)?)
    }

    fn to_vec<T: Value>(&self, buffer: &CudaSlice<T>, _len: usize) -> Result<Vec<T>> {
        Ok(self.stream.clone_dtoh(buffer)?)
    }

    fn synchronize(&self) -> Result<()> {
        Ok(self.stream.synchronize()?)
    }

    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        buffers: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>> {
        let kernel = workload.plain_c()?;
        let function = self.compile(kernel)?;
        let ([across, down], [wide, high]) = (kernel.groups(), kernel.group);
        let (parameter, threads) = (workload.parameter, kernel.thread_count());

        if let Launcher::Wrapper = self.launcher {
            let config =
                LaunchConfig { grid_dim: (across, down, 1), block_dim: (wide, high, 1), shared_mem_bytes: 0 };
            return Ok(Box::new(move |Buffers { output, inputs }| {
                let mut builder = self.stream.launch_builder(&function);
                builder.arg(output);
                for input in inputs.iter() {
                    builder.arg(input);
                }
                // SAFETY: the arguments are those of a `PlainC`, and the caller vouches for the buffers.
                unsafe { builder.arg(&parameter).arg(&threads).launch(config) }?;
                Ok(())
            }));
        }

        let mut slots = vec![buffers.output.device_ptr(&self.stream).0];
        slots.extend((buffers.inputs.iter()).map(|input| input.device_ptr(&self.stream).0));
        slots.extend([slot(parameter), slot(threads)]);
        let mut arguments: Vec<*mut c_void> =
            slots.iter_mut().map(|slot| ptr::from_mut(slot).cast()).collect();
        Ok(Box::new(move |_| {
            let _owned_by_the_closure = &slots;
            let (function, stream) = (function.cu_function(), self.stream.cu_stream());
            let (arguments, extra) = (arguments.as_mut_ptr(), ptr::null_mut());
            // SAFETY: as above, and `arguments` points into `slots`. The primary context is current:
            // opening made it so, and no contender uses another.
            let status = unsafe {
                sys::cuLaunchKernel(function, across, down, 1, wide, high, 1, 0, stream, arguments, extra)
            };
            Ok(status.result()?)
        }))
    }
}

impl DeviceCopy for Cudarc {
    fn copy<T: Value>(&self, from: &CudaSlice<T>, to: &mut CudaSlice<T>) -> Result<()> {
        Ok(self.stream.memcpy_dtod(from, to)?)
    }
}

/// A word that begins with the bytes of `value`.
fn slot<T: Value>(value: T) -> u64 {
    let mut bytes = [0; size_of::<u64>()];
    bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    u64::from_ne_bytes(bytes)
}
