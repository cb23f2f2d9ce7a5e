//! `if`, labelled blocks and loops, and the values that they give.

use super::counter::Counter;
use super::{Meaning, State, Term, Tracer};
use crate::builder::OpenLoop;
use crate::kernel::{Block, Label, Statement};
use crate::{Place, Scalar, Value};

/// What a loop of unknown length is taken to cost, in rounds.
const UNKNOWN_ROUNDS: u64 = 1000;

/// An open block that can be left early.
#[derive(Clone, Copy, Debug)]
pub struct Jump(usize);

/// Where `break` and `continue` go, in an open loop.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The block around the loop.
    pub exit: Jump,
    /// The block of one round.
    pub round: Jump,
}

/// An open construct, with the place where the paths through it meet.
#[derive(Debug)]
pub(super) struct Frame {
    kind: Kind,
    result: Option<Place>,
    joined: bool,
}

#[derive(Debug)]
enum Kind {
    /// The label is made by the first jump.
    Block(Option<Label>),
    /// The condition is absent where the `if` is never reached.
    Branch {
        condition: Option<Value>,
        then: Block,
    },
    Loop {
        open: OpenLoop,
        counter: Option<Counter>,
    },
}

impl Tracer {
    /// Opens a block that [`jump`](Self::jump) can leave.
    pub fn begin_block(&self) -> Jump {
        self.state(State::begin_block)
    }

    /// Closes the innermost block, whose last expression gave `tail`.
    pub fn end_block(&self, tail: Term) -> Term {
        self.state(|s| s.end_block(tail))
    }

    /// `break`, `continue` or `return`: leaves a block, which then gives `value`.
    pub fn jump(&self, target: Jump, value: Term) -> Term {
        self.state(|s| {
            if s.reachable {
                s.join(target.0, value);
                let label = s.label(target);
                s.builder.push(Statement::Exit(label));
                s.reachable = false;
            }
        });
        Term::UNIT
    }

    /// `if condition {`.
    pub fn begin_if(&self, condition: Term) {
        self.state(|s| {
            let condition = s.reachable.then(|| s.value(condition));
            s.builder.open();
            s.begin(Kind::Branch { condition, then: Block::new() });
        });
    }

    /// `tail } else {`.
    pub fn begin_else(&self, tail: Term) {
        self.state(|s| {
            s.join(s.frames.len() - 1, tail);
            let block = s.builder.close();
            s.builder.open();
            if let Some(Frame { kind: Kind::Branch { condition, then }, .. }) = s.frames.last_mut() {
                (*then, s.reachable) = (block, condition.is_some());
            }
        });
    }

    /// `tail }`, which gives the value of the whole `if`.
    pub fn end_if(&self, tail: Term) -> Term {
        self.state(|s| {
            s.join(s.frames.len() - 1, tail);
            let (otherwise, frame) = (s.builder.close(), s.end());
            if let Kind::Branch { condition: Some(condition), then } = frame.kind {
                s.builder.push(Statement::If(condition, then, otherwise));
            }
            s.meet(frame.result, frame.joined)
        })
    }

    /// `loop {`.
    pub fn begin_loop(&self) -> Scope {
        self.state(|s| {
            let exit = s.begin_block();
            s.begin_rounds(exit, UNKNOWN_ROUNDS, None)
        })
    }

    /// `for _ in sequence {`. Also gives the round's element.
    pub fn begin_for(&self, sequence: Term) -> (Scope, Term) {
        self.state(|s| {
            let exit = s.begin_block();
            if !s.reachable {
                return (s.begin_rounds(exit, 0, None), Term::UNIT);
            }
            let sequence = s.sequence(sequence);
            s.join(exit.0, Term::UNIT);
            let done = s.label(exit);
            let counter = Counter::start(&mut s.builder, &sequence, done);
            let (variable, positions) = (counter.variable.clone(), counter.positions);
            let scope =
                s.begin_rounds(exit, positions.high.min(UNKNOWN_ROUNDS.into()) as u64 + 1, Some(counter));
            let round = s.builder.load(&variable);
            let round = s.builder.cast(round, Scalar::U64);
            let position = s.builder.assume(round, positions);
            (scope, s.item_of(&sequence, position))
        })
    }

    /// Closes the innermost loop, and gives what its `break` gave.
    pub fn end_loop(&self) -> Term {
        self.state(|s| {
            s.end_block(Term::UNIT);
            match s.end().kind {
                Kind::Loop { open, counter: Some(counter) } => counter.close(&mut s.builder, open),
                Kind::Loop { open, counter: None } => {
                    s.builder.leave_if_failed();
                    s.builder.close_loop(open);
                }
                _ => panic!("only a loop is ended as one"),
            }
            s.reachable = false;
            s.end_block(Term::UNIT)
        })
    }
}

impl State {
    fn begin(&mut self, kind: Kind) -> Jump {
        self.frames.push(Frame { kind, result: None, joined: false });
        Jump(self.frames.len() - 1)
    }

    fn end(&mut self) -> Frame {
        self.frames.pop().expect("each end has its beginning")
    }

    fn begin_block(&mut self) -> Jump {
        self.builder.open();
        self.begin(Kind::Block(None))
    }

    fn begin_rounds(&mut self, exit: Jump, rounds: u64, counter: Option<Counter>) -> Scope {
        let open = self.builder.open_loop(rounds);
        self.begin(Kind::Loop { open, counter });
        Scope { exit, round: self.begin_block() }
    }

    fn end_block(&mut self, tail: Term) -> Term {
        let innermost = self.frames.len() - 1;
        let Kind::Block(Some(label)) = self.frames[innermost].kind else {
            self.end();
            self.builder.close_labelled(None);
            let tail = self.copied(if self.reachable { tail } else { Term::UNIT });
            return self.term(tail);
        };
        self.join(innermost, tail);
        let frame = self.end();
        self.builder.close_labelled(Some(label));
        self.meet(frame.result, frame.joined)
    }

    fn label(&mut self, target: Jump) -> Label {
        let Kind::Block(label) = &mut self.frames[target.0].kind else { panic!("only blocks are left") };
        *label.get_or_insert_with(|| self.builder.label())
    }

    /// Notes that the current path reaches the end of a frame, with a value.
    fn join(&mut self, frame: usize, term: Term) {
        if !self.reachable {
            return;
        }
        self.frames[frame].joined = true;
        // The macro lets a reference get here only where it is then discarded.
        if self.borrows(term) || matches!(self.meaning(term), Meaning::Tuple(parts) if parts.is_empty()) {
            return;
        }
        let value = self.value(term);
        let ty = self.builder.ty(value).clone();
        let result = self.frames[frame].result.get_or_insert_with(|| self.builder.variable("", ty));
        self.builder.store(result, value);
    }

    fn meet(&mut self, result: Option<Place>, joined: bool) -> Term {
        self.reachable = joined;
        result.map_or(Term::UNIT, |result| {
            let value = self.builder.load(&result);
            self.term(Meaning::Value(value))
        })
    }
}
