//! Which way a transfer takes.

use compute_cuda::{Buffer, Result};

use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::open;
use crate::wrappers::samples::sample;

/// Counts a round trip's copies and waits for the stream, on a device that is never late.
fn round_trip(len: usize, broken: Option<&'static str>) -> Result<[usize; 2]> {
    with_ledger(|| {
        let (queue, bytes) = (open()?, sample(1, len));
        ledger().eager = true;
        ledger().broken = broken.map(|name| (name, 2));
        let buffer = Buffer::from_slice(&queue, &bytes)?;
        assert!(buffer.to_vec()? == bytes);
        let count = |name: &str| ledger().calls.iter().filter(|call| call.starts_with(name)).count();
        Ok(["cuMemcpy", "cuStreamSynchronize"].map(count))
    })
}

#[test]
fn a_staged_transfer_waits_for_its_own_copy_and_not_for_the_stream() {
    assert_eq!(round_trip(9, None), Ok([2, 0]));
}

#[test]
fn without_pinned_memory_a_transfer_waits_before_it_returns() {
    assert_eq!(round_trip(3 << 20, Some("cuMemHostAlloc")), Ok([2, 2]));
}
