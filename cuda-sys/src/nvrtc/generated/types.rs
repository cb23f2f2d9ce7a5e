// Written by `cargo xtask bindings`. Do not edit.

#[allow(unused_imports)]
use super::*;

pub type nvrtcProgram = *mut _nvrtcProgram;

#[repr(C)]
pub struct _nvrtcProgram {
    _opaque: [u8; 0],
}
