//! What stands between a `#[kernel]`'s launcher and a backend.

mod launch;
mod library;
mod submit;
pub mod support;

pub use launch::{Argument, Launch};
pub(crate) use library::Library;
