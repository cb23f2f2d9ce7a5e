//! Replays a Rust function on a [`Builder`].
//!
//! `#[kernel]` turns each piece of syntax into one call on a [`Tracer`]. The tracer supplies what
//! Rust's syntax leaves implicit: places, references, copies, and code that is never reached.
//! References exist only while tracing and helper functions are inlined, so the IR has neither.
//!
//! Nothing here is generic, which keeps users' builds short. rustc has checked the body's types,
//! so a method that is given terms of the wrong type may panic.

mod access;
mod counter;
mod flow;
mod operation;
mod sequence;

use std::cell::RefCell;
use std::rc::Rc;

use crate::kernel::Root;
use crate::{BufferId, Builder, Place, Type, Value};
pub use flow::{Jump, Scope};
pub use sequence::Adaptor;

/// What a Rust expression evaluated to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(usize);

impl Term {
    /// `()`, which also stands for every expression that is never reached.
    pub const UNIT: Self = Self(0);
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Value(Value),
    Place(Place),
    /// A variable that has not been given a value, and so has no type yet.
    Declared(&'static str),
    Reference(Term),
    /// Parts that are kept apart for as long as possible, so that each keeps its known range.
    Tuple(Vec<Term>),
    Array(Vec<Term>),
    /// A whole buffer in row-major order.
    Slice {
        buffer: BufferId,
        shape: Vec<Value>,
        len: Value,
    },
    Item {
        index: Value,
        count: Value,
        position: Term,
        shape: Term,
    },
    Sequence(Rc<sequence::Sequence>),
}

/// Replays a Rust function on a [`Builder`].
#[derive(Debug)]
pub struct Tracer(RefCell<State>);

#[derive(Debug)]
pub(crate) struct State {
    pub(crate) builder: Builder,
    meanings: Vec<Meaning>,
    frames: Vec<flow::Frame>,
    /// False after a jump, until another path joins.
    reachable: bool,
    /// The latest new array. Names are bound to copies, so a variable can take over its storage.
    unshared: Option<Term>,
}

impl Tracer {
    /// Continues a kernel that `builder` has begun.
    pub fn new(builder: Builder) -> Self {
        let meanings = vec![Meaning::Tuple(Vec::new())];
        Self(RefCell::new(State { builder, meanings, frames: Vec::new(), reachable: true, unshared: None }))
    }

    /// Gives the builder back.
    pub fn into_builder(self) -> Builder {
        self.0.into_inner().builder
    }

    /// A constant, from the bits of its scalars in order of declaration.
    pub fn constant(&self, ty: Type, scalars: &[u128]) -> Term {
        self.evaluate(|s| match ty {
            Type::Scalar(scalar) => Meaning::Value(s.builder.literal(scalar, scalars[0])),
            _ => Meaning::Place(s.builder.table(ty, scalars)),
        })
    }

    /// The value that `term` has now. A reference stays a reference.
    pub fn copy(&self, term: Term) -> Term {
        self.evaluate(|s| s.copied(term))
    }

    /// The value that `term` has now, through any references.
    pub fn read(&self, term: Term) -> Term {
        self.evaluate(|s| s.copied(s.referent(term)))
    }

    /// `let mut name = term`.
    pub fn variable(&self, name: &str, term: Term) -> Term {
        self.evaluate(|s| s.variable(name, term))
    }

    /// `let name;`
    pub fn declare(&self, name: &'static str) -> Term {
        self.evaluate(|_| Meaning::Declared(name))
    }

    /// `target = source`.
    pub fn assign(&self, target: Term, source: Term) -> Term {
        self.evaluate(|s| {
            let value = s.value(source);
            match s.meaning(target).clone() {
                Meaning::Declared(name) => {
                    s.meanings[target.0] = Meaning::Place(s.builder.variable_from(name, value))
                }
                Meaning::Place(place) if is_writable(&place) => s.builder.store(&place, value),
                // Nothing can see a write to a temporary.
                _ => {}
            }
            Meaning::Tuple(Vec::new())
        })
    }

