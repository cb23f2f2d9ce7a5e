//! `sin`, `cos` and `tan`.

use super::float::{Word, select};
use super::polynomial::polynomial;
use super::quadrant::{Angle, Quadrant};
use super::wide::Wide;

#[inline(always)]
pub(super) fn sin<F: Angle>(x: F) -> F {
    sin_cos(x).0
}

#[inline(always)]
pub(super) fn cos<F: Angle>(x: F) -> F {
    sin_cos(x).1
}

#[inline(always)]
pub(super) fn tan<F: Angle>(x: F) -> F {
    let (sin, cos) = sin_cos(x);
    sin / cos
}

/// All but the last selects are common to both, so a loop that asks for both pays for it once.
#[inline(always)]
fn sin_cos<F: Angle>(x: F) -> (F, F) {
    let Quadrant { quarter_turns, remainder } = x.abs().quadrant();
    let Wide { high, low } = remainder;
    let square = high * high;
    let sin = high + (high * square).mul_add(polynomial(F::SIN, square), low);
    let cos_series = square.mul_add(polynomial(F::COS, square), -F::HALF);
    let cos = high.mul_add(high.mul_add(cos_series, -low), F::ONE);

    let odd = quarter_turns.has_bit(0);
    let half_turn = F::from_bits(quarter_turns << (F::Bits::BITS - 2));
    (
        select(odd, cos, sin).times_sign_of(half_turn).times_sign_of(x),
        select(odd, -sin, cos).times_sign_of(half_turn),
    )
}
