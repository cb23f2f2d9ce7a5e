//! Staged transfers.

use std::sync::Barrier;
use std::thread;

use compute_core::{Error, Result, Staging, bytes_of, bytes_of_mut};

use crate::ledger::{ledger, with_ledger};
use crate::link::{MockLink, MockSlot};
use crate::samples::sample;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

/// Sends `len` bytes there and back, from and to host addresses that are `skew` into a `Vec`.
fn round_trip(staging: &Staging<MockSlot>, len: usize, skew: usize) -> Result<()> {
    let (link, expected) = (MockLink::new(len), sample(len + skew, skew + len));
    let mut host = expected.clone();
    staging.upload(&link, bytes_of(&host[skew..]))?;
    // The upload is done with the host's bytes, though the device may not have them yet.
    host = vec![0; skew + len + 1];
    // SAFETY: the bytes come from `u8`s.
    staging.download(&link, unsafe { bytes_of_mut(&mut host[skew..skew + len]) })?;
    assert!(link.contents() == expected[skew..], "the upload of {len} bytes at {skew}");
    assert!(host[skew..skew + len] == expected[skew..], "the download of {len} bytes at {skew}");
    assert!(host[..skew].iter().chain(host.last()).all(|&byte| byte == 0), "a byte outside was written");
    Ok(())
}

#[test]
fn lengths_around_the_piece_and_slot_sizes_arrive_whole() -> Result<()> {
    for size in [2, 4 * KIB, 256 * KIB, 512 * KIB, MIB, 2 * MIB, 4 * MIB, 17 * MIB] {
        with_ledger(|| {
            let staging = Staging::default();
            (size - 1..=size + 1).try_for_each(|len| round_trip(&staging, len, 0))?;
            assert_eq!(ledger().count_calls("directly"), 0);
            Ok::<(), Error>(())
        })?;
    }
    Ok(())
}

#[test]
fn odd_host_addresses_arrive_whole() -> Result<()> {
    with_ledger(|| {
        let staging = Staging::default();
        for skew in [1, 15, 4079, 4097, 256 * KIB - 17] {
            [3, 700 * KIB, 3 * MIB].into_iter().try_for_each(|len| round_trip(&staging, len, skew))?;
        }
        Ok(())
    })
}

#[test]
fn a_small_upload_does_not_wait_for_the_device() -> Result<()> {
    with_ledger(|| {
        let (staging, link) = (Staging::default(), MockLink::new(3));
        staging.upload(&link, bytes_of(&[1u8, 2, 3]))?;
        let memory = ledger().live("memory")[0];
        assert_ne!(ledger().get("memory", memory).unwrap(), &[1, 2, 3]);
        assert_eq!(link.contents(), [1, 2, 3]);
        Ok(())
    })
}

#[test]
fn many_threads_at_once_get_their_own_bytes_and_pin_at_most_64_mib() {
    const THREADS: usize = 32;
    with_ledger(|| {
        let (staging, start) = (&Staging::default(), &Barrier::new(THREADS));
        thread::scope(|scope| {
            for n in 0..THREADS {
                scope.spawn(move || {
                    start.wait();
                    round_trip(staging, MIB + n * 70_001, n).unwrap();
                });
            }
        });
        let mut ledger = ledger();
        let slots = ledger.live("slot");
        let pinned: usize = slots.iter().map(|&slot| ledger.get("slot", slot).unwrap().len()).sum();
        assert!((1..=64 * MIB).contains(&pinned), "{pinned}");
        assert_eq!(ledger.count_calls("new_slot"), slots.len(), "slots are kept for reuse");
    });
}

#[test]
fn without_pinned_memory_the_driver_copies_until_there_is_some() -> Result<()> {
    with_ledger(|| {
        let staging = Staging::default();
        ledger().broken = Some(("new_slot", 2));
        // A failed attempt must not use up one of the lanes.
        (0..20).try_for_each(|n| round_trip(&staging, 1 << n, 1))?;
        assert_eq!(ledger().count_calls("directly"), 40);
        ledger().broken = None;
        round_trip(&staging, MIB, 1)?;
        assert_eq!(ledger().count_calls("directly"), 40);
        Ok(())
    })
}

#[test]
fn a_failure_at_any_call_is_reported_and_the_next_transfer_works() -> Result<()> {
    for len in [5, 600 * KIB, 2 * MIB + 1] {
        // The number of calls depends on the host's addresses and on the threads.
        for position in 0.. {
            let was_reached = with_ledger(|| {
                let staging = Staging::default();
                ledger().failure = Some((position, 77));
                let result = round_trip(&staging, len, 1);
                ledger().failure = None;
                let failed = ledger().calls.get(position).copied();
                match failed {
                    None | Some("new_slot") => result?,
                    Some(call) => assert!(matches!(result, Err(Error::Driver(error)) if error.call == call)),
                }
                round_trip(&staging, len, 2).map(|()| failed.is_some())
            })?;
            if !was_reached {
                break;
            }
        }
    }
    Ok(())
}
