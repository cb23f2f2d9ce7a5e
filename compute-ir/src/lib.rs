//! compute-ir
