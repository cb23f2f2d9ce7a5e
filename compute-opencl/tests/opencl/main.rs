//! The safe layer, on a fake driver.
#![allow(unsafe_code, reason = "the fake is C functions")]

use compute_opencl as wrapper;

mod fake;
mod loading;
mod work;
#[path = "../../../compute-core/tests/wrappers/mod.rs"]
mod wrappers;
