//! What `compute-cuda` and `compute-opencl` both promise. The tests of each include this folder.
//!
//! Their root names the crate `wrapper`, and has a module `fake` with the driver to test it on.
//! That driver builds any source without the word `error`, and has a kernel `fill(bytes, byte)`.

mod buffers;
mod failures;
pub mod functions;
pub mod ledger;
pub mod lifetimes;
mod programs;
pub mod samples;

use crate::fake;
use crate::wrapper::{Argument, Buffer, Context, Grid, Kernel, KernelCache, Queue, Result};

pub const SOURCE: &str = "fill";

/// A cache that keeps nothing, so that no fake binary gets into the user's own.
pub fn no_cache() -> KernelCache {
    KernelCache::new(None, KernelCache::DEFAULT_LIMIT)
}

/// A queue in a new context of the fake's device.
pub fn open() -> Result<Queue> {
    Queue::new(&Context::with_cache(fake::device(fake::api())?, no_cache())?)
}

pub fn fill_kernel(queue: &Queue) -> Result<Kernel> {
    fake::build(queue.context(), SOURCE)?.kernel("fill")
}

/// Sets every element to `byte`.
pub fn fill(kernel: &Kernel, queue: &Queue, buffer: &Buffer<u8>, byte: u8) -> Result<()> {
    let grid = Grid { groups: [buffer.len() as u32, 1, 1], group_size: [1; 3] };
    // SAFETY: these are the parameters of `fill`, and each item has its own element.
    unsafe { kernel.launch(queue, grid, &[buffer.argument(), Argument::value(&byte)]) }
}

#[track_caller]
pub fn assert_fails_with<T>(result: Result<T>, parts: &[&str]) {
    let message = result.map(drop).expect_err("it fails").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}
