//! The pool, the cache and staging, on mocks.
#![allow(unsafe_code, reason = "the mocks implement unsafe traits")]

mod cache;
#[path = "../wrappers/ledger.rs"]
mod ledger;
mod link;
mod pool;
#[path = "../wrappers/samples.rs"]
mod samples;
mod staging;
