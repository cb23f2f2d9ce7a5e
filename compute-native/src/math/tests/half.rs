//! The 16-bit conversions against the `half` crate.

use half::{bf16, f16};

use super::super::{bf16_bits_to_f32, f16_bits_to_f32, f32_to_bf16_bits, f32_to_f16_bits};
use super::samples::Random;

#[test]
fn every_16_bit_pattern_widens_exactly() {
    for bits in 0..=u16::MAX {
        for (actual, expected) in [
            (f16_bits_to_f32(bits), f16::from_bits(bits).to_f32()),
            (bf16_bits_to_f32(bits), bf16::from_bits(bits).to_f32()),
        ] {
            let same = actual.to_bits() == expected.to_bits();
            assert!(same || actual.is_nan() && expected.is_nan(), "{bits:#x}");
        }
    }
}

#[test]
fn narrowing_rounds_to_nearest_even() {
    let mut random = Random::default();
    // Every tie of either format is a multiple of 2^12; the odd stride visits all kinds of them.
    let ties = (0..1 << 20).step_by(7).chain((0..1 << 9).map(|exponent| exponent << 11));
    for tie in ties.map(|index: u32| index << 12) {
        for bits in [tie.wrapping_sub(1), tie, tie + 1, random.bits()] {
            let value = f32::from_bits(bits);
            assert_eq!(f32_to_f16_bits(value), f16::from_f32(value).to_bits(), "{bits:#x}");
            assert_eq!(f32_to_bf16_bits(value), bf16::from_f32(value).to_bits(), "{bits:#x}");
        }
    }
}
