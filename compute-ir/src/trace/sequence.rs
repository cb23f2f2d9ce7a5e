//! What a `for` loop runs over.
//!
//! Every sequence can give its element at any position, so one counting loop serves them all. It
//! counts up to the last position and not to the length, which `0..=u64::MAX` would overflow.

use std::rc::Rc;

use super::{Meaning, State, Term, Tracer};
use crate::builder::Interval;
use crate::operation::BinaryOp;
use crate::{Builder, FaultKind, Scalar, Site, Value};

/// An iterator method, with its argument.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is the method of the same name")]
pub enum Adaptor {
    Copied,
    Enumerate,
    Rev,
    Skip(Term),
    StepBy(Term, &'static Site),
    Take(Term),
    Zip(Term),
}

#[derive(Debug)]
pub(crate) struct Sequence {
    /// Whether there is any element. If not, `last` means nothing.
    pub(super) any: Value,
    /// The last position, as a `u64`.
    pub(super) last: Value,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Range { start: Value, within: Interval },
    Elements { of: Term, by_reference: bool },
    Adapted(Rc<Sequence>, Adaptor),
}

impl Tracer {
    /// `start..end` or `start..=end`.
    pub fn range(&self, start: Term, end: Term, inclusive: bool) -> Term {
        self.evaluate(|s| {
            let (start, end, excluded) = (s.value(start), s.value(end), i128::from(!inclusive));
            let b = &mut s.builder;
            let [low, high] =
                [start, end].map(|bound| b.interval(bound).expect("a range has at most 64 bits"));
            let within = Interval { low: low.low, high: high.high - excluded };
            let any = if inclusive { b.le(start, end) } else { b.lt(start, end) };
            let span = b.sub(end, start);
            let span = b.cast_unsigned(span);
            let span = b.cast(span, Scalar::U64);
            let last = b.with(Builder::sub, span, excluded);
            let last = b.assume(last, Interval::up_to(within.high - within.low));
            Meaning::Sequence(Rc::new(Sequence { any, last, source: Source::Range { start, within } }))
        })
    }

    /// `sequence.adaptor()`.
    pub fn adapt(&self, sequence: Term, adaptor: Adaptor) -> Term {
        self.evaluate(|s| {
            let inner = s.sequence(sequence);
            let (mut any, mut last, mut adaptor) = (inner.any, inner.last, adaptor);
            match adaptor {
                Adaptor::Copied | Adaptor::Enumerate | Adaptor::Rev => {}
                Adaptor::Skip(count) => {
                    let count = s.count(count);
                    let some_left = s.builder.le(count, last);
                    (any, last) = (s.builder.bitand(any, some_left), s.builder.saturating_sub(last, count));
                }
                Adaptor::StepBy(step, site) => {
                    let step = s.count(step);
                    let zero = s.builder.with(Builder::eq, step, 0);
                    s.builder.fault_if(zero, FaultKind::ZeroStep, site, None);
                    let step = s.builder.with(Builder::max, step, 1);
                    last = s.builder.binary(BinaryOp::Div, last, step);
                }
                Adaptor::Take(count) => {
                    let count = s.count(count);
                    let (wanted, last_wanted) = s.extent(count);
                    (any, last) = (s.builder.bitand(any, wanted), s.builder.min(last, last_wanted));
                }
                Adaptor::Zip(other) => {
                    let other = s.sequence(other);
                    (any, last) = (s.builder.bitand(any, other.any), s.builder.min(last, other.last));
                    adaptor = Adaptor::Zip(s.term(Meaning::Sequence(other)));
                }
            }
            Meaning::Sequence(Rc::new(Sequence { any, last, source: Source::Adapted(inner, adaptor) }))
        })
    }
}

impl State {
    /// `term.into_iter()`.
    pub(super) fn sequence(&mut self, term: Term) -> Rc<Sequence> {
        if let Meaning::Sequence(sequence) = self.meaning(term) {
            return Rc::clone(sequence);
        }
        let by_reference = matches!(self.meaning(term), Meaning::Reference(_));
        let len = self.len(term);
        let len = self.builder.cast(len, Scalar::U64);
        let (any, last) = self.extent(len);
        Rc::new(Sequence { any, last, source: Source::Elements { of: term, by_reference } })
    }

    pub(super) fn item_of(&mut self, sequence: &Sequence, position: Value) -> Term {
        let meaning = match sequence.source {
            Source::Range { start, within } => {
                let steps = self.builder.cast(position, self.builder.scalar(start));
                let item = self.builder.add(start, steps);
                Meaning::Value(self.builder.assume(item, within))
            }
            Source::Elements { of, by_reference } => {
                let element = self.element(of, position);
                if by_reference { self.reference(element) } else { element }
            }
            Source::Adapted(ref inner, adaptor) => {
                return self.adapted_item(inner, adaptor, position);
            }
        };
        self.term(meaning)
    }

    fn adapted_item(&mut self, inner: &Sequence, adaptor: Adaptor, position: Value) -> Term {
        let inner_position = match adaptor {
            Adaptor::Rev => self.builder.sub(inner.last, position),
            Adaptor::Skip(count) => {
                let count = self.count(count);
                self.builder.add(position, count)
            }
            Adaptor::StepBy(step, _) => {
                let step = self.count(step);
                self.builder.mul(position, step)
            }
            _ => position,
        };
        let inner_position = self.builder.assume(inner_position, positions(&self.builder, inner.last));
        let item = self.item_of(inner, inner_position);
        let meaning = match adaptor {
            Adaptor::Copied => self.copied(self.referent(item)),
            Adaptor::Enumerate => {
                let number = Meaning::Value(self.builder.cast(position, Scalar::USIZE));
                Meaning::Tuple(vec![self.term(number), item])
            }
            Adaptor::Zip(other) => {
                let other = self.sequence(other);
                Meaning::Tuple(vec![item, self.item_of(&other, position)])
            }
            _ => return item,
        };
        self.term(meaning)
    }

    fn count(&mut self, term: Term) -> Value {
        let count = self.value(term);
        self.builder.cast(count, Scalar::U64)
    }

    /// Whether `len` elements are any, and the position of the last.
    fn extent(&mut self, len: Value) -> (Value, Value) {
        let (longest, b) = (positions(&self.builder, len).high, &mut self.builder);
        let last = b.with(Builder::sub, len, 1);
        (b.is_positive(len), b.assume(last, Interval::up_to(longest - 1)))
    }
}

pub(super) fn positions(builder: &Builder, last: Value) -> Interval {
    Interval::up_to(builder.interval(last).map_or(u64::MAX.into(), |last| last.high))
}
