//! compute-macros
