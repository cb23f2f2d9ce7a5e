//! Turns a kernel's parameters into the terms that its body is given.

use super::plan::Plan;
use super::{Role, Variant};
use crate::builder::Interval;
use crate::trace::{Meaning, Term, Tracer};
use crate::{BufferId, Builder, Place, Scalar, Value};

/// A kernel whose parameters are declared, and whose body can be traced for any item.
pub(super) struct Arguments<'a> {
    pub(super) plan: &'a Plan,
    pub(super) variant: Variant,
    tracer: Tracer,
    /// For each parameter, its buffer if each item has its own element there.
    pub(super) own_buffers: Vec<Option<BufferId>>,
    /// For each parameter, what every item gets alike.
    shared: Vec<Term>,
    pub(super) shape: Vec<Value>,
    pub(super) count: Value,
}

/// Where one item is in its launch.
pub(super) struct Located {
    pub(super) index: Value,
    pub(super) position: Vec<Value>,
}

impl<'a> Arguments<'a> {
    pub(super) fn declare(plan: &'a Plan, variant: Variant) -> Self {
        let mut builder = Builder::new(plan.definition.name);
        builder.set_fast_math(plan.definition.fast_math);
        let uniforms = builder.uniforms(plan.uniforms.clone());
        let record = word(&mut builder, &uniforms.field(0), 0);
        let record = builder.cast(record, Scalar::U32);
        builder.set_fault_record(record);
        let shape = sizes(&mut builder, variant, &uniforms.field(0), 1..=plan.rank);
        let count = product(&mut builder, variant, &shape);

        let mut this = Self {
            plan,
            variant,
            tracer: Tracer::new(builder),
            own_buffers: Vec::new(),
            shared: Vec::new(),
            shape,
            count,
        };
        for (position, (name, role)) in plan.definition.parameters.iter().enumerate() {
            let has_offset = !(variant.aligned && plan.slots[position].starts_at_zero);
            this.declare_parameter(name, role, uniforms.field(1 + position), has_offset);
        }
        this
    }

    pub(super) fn build<R>(&self, act: impl FnOnce(&mut Builder) -> R) -> R {
        self.tracer.state(|s| act(&mut s.builder))
    }

    pub(super) fn into_builder(self) -> Builder {
        self.tracer.into_builder()
    }

    /// Traces the body for one item, whose own elements are at `own`.
    pub(super) fn run_item(&self, item: &Located, own: &[Option<Place>]) {
        let parameters = self.plan.definition.parameters.iter().zip(own).zip(&self.shared);
        let terms: Vec<Term> = self.tracer.state(|s| {
            let term = |(((_, role), own), shared): ((&(_, Role), &Option<Place>), &Term)| {
                let meaning = match (role, own) {
                    (_, Some(place)) => s.reference(Meaning::Place(place.clone())),
                    (Role::Item(_), None) => {
                        let [position, shape] = [&item.position, &self.shape].map(|values| {
                            let array = s.array_of(values);
                            s.term(array)
                        });
                        Meaning::Item { index: item.index, count: self.count, position, shape }
                    }
                    (_, None) => return *shared,
                };
                s.term(meaning)
            };
            parameters.map(term).collect()
        });
        (self.plan.definition.body)(&self.tracer, &terms);
        self.tracer.resume();
    }

    fn declare_parameter(&mut self, name: &str, role: &Role, slot: Place, has_offset: bool) {
        let variant = self.variant;
        let (buffer, shared) = self.tracer.state(|s| {
            let b = &mut s.builder;
            let (element, rank, writable) = match role {
                Role::Item(_) => return (None, Term::UNIT),
                Role::Value(_) => return (None, s.term(Meaning::Place(slot))),
                Role::Size => {
                    let size = sizes(b, variant, &slot, 0..=0)[0];
                    return (None, s.term(Meaning::Value(size)));
                }
                Role::Each(ty) => (ty, 0, false),
                Role::EachMut(ty) => (ty, 0, true),
                Role::Whole(ty, rank) => (ty, *rank, false),
                Role::Atomics(ty) => (ty, 1, true),
            };
            let buffer = b.buffer(name, element.clone(), writable);
            if has_offset {
                let offset = word(b, &slot, 0);
                b.advance(buffer, offset);
            }
            if rank == 0 {
                return (Some(buffer), Term::UNIT);
            }
            let mut shape = sizes(b, variant, &slot, 1..=rank);
            if variant.narrow {
                shape
                    .iter_mut()
                    .for_each(|extent| *extent = b.assume(*extent, Interval { low: 1, high: i128::MAX }));
            }
            let len = product(b, variant, &shape);
            let whole = s.reference(Meaning::Slice { buffer, shape, len });
            (None, s.term(whole))
        });
        self.own_buffers.push(buffer);
        self.shared.push(shared);
    }
}

/// `value` as a `usize`, which in a narrow variant is known to be small.
pub(super) fn as_size(b: &mut Builder, variant: Variant, value: Value) -> Value {
    if !variant.narrow {
        return b.cast(value, Scalar::USIZE);
    }
    let low = b.cast(value, Scalar::U32);
    let small = b.assume(low, Interval::up_to(Variant::NARROW_LIMIT as i128));
    b.cast(small, Scalar::USIZE)
}

/// The number of elements of a shape, which is a size too.
pub(super) fn product(b: &mut Builder, variant: Variant, shape: &[Value]) -> Value {
    let product = shape[1..].iter().fold(shape[0], |product, &extent| b.mul(product, extent));
    as_size(b, variant, product)
}

fn word(b: &mut Builder, slot: &Place, position: usize) -> Value {
    let place = b.part_of(slot, position);
    b.load(&place)
}

fn sizes(
    b: &mut Builder,
    variant: Variant,
    slot: &Place,
    positions: std::ops::RangeInclusive<usize>,
) -> Vec<Value> {
    let size = |position| {
        let word = word(b, slot, position);
        as_size(b, variant, word)
    };
    positions.map(size).collect()
}
