//! Which way a transfer takes.

use compute_cuda::{Buffer, Result};

use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::open;
use crate::wrappers::samples::sample;

/// Counts a round trip's launches, copies and waits for the stream, on a device that is never late.
fn round_trip(len: usize, broken: Option<&'static str>) -> Result<[usize; 3]> {
    with_ledger(|| {
        let (queue, bytes) = (open()?, sample(1, len));
        ledger().eager = true;
        ledger().broken = broken.map(|name| (name, 2));
        let buffer = Buffer::from_slice(&queue, &bytes)?;
        assert!(buffer.to_vec()? == bytes);
        let count = |name: &str| ledger().calls.iter().filter(|call| call.starts_with(name)).count();
        Ok(["cuLaunchKernel", "cuMemcpy", "cuStreamSynchronize"].map(count))
    })
}

#[test]
fn a_small_transfer_is_a_kernel_whose_flag_saves_the_wait() {
    assert_eq!(round_trip(16 << 10, None), Ok([2, 0, 0]));
    assert_eq!(round_trip((16 << 10) + 1, None), Ok([0, 2, 0]));
}

#[test]
fn without_a_compiler_or_a_mapping_a_small_transfer_uses_the_copy_engine() {
    assert_eq!(round_trip(9, Some("nvrtcCompileProgram")), Ok([0, 2, 0]));
    assert_eq!(round_trip(9, Some("cuMemHostGetDevicePointer_v2")), Ok([0, 2, 0]));
}

#[test]
fn without_pinned_memory_a_transfer_waits_before_it_returns() {
    assert_eq!(round_trip(3 << 20, Some("cuMemHostAlloc")), Ok([0, 2, 2]));
}
