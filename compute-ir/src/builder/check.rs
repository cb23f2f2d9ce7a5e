//! Checks, and what a thread does when one fails.
//!
//! An immediate check is a branch, and a GPU cannot issue a load ahead of a branch, so a thread
//! waits for memory once for each check. A *deferred* check only sets a flag and makes its operand
//! harmless, which lets loads overlap. Whoever defers keeps the thread from storing anything while
//! the flag is set, and then runs the item again with immediate checks to learn what failed.

use super::{Builder, Interval};
use crate::kernel::{Label, Statement};
use crate::{Check, FaultKind, Place, Scalar, Site, Value};

#[derive(Debug)]
pub(super) struct Deferral {
    /// Not zero once a check has failed. Compilers would turn a `bool` back into many branches.
    failed: Place,
    on_failure: Label,
}

impl Builder {
    /// Sets the `u32` that says which [`FaultRecord`](crate::FaultRecord) a failed check writes.
    pub fn set_fault_record(&mut self, record: Value) {
        self.record = Some(record);
    }

    /// Ends the thread with a fault unless `index < len`. Gives the index for use after that.
    pub fn check_index(&mut self, index: Value, len: Value, site: &'static Site) -> Value {
        let lengths = self.interval(len).unwrap_or(Interval::up_to(i128::MAX));
        // The low word of `i - 1` tells enough: if it has wrapped, that word is above any short length.
        let low_word_decides = lengths.fits(Scalar::I32)
            && self
                .unwrapped(index)
                .is_some_and(|range| range.low >= i32::MIN.into() && range.high <= u32::MAX.into());
        let word = if low_word_decides { Scalar::U32 } else { self.scalar(index) };
        let [compared, limit] = [index, len].map(|value| self.cast(value, word));
        let outside = self.ge(compared, limit);
        let usable = if self.is_deferring() && self.known(outside) != Some(0) {
            self.clamp_index(compared, limit)
        } else {
            self.fault_if(outside, FaultKind::IndexOutOfRange, site, Some([index, len]));
            compared
        };
        let usable = self.assume(usable, Interval::up_to(lengths.high - 1));
        self.cast(usable, self.scalar(index))
    }

    /// An index that can be used: even an empty array has room for one element. Only narrow
    /// variants defer, so every length has 32 bits, and no buffer is empty.
    fn clamp_index(&mut self, index: Value, len: Value) -> Value {
        let wide = self.cast(index, Scalar::U64);
        let high = self.with(Self::shr, wide, 32);
        let [low, high, len] = [index, high, len].map(|value| self.cast(value, Scalar::U32));
        let (empty, room) = (self.with(Self::eq, len, 0), self.with(Self::max, len, 1));
        let last = self.with(Self::sub, room, 1);
        let clamped = self.min(low, last);
        for evidence in [self.bitxor(low, clamped), high, empty] {
            self.note_failure(evidence);
        }
        clamped
    }

    /// Notes a failure where `evidence` is not zero.
    fn note_failure(&mut self, evidence: Value) {
        if let Some(flag) = self
            .deferral
            .as_ref()
            .filter(|_| self.known(evidence) != Some(0))
            .map(|deferral| deferral.failed.clone())
        {
            let (before, evidence) = (self.load(&flag), self.cast(evidence, Scalar::U32));
            let after = self.bitor(before, evidence);
            self.store(&flag, after);
        }
    }

    /// What follows must do no harm where `failed` holds, as the check may be deferred.
    pub(crate) fn fault_if(
        &mut self,
        failed: Value,
        kind: FaultKind,
        site: &'static Site,
        values: Option<[Value; 2]>,
    ) {
        if self.known(failed) == Some(0) {
            return;
        }
        if self.is_deferring() {
            return self.note_failure(failed);
        }
        let (check, checks) = (Check { kind, site }, &mut self.kernel.checks);
        let position = checks.iter().position(|known| *known == check).unwrap_or_else(|| {
            checks.push(check);
            checks.len() - 1
        });
        let record = self.record.unwrap_or_else(|| self.integer(Scalar::U32, 0));
        let position = self.integer(Scalar::U32, position as i128);
        let [index, len] = values.unwrap_or_else(|| [self.integer(Scalar::U64, 0); 2]);
        self.when(failed, |b| b.push(Statement::Fault([record, position, index, len])));
    }

    pub(crate) fn defer_checks(&mut self, on_failure: Label) {
        let no = self.integer(Scalar::U32, 0);
        self.deferral = Some(Deferral { failed: self.variable_from("failed", no), on_failure });
    }

    pub(crate) fn is_deferring(&self) -> bool {
        self.deferral.is_some()
    }

    /// Acts on the deferred checks so far. A loop must, as only a failure may end it.
    pub(crate) fn leave_if_failed(&mut self) {
        if let Some((flag, label)) =
            self.deferral.as_ref().map(|deferral| (deferral.failed.clone(), deferral.on_failure))
        {
            let evidence = self.load(&flag);
            let failed = self.with(Self::ne, evidence, 0);
            self.exit_if(failed, label);
        }
    }

    pub(crate) fn stop_deferring(&mut self) {
        self.leave_if_failed();
        self.deferral = None;
    }
}
