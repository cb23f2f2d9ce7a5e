//! `ln`, `log2`, `log10` and `ln_1p`.

use std::f64::consts::FRAC_1_SQRT_2;

use super::coefficients::Coefficients;
use super::float::{Word, select};
use super::polynomial::polynomial;
use super::wide::Wide;

/// A positive, finite number as `2^octaves * significand`.
#[derive(Clone, Copy)]
pub(super) struct Factored<F> {
    pub octaves: F,
    /// Between `sqrt(1/2)` and `sqrt(2)`, so that numbers near one have no octaves to cancel.
    pub significand: F,
}

impl<F: Coefficients> Factored<F> {
    #[inline(always)]
    pub fn new(x: F) -> Self {
        let subnormal = x < F::MIN_POSITIVE;
        let boost = select(subnormal, F::of(F::FRACTION_BITS.into()), F::ZERO);
        Self::of_normal(select(subnormal, x / F::EPSILON, x), -boost)
    }

    /// Factors `x * 2^extra_octaves`.
    #[inline(always)]
    fn of_normal(x: F, extra_octaves: F) -> Self {
        let least = F::of(FRAC_1_SQRT_2).to_bits();
        // This offset carries into the exponent exactly when the significand reaches `sqrt(2)`.
        let bits = x.to_bits().wrapping_add(F::ONE.to_bits().wrapping_sub(least));
        let fraction = bits & F::MIN_POSITIVE.to_bits().wrapping_sub(1.into());
        let shifted = F::from_bits(F::integer_shifter().to_bits() | (bits >> F::FRACTION_BITS));
        let origin = F::integer_shifter() + F::of(F::EXPONENT_BIAS.into());
        Self {
            octaves: shifted - (origin - extra_octaves),
            significand: F::from_bits(fraction.wrapping_add(least)),
        }
    }

    /// `ln(significand)` as an exact leading term and a smaller, rounded one.
    ///
    /// With `s = f / (2 + f)`, `ln(1 + f) = 2 atanh(s)` and `2s = f - sf`, which keeps the
    /// rounding of the division out of the leading term.
    #[inline(always)]
    fn ln_significand(self) -> (F, F) {
        let f = self.significand - F::ONE;
        let s = f / (self.significand + F::ONE);
        let square = s * s;
        let series = polynomial(F::ATANH, square);
        (f, s * (square + square).mul_add(series, -f))
    }

    /// The natural logarithm plus a small `correction`.
    #[inline(always)]
    fn ln_plus(self, correction: F) -> F {
        let (head, tail) = self.ln_significand();
        let tail = self.octaves.mul_add(F::LN_2.low, tail + correction);
        self.octaves.mul_add(F::LN_2.high, head + tail)
    }

    /// The logarithm of the significand to the base in which that of `e` is `log_e`.
    #[inline(always)]
    fn log_significand(self, log_e: Wide<F>) -> F {
        let (head, tail) = self.ln_significand();
        log_e.mul_add(head, tail * log_e.high)
    }
}

/// `logarithm` if `x` is positive and finite, else what every logarithm of `x` is.
#[inline(always)]
fn with_special_cases<F: Coefficients>(x: F, logarithm: F) -> F {
    let not_positive = select(x == F::ZERO, -F::INFINITY, F::NAN);
    select(x > F::ZERO, select(x == F::INFINITY, x, logarithm), not_positive)
}

#[inline(always)]
pub(super) fn ln<F: Coefficients>(x: F) -> F {
    with_special_cases(x, Factored::new(x).ln_plus(-F::ZERO))
}

#[inline(always)]
pub(super) fn log2<F: Coefficients>(x: F) -> F {
    let factored = Factored::new(x);
    with_special_cases(x, factored.octaves + factored.log_significand(F::LOG2_E))
}

#[inline(always)]
pub(super) fn log10<F: Coefficients>(x: F) -> F {
    let factored = Factored::new(x);
    let fraction = factored.log_significand(F::LOG10_E);
    with_special_cases(x, F::LOG10_2.mul_add(factored.octaves, fraction))
}

#[inline(always)]
pub(super) fn ln_1p<F: Coefficients>(x: F) -> F {
    ln_1p_plus_octaves(x, F::ZERO).copysign(x)
}

/// `ln(1 + x) + octaves * ln(2)`.
#[inline(always)]
pub(super) fn ln_1p_plus_octaves<F: Coefficients>(x: F, octaves: F) -> F {
    let sum = Wide::sum(F::ONE, x);
    let factored = Factored::of_normal(sum.high, octaves);
    with_special_cases(sum.high, factored.ln_plus(sum.low / sum.high))
}
