//! Branches and loops.

use std::mem;

use super::Builder;
use crate::kernel::{Block, Label, Statement};
use crate::{Scalar, Value};

/// A loop that [`Builder::open_loop`] has begun.
#[derive(Debug)]
pub(crate) struct OpenLoop {
    outer_repeats: u64,
}

impl Builder {
    /// Runs what `then` builds only where `condition` holds.
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        if self.known(condition) == Some(0) {
            return;
        }
        self.open();
        then(self);
        let block = self.close();
        self.push(Statement::If(condition, block, Vec::new()));
    }

    /// Ends the thread where `condition` holds.
    pub fn return_if(&mut self, condition: Value) {
        self.when(condition, |b| b.push(Statement::Return));
    }

    /// Sends the statements that follow to a new block, until [`close`](Self::close).
    pub(crate) fn open(&mut self) {
        self.enclosing.push(mem::take(&mut self.kernel.body));
    }

    pub(crate) fn close(&mut self) -> Block {
        let outer = self.enclosing.pop().expect("each close has its open");
        mem::replace(&mut self.kernel.body, outer)
    }

    /// Closes a block. One that nothing exits needs no label, and its values stay in scope.
    pub(crate) fn close_labelled(&mut self, label: Option<Label>) {
        let block = self.close();
        match label {
            Some(label) => self.push(Statement::Labelled(label, block)),
            None => self.kernel.body.extend(block),
        }
    }

    pub(crate) fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// Opens the body of a loop that is guessed to run `rounds` times.
    pub(crate) fn open_loop(&mut self, rounds: u64) -> OpenLoop {
        self.open();
        let inner_repeats = self.repeats.saturating_mul(rounds);
        OpenLoop { outer_repeats: mem::replace(&mut self.repeats, inner_repeats) }
    }

    pub(crate) fn close_loop(&mut self, open: OpenLoop) {
        let body = self.close();
        self.repeats = open.outer_repeats;
        self.push(Statement::Loop(body));
    }

    /// A loop that `body` leaves through the label it is given.
    pub(crate) fn repeat(&mut self, rounds: u64, body: impl FnOnce(&mut Self, Label)) {
        let done = self.label();
        self.open();
        let open = self.open_loop(rounds);
        body(self, done);
        self.close_loop(open);
        self.close_labelled(Some(done));
    }

    pub(crate) fn exit_if(&mut self, condition: Value, label: Label) {
        self.when(condition, |b| b.push(Statement::Exit(label)));
    }

    /// Applies `step` to `state` up to `rounds` times. A step may also say that the rest would
    /// change nothing that matters.
    pub(super) fn fold<const N: usize>(
        &mut self,
        rounds: u32,
        state: [Value; N],
        mut step: impl FnMut(&mut Self, [Value; N]) -> ([Value; N], Option<Value>),
    ) -> [Value; N] {
        if rounds <= 8 {
            return (0..rounds).fold(state, |state, _| step(self, state).0);
        }
        let variables = state.map(|value| self.variable_from("state", value));
        let all_rounds = self.integer(Scalar::U32, rounds.into());
        let remaining = self.variable_from("remaining", all_rounds);
        self.repeat(rounds.into(), |b, done| {
            let current = variables.each_ref().map(|variable| b.load(variable));
            let (next, finished) = step(b, current);
            variables.iter().zip(next).for_each(|(variable, value)| b.store(variable, value));
            let finished = finished.unwrap_or_else(|| {
                let before = b.load(&remaining);
                let after = b.with(Self::sub, before, 1);
                b.store(&remaining, after);
                b.with(Self::eq, after, 0)
            });
            b.exit_if(finished, done);
        });
        variables.map(|variable| self.load(&variable))
    }
}
