//! `powf`, as `exp(y ln x)` with a logarithm precise enough to survive the multiplication.

use super::coefficients::Coefficients;
use super::exponential::{Reduced, saturation};
use super::float::select;
use super::logarithm::Factored;
use super::polynomial::polynomial;
use super::wide::Wide;

#[inline(always)]
pub(super) fn powf<F: Coefficients>(x: F, y: F) -> F {
    let base = x.abs();
    let ln_power = half_ln(base).scaled(y + y);
    let saturated = (ln_power.high * F::INFINITY).at_least(F::ZERO);
    // These two hold even when the other operand is infinite or NaN.
    let special = select((y == F::ZERO) | (base == F::ONE), F::ONE, saturated);
    let magnitude = select(ln_power.high.abs() < saturation(), wide_exp(ln_power), special);

    let sign = select(is_integer(y * F::HALF), F::ONE, F::ONE.copysign(x));
    let fractional_sign = select((x < F::ZERO) & (base < F::INFINITY), F::NAN, F::ONE);
    magnitude * select(is_integer(y), sign, fractional_sign)
}

/// Infinities count as integers, as C's `pow` has it.
#[inline(always)]
fn is_integer<F: Coefficients>(x: F) -> bool {
    x.round_ties_even() == x
}

/// `ln(x) / 2` with as many extra bits as an exponent has: `ln(1 + f) = 2 atanh(f / (2 + f))`.
#[inline(always)]
fn half_ln<F: Coefficients>(x: F) -> Wide<F> {
    let Factored { octaves, significand } = Factored::new(x);
    let f = significand - F::ONE;
    let s = f / (significand + F::ONE);
    let reciprocal = s.mul_add(-F::HALF, F::HALF);
    let s_error = s.mul_add(-f, s.mul_add(-F::TWO, f)) * reciprocal;

    let square = Wide::product(s, s);
    let (z, cube) = (square.high, square.scaled(s));
    let series = Wide::fused(z, polynomial(F::ATANH_PRECISE, z), F::THIRD.high);
    let atanh = Wide::fused(cube.high, series.high, s);

    let octaves = select(x == F::ZERO, -F::INFINITY, select(x < F::INFINITY, octaves, x));
    let half_ln_2 = Wide::new(F::LN_2.high * F::HALF, F::LN_2.low * F::HALF);
    let high = octaves.mul_add(half_ln_2.high, atanh.high);
    let rounding = octaves.mul_add(half_ln_2.high, -high) + atanh.high;

    // The error of `s` enters through the derivative of atanh, about `1 + z`.
    let low = s_error.mul_add(z, octaves.mul_add(half_ln_2.low, s_error));
    let low = cube.low.mul_add(series.high, low);
    let low = cube.high.mul_add(series.low + F::THIRD.low, low);
    Wide::new(high, (low + atanh.low) + rounding)
}

/// Rounds only once at full weight, so that powers that are representable come out exact.
#[inline(always)]
fn wide_exp<F: Coefficients>(x: Wide<F>) -> F {
    let Reduced { octaves, head, .. } = Reduced::new(x.high);
    let rest = octaves.mul_add(-F::LN_2.low, x.low);
    let lead = Wide::sum(F::ONE, head);
    let tail = (head * head).mul_add(polynomial(F::EXP, head), lead.low);
    // The low parts are known last, so they enter by the derivative and the series need not wait.
    let significand = lead.high + rest.mul_add(lead.high + tail, tail);
    significand.scale(octaves)
}
