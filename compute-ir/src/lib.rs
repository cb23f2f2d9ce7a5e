//! The kernel IR of `compute`, and everything that turns a Rust kernel into GPU source.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`trace`] | Replays the body of a `#[kernel]` function on a [`Builder`]. |
//! | [`item`] | Wraps that body in an entry point, and sizes its launches. |
//! | [`Builder`] | Gives each operation Rust's meaning, in terms that every C dialect agrees on. |
//! | [`print()`] | Writes a [`Kernel`] as CUDA C or OpenCL C. |
//!
//! ```
//! use compute_ir::{Builder, Dialect, Scalar};
//!
//! let mut b = Builder::new("negate_first");
//! let data = b.buffer("data", Scalar::F32.into(), true);
//! let zero = b.integer(Scalar::U32, 0);
//! let first = b.element(data, zero);
//! let value = b.load(&first);
//! let negated = b.neg(value);
//! b.store(&first, negated);
//!
//! let source = compute_ir::print(&b.finish(), Dialect::Cuda);
//! assert!(source.contains("b0_data[0u] = v"));
//! ```
#![forbid(unsafe_code)]

mod builder;
mod fault;
pub mod item;
mod kernel;
mod operation;
mod print;
mod prune;
pub mod trace;
mod types;

pub use builder::Builder;
pub use fault::{Check, FaultKind, FaultRecord, Site};
pub use kernel::{BufferId, Kernel, Place, Value};
pub use operation::{AtomicOp, Function};
pub use print::{Dialect, print};
pub use types::{Field, Record, Scalar, Type};
