//! Kernels that arithmetic limits, or nearly does.

use compute::prelude::*;

use super::{PlainC, Workload, element_wise};
use crate::value::Tolerance;

/// Abramowitz and Stegun's formula 26.2.17.
#[kernel]
fn normal_cdf(d: f32) -> f32 {
    let k = 1.0 / (1.0 + 0.2316419 * d.abs());
    let series = k * (0.31938153 + k * (-0.35656378 + k * (1.7814779 + k * (-1.821256 + k * 1.3302745))));
    let tail = 0.3989423 * (-0.5 * d * d).exp() * series;
    if d > 0.0 { 1.0 - tail } else { tail }
}

/// The price of a European call.
pub fn black_scholes(len: usize) -> Workload<f32, f32, f32> {
    element_wise!(
        len,
        fn black_scholes(call: &mut f32, spot, strike, years: &f32; volatility: f32 = 0.3) {
            let rate = 0.02f32;
            let spread = volatility * (*years).sqrt();
            let drift = (rate + 0.5 * volatility * volatility) * *years;
            let d = ((*spot / *strike).ln() + drift) / spread;
            *call = *spot * normal_cdf(d) - *strike * (-rate * *years).exp() * normal_cdf(d - spread);
        }
    )
    .in_c(PlainC::flat(include_str!("plain_c/black_scholes.c"), len))
    .within(Tolerance(1e-5))
}

/// Horner's rule, with a degree that the compiler cannot see.
pub fn polynomial(len: usize) -> Workload<f32, f32, u32> {
    element_wise!(len, fn polynomial(out: &mut f32, x: &f32; degree: u32 = 512) {
        let t = 1.0 - *x * 0.001;
        let mut sum = 1.0f32;
        for _ in 0..degree {
            sum = sum.mul_add(t, 0.5);
        }
        *out = sum;
    })
    .in_c(PlainC::flat(include_str!("plain_c/polynomial.c"), len))
    // C may round `t` once where Rust rounds it twice, and the degree multiplies the difference.
    .within(Tolerance(1e-4))
}

/// Eight rounds on MurmurHash3's finaliser.
pub fn hash(len: usize) -> Workload<u32, u32, u32> {
    element_wise!(len, fn hash(out: &mut u32, key: &u32; seed: u32 = 0x9e37_79b9) {
        let mut bits = *key;
        for round in 0..8u32 {
            bits = bits.wrapping_add(seed ^ round);
            bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
            bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
            bits = bits.rotate_left(7);
        }
        *out = bits;
    })
    .in_c(PlainC::flat(include_str!("plain_c/hash.c"), len))
}
