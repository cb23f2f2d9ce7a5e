// Written by `cargo xtask bindings`. Do not edit.

#[allow(unused_imports)]
use super::*;

pub type cudaStream_t = *mut CUstream_st;
pub type cublasHandle_t = *mut cublasContext;

#[repr(C)]
pub struct cublasContext {
    _opaque: [u8; 0],
}
