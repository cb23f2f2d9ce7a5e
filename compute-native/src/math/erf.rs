//! The error function.

use super::coefficients::Coefficients;
use super::exponential::Reduced;
use super::float::select;
use super::polynomial::polynomial;

#[inline(always)]
pub(super) fn erf<F: Coefficients>(x: F) -> F {
    let magnitude = x.abs().at_most(F::ERF_SATURATION);
    let near = magnitude.mul_add(polynomial(F::ERF, magnitude * magnitude), magnitude);
    let ln_erfc = Reduced::new(polynomial(F::LN_ERFC, magnitude - F::ONE));
    let far = ln_erfc.significand().mul_add(-F::power_of_two(ln_erfc.octaves), F::ONE);
    select(magnitude < F::ONE, near, far).copysign(x)
}
