//! Conversions between `f32` and the bits of the two 16-bit formats.

use super::float::select;

const F16_SIGN: u32 = 0x8000;
const F16_INFINITY: u32 = 0x7c00;
const F16_QUIET_NAN: u32 = 0x7e00;
const F16_FRACTION: u32 = 0x03ff;
const F16_MIN_POSITIVE: f32 = 1.0 / 16_384.0;
/// Fraction bits that `f32` has and `f16` lacks.
const F16_DROPPED_BITS: u32 = 13;
/// The difference of the exponent biases, in the place of an `f32` exponent.
const F16_REBIAS: u32 = (127 - 15) << 23;
/// Its last place is that of an `f16` subnormal, so float addition converts those, and rounds.
const F16_SUBNORMAL_SHIFTER: f32 = 0.5;
const BF16_QUIET_BIT: u32 = 0x0040;

/// Widens an IEEE 754 half-precision number, exactly.
#[inline(always)]
pub fn f16_bits_to_f32(bits: u16) -> f32 {
    let sign = u32::from(bits) & F16_SIGN;
    let magnitude = u32::from(bits) & !F16_SIGN;
    let shifted = f32::from_bits(F16_SUBNORMAL_SHIFTER.to_bits() | magnitude);
    let subnormal = (shifted - F16_SUBNORMAL_SHIFTER).to_bits();
    // Twice the bias takes the highest exponent of one format to that of the other.
    let rebias = select(magnitude >= F16_INFINITY, 2 * F16_REBIAS, F16_REBIAS);
    let normal = (magnitude << F16_DROPPED_BITS) + rebias;
    f32::from_bits(sign << 16 | select(magnitude <= F16_FRACTION, subnormal, normal))
}

/// Narrows to IEEE 754 half precision, rounding to nearest with ties to even. NaN stays NaN.
#[inline(always)]
pub fn f32_to_f16_bits(value: f32) -> u16 {
    let sign = (value.to_bits() >> 16) & F16_SIGN;
    let magnitude = value.abs();
    let subnormal = (magnitude + F16_SUBNORMAL_SHIFTER).to_bits() - F16_SUBNORMAL_SHIFTER.to_bits();
    let normal = shift_rounding(magnitude.to_bits().wrapping_sub(F16_REBIAS), F16_DROPPED_BITS);
    let number = select(magnitude < F16_MIN_POSITIVE, subnormal, normal.min(F16_INFINITY));
    let nan = F16_QUIET_NAN | (value.to_bits() >> F16_DROPPED_BITS) & F16_FRACTION;
    (sign | select(value.is_nan(), nan, number)) as u16
}

/// Widens a bfloat16, exactly.
#[inline(always)]
pub fn bf16_bits_to_f32(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

/// Narrows to bfloat16, rounding to nearest with ties to even. NaN stays NaN.
#[inline(always)]
pub fn f32_to_bf16_bits(value: f32) -> u16 {
    let nan = value.to_bits() >> 16 | BF16_QUIET_BIT;
    select(value.is_nan(), nan, shift_rounding(value.to_bits(), 16)) as u16
}

/// Shifts right, rounding to nearest with ties to even. A carry moves on into the exponent.
#[inline(always)]
fn shift_rounding(bits: u32, count: u32) -> u32 {
    let below_half = (1 << (count - 1)) - 1;
    bits.wrapping_add(below_half + (bits >> count & 1)) >> count
}
