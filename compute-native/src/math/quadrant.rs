//! Reduction of an angle of any size by quarter turns, after Payne and Hanek.
//!
//! A large float is a multiple of a large power of two, so the leading bits of `1 / 2π` add only
//! whole turns to it. Each angle is multiplied by the window of bits that matters at its exponent.
//! Selects pick the window, because many processors gather slowly. A separate path for small
//! angles would save nothing, since every lane of a vector pays for both.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::coefficients::{ANGLE_BANDS, Coefficients, INVERSE_TAU};
use super::float::{Float, Word, select};
use super::wide::Wide;

/// An angle as `quarter_turns * π/2 + remainder`, modulo a turn.
pub(super) struct Quadrant<F: Float> {
    /// Only the two lowest bits have meaning.
    pub quarter_turns: F::Bits,
    /// Within the interval of [`Coefficients::SIN`]. NaN if the angle is not finite.
    pub remainder: Wide<F>,
}

pub(super) trait Angle: Coefficients {
    /// `self` must not be negative.
    fn quadrant(self) -> Quadrant<Self>;
}

/// Two `f64` hold a window wide enough for 26 exponents of `f32`, so four windows serve them all.
impl Angle for f32 {
    #[inline(always)]
    fn quadrant(self) -> Quadrant<f32> {
        let angle = f64::from(self);
        let [(_, mut window), higher @ ..] = ANGLE_BANDS;
        for (start, band) in higher {
            window.high = select(angle < start, window.high, band.high);
            window.low = select(angle < start, window.low, band.low);
        }
        let shifted = angle.mul_add(window.high, f64::integer_shifter());
        let fraction = angle.mul_add(window.high, f64::integer_shifter() - shifted);
        let radians = angle.mul_add(window.low, fraction) * FRAC_PI_2;
        Quadrant { quarter_turns: shifted.to_bits() as u32, remainder: Wide::new(radians as f32, -0.0) }
    }
}

/// With no wider type at hand, the product is formed digit by digit in fixed point.
impl Angle for f64 {
    #[inline(always)]
    fn quadrant(self) -> Quadrant<f64> {
        let exponent = self.at_least(1.0).to_bits().wrapping_sub(1f64.to_bits()) >> DIGIT;
        let significand = f64::from_bits(self.to_bits().wrapping_sub(exponent << DIGIT));
        let integer = significand / f64::EPSILON;
        let [first, second, third, fourth] = digits(window(exponent));

        // Whole turns leave the first product, and quarter turns the second, with no rounding.
        let wrapped = integer.mul_add(first, -(integer * first).round_ties_even());
        let coarse = integer.mul_add(second, 2.0) - 2.0;
        let fine = integer.mul_add(second, -coarse);
        let quarter_shifter = f64::integer_shifter() / 4.0;
        let shifted = (wrapped + coarse) + quarter_shifter;
        let leading = (coarse - (shifted - quarter_shifter)) + wrapped;

        let mut trailing = Wide::product(integer, third);
        trailing.low = integer.mul_add(fourth, trailing.low);
        let radians = Wide::sum(leading, fine).plus(trailing).times(f64::TAU);

        // Fixed point loses the low bits of a tiny angle, which needs no reduction anyway.
        let small = self < FRAC_PI_4;
        let nan_unless_finite = self * 0.0;
        Quadrant {
            quarter_turns: select(small, 0, shifted.to_bits()),
            remainder: Wide::new(
                select(small, self, radians.high),
                select(small, 0.0, radians.low) + nan_unless_finite,
            ),
        }
    }
}

/// Bits in a digit.
const DIGIT: u32 = f64::FRACTION_BITS;
/// Words in a window. Three cover the significand, the result, and the 62 bits that cancel in the
/// `f64` closest to a quarter turn.
const WINDOW: usize = 3;

/// The words of [`INVERSE_TAU`] from bit `offset` on, by a barrel shifter.
#[inline(always)]
fn window(offset: u64) -> [u64; WINDOW] {
    let mut words = INVERSE_TAU;
    skip_words::<8>(&mut words, offset);
    skip_words::<4>(&mut words, offset);
    skip_words::<2>(&mut words, offset);
    skip_words::<1>(&mut words, offset);
    let shift = offset as u32 % u64::BITS;
    [funnel(words[0], words[1], shift), funnel(words[1], words[2], shift), funnel(words[2], words[3], shift)]
}

/// Drops the first `COUNT` words if the bit of that weight is set in `offset`.
#[inline(always)]
fn skip_words<const COUNT: usize>(words: &mut [u64], offset: u64) {
    let skip = offset.has_bit(const { (COUNT as u32 * u64::BITS).ilog2() });
    for index in 0..COUNT + WINDOW {
        words[index] = select(skip, words[index + COUNT], words[index]);
    }
}

/// The word that starts `shift` bits into `high` and continues in `low`.
#[inline(always)]
fn funnel(high: u64, low: u64, shift: u32) -> u64 {
    (high << shift) | (low >> 1 >> (u64::BITS - 1 - shift))
}

/// Cuts a binary fraction into floats of [`DIGIT`] bits each, which sum to it.
#[inline(always)]
fn digits([high, middle, low]: [u64; WINDOW]) -> [f64; 4] {
    let step = f64::EPSILON;
    [
        fraction_of(1.0, high),
        fraction_of(step, funnel(high, middle, DIGIT)),
        fraction_of(step * step, funnel(middle, low, 2 * DIGIT % u64::BITS)),
        fraction_of(step * step * step, low << (3 * DIGIT % u64::BITS)),
    ]
}

/// A power of two times the binary fraction in the leading bits of `word`.
#[inline(always)]
fn fraction_of(unit: f64, word: u64) -> f64 {
    f64::from_bits(unit.to_bits() | (word >> (u64::BITS - DIGIT))) - unit
}