    /// Goes on after a body, even one that never ends.
    pub(crate) fn resume(&self) {
        self.state(|s| s.reachable = true);
    }

    pub(crate) fn state<R>(&self, act: impl FnOnce(&mut State) -> R) -> R {
        act(&mut self.0.borrow_mut())
    }

    fn evaluate(&self, meaning: impl FnOnce(&mut State) -> Meaning) -> Term {
        self.state(|s| {
            if !s.reachable {
                return Term::UNIT;
            }
            let meaning = meaning(s);
            s.term(meaning)
        })
    }
}

impl State {
    pub(crate) fn term(&mut self, meaning: Meaning) -> Term {
        self.meanings.push(meaning);
        Term(self.meanings.len() - 1)
    }

    pub(crate) fn reference(&mut self, meaning: Meaning) -> Meaning {
        Meaning::Reference(self.term(meaning))
    }

    pub(crate) fn array_of(&mut self, values: &[Value]) -> Meaning {
        Meaning::Array(values.iter().map(|&value| self.term(Meaning::Value(value))).collect())
    }

    fn meaning(&self, term: Term) -> &Meaning {
        &self.meanings[term.0]
    }

    fn referent(&self, term: Term) -> Term {
        match self.meaning(term) {
            Meaning::Reference(inner) => self.referent(*inner),
            _ => term,
        }
    }

    fn copied(&mut self, term: Term) -> Meaning {
        match self.meaning(term).clone() {
            Meaning::Place(place) if is_writable(&place) || matches!(place.ty, Type::Scalar(_)) => {
                Meaning::Value(self.builder.load(&place))
            }
            Meaning::Tuple(parts) => self.map_parts(&parts, Self::copied),
            unchanging => unchanging,
        }
    }

    fn variable(&mut self, name: &str, term: Term) -> Meaning {
        match self.meaning(term).clone() {
            storage if self.unshared == Some(term) => storage,
            _ if !self.borrows(term) => {
                let value = self.value(term);
                Meaning::Place(self.builder.variable_from(name, value))
            }
            Meaning::Tuple(parts) => self.map_parts(&parts, |s, part| s.variable(name, part)),
            // The macro refuses to assign to a reference, so it needs no storage.
            borrowed => borrowed,
        }
    }

    fn map_parts(&mut self, parts: &[Term], map: impl Fn(&mut Self, Term) -> Meaning) -> Meaning {
        let part = |&part: &Term| {
            let meaning = map(self, part);
            self.term(meaning)
        };
        Meaning::Tuple(parts.iter().map(part).collect())
    }

    fn borrows(&self, term: Term) -> bool {
        match self.meaning(term) {
            Meaning::Value(_) | Meaning::Place(_) | Meaning::Declared(_) => false,
            Meaning::Tuple(parts) | Meaning::Array(parts) => parts.iter().any(|&part| self.borrows(part)),
            _ => true,
        }
    }

    fn value(&mut self, term: Term) -> Value {
        match self.meaning(self.referent(term)).clone() {
            Meaning::Value(value) => value,
            Meaning::Place(place) => self.builder.load(&place),
            Meaning::Tuple(parts) => {
                let parts = self.values(&parts);
                self.builder.tuple(&parts)
            }
            Meaning::Array(parts) => {
                let parts = self.values(&parts);
                let ty = Type::array(self.builder.ty(parts[0]).clone(), parts.len());
                self.builder.compose(ty, &parts)
            }
            other => panic!("{other:?} is not a value"),
        }
    }

    fn values(&mut self, terms: &[Term]) -> Vec<Value> {
        terms.iter().map(|&term| self.value(term)).collect()
    }

    fn place(&mut self, term: Term) -> Place {
        if let Meaning::Place(place) = self.meaning(self.referent(term)) {
            return place.clone();
        }
        let value = self.value(term);
        self.builder.place_of(value)
    }
}

fn is_writable(place: &Place) -> bool {
    matches!(place.root, Root::Variable(_) | Root::Element(..))
}
