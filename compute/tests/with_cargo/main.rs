//! Tests that run cargo: what does not compile, and the programs as a user starts them.

mod programs;
mod rejections;
