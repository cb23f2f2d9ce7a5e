//! The CPU backend of `compute`.
//!
//! On the CPU a kernel is the Rust that the user wrote. `#[kernel]` routes its operators and
//! methods through [`ops`], which gives them the meaning they have on every device, and
//! [`run_items`] compiles the result for each [`SimdLevel`] and shares its items among threads.

mod atomic;
mod backend;
mod column;
mod item;
pub mod math;
mod memory;
mod number;
pub mod ops;
mod run;
mod schedule;
mod simd;
mod view;

pub use atomic::{Atomic, AtomicElement};
pub use backend::CpuBackend;
pub use column::Column;
pub use item::Item;
pub use memory::HostMemory;
pub use number::{Float, Integer, Number, Signed, Unsigned};
pub use run::{attempt_items, run_items};
pub use schedule::Cost;
pub use simd::SimdLevel;
pub use view::View;
