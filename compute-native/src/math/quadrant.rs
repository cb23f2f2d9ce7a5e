//! Reduction of an angle of any size by quarter turns, after Payne and Hanek.
//!
//! An angle is an integer `m` times `2^e`, so its fraction of a turn is that of `m` times the
//! fraction of `2^e / 2π`: a window, at an offset set by `e`, into the bits of `1 / 2π`. A separate
//! path for small angles would save nothing, since every lane of a vector pays for both.

use std::f64::consts::FRAC_PI_4;

use super::coefficients::Coefficients;
use super::float::{Word, select};
use super::wide::Wide;

/// Words in the window. Three cover the significand, the result, and the worst cancellation of
/// any float (62 bits in `f64`, 30 in `f32`).
const WINDOW: usize = 3;
/// Words in the longest table, that of `f64`.
const TABLE: usize = <f64 as Coefficients>::INVERSE_TAU.len();

/// An angle as `quarter_turns * π/2 + remainder`, modulo a turn.
pub(super) struct Quadrant<F: Coefficients> {
    /// Only the two lowest bits have meaning.
    pub quarter_turns: F::Bits,
    /// At most `π/4` in magnitude. NaN if the angle is not finite.
    pub remainder: Wide<F>,
}

impl<F: Coefficients> Quadrant<F> {
    /// `angle` must not be negative.
    #[inline(always)]
    pub fn new(angle: F) -> Self {
        let above_one = angle
            .at_least(F::ONE)
            .to_bits()
            .wrapping_sub(F::ONE.to_bits());
        let exponent = above_one >> F::FRACTION_BITS;
        let significand = angle.to_bits().wrapping_sub(exponent << F::FRACTION_BITS);
        let m = F::from_bits(significand) / F::EPSILON;
        let [first, second, third, fourth] = digits::<F>(window::<F>(exponent));

        // Whole turns leave the first product, and quarter turns the second, with no rounding.
        let wrapped = m.mul_add(first, -(m * first).round_ties_even());
        let coarse = m.mul_add(second, F::TWO) - F::TWO;
        let fine = m.mul_add(second, -coarse);
        let quarter_shifter = F::integer_shifter() * F::of(0.25);
        let quarters = (wrapped + coarse) + quarter_shifter;
        let leading = (coarse - (quarters - quarter_shifter)) + wrapped;

        let mut trailing = Wide::product(m, third);
        trailing.low = m.mul_add(fourth, trailing.low);
        let radians = Wide::sum(leading, fine).plus(trailing).times(F::TAU);

        // Fixed point loses the low bits of a tiny angle, which needs no reduction anyway.
        let small = angle < F::of(FRAC_PI_4);
        let nan_unless_finite = angle * F::ZERO;
        Self {
            quarter_turns: select(small, F::Bits::from(0), quarters.to_bits()),
            remainder: Wide::new(
                select(small, angle, radians.high + nan_unless_finite),
                select(small, F::ZERO, radians.low),
            ),
        }
    }
}

/// The words of the table from bit `offset` on. A barrel shifter of selects, one stage for each
/// bit of the word index, stands in for gathers, which many processors run slowly.
#[inline(always)]
fn window<F: Coefficients>(offset: F::Bits) -> [F::Bits; WINDOW] {
    let mut words = [F::Bits::from(0); TABLE];
    words[..F::INVERSE_TAU.len()].copy_from_slice(F::INVERSE_TAU);
    skip_words::<F, 8>(&mut words, offset);
    skip_words::<F, 4>(&mut words, offset);
    skip_words::<F, 2>(&mut words, offset);
    skip_words::<F, 1>(&mut words, offset);
    let shift = offset.low_u32() % F::Bits::BITS;
    [
        funnel(words[0], words[1], shift),
        funnel(words[1], words[2], shift),
        funnel(words[2], words[3], shift),
    ]
}

/// Drops the first `COUNT` words if the bit of that weight is set in `offset`.
#[inline(always)]
fn skip_words<F: Coefficients, const COUNT: usize>(words: &mut [F::Bits; TABLE], offset: F::Bits) {
    if COUNT + WINDOW < F::INVERSE_TAU.len() {
        let skip = offset.has_bit(const { (COUNT as u32 * F::Bits::BITS).ilog2() });
        for index in 0..COUNT + WINDOW {
            words[index] = select(skip, words[index + COUNT], words[index]);
        }
    }
}

/// The word that starts `shift` bits into `high` and continues in `low`.
#[inline(always)]
fn funnel<W: Word>(high: W, low: W, shift: u32) -> W {
    (high << shift) | (low >> 1 >> (W::BITS - 1 - shift))
}

/// Cuts a binary fraction into floats of `FRACTION_BITS` bits each, which sum to it.
#[inline(always)]
fn digits<F: Coefficients>([high, middle, low]: [F::Bits; WINDOW]) -> [F; 4] {
    let (width, spare) = (F::Bits::BITS, F::Bits::BITS - F::FRACTION_BITS);
    let step = F::EPSILON;
    [
        fraction_of(F::ONE, high),
        fraction_of(step, funnel(high, middle, width - spare)),
        fraction_of(step * step, funnel(middle, low, width - 2 * spare)),
        fraction_of(step * step * step, low << (width - 3 * spare)),
    ]
}

/// A power of two times the binary fraction in the leading bits of `word`.
#[inline(always)]
fn fraction_of<F: Coefficients>(unit: F, word: F::Bits) -> F {
    F::from_bits(unit.to_bits() | (word >> (F::Bits::BITS - F::FRACTION_BITS))) - unit
}
