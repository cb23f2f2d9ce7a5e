//! What the backends of `compute` share, written once.
//!
//! A backend implements [`Backend`], a handful of unchecked operations on bytes. The `compute`
//! crate validates everything above it, and puts a [`Pool`] in front of its allocations. A backend
//! with a bus to cross uses [`Staging`], and one with a compiler uses the [`KernelCache`].

mod backend;
mod buffer;
mod cache;
mod constant;
mod device_info;
mod element;
mod error;
mod gpu;
mod host;
mod pool;
mod size;
mod staging;
mod text;

pub use backend::{Backend, CompiledKernel, Mapped, Memory, Region};
pub use buffer::{Argument, RawBuffer, TypedBuffer, checked_copy};
pub use cache::{KernelCache, KernelStatistics};
pub use constant::{Constant, constant};
pub use device_info::{DeviceInfo, DeviceKind, Limits, Uuid};
pub use element::{Element, KernelType};
pub use error::{DriverError, Error, Fault, Result};
pub use gpu::{Gpu, GpuBackend};
pub use half::{bf16, f16};
pub use host::{Byte, advise_huge_pages, bytes_of, bytes_of_mut, download_to_vec};
pub use pool::{Block, Pool, PoolStatistics};
pub use size::{ByteSize, checked_range, checked_span};
pub use staging::{Link, Slot, Staging};
pub use text::{c_string, decode_text};
