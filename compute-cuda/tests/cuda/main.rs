//! The safe layer, on a fake driver and a fake NVRTC.
#![allow(unsafe_code, reason = "the fakes are C functions")]

use compute_cuda as wrapper;

mod contexts;
mod fake;
mod loading;
mod transfers;
#[path = "../../../compute-core/tests/wrappers/mod.rs"]
mod wrappers;
