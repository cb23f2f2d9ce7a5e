//! Ranges of integer values. They fold constants, drop checks that cannot fail, and show where
//! 32-bit arithmetic gives a 64-bit result.

use crate::Scalar;
use crate::operation::BinaryOp;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Interval {
    pub(crate) fn point(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub(crate) fn up_to(high: i128) -> Self {
        Self { low: 0, high }
    }

    /// Every value of a `bool` or an integer of at most 64 bits.
    pub(crate) fn of(scalar: Scalar) -> Option<Self> {
        if scalar.is_float() || scalar.is_wide() {
            return None;
        }
        let count = if scalar == Scalar::Bool { 2 } else { 1i128 << scalar.bits() };
        let low = if scalar.is_signed() { -count / 2 } else { 0 };
        Some(Self { low, high: low + count - 1 })
    }

    pub(crate) fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn fits(self, scalar: Scalar) -> bool {
        Self::of(scalar).is_some_and(|all| all.low <= self.low && self.high <= all.high)
    }

    pub(crate) fn intersect(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range of `a op b` before it wraps, where something is known.
    pub(crate) fn apply(op: BinaryOp, a: Self, b: Self) -> Option<Self> {
        let between = |low: i128, high: i128| Some(Self { low, high });
        let decided = |always: bool, never: bool| between(always.into(), (!never).into());
        let (same, apart) = (a == b && a.low == a.high, a.intersect(b).is_none());
        match op {
            BinaryOp::Add => between(a.low + b.low, a.high + b.high),
            BinaryOp::Sub => between(a.low - b.high, a.high - b.low),
            BinaryOp::Eq => decided(same, apart),
            BinaryOp::Ne => decided(apart, same),
            BinaryOp::Lt => decided(a.high < b.low, a.low >= b.high),
            BinaryOp::Le => decided(a.high <= b.low, a.low > b.high),
            _ if a.low < 0 || b.low < 0 => None,
            BinaryOp::Mul => between(a.low.checked_mul(b.low)?, a.high.checked_mul(b.high)?),
            BinaryOp::Div => between(a.low / b.high.max(1), a.high / b.low.max(1)),
            BinaryOp::Rem => between(0, a.high.min((b.high - 1).max(0))),
            BinaryOp::Shl if b.high < 64 => between(a.low << b.low, a.high << b.high),
            BinaryOp::Shr if b.high < 64 => between(a.low >> b.high, a.high >> b.low),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => Some(Self::bitwise(op, a, b)),
            BinaryOp::Shl | BinaryOp::Shr | BinaryOp::MulHigh => None,
        }
    }

    fn bitwise(op: BinaryOp, a: Self, b: Self) -> Self {
        match (op, a.as_point().zip(b.as_point())) {
            (BinaryOp::And, Some((a, b))) => Self::point(a & b),
            (BinaryOp::Or, Some((a, b))) => Self::point(a | b),
            (_, Some((a, b))) => Self::point(a ^ b),
            (BinaryOp::And, None) => Self::up_to(a.high.min(b.high)),
            (_, None) => Self::up_to((a.high.max(b.high) as u128 + 1).next_power_of_two() as i128 - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_lies_in_the_predicted_interval() {
        type Reference = fn(i128, i128) -> Option<i128>;
        let operations: [(BinaryOp, Reference); 14] = [
            (BinaryOp::Add, i128::checked_add),
            (BinaryOp::Sub, i128::checked_sub),
            (BinaryOp::Mul, i128::checked_mul),
            (BinaryOp::Div, i128::checked_div),
            (BinaryOp::Rem, i128::checked_rem),
            (BinaryOp::And, |a, b| Some(a & b)),
            (BinaryOp::Or, |a, b| Some(a | b)),
            (BinaryOp::Xor, |a, b| Some(a ^ b)),
            (BinaryOp::Shl, |a, b| (b >= 0).then(|| a << b)),
            (BinaryOp::Shr, |a, b| (b >= 0).then(|| a >> b)),
            (BinaryOp::Eq, |a, b| Some((a == b).into())),
            (BinaryOp::Ne, |a, b| Some((a != b).into())),
            (BinaryOp::Lt, |a, b| Some((a < b).into())),
            (BinaryOp::Le, |a, b| Some((a <= b).into())),
        ];
        let all = || (-2..9).flat_map(|low| (low..9).map(move |high| Interval { low, high }));
        for (op, reference) in operations {
            for (a, b) in all().flat_map(|a| all().map(move |b| (a, b))) {
                let Some(predicted) = Interval::apply(op, a, b) else {
                    continue;
                };
                let pairs = (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y)));
                for result in pairs.filter_map(|(x, y)| reference(x, y)) {
                    assert!((predicted.low..=predicted.high).contains(&result), "{op:?} {a:?} {b:?}");
                }
            }
        }
    }
}
