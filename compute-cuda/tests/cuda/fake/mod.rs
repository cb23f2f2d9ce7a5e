//! A CUDA driver with one GPU, and an NVRTC, which have only the functions that the crate needs.

mod device;
mod nvrtc;
mod work;

use std::cell::RefCell;

use compute_cuda::{Architecture, Compiler, Context, Device, Driver, Program, Result, Version};
use cuda_sys::driver::{Api, CUresult};

use crate::wrappers::ledger::{Ledger, Outcome, call};

pub const ALLOCATE: &str = "cuMemAlloc_v2";
pub const OUT_OF_MEMORY: i32 = 2;
/// The functions whose failure the crate works around.
pub const DISPENSABLE: &[&str] = &["cuEventCreate", "cuMemHostAlloc", "nvrtcDestroyProgram"];

/// The handle of the primary context, which is the same each time that it is retained.
pub const PRIMARY: usize = 0x100;

thread_local! {
    /// The thread's stack of contexts.
    pub static CONTEXTS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

pub fn api() -> Api {
    let mut api = Api::default();
    device::install(&mut api);
    work::install(&mut api);
    api
}

pub fn device(api: Api) -> Result<Device> {
    // SAFETY: the fake keeps to the driver API.
    Ok(unsafe { Driver::from_api(Box::leak(Box::new(api)))? }.devices()?[0])
}

pub fn nvrtc_api() -> cuda_sys::nvrtc::Api {
    let mut api = cuda_sys::nvrtc::Api::default();
    nvrtc::install(&mut api);
    api
}

pub fn compiler(api: cuda_sys::nvrtc::Api, gpu: u32) -> Result<Compiler> {
    // SAFETY: the fake keeps to NVRTC's API.
    unsafe {
        Compiler::from_api(Box::leak(Box::new(api)), Architecture(gpu), Version { major: 12, minor: 4 })
    }
}

pub fn build(context: &Context, source: &str) -> Result<Program> {
    Program::build(context, &compiler(nvrtc_api(), 90)?, source, &[])
}

/// A call that needs no context.
fn anywhere(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome) -> CUresult {
    CUresult(call(name, body).err().unwrap_or(0) as _)
}

/// A call that works in the current context.
fn in_context(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome) -> CUresult {
    anywhere(name, |ledger| {
        let is_current = CONTEXTS.with_borrow(|stack| stack.last() == Some(&PRIMARY));
        ledger
            .require(is_current && !ledger.live("context").is_empty(), "the context is current and live")?;
        ledger.lost.map_or_else(|| body(ledger), Err)
    })
}
