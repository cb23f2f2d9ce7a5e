//! Safe Rust kernels that run on the CPU, OpenCL and CUDA, from one binary.
//!
//! ```
//! use compute::prelude::*;
//!
//! #[kernel]
//! fn saxpy(y: &mut f32, x: &f32, a: f32) {
//!     *y += a * *x;
//! }
//!
//! let device = Device::best()?;
//! let x = Buffer::from_slice(&device, &[1.0f32, 2.0, 3.0])?;
//! let mut y = Buffer::<f32>::zeros(&device, 3)?;
//! saxpy::launch(&mut y, &x, 2.0)?;
//! saxpy::launch(&mut y.slice_mut(1..)?, &x.slice(..2)?, 2.0)?;
//! assert_eq!(y.to_vec()?, [2.0, 6.0, 10.0]);
//! # Ok::<(), compute::Error>(())
//! ```
//!
//! Start with [`Device`], [`Buffer`] and [`#[kernel]`](kernel). Drivers are loaded at run time, so
//! building needs no SDK, and a program runs on the CPU where there is none. The features `cuda`
//! and `opencl`, both on by default, each add a backend.

mod buffer;
mod device;
mod kernel;

pub use buffer::{Buffer, ChunkOf, Chunks, Readable, Refused, Shaped, Slice, SliceMut, Writable};
pub use compute_core::{
    ByteSize, DeviceKind, DriverError, Element, Error, Fault, KernelStatistics, Limits, PoolStatistics,
    Result, Uuid, bf16, f16,
};
pub use compute_ir::{Dialect, FaultKind, Site};
/// Lets buffers hold a struct, and kernels use it.
///
/// Each field must be an [`Element`](trait@Element). Devices use the layout that Rust chose, padding
/// included; write `#[repr(C)]` where other code depends on it too.
///
/// ```
/// #[derive(Clone, Copy, compute::Element)]
/// #[repr(C)]
/// struct Particle {
///     position: [f32; 3],
///     charge: i8,
/// }
/// ```
///
/// If this crate has another name in yours, add `#[element(crate = that_name)]`.
pub use compute_macros::Element;
#[doc = include_str!("kernel/attribute.md")]
pub use compute_macros::kernel;
pub use compute_native::{Atomic, AtomicElement, Float, Integer, Item, Number, Signed, Unsigned, View};
pub use device::Device;
#[doc(hidden)]
pub use kernel::support as __kernel;

/// What most programs need.
pub mod prelude {
    pub use crate::{
        Atomic, Buffer, Device, Element, Float, Integer, Item, Number, Signed, Unsigned, View, bf16, f16,
        kernel,
    };
}

/// What a backend of your own implements, for [`Device::from_backend`].
pub mod backend {
    pub use compute_core::{Backend, Byte, CompiledKernel, DeviceInfo, KernelCache, Mapped, Memory, Region};
    pub use compute_ir as ir;
}

/// Runs the manual's examples.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/devices.md")]
    struct Devices;
    #[doc = include_str!("../../docs/kernels.md")]
    struct Kernels;
    #[doc = include_str!("../../docs/memory.md")]
    struct Memory;
}
