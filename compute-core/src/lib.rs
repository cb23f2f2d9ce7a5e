//! What the backends of `compute` share, written once.
//!
//! A backend implements [`Backend`], a handful of unchecked operations on bytes. The `compute`
//! crate validates everything above it, and puts a [`Pool`] in front of its allocations. A backend
//! with a bus to cross uses [`Staging`], and one with a compiler uses the [`KernelCache`].

mod backend;
mod cache;
mod device_info;
mod element;
mod error;
mod host;
mod pool;
mod size;
mod staging;
mod text;

pub use backend::{Backend, CompiledKernel, Memory, Region};
pub use cache::{KernelCache, KernelStatistics};
pub use device_info::{DeviceInfo, DeviceKind, Limits, Uuid};
pub use element::{Element, KernelType};
pub use error::{DriverError, Error, Fault, Result};
pub use half::{bf16, f16};
pub use host::{Byte, advise_huge_pages, bytes_of, bytes_of_mut, uninit_bytes_of};
pub use pool::{Block, Pool, PoolStatistics};
pub use size::{ByteSize, checked_range};
pub use staging::{Link, Slot, Staging};
pub use text::decode_text;
