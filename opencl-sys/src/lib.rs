//! opencl-sys
