//! `cbrt` and `hypot`.

use super::coefficients::Coefficients;
use super::float::{Word, select};
use super::logarithm::Factored;
use super::polynomial::polynomial;
use super::wide::Wide;

const CBRT_2: f64 = 1.259_921_049_894_873_2;
/// The most bits that one Newton step makes of the first estimate.
const ONE_STEP_BITS: u32 = 28;

#[inline(always)]
pub(super) fn cbrt<F: Coefficients>(x: F) -> F {
    let magnitude = x.abs();
    let Factored { octaves, significand } = Factored::new(magnitude);
    let third = F::THIRD.high;
    let root_octaves = (octaves * third).round_ties_even();
    let spare_octave = root_octaves.mul_add(F::of(-3.0), octaves);
    let cube = significand * F::power_of_two(spare_octave);

    // Newton's iteration for the inverse root needs no division.
    let spare_factor = select(spare_octave < F::ZERO, F::of(CBRT_2), F::of(1.0 / CBRT_2));
    let mut inverse =
        polynomial(F::INVERSE_CBRT, significand) * select(spare_octave == F::ZERO, F::ONE, spare_factor);
    if F::FRACTION_BITS > ONE_STEP_BITS {
        let residual = (cube * inverse).mul_add(-(inverse * inverse), F::ONE);
        inverse = (inverse * third).mul_add(residual, inverse);
    }

    // A last step on the root itself, with an exact residual, rounds perfect cubes correctly.
    let inverse_square = inverse * inverse;
    let estimate = cube * inverse_square;
    let square = Wide::product(estimate, estimate);
    let residual = square.low.mul_add(-estimate, square.high.mul_add(-estimate, cube));
    let root = residual.mul_add(inverse_square * third, estimate) * F::power_of_two(root_octaves);
    select((magnitude > F::ZERO) & (magnitude < F::INFINITY), root.copysign(x), x)
}

#[inline(always)]
pub(super) fn hypot<F: Coefficients>(x: F, y: F) -> F {
    let (x, y) = (x.abs(), y.abs());
    // A power of two near the longer side, and such that its reciprocal is normal too.
    let longer = x.at_least(y).at_least(F::MIN_POSITIVE).at_most(F::ONE / F::MIN_POSITIVE);
    let unit = longer.to_bits() & F::INFINITY.to_bits();
    let reciprocal = F::from_bits((F::ONE.to_bits() << 1).wrapping_sub(unit));

    // Ordering the sides makes the rounding symmetric in them.
    let (long, short) = (x.at_least(y) * reciprocal, y.at_most(x) * reciprocal);
    let length = long.mul_add(long, short * short).sqrt() * F::from_bits(unit);
    select((x == F::INFINITY) | (y == F::INFINITY), F::INFINITY, length)
}
