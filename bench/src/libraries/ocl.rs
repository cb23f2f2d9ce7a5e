//! ocl, and the raw OpenCL driver beneath it.

use std::ptr;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use ocl::{Buffer, Context, Device, DeviceType, Kernel, Platform, Program, Queue, ffi};

use super::{Buffers, DeviceCopy, Launch, Launcher, Library};
use crate::options::Scale;
use crate::value::Value;
use crate::workloads::{PlainC, Workload};

pub struct Ocl {
    queue: &'static Queue,
    launcher: Launcher,
}

/// The first GPU of any platform; failing that, in a quick run, the first device.
pub fn find_device(scale: Scale) -> Result<Option<(Platform, Device)>> {
    let mut platforms = 0;
    // SAFETY: with no list, only the count is written. Left to ocl, an absence takes ten seconds.
    if unsafe { ffi::clGetPlatformIDs(0, ptr::null_mut(), &mut platforms) } != ffi::CL_SUCCESS {
        return Ok(None);
    }
    let fallback = (scale == Scale::Quick).then_some(DeviceType::ALL);
    for kind in [DeviceType::GPU].into_iter().chain(fallback) {
        for platform in Platform::list() {
            if let Some(&device) = Device::list(platform, Some(kind))?.first() {
                return Ok(Some((platform, device)));
            }
        }
    }
    Ok(None)
}

impl Ocl {
    pub fn open(launcher: Launcher, scale: Scale) -> Result<Option<Self>> {
        // Shared among contenders, because a context is slow to make.
        static QUEUE: OnceLock<Queue> = OnceLock::new();
        if QUEUE.get().is_none()
            && let Some((platform, device)) = find_device(scale)?
        {
            let context = Context::builder().platform(platform).devices(device).build()?;
            let queue = Queue::new(&context, device, None)?;
            QUEUE.get_or_init(|| queue);
        }
        Ok(QUEUE.get().map(|queue| Self { queue, launcher }))
    }

    pub fn device_name(&self) -> String {
        let name = self.queue.device().name();
        name.unwrap_or_else(|error| error.to_string())
    }
}

impl Library for Ocl {
    type Buffer<T: Value> = Buffer<T>;

    fn allocate<T: Value>(&self, len: usize) -> Result<Buffer<T>> {
        Ok(Buffer::builder().queue(self.queue.clone()).len(len).build()?)
    }

    fn write<T: Value>(&self, buffer: &mut Buffer<T>, data: &[T]) -> Result<()> {
        Ok(buffer.write(data).enq()?)
    }

    fn read<T: Value>(&self, buffer: &Buffer<T>, out: &mut [T]) -> Result<()> {
        Ok(buffer.read(out).enq()?)
    }

    fn synchronize(&self) -> Result<()> {
        Ok(self.queue.finish()?)
    }

    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        buffers: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>> {
        let plain = workload.plain_c()?;
        let (parameter, threads) = (workload.parameter, plain.thread_count());
        let local = plain.group.map(|extent| extent as usize);
        let global = [0, 1].map(|axis| plain.groups()[axis] as usize * local[axis]);
        let program = Program::builder()
            .src(plain.source())
            .devices(self.queue.device())
            .build(&self.queue.context())?;

        let mut builder = Kernel::builder();
        builder.program(&program).name(PlainC::ENTRY).queue(self.queue.clone());
        builder.global_work_size(global).local_work_size(local);
        // SAFETY: the types are those of a `PlainC`. The check would refuse floats passed as `float4`.
        unsafe { builder.disable_arg_type_check() };
        builder.arg(&buffers.output);
        for input in &buffers.inputs {
            builder.arg(input);
        }
        let kernel = builder.arg(parameter).arg(threads).build()?;

        if let Launcher::Wrapper = self.launcher {
            // SAFETY: the caller vouches for the buffers.
            return Ok(Box::new(move |_| Ok(unsafe { kernel.enq() }?)));
        }
        let mut memories = vec![buffers.output.as_core().as_ptr()];
        memories.extend(buffers.inputs.iter().map(|input| input.as_core().as_ptr()));
        Ok(Box::new(move |_| {
            let (queue, kernel) = (self.queue.as_core().as_ptr(), kernel.as_core().as_ptr());
            let scalars = memories.len() as u32;
            // SAFETY: the handles are alive, the arguments are those that the builder set, and the
            // caller vouches for the buffers.
            unsafe {
                for (index, memory) in (0..).zip(&memories) {
                    set_argument(kernel, index, memory)?;
                }
                set_argument(kernel, scalars, &parameter)?;
                set_argument(kernel, scalars + 1, &threads)?;
                let (global, local) = (global.as_ptr(), local.as_ptr());
                let (no_offset, no_waits, no_event) = (ptr::null(), ptr::null(), ptr::null_mut());
                succeeded(ffi::clEnqueueNDRangeKernel(
                    queue, kernel, 2, no_offset, global, local, 0, no_waits, no_event,
                ))
            }
        }))
    }
}

impl DeviceCopy for Ocl {
    fn copy<T: Value>(&self, from: &Buffer<T>, to: &mut Buffer<T>) -> Result<()> {
        Ok(from.copy(to, None, None).enq()?)
    }
}

/// # Safety
///
/// `kernel` must be alive, and its argument at `index` must be a `T`.
unsafe fn set_argument<T>(kernel: ffi::cl_kernel, index: u32, value: &T) -> Result<()> {
    let value = ptr::from_ref(value).cast();
    // SAFETY: `value` points to a `T`; the caller vouches for the rest.
    succeeded(unsafe { ffi::clSetKernelArg(kernel, index, size_of::<T>(), value) })
}

fn succeeded(status: ffi::cl_int) -> Result<()> {
    ensure!(status == ffi::CL_SUCCESS, "OpenCL error {status}");
    Ok(())
}
