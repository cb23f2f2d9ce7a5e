//! Making aggregates and references, and reaching into them.

use super::{Meaning, State, Term, Tracer, is_writable};
use crate::{Scalar, Site, Type, Value};

/// A longer array is worth storing once, in case it is indexed in a loop.
const LONGEST_SPLIT_ARRAY: usize = 8;

impl Tracer {
    /// `&term`.
    pub fn borrow(&self, term: Term) -> Term {
        self.evaluate(|_| Meaning::Reference(term))
    }

    /// `&mut term`.
    pub fn borrow_mut(&self, term: Term) -> Term {
        self.evaluate(|s| {
            if s.is_variable(term) {
                return Meaning::Reference(term);
            }
            let temporary = s.variable("", term);
            s.reference(temporary)
        })
    }

    /// `*term`.
    pub fn dereference(&self, term: Term) -> Term {
        self.state(|s| match s.meaning(term) {
            Meaning::Reference(inner) => *inner,
            // A constant reference is traced as what it refers to.
            _ => term,
        })
    }

    /// What a method that takes `self` by reference is called on.
    pub fn receiver(&self, term: Term) -> Term {
        self.state(|s| s.referent(term))
    }

    /// `(parts..)`.
    pub fn tuple(&self, parts: &[Term]) -> Term {
        self.evaluate(|_| Meaning::Tuple(parts.to_vec()))
    }

    /// `[elements..]`, which has type `ty`.
    pub fn array(&self, ty: Type, elements: &[Term]) -> Term {
        self.evaluate(|s| {
            if (1..=LONGEST_SPLIT_ARRAY).contains(&elements.len()) {
                return Meaning::Array(elements.to_vec());
            }
            let elements = s.values(elements);
            Meaning::Value(s.builder.compose(ty, &elements))
        })
    }

    /// `[element; N]`, which has type `ty`.
    pub fn splat(&self, ty: Type, element: Term) -> Term {
        self.evaluate(|s| {
            let Type::Array(_, len) = ty else { panic!("{ty:?} is not an array") };
            let element = s.value(element);
            let array = s.builder.splat(element, len);
            s.unshared = Some(Term(s.meanings.len()));
            Meaning::Place(array)
        })
    }

    /// `Struct { name: term.., ..rest }`, which has type `ty`.
    pub fn record(&self, ty: Type, given: &[(&str, Term)], rest: Term) -> Term {
        let Type::Record(record) = &ty else { panic!("{ty:?} is not a struct") };
        let field = |name: &str| match given.iter().find(|(given, _)| *given == name) {
            Some((_, term)) => *term,
            None => self.field(rest, name),
        };
        let fields: Vec<Term> = record.fields.iter().map(|f| field(&f.name)).collect();
        self.evaluate(|s| {
            let fields = s.values(&fields);
            Meaning::Value(s.builder.compose(ty.clone(), &fields))
        })
    }

    /// `term.name`. For patterns, `name` may also be a position in an array.
    pub fn field(&self, term: Term, name: &str) -> Term {
        self.evaluate(|s| {
            let whole = s.referent(term);
            if let (Meaning::Tuple(parts) | Meaning::Array(parts), Ok(position)) =
                (s.meaning(whole), name.parse::<usize>())
            {
                return s.meaning(parts[position]).clone();
            }
            let place = s.place(whole);
            let position = match &place.ty {
                Type::Record(record) => record.fields.iter().position(|field| field.name == name),
                _ => name.parse().ok(),
            };
            Meaning::Place(s.builder.part_of(&place, position.expect("rustc has found the field")))
        })
    }

    /// What a pattern binds for one field: a reference, if `term` is one.
    pub fn destructure(&self, term: Term, name: &str) -> Term {
        let part = self.field(term, name);
        if self.state(|s| matches!(s.meaning(term), Meaning::Reference(_))) {
            self.borrow(part)
        } else {
            part
        }
    }

