//! Polynomial evaluation. Coefficients are constants, so every loop here unrolls.

use super::float::Float;

/// Evaluates at `x` a polynomial of two or more terms, listed from the constant one up.
#[inline(always)]
pub(super) fn polynomial<F: Float>(coefficients: &[F], x: F) -> F {
    let (even, odd) = even_and_odd(coefficients, x * x);
    odd.mul_add(x, even)
}

/// `x + x³ P(x²)`, the form of an odd function with slope one at zero.
#[inline(always)]
pub(super) fn odd_series<F: Float>(coefficients: &[F], x: F, square: F) -> F {
    (x * square).mul_add(polynomial(coefficients, square), x)
}

/// The parts of `P(x) = even + x * odd`. Two chains have half the latency of Horner's one.
#[inline(always)]
pub(super) fn even_and_odd<F: Float>(coefficients: &[F], square: F) -> (F, F) {
    (every_other(coefficients, square), every_other(&coefficients[1..], square))
}

#[inline(always)]
fn every_other<F: Float>(coefficients: &[F], square: F) -> F {
    let mut index = (coefficients.len() - 1) / 2 * 2;
    let mut sum = coefficients[index];
    while index > 0 {
        index -= 2;
        sum = sum.mul_add(square, coefficients[index]);
    }
    sum
}
