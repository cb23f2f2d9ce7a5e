//! `powf`, as `exp(y ln x)` with a logarithm precise enough to survive the multiplication.

use super::coefficients::Coefficients;
use super::exponential::{Reduced, saturation};
use super::float::select;
use super::logarithm::{Factored, with_special_cases};
use super::polynomial::polynomial;
use super::wide::Wide;

#[inline(always)]
pub(super) fn powf<F: Coefficients>(x: F, y: F) -> F {
    let base = x.abs();
    let mut ln = wide_ln(base);
    ln.high = with_special_cases(base, ln.high);
    let magnitude = wide_exp(ln.scaled(y));
    // These two hold even when the other operand is infinite or NaN.
    let magnitude = select((y == F::ZERO) | (base == F::ONE), F::ONE, magnitude);

    let integer = is_integer(y);
    let odd = integer & !is_integer(y * F::HALF);
    let undefined = !integer & (x < F::ZERO) & (base < F::INFINITY);
    select(
        undefined,
        F::NAN,
        magnitude.times_sign_of(select(odd, x, F::ZERO)),
    )
}

/// Infinities count as integers, as C's `pow` has it.
#[inline(always)]
fn is_integer<F: Coefficients>(x: F) -> bool {
    x.round_ties_even() == x
}

/// `ln(x)` with as many extra bits as an exponent has, from `ln(1 + f) = 2 atanh(f / (2 + f))`.
#[inline(always)]
fn wide_ln<F: Coefficients>(x: F) -> Wide<F> {
    let factored = Factored::new(x);
    let f = factored.significand - F::ONE;
    let reciprocal = F::ONE / (factored.significand + F::ONE);
    let s = f * reciprocal;
    let s_error = s.mul_add(-f, s.mul_add(-F::TWO, f)) * reciprocal;

    let square = Wide::product(s, s);
    let z = square.high;
    let series = Wide::sum(F::THIRD.high, z * polynomial(F::ATANH_PRECISE, z));
    let series = Wide::new(series.high, series.low + F::THIRD.low);
    // The error of `s` enters through the derivative of atanh, 1 + z + z² + ...
    let linear = Wide::new(s, s_error.mul_add(z.mul_add(z, z), s_error));
    let atanh = linear.plus(square.scaled(s).times(series));

    let ln_significand = Wide::new(atanh.high + atanh.high, atanh.low + atanh.low);
    F::LN_2.scaled(factored.octaves).plus(ln_significand)
}

/// Rounds only once at full weight, so that powers that are representable come out exact.
#[inline(always)]
fn wide_exp<F: Coefficients>(x: Wide<F>) -> F {
    let limit = saturation::<F>();
    let mut reduced = Reduced::new(x.high.at_most(limit).at_least(-limit));
    reduced.rest = reduced.rest + select(x.high.abs() < limit, x.low, F::ZERO);
    let lead = Wide::sum(F::ONE, reduced.head);
    (lead.high + (lead.low + reduced.tail())).scale(reduced.octaves)
}
