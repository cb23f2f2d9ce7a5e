//! `exp`, `exp2` and `exp_m1`.

use std::f64::consts::LN_2;

use super::coefficients::Coefficients;
use super::polynomial::polynomial;

/// An argument as `octaves * ln(2) + head + rest`: an integer, at most `ln(2) / 2`, and a trifle.
#[derive(Clone, Copy)]
pub(super) struct Reduced<F> {
    pub octaves: F,
    pub head: F,
    pub rest: F,
}

impl<F: Coefficients> Reduced<F> {
    /// The magnitude of `x` must not exceed [`saturation`].
    #[inline(always)]
    pub fn new(x: F) -> Self {
        let octaves = x.mul_add(F::LOG2_E.high, F::integer_shifter()) - F::integer_shifter();
        Self { octaves, head: octaves.mul_add(-F::LN_2.high, x), rest: octaves * -F::LN_2.low }
    }

    /// What `1 + head` lacks of `exp(head + rest)`.
    #[inline(always)]
    pub fn tail(self) -> F {
        let r = self.head + self.rest;
        (r * r).mul_add(polynomial(F::EXP, r), self.rest)
    }

    /// The exponential without its factor of `2^octaves`.
    #[inline(always)]
    pub fn significand(self) -> F {
        F::ONE + (self.head + self.tail())
    }
}

/// A magnitude beyond which every exponential has overflowed or rounded to zero.
#[inline(always)]
pub(super) fn saturation<F: Coefficients>() -> F {
    F::of(saturation_octaves::<F>() * LN_2)
}

#[inline(always)]
fn saturation_octaves<F: Coefficients>() -> f64 {
    (F::EXPONENT_BIAS + F::FRACTION_BITS + 2).into()
}

/// A number of halvings after which one is too small to change a sum with one.
#[inline(always)]
pub(super) fn negligible_octaves<F: Coefficients>() -> F {
    F::of((F::FRACTION_BITS + 8).into())
}

#[inline(always)]
pub(super) fn exp<F: Coefficients>(x: F) -> F {
    let reduced = Reduced::new(x.at_most(saturation()).at_least(-saturation::<F>()));
    reduced.significand().scale(reduced.octaves)
}

#[inline(always)]
pub(super) fn exp2<F: Coefficients>(x: F) -> F {
    let limit = F::of(saturation_octaves::<F>());
    let x = x.at_most(limit).at_least(-limit);
    let octaves = x.round_ties_even();
    let reduced = Reduced {
        octaves,
        head: (x - octaves) * F::LN_2.high,
        // Adding a negative zero changes nothing, so the compiler drops it.
        rest: -F::ZERO,
    };
    reduced.significand().scale(octaves)
}

#[inline(always)]
pub(super) fn exp_m1<F: Coefficients>(x: F) -> F {
    let negligible = negligible_octaves::<F>();
    let reduced = Reduced::new(x.at_most(saturation()).at_least(-negligible));
    // The one is subtracted before the small terms are added, while that is still exact.
    let lead = F::ONE - F::power_of_two(-reduced.octaves.at_most(negligible));
    let significand = (lead + reduced.head) + reduced.tail();
    significand.scale(reduced.octaves).copysign(x)
}
