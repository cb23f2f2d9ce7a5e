//! A driver whose calls fail.

use std::collections::BTreeSet;

use super::ledger::{ledger, with_ledger};
use super::lifetimes::{Here, NewThread, Place, use_everything};
use super::{assert_fails_with, open};
use crate::fake;
use crate::wrapper::{Buffer, Error, Result};

/// No driver has this code.
const UNKNOWN: i32 = 123_456;

#[test]
fn a_failure_at_any_call_is_reported_or_worked_around_and_leaks_nothing() -> Result<()> {
    // A thread's first call may differ from its later ones, so each round has a new thread.
    let round = || NewThread::run(use_everything::<Here>);
    let calls = with_ledger(|| round().map(|_objects| ledger().calls.clone()))?;
    let mut never_reported: BTreeSet<&str> = calls.iter().copied().collect();
    for position in 0..calls.len() {
        with_ledger(|| {
            ledger().failure = Some((position, UNKNOWN));
            // When it succeeds, it has checked its results.
            let objects = round();
            let failed = ledger().calls[position];
            if objects.is_err() {
                assert_fails_with(objects, &["123456"]);
                never_reported.remove(failed);
            }
        });
    }
    assert_eq!(never_reported, fake::DISPENSABLE.iter().copied().collect());
    Ok(())
}

#[test]
fn an_unknown_code_survives_and_prints() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        ledger().broken = Some((fake::ALLOCATE, UNKNOWN));
        let result = Buffer::<u8>::zeros(&queue, 1);
        assert!(
            matches!(&result, Err(Error::Driver(error)) if error.code == UNKNOWN && !error.out_of_memory)
        );
        assert_fails_with(result, &[fake::ALLOCATE, "123456"]);
        Ok(())
    })
}

#[test]
fn a_full_device_says_so_and_still_works() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        ledger().broken = Some((fake::ALLOCATE, fake::OUT_OF_MEMORY));
        assert!(Buffer::<u8>::zeros(&queue, 1).unwrap_err().is_out_of_memory());
        ledger().broken = None;
        assert_eq!(Buffer::<u8>::zeros(&queue, 1)?.to_vec()?, [0]);
        Ok(())
    })
}
