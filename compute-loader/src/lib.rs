//! compute-loader
