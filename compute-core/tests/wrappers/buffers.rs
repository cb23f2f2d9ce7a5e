//! Transfers, and the checks in front of them.

use std::thread;

use compute_core::{Byte, bytes_of, download_to_vec};

use super::ledger::{ledger, with_ledger};
use super::samples::sample;
use super::{assert_fails_with, fill, fill_kernel, open};
use crate::wrapper::{Allocation, Buffer, ByteSize, Queue, RawBuffer, Result};

fn holding(queue: &Queue, bytes: &[u8]) -> Result<Allocation> {
    let memory = Allocation::allocate(queue, ByteSize(bytes.len()))?;
    memory.write(0, bytes_of(bytes)).map(|()| memory)
}

fn contents(memory: &Allocation, len: usize) -> Result<Vec<u8>> {
    // SAFETY: the fake's memory is initialised, and any byte is a `u8`.
    unsafe { download_to_vec(len, |to| memory.read(0, to)) }
}

#[test]
fn bytes_come_back_at_every_size_whenever_the_work_runs() -> Result<()> {
    let lengths = [1, 17, 16 << 10, (16 << 10) + 1, 64 << 10, (64 << 10) + 1, (256 << 10) + 5, (9 << 20) + 3];
    [(false, false), (true, false), (false, true)].into_iter().try_for_each(|(eager, shares_host_memory)| {
        with_ledger(|| {
            ledger().eager = eager;
            ledger().shares_host_memory = shares_host_memory;
            let queue = open()?;
            // All uploads come first, so that slots are reused while copies are still queued.
            let buffers = lengths.map(|len| Buffer::from_slice(&queue, &sample(len, len)));
            for (buffer, len) in buffers.into_iter().zip(lengths) {
                assert!(buffer?.to_vec()? == sample(len, len), "{len} bytes, eager: {eager}");
            }
            Ok(())
        })
    })
}

#[test]
fn threads_that_share_a_queue_each_get_their_own_bytes_back() -> Result<()> {
    with_ledger(|| {
        let queue = &open()?;
        thread::scope(|scope| {
            for seed in 0..16 {
                scope.spawn(move || {
                    let bytes = sample(seed, 3 << (seed + 4));
                    assert!(Buffer::from_slice(queue, &bytes).unwrap().to_vec().unwrap() == bytes);
                });
            }
        });
        Ok(())
    })
}

#[test]
fn offsets_count_in_elements() -> Result<()> {
    with_ledger(|| {
        let (mut buffer, mut middle) = (Buffer::<u32>::zeros(&open()?, 5)?, [9; 3]);
        buffer.write(2, &[7, 8])?;
        buffer.read(1, &mut middle)?;
        assert_eq!((middle, buffer.to_vec()?), ([0, 7, 8], vec![0, 0, 7, 8, 0]));
        Ok(())
    })
}

#[test]
fn zeroing_and_copying_touch_only_their_ranges() -> Result<()> {
    with_ledger(|| {
        let (queue, other) = (open()?, sample(2, 100));
        let source = holding(&queue, &other)?;
        for range in [0..100, 0..15, 1..2, 3..21, 5..70, 16..48, 99..100] {
            let mut expected = sample(1, 100);
            let memory = holding(&queue, &expected)?;
            memory.zero(range.clone())?;
            expected[range.clone()].fill(0);
            assert_eq!(contents(&memory, 100)?, expected);

            memory.copy_from(100 - range.len(), &source, range.clone())?;
            expected[100 - range.len()..].copy_from_slice(&other[range]);
            assert_eq!(contents(&memory, 100)?, expected);
        }
        Ok(())
    })
}

#[test]
fn a_range_that_is_outside_or_overlaps_is_an_error() -> Result<()> {
    with_ledger(|| {
        let memory = holding(&open()?, &[1; 8])?;
        assert_fails_with(memory.zero(4..9), &["4..9", "length of 8"]);
        assert_fails_with(memory.write(usize::MAX, bytes_of(&[0u8; 2])), &["length of 8"]);
        assert_fails_with(memory.read(7, &mut [Byte::uninit(); 2]), &["7..9"]);
        assert_fails_with(memory.copy_from(6, &memory, 0..4), &["6..10"]);
        assert_fails_with(memory.copy_from(3, &memory, 0..4), &["overlap"]);
        assert_eq!(contents(&memory, 8)?, [1; 8]);
        Ok(())
    })
}

/// The ledger fails a test in which a zero size gets to the fake.
#[test]
fn no_zero_size_reaches_the_driver() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        let (empty, memory) = (Buffer::<u8>::zeros(&queue, 0)?, holding(&queue, &[])?);
        memory.copy_from(0, &memory, 0..0)?;
        fill(&fill_kernel(&queue)?, &queue, &empty, 1)?;
        assert_eq!(empty.to_vec()?, []);
        Ok(())
    })
}

#[test]
fn a_buffer_of_another_queue_is_an_error() -> Result<()> {
    with_ledger(|| {
        let own = open()?;
        let other = Queue::new(own.context())?;
        let foreign = Buffer::zeros(&other, 4)?;
        assert_fails_with(fill(&fill_kernel(&own)?, &own, &foreign, 1), &["another queue"]);
        let copied = holding(&own, &[1])?.copy_from(0, &holding(&other, &[2])?, 0..1);
        assert_fails_with(copied, &["another queue"]);
        Ok(())
    })
}
