//! A safe layer over OpenCL 1.2 to 3.0, which is loaded at run time.
//!
//! Each object keeps alive what it needs, so they can be dropped in any order, and each works on
//! any thread. Launching foreign source is the only `unsafe` call.
//!
//! ```no_run
//! use compute_opencl::{Argument, Buffer, Context, Driver, Grid, Program, Queue};
//!
//! let device = Driver::load()?.devices()?[0];
//! let queue = Queue::new(&Context::new(device)?)?;
//! let source = "kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }";
//! let program = Program::build(queue.context(), source, &[])?;
//!
//! let x = Buffer::from_slice(&queue, &[1.0f32, 2.0])?;
//! let grid = Grid { groups: [1; 3], group_size: [2, 1, 1] };
//! // SAFETY: the arguments match the source, and each of the two items has its own element.
//! unsafe { program.kernel("scale")?.launch(&queue, grid, &[x.argument(), Argument::value(&3.0f32)])? };
//! assert_eq!(x.to_vec()?, [3.0, 6.0]);
//! # Ok::<(), compute_opencl::Error>(())
//! ```
#![allow(unsafe_code, reason = "every module calls the driver")]

pub mod backend;
mod buffer;
mod context;
mod device;
mod driver;
mod handle;
mod info;
mod kernel;
mod platform;
mod program;
mod queue;
mod transfer;

pub use buffer::{Allocation, Buffer};
pub use compute_core::{ByteSize, DeviceKind, Error, KernelCache, RawBuffer, Result, Uuid};
pub use compute_ir::item::{Grid, GroupLimits};
pub use context::Context;
pub use device::{Device, Version};
pub use driver::Driver;
pub use kernel::{Argument, Kernel};
pub use platform::Platform;
pub use program::Program;
pub use queue::Queue;
