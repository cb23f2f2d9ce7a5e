//! The hyperbolic functions and their inverses.

use super::coefficients::Coefficients;
use super::exponential::{Reduced, exp_m1, negligible_octaves, saturation};
use super::float::select;
use super::logarithm::{ln_1p, ln_1p_plus_octaves};
use super::polynomial::even_and_odd;

#[inline(always)]
pub(super) fn sinh<F: Coefficients>(x: F) -> F {
    mean_of_exponentials(x.abs(), -F::ONE).copysign(x)
}

#[inline(always)]
pub(super) fn cosh<F: Coefficients>(x: F) -> F {
    mean_of_exponentials(x.abs(), F::ONE)
}

/// `(exp(x) + sign * exp(-x)) / 2`. The even and odd terms of one series are the cosh and sinh of
/// the reduced argument, and give both exponentials with no division.
#[inline(always)]
fn mean_of_exponentials<F: Coefficients>(x: F, sign: F) -> F {
    let Reduced { octaves, head, rest } = Reduced::new(x.at_most(saturation()));
    let r = head + rest;
    let square = r * r;
    let (even, odd) = even_and_odd(F::EXP, square);
    let (cosh_m1, sinh_tail) = (square * even, (square * r).mul_add(odd, rest));

    let decay = sign * F::power_of_two(-(octaves + octaves).at_most(negligible_octaves()));
    let (cosh_weight, sinh_weight) = (F::ONE + decay, F::ONE - decay);
    let lead = sinh_weight.mul_add(head, cosh_weight);
    let tail = sinh_weight.mul_add(sinh_tail, cosh_weight * cosh_m1);
    (lead + tail).scale(octaves - F::ONE)
}

#[inline(always)]
pub(super) fn tanh<F: Coefficients>(x: F) -> F {
    let growth = exp_m1((x + x).abs().at_most(negligible_octaves()));
    (growth / (growth + F::TWO)).copysign(x)
}

#[inline(always)]
pub(super) fn asinh<F: Coefficients>(x: F) -> F {
    let magnitude = x.abs();
    let root = x.mul_add(x, F::ONE).sqrt();
    let excess = magnitude + x * x / (root + F::ONE);
    ln_1p_or_asymptote(excess, magnitude).copysign(x)
}

#[inline(always)]
pub(super) fn acosh<F: Coefficients>(x: F) -> F {
    let above_one = x - F::ONE;
    let excess = above_one + above_one.mul_add(above_one, above_one + above_one).sqrt();
    select(x < F::ONE, F::NAN, ln_1p_or_asymptote(excess, x))
}

/// `ln(1 + excess)`; or `ln(2x)`, its equal for an `x` whose square may have overflowed `excess`.
#[inline(always)]
fn ln_1p_or_asymptote<F: Coefficients>(excess: F, x: F) -> F {
    let huge = x > F::ONE / F::EPSILON;
    ln_1p_plus_octaves(select(huge, x, excess), select(huge, F::ONE, F::ZERO))
}

#[inline(always)]
pub(super) fn atanh<F: Coefficients>(x: F) -> F {
    let magnitude = x.abs();
    let excess = F::TWO * (magnitude / (F::ONE - magnitude));
    (F::HALF * ln_1p(excess)).copysign(x)
}
