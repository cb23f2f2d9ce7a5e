//! Atomic accesses to buffer elements.

use super::Builder;
use crate::kernel::{Expression, Statement};
use crate::{AtomicOp, Place, Type, Value};

impl Builder {
    /// Applies `op` to a 32-bit or 64-bit element, and gives what was there before.
    pub fn atomic(&mut self, op: AtomicOp, place: &Place, operands: &[Value]) -> Value {
        let Type::Scalar(scalar) = place.ty else { panic!("an atomic access to {:?}", place.ty) };
        match op {
            AtomicOp::Sub => {
                let negated = self.neg(operands[0]);
                self.atomic(AtomicOp::Add, place, &[negated])
            }
            AtomicOp::Min if scalar.is_float() => self.update(place, Self::min, operands[0]),
            AtomicOp::Max if scalar.is_float() => self.update(place, Self::max, operands[0]),
            AtomicOp::Load | AtomicOp::Swap | AtomicOp::CompareAndSwap if scalar.is_float() => {
                let place = Place { ty: scalar.unsigned().into(), ..place.clone() };
                let bits: Vec<Value> = operands.iter().map(|&operand| self.to_bits(operand)).collect();
                let previous = self.atomic(op, &place, &bits);
                self.reinterpret(previous, scalar)
            }
            _ => {
                self.kernel.has_wide_atomics |= scalar.bits() == 64;
                let previous = self.declare(Expression::Previous, scalar.into(), None);
                self.push(Statement::Atomic {
                    previous,
                    op,
                    place: place.clone(),
                    operands: operands.to_vec(),
                });
                previous
            }
        }
    }

    /// Retries until no other item has written between the read and the write.
    fn update(
        &mut self,
        place: &Place,
        combine: fn(&mut Self, Value, Value) -> Value,
        operand: Value,
    ) -> Value {
        let first = self.atomic(AtomicOp::Load, place, &[]);
        let seen = self.variable_from("seen", first);
        self.repeat(2, |b, done| {
            let expected = b.load(&seen);
            let wanted = combine(b, expected, operand);
            b.exit_if_same_bits(wanted, expected, done);
            let found = b.atomic(AtomicOp::CompareAndSwap, place, &[expected, wanted]);
            b.store(&seen, found);
            b.exit_if_same_bits(found, expected, done);
        });
        self.load(&seen)
    }

    fn exit_if_same_bits(&mut self, a: Value, b: Value, label: crate::kernel::Label) {
        let [a, b] = [a, b].map(|float| self.to_bits(float));
        let same = self.eq(a, b);
        self.exit_if(same, label);
    }
}
