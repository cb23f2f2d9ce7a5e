//! Arguments that reach every path: special, random and ill-conditioned.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, SQRT_2};
use std::fmt::Debug;

use super::super::Transcendental;
use super::super::float::Float;

/// A type under test.
pub trait Precision: Float + Transcendental + Debug + Into<f64> {
    /// What an `f64` reference may itself be off by, in ULP of this type.
    const REFERENCE_ERROR: f64;
    const MAX: Self;
    /// The float that lies closest to a multiple of `π/2`, as an integer and a power of two.
    const WORST_ANGLE: (f64, i32);
}

impl Precision for f32 {
    const REFERENCE_ERROR: f64 = 0.0;
    const MAX: Self = f32::MAX;
    const WORST_ANGLE: (f64, i32) = (16_367_173.0, 72);
}

impl Precision for f64 {
    const REFERENCE_ERROR: f64 = 1.0;
    const MAX: Self = f64::MAX;
    const WORST_ANGLE: (f64, i32) = (6_381_956_970_095_103.0, 797);
}

/// The natural logarithms of the least and greatest positive numbers.
fn ln_range<F: Precision>() -> (f64, f64) {
    ((F::MIN_POSITIVE * F::EPSILON).into().ln(), F::MAX.into().ln())
}

/// The ends of the format, and the points where a function changes method or behaviour.
pub fn special_values<F: Precision>() -> Vec<F> {
    let (ln_least, ln_greatest) = ln_range::<F>();
    let (epsilon, least_normal) = (F::EPSILON.into(), F::MIN_POSITIVE.into());
    let ends = [0.0, least_normal * epsilon, least_normal, F::MAX.into(), f64::INFINITY, f64::NAN];
    let near_one = [epsilon, 0.5, 1.0 - epsilon / 2.0, 1.0, 1.0 + epsilon, 1.5, FRAC_PI_4, SQRT_2];
    let integers = [2.0, 3.0, 1.0 / epsilon, 1.0 / epsilon + 1.0, 2.0 / epsilon];
    let overflows = [-1.0, -0.01, 0.01, 0.69, 0.7].map(|step| ln_greatest + step);
    let underflows = [-1.0, 0.0, LN_2 + 0.01].map(|step| ln_least - step);
    [&ends[..], &near_one, &integers, &overflows, &underflows]
        .concat()
        .into_iter()
        .flat_map(|value| [F::of(value), F::of(-value)])
        .collect()
}

/// Angles whose reduction cancels many bits, and one angle for every offset into its table.
pub fn near_quarter_turns<F: Precision>() -> impl Iterator<Item = F> {
    let (integer, exponent) = F::WORST_ANGLE;
    let multiples = (1..200).map(|count| f64::from(count) * FRAC_PI_2);
    let binades = (0..=F::EXPONENT_BIAS as i32).map(|exponent| libm::scalbn(FRAC_PI_2, exponent));
    let worst = (0..3).map(move |doublings| libm::scalbn(integer, exponent + doublings));
    multiples.chain(binades).chain(worst).map(F::of)
}

/// A seeded linear congruential generator.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 32) as u32
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        let bits = u64::from(self.bits()) << 32 | u64::from(self.bits());
        low + (high - low) * (bits as f64 / u64::MAX as f64)
    }

    /// A number of either sign: of any magnitude, of a moderate one, or close to one.
    pub fn argument<F: Precision>(&mut self) -> F {
        let (ln_least, ln_greatest) = ln_range::<F>();
        let ln_epsilon = F::EPSILON.into().ln();
        let magnitude = match self.bits() % 6 {
            0 => self.between(ln_least, ln_greatest).exp(),
            1 => self.between(ln_epsilon, -ln_epsilon).exp(),
            2 => 1.0 + self.between(ln_epsilon, 0.0).exp() * self.between(-1.0, 1.0),
            3 => self.between(0.0, -ln_least),
            4 => self.between(0.0, 8.0),
            _ => self.between(0.0, 1.0),
        };
        F::of(magnitude.copysign(self.between(-1.0, 1.0)))
    }

    /// A base and an exponent whose power lies anywhere in the finite range. Half of the bases
    /// are near one, where the error of the logarithm is magnified most.
    pub fn finite_power<F: Precision>(&mut self) -> [F; 2] {
        let (ln_least, ln_greatest) = ln_range::<F>();
        let base = match self.bits() % 2 {
            0 => self.argument::<F>().abs(),
            _ => F::of(self.between(FRAC_1_SQRT_2, SQRT_2)),
        };
        [base, F::of(self.between(ln_least, ln_greatest) / base.into().ln())]
    }
}
