//! The counting loop behind every `for`.

use super::sequence::{Sequence, positions};
use crate::builder::{Interval, OpenLoop};
use crate::kernel::Label;
use crate::{Builder, Place, Scalar, Value};

/// A long loop acts on deferred checks after this many rounds. Within them it can be unrolled.
const STRIP: i128 = 1024;

#[derive(Debug)]
pub(super) struct Counter {
    pub(super) variable: Place,
    pub(super) positions: Interval,
    whole: Span,
    strip: Option<(Span, OpenLoop)>,
}

/// Rounds up to `last`, after which the loop leaves through `done`.
#[derive(Clone, Copy, Debug)]
struct Span {
    last: Value,
    done: Label,
}

impl Counter {
    /// Emits what comes before the loop.
    pub(super) fn start(b: &mut Builder, sequence: &Sequence, done: Label) -> Self {
        let empty = b.not(sequence.any);
        b.exit_if(empty, done);
        let positions = positions(b, sequence.last);
        let scalar = if positions.fits(Scalar::U32) { Scalar::U32 } else { Scalar::U64 };
        let (zero, last) = (b.integer(scalar, 0), b.cast(sequence.last, scalar));
        let variable = b.variable_from("round", zero);
        let strip = (b.is_deferring() && positions.high >= STRIP).then(|| {
            let (strips, first) = (b.open_loop(1), b.load(&variable));
            b.leave_if_failed();
            let left = b.sub(last, first);
            let more = b.with(Builder::min, left, STRIP - 1);
            let strip = Span { last: b.add(first, more), done: b.label() };
            b.open();
            (strip, strips)
        });
        Self { variable, positions, whole: Span { last, done }, strip }
    }

    /// Ends a round, and the loop.
    pub(super) fn close(self, b: &mut Builder, rounds: OpenLoop) {
        let mut outermost = rounds;
        if let Some((strip, strips)) = self.strip {
            strip.advance(b, &self.variable, outermost);
            b.close_labelled(Some(strip.done));
            outermost = strips;
        }
        self.whole.advance(b, &self.variable, outermost);
    }
}

impl Span {
    fn advance(self, b: &mut Builder, variable: &Place, open: OpenLoop) {
        let round = b.load(variable);
        let finished = b.eq(round, self.last);
        b.exit_if(finished, self.done);
        let next = b.with(Builder::add, round, 1);
        b.store(variable, next);
        b.close_loop(open);
    }
}