    /// `term[index]`, checked. A view's index is an array.
    pub fn index(&self, term: Term, index: Term, site: &'static Site) -> Term {
        let rank = self.state(|s| match s.meaning(s.referent(index)) {
            Meaning::Array(indices) => Some(indices.len()),
            Meaning::Place(place) => array_len(&place.ty),
            Meaning::Value(value) => array_len(s.builder.ty(*value)),
            _ => None,
        });
        let indices: Vec<Term> = match rank {
            Some(rank) => (0..rank).map(|axis| self.field(index, &axis.to_string())).collect(),
            None => vec![index],
        };
        self.evaluate(|s| {
            let (mut flat, total) = (None, s.len(term));
            for (&index, len) in indices.iter().zip(s.shape(term)) {
                let index = s.value(index);
                let index = s.builder.check_index(index, len, site);
                flat = Some(flat.map_or(index, |outer| s.builder.flatten(outer, len, index, total)));
            }
            s.element(term, flat.expect("a view has at least one axis"))
        })
    }

    /// `term.len()`.
    pub fn len(&self, term: Term) -> Term {
        self.evaluate(|s| Meaning::Value(s.len(term)))
    }

    /// `term.is_empty()`.
    pub fn is_empty(&self, term: Term) -> Term {
        self.evaluate(|s| {
            let len = s.len(term);
            Meaning::Value(s.builder.with(crate::Builder::eq, len, 0))
        })
    }

    /// `term.shape()`, of a view or an `Item`.
    pub fn shape(&self, term: Term) -> Term {
        self.evaluate(|s| match *s.meaning(s.referent(term)) {
            Meaning::Item { shape, .. } => s.meaning(shape).clone(),
            _ => {
                let shape = s.shape(term);
                s.array_of(&shape)
            }
        })
    }

    /// `item.index()`.
    pub fn item_index(&self, item: Term) -> Term {
        self.evaluate(|s| Meaning::Value(s.item(item).0))
    }

    /// `item.count()`.
    pub fn item_count(&self, item: Term) -> Term {
        self.evaluate(|s| Meaning::Value(s.item(item).1))
    }

    /// `item.position()`.
    pub fn item_position(&self, item: Term) -> Term {
        self.evaluate(|s| s.meaning(s.item(item).2).clone())
    }
}

impl State {
    /// Whether it can be written in place, as far as it is not a reference.
    fn is_variable(&self, term: Term) -> bool {
        match self.meaning(term) {
            Meaning::Place(place) => is_writable(place),
            Meaning::Tuple(parts) => self.borrows(term) && parts.iter().all(|&part| self.is_variable(part)),
            _ => self.borrows(term),
        }
    }

    fn item(&self, term: Term) -> (Value, Value, Term) {
        match *self.meaning(self.referent(term)) {
            Meaning::Item { index, count, position, .. } => (index, count, position),
            ref other => panic!("{other:?} is not an item"),
        }
    }

    fn shape(&mut self, term: Term) -> Vec<Value> {
        let len = match self.meaning(self.referent(term)) {
            Meaning::Slice { shape, .. } => return shape.clone(),
            Meaning::Array(elements) => elements.len(),
            _ => array_len(&self.place(term).ty).expect("rustc has found an array"),
        };
        vec![self.builder.integer(Scalar::USIZE, len as i128)]
    }

    pub(super) fn len(&mut self, term: Term) -> Value {
        match self.meaning(self.referent(term)) {
            Meaning::Slice { len, .. } => *len,
            _ => self.shape(term)[0],
        }
    }

    /// The element at a flat index that is known to be in range.
    pub(super) fn element(&mut self, term: Term, index: Value) -> Meaning {
        match (self.meaning(self.referent(term)), self.builder.known(index)) {
            (Meaning::Slice { buffer, .. }, _) => Meaning::Place(self.builder.element(*buffer, index)),
            (Meaning::Array(elements), Some(known)) if known < elements.len() as i128 => {
                self.meaning(elements[known as usize]).clone()
            }
            _ => Meaning::Place(self.place(term).index(index)),
        }
    }
}

fn array_len(ty: &Type) -> Option<usize> {
    if let Type::Array(_, len) = ty { Some(*len) } else { None }
}
