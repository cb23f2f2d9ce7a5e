//! compute-cuda
