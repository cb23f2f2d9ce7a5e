//! `sin`, `cos` and `tan`.

use super::coefficients::Coefficients;
use super::float::{Word, select};
use super::polynomial::polynomial;
use super::quadrant::Quadrant;
use super::wide::Wide;

#[inline(always)]
pub(super) fn sin<F: Coefficients>(x: F) -> F {
    sin_cos(x).0
}

#[inline(always)]
pub(super) fn cos<F: Coefficients>(x: F) -> F {
    sin_cos(x).1
}

#[inline(always)]
pub(super) fn tan<F: Coefficients>(x: F) -> F {
    let (sin, cos) = sin_cos(x);
    sin / cos
}

/// All but the last selects is common to both, so a loop that asks for both pays for it once.
#[inline(always)]
fn sin_cos<F: Coefficients>(x: F) -> (F, F) {
    let Quadrant {
        quarter_turns,
        remainder,
    } = Quadrant::new(x.abs());
    let Wide { high, low } = remainder;
    let square = high * high;
    let sin = high + (high * square).mul_add(polynomial(F::SIN, square), low);
    let cos_series = square.mul_add(polynomial(F::COS, square), -F::HALF);
    let cos = F::ONE + square.mul_add(cos_series, -(high * low));

    let odd = quarter_turns.has_bit(0);
    let half_turn = F::from_bits(quarter_turns << (F::Bits::BITS - 2));
    (
        select(odd, cos, sin)
            .times_sign_of(half_turn)
            .times_sign_of(x),
        select(odd, -sin, cos).times_sign_of(half_turn),
    )
}
