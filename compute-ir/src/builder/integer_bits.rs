//! The methods of integers that count and move bits.

use super::{Builder, Interval};
use crate::operation::UnaryOp;
use crate::{FaultKind, Scalar, Site, Type, Value};

macro_rules! of_the_complement {
    ($($name:ident $counterpart:ident),*) => {$(
        #[doc = concat!("`a.", stringify!($name), "()`.")]
        pub fn $name(&mut self, a: Value) -> Value {
            let complement = self.not(a);
            self.$counterpart(complement)
        }
    )*};
}

impl Builder {
    of_the_complement!(count_zeros count_ones, leading_ones leading_zeros, trailing_ones trailing_zeros);

    /// `a.count_ones()`.
    pub fn count_ones(&mut self, a: Value) -> Value {
        if self.scalar(a).is_wide() {
            let [low, high] = self.split(a).map(|half| self.count_ones(half));
            return self.add(low, high);
        }
        self.count_in_word(UnaryOp::CountOnes, a)
    }

    /// `a.leading_zeros()`.
    pub fn leading_zeros(&mut self, a: Value) -> Value {
        if self.scalar(a).is_wide() {
            let [low, high] = self.split(a).map(|half| self.leading_zeros(half));
            let (high_is_empty, both) = (self.with(Self::eq, high, 64), self.add(low, high));
            return self.select(high_is_empty, both, high);
        }
        let padding = 32u32.saturating_sub(self.scalar(a).bits());
        let zeros = self.count_in_word(UnaryOp::LeadingZeros, a);
        self.with(Self::sub, zeros, padding.into())
    }

    /// `a.trailing_zeros()`.
    pub fn trailing_zeros(&mut self, a: Value) -> Value {
        let (below, complement) = (self.with(Self::sub, a, 1), self.not(a));
        let trailing = self.bitand(below, complement);
        self.count_ones(trailing)
    }

    /// `a.rotate_left(count)`.
    pub fn rotate_left(&mut self, a: Value, count: Value) -> Value {
        let (bits, opposite) = (self.cast_unsigned(a), self.neg(count));
        let (high, low) = (self.shl(bits, count), self.shr(bits, opposite));
        let rotated = self.bitor(high, low);
        self.cast(rotated, self.scalar(a))
    }

    /// `a.rotate_right(count)`.
    pub fn rotate_right(&mut self, a: Value, count: Value) -> Value {
        let opposite = self.neg(count);
        self.rotate_left(a, opposite)
    }

    /// `a.swap_bytes()`.
    pub fn swap_bytes(&mut self, a: Value) -> Value {
        self.reverse_groups(a, 8)
    }

    /// `a.reverse_bits()`.
    pub fn reverse_bits(&mut self, a: Value) -> Value {
        self.reverse_groups(a, 1)
    }

    /// `a.is_power_of_two()`.
    pub fn is_power_of_two(&mut self, a: Value) -> Value {
        let ones = self.count_ones(a);
        self.with(Self::eq, ones, 1)
    }

    /// `a.next_power_of_two()`, which wraps to zero.
    pub fn next_power_of_two(&mut self, a: Value) -> Value {
        let (below, ones, one) = (self.with(Self::sub, a, 1), self.like(a, -1), self.like(a, 1));
        let zeros = self.leading_zeros(below);
        let filled = self.shr(ones, zeros);
        let (small, next) = (self.le(a, one), self.add(filled, one));
        self.select(small, one, next)
    }

    /// `a.ilog2()`. A number that is not positive is a fault at `site`.
    pub fn ilog2(&mut self, a: Value, site: &'static Site) -> Value {
        let undefined = self.with(Self::le, a, 0);
        self.fault_if(undefined, FaultKind::LogarithmOfNonPositive, site, None);
        let top = self.integer(Scalar::U32, i128::from(self.scalar(a).bits()) - 1);
        let zeros = self.leading_zeros(a);
        self.sub(top, zeros)
    }

    /// `a.to_le_bytes()`.
    pub fn to_le_bytes(&mut self, a: Value) -> Value {
        let bytes: Vec<Value> = (0..self.scalar(a).bits() / 8)
            .map(|byte| {
                let shifted = self.with(Self::shr, a, i128::from(byte) * 8);
                self.cast(shifted, Scalar::U8)
            })
            .collect();
        self.compose(Type::array(Scalar::U8.into(), bytes.len()), &bytes)
    }

    /// `a.to_be_bytes()`.
    pub fn to_be_bytes(&mut self, a: Value) -> Value {
        let swapped = self.swap_bytes(a);
        self.to_le_bytes(swapped)
    }

    /// `from_le_bytes(bytes)` of the integer type `to`.
    pub fn assemble_le(&mut self, bytes: Value, to: Scalar) -> Value {
        (0..to.bits() as usize / 8).fold(self.integer(to, 0), |whole, position| {
            let byte = self.part(bytes, position);
            let byte = self.cast(byte, to);
            let placed = self.with(Self::shl, byte, position as i128 * 8);
            self.bitor(whole, placed)
        })
    }

    /// `from_be_bytes(bytes)` of the integer type `to`.
    pub fn assemble_be(&mut self, bytes: Value, to: Scalar) -> Value {
        let swapped = self.assemble_le(bytes, to);
        self.swap_bytes(swapped)
    }

    /// Counts in the 32-bit or 64-bit word that `a` is zero-extended to.
    fn count_in_word(&mut self, op: UnaryOp, a: Value) -> Value {
        let bits = self.cast_unsigned(a);
        let width = self.scalar(a).bits().max(32);
        let word = self.cast(bits, Scalar::integer(width, false));
        let count = self.unary(op, word, Scalar::U32);
        self.assume(count, Interval::up_to(width.into()))
    }

    /// Swaps ever smaller neighbours, a pattern that compilers turn into one instruction.
    fn reverse_groups(&mut self, a: Value, group_bits: u32) -> Value {
        let mut bits = self.cast_unsigned(a);
        let mut width = self.scalar(a).bits() / 2;
        while width >= group_bits {
            let even_groups = (u128::MAX / ((1 << width) + 1)) as i128;
            let (low, high) =
                (self.with(Self::bitand, bits, even_groups), self.with(Self::shr, bits, width.into()));
            let (raised, lowered) =
                (self.with(Self::shl, low, width.into()), self.with(Self::bitand, high, even_groups));
            bits = self.bitor(raised, lowered);
            width /= 2;
        }
        self.cast(bits, self.scalar(a))
    }
}
