//! A safe layer over the CUDA driver and NVRTC, which are loaded at run time.
//!
//! Each object keeps alive what it needs, so they can be dropped in any order, and each works on
//! any thread, whichever context is current there. Launching foreign source is the only `unsafe`
//! call.
//!
//! ```no_run
//! use compute_cuda::{Argument, Buffer, Compiler, Context, Driver, Grid, Program, Queue};
//!
//! let device = Driver::load()?.devices()?[0];
//! let queue = Queue::new(&Context::new(device)?)?;
//! let source = r#"extern "C" __global__ void scale(float* x, float a) { x[threadIdx.x] *= a; }"#;
//! let program = Program::build(queue.context(), &Compiler::for_device(device)?, source, &[])?;
//!
//! let x = Buffer::from_slice(&queue, &[1.0f32, 2.0])?;
//! let grid = Grid { groups: [1; 3], group_size: [2, 1, 1] };
//! // SAFETY: the arguments match the source, and each of the two threads has its own element.
//! unsafe { program.kernel("scale")?.launch(&queue, grid, &[x.argument(), Argument::value(&3.0f32)])? };
//! assert_eq!(x.to_vec()?, [3.0, 6.0]);
//! # Ok::<(), compute_cuda::Error>(())
//! ```
#![allow(unsafe_code, reason = "every module but `target` calls the driver")]

pub mod backend;
mod buffer;
mod compiler;
mod context;
mod device;
mod driver;
mod kernel;
mod pinned;
mod program;
mod queue;
mod target;
mod transfer;

pub use buffer::{Allocation, Buffer};
pub use compiler::Compiler;
pub use compute_core::{ByteSize, Error, KernelCache, RawBuffer, Result, Uuid};
pub use compute_ir::item::{Grid, GroupLimits};
pub use context::Context;
pub use device::Device;
pub use driver::Driver;
pub use kernel::{Argument, Kernel};
pub use program::Program;
pub use queue::Queue;
pub use target::{Architecture, Target, Version};
