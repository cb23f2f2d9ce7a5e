//! Integers of every width mean what they mean in Rust, at the edges too.

use compute::prelude::*;

use crate::reference::{random, same_as_rust, triples};

macro_rules! inputs {
    ($ty:ident) => {{
        let edges = [
            0,
            1,
            2,
            3,
            7,
            64,
            127,
            !0,
            !1,
            $ty::MIN,
            $ty::MIN + 1,
            $ty::MAX,
            $ty::MAX - 1,
            $ty::MAX / 2,
            $ty::MAX / 2 + 1,
        ];
        let wide =
            random().zip(random().skip(5000)).map(|(low, high)| u128::from(high) << 64 | u128::from(low));
        triples::<$ty>(
            &edges,
            wide.zip(0..).map(|(bits, n): (u128, u32)| (bits as $ty).wrapping_shr(n % 7 * n)),
        )
    }};
}

/// What all integers have, and then what `$ty`'s signedness adds.
macro_rules! integer {
    ($device:expr, $ty:ident, |$a:ident, $b:ident, $c:ident| $($more:tt)*) => {
        same_as_rust!($device, inputs!($ty), |[$a, $b, $c]: [$ty; 3]| each as $ty [
            $a + $b => $a.wrapping_add($b), $a - $b => $a.wrapping_sub($b), $a * $b => $a.wrapping_mul($b),
            $a / ($b | 1) => $a.wrapping_div($b | 1), $a % ($b | 1) => $a.wrapping_rem($b | 1),
            $a / 6, $a % 6, $a & $b, $a | $b, $a ^ $b, !$a,
            $a << $b => $a.wrapping_shl($b as u32), $a >> $b => $a.wrapping_shr($b as u32),
            $a == $b, $a != $b, $a < $b, $a <= $b, $a > $b, $a >= $b,
            $a.wrapping_neg(), $a.min($b), $a.max($b), $a.clamp($b.min($c), $b.max($c)), $a.abs_diff($b),
            $a.saturating_add($b), $a.saturating_sub($b), $a.saturating_mul($b),
            $a.overflowing_add($b).1, $a.overflowing_sub($b).1, $a.overflowing_mul($b).1, $a.overflowing_mul($b).0,
            $a.div_euclid($b | 1) => $a.wrapping_div_euclid($b | 1), $a.rem_euclid($b | 1) => $a.wrapping_rem_euclid($b | 1),
            $a.pow(3) => $a.wrapping_pow(3), $a.wrapping_pow($b as u32),
            $a.count_ones(), $a.count_zeros(), $a.leading_zeros(), $a.leading_ones(), $a.trailing_zeros(), $a.trailing_ones(),
            $a.rotate_left($b as u32), $a.rotate_right($b as u32), $a.swap_bytes(), $a.reverse_bits(), $a.max(1).ilog2(),
            $ty::from_be_bytes($a.to_le_bytes()), $ty::from_le_bytes($b.to_be_bytes()),
            $a as i8, $a as u16, $a as i32, $a as u64, ($a as i128) >> 64, ($a as f32).to_bits(), ($a as f64).to_bits(),
            ($a as f32).to_bits() >> 16, ($a as f64).to_bits() >> 44,
            $($more)*
        ])
    };
}

macro_rules! signed {
    ($device:expr, $ty:ident) => {
        integer!($device, $ty, |a, b, c| -a => a.wrapping_neg(), a.abs() => a.wrapping_abs(), a.unsigned_abs(), a.signum(),
            a.is_negative(), a.is_positive(), a.cast_unsigned() >> 1)
    };
}

macro_rules! unsigned {
    ($device:expr, $ty:ident) => {
        integer!($device, $ty, |a, b, c| a.div_ceil(b | 1), a.is_power_of_two(), a.is_multiple_of(b),
            a.next_power_of_two() => a.checked_next_power_of_two().unwrap_or(0),
            a.wrapping_add_signed(b.cast_signed()), a.saturating_add_signed(b.cast_signed()),
            a.widening_mul(b).0 => a.wrapping_mul(b), a.widening_mul(b).1 => high_half(a as u128, b as u128, 0, 0, $ty::BITS),
            a.carrying_mul(b, c).1 => high_half(a as u128, b as u128, c as u128, 0, $ty::BITS),
            a.carrying_mul_add(b, c, a).1 => high_half(a as u128, b as u128, c as u128, a as u128, $ty::BITS),
            a.carrying_add(b, true).0 => a.wrapping_add(b).wrapping_add(1), a.carrying_add(b, true).1 => a >= !b,
            a.borrowing_sub(b, true).0 => a.wrapping_sub(b).wrapping_sub(1), a.borrowing_sub(b, true).1 => a <= b)
    };
}

/// `(a * b + c + d) >> bits`, by shifting and adding.
fn high_half(a: u128, b: u128, c: u128, d: u128, bits: u32) -> u128 {
    let terms = (0..128).filter(|bit| b >> bit & 1 == 1).map(|bit| (a << bit, a >> 1 >> (127 - bit)));
    let (low, high) = terms.chain([(d, 0)]).fold((c, 0), |(low, high), (term_low, term_high)| {
        let (low, carry) = low.overflowing_add(term_low);
        (low, high + term_high + u128::from(carry))
    });
    if bits == 128 { high } else { low >> bits }
}

tests! {
    fn i8_is_rusts(device: &Device) { signed!(device, i8) }
    fn i16_is_rusts(device: &Device) { signed!(device, i16) }
    fn i32_is_rusts(device: &Device) { signed!(device, i32) }
    fn i64_is_rusts(device: &Device) { signed!(device, i64) }
    fn i128_is_rusts(device: &Device) { signed!(device, i128) }
    fn u8_is_rusts(device: &Device) { unsigned!(device, u8) }
    fn u16_is_rusts(device: &Device) { unsigned!(device, u16) }
    fn u32_is_rusts(device: &Device) { unsigned!(device, u32) }
    fn u64_is_rusts(device: &Device) { unsigned!(device, u64) }
    fn u128_is_rusts(device: &Device) { unsigned!(device, u128) }

    fn literals_take_their_types_as_in_rust(device: &Device) {
        type Word = u32;
        same_as_rust!(device, [0u64, 1, u64::MAX], |x: u64| each as i128 [
            x ^ 0xffff_ffff_ffff_fffe, -128i8, i64::MIN, u128::MAX >> 1, 3_000_000_000 as Word, -1i32 as u32, 7 / 2, -7 % 3,
            b'a', 'é' as u32, 1 << 4, const { size_of::<u16>() * 3 }, u64::from(x as u8), true & (x > 0), 1e10 as i32,
            !0xffff_ffff as Word,
        ])
    }

    fn small_operands_still_give_wide_results(device: &Device) {
        same_as_rust!(device, inputs!(u32), |[a, b, c]: [u32; 3]| each as u64 [
            a as u64 + b as u64, a as u64 * b as u64, (a as u64 >> 1) + (b as u64 >> 1), (a as u64) << (c % 32),
            a as u64 - b as u64 => u64::from(a).wrapping_sub(b.into()), (a as u64 & 0xffff) * (b as u64 & 0x1_ffff),
            a as u64 >> (c % 64), a as u64 / (b as u64 + 1), a as usize % (b as usize).max(1), (a as u64 % 7) as i8 - 9,
        ])
    }
}
