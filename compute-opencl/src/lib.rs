//! compute-opencl
