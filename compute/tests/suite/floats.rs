//! Float operations that are exact in Rust give the same bits on every device.

use compute::prelude::*;

use crate::reference::{compare, random, same_as_rust, triples};

macro_rules! inputs {
    ($ty:ident) => {{
        let edges = [
            0.0,
            0.5,
            1.0,
            1.5,
            2.5,
            0.1,
            127.5,
            255.9,
            2e9,
            4294967296.0,
            9.3e18,
            1.9e19,
            1.7014118346046923e38,
            2e38,
        ];
        let edges = edges.map(|edge: f64| edge as $ty).into_iter().chain([
            $ty::MIN_POSITIVE,
            $ty::from_bits(3),
            $ty::MAX,
            $ty::INFINITY,
        ]);
        let edges: Vec<$ty> = edges.flat_map(|edge| [edge, -edge]).chain([$ty::NAN]).collect();
        let others = random().map(|bits| {
            if bits % 4 == 0 { $ty::from_bits((bits >> 2) as _) } else { (bits as i32) as $ty / 1e7 }
        });
        triples(&edges, others)
    }};
}

macro_rules! float {
    ($device:expr, $ty:ident) => {
        same_as_rust!($device, inputs!($ty), |[a, b, c]: [$ty; 3]| each as $ty [
            a + b, a - b, a * b, a / b, a % b, -a, a * b + c, a.mul_add(b, c), a.sqrt(), a.recip(), a / 3.0, a * 0.1,
            a.abs(), a.signum(), a.copysign(b), a.floor(), a.ceil(), a.round(), a.round_ties_even(), a.trunc(), a.fract(),
            a.min(b) => if a == b && a.is_sign_negative() { a } else if a == b { b } else { a.min(b) },
            a.max(b) => if a == b && a.is_sign_positive() { a } else if a == b { b } else { a.max(b) },
            a.clamp(-1.0, 2.0), a.div_euclid(b), a.rem_euclid(b), a.to_degrees(), a.to_radians(),
            a.powi(2) => a * a, a.powi(-3) => 1.0 / (a * (a * a)), a.powi(b.clamp(0.0, 2.0) as i32) => [1.0, a, a * a][b.clamp(0.0, 2.0) as usize],
            (a == b) as u8, (a != b) as u8, (a < b) as u8, (a <= b) as u8, (a > b) as u8, (a >= b) as u8,
            a.is_nan() as u8, a.is_finite() as u8, a.is_infinite() as u8, a.is_sign_negative() as u8, a.is_sign_positive() as u8,
            $ty::from_bits(a.to_bits() ^ 1), a as f32, a as f64, $ty::NEG_INFINITY, $ty::MIN_POSITIVE / 4.0, $ty::max(a, 1.0),
        ])
    };
}

macro_rules! saturation {
    ($device:expr, $ty:ident) => {
        same_as_rust!($device, inputs!($ty).into_iter().map(|[_, b, _]| b), |a: $ty| each as i128 [
            a as u8, a as i8, a as u16, a as i16, a as u32, a as i32, a as u64, a as i64, a as u128, a as i128, a as usize,
        ])
    };
}

#[kernel]
fn in_halves<T: Float>(out: &mut [T; 12], input: &[f32; 3]) {
    let [a, b, c] = [input[0] as T, input[1] as T, input[2] as T];
    let less = if a < b { T::ONE } else { T::ZERO };
    *out = [
        a,
        a + b,
        a * b - c,
        a / b,
        -a,
        a.sqrt(),
        a.mul_add(b, c),
        a.floor(),
        less,
        a as i16 as T,
        0.1 as T,
        T::from_bits(b.to_bits()),
    ];
}

/// Each operation is done in `f32`, and rounded once.
fn half_precision<T: Float>(device: &Device, round: fn(f32) -> T, widen: fn(T) -> f32) -> crate::Outcome {
    let ties = [
        1.0 + 1.0 / 2048.0,
        1.0 + 3.0 / 2048.0,
        1.0 + 1.0 / 256.0,
        1.0 + 3.0 / 256.0,
        65519.0,
        65520.0,
        3e-8,
        6e-6,
    ];
    let reference = |input: [f32; 3]| {
        let rounded = |x: f32| widen(round(x));
        let [a, b, c] = input.map(rounded);
        let less = f32::from(a < b);
        [
            a,
            a + b,
            rounded(a * b) - c,
            a / b,
            -a,
            a.sqrt(),
            a.mul_add(b, c),
            a.floor(),
            less,
            a as i16 as f32,
            0.1,
            b,
        ]
        .map(round)
    };
    let inputs = inputs!(f32).into_iter().chain(ties.map(|tie| [tie; 3]));
    compare(device, inputs, |out, input| in_halves::launch::<T>(out, input), reference, &[])
}

tests! {
    fn f32_is_rusts(device: &Device) { float!(device, f32) }
    fn f64_is_rusts(device: &Device) { float!(device, f64) }
    fn casts_from_f32_saturate(device: &Device) { saturation!(device, f32) }
    fn casts_from_f64_saturate(device: &Device) { saturation!(device, f64) }
    fn f16_rounds_once(device: &Device) { half_precision(device, f16::from_f32, f16::to_f32)? }
    fn bf16_rounds_once(device: &Device) { half_precision(device, bf16::from_f32, bf16::to_f32)? }

    fn halves_stream_with_their_own_conversions(device: &Device) {
        same_as_rust!(device, (0..=u16::MAX).step_by(13).map(f16::from_bits), |x: f16| -> bf16 {
            bf16::from_f32((x + f16::ONE).to_f32() * f32::from(x))
        })
    }

    fn fast_math_stays_close(device: &Device) {
        #[kernel(fast_math)]
        fn blend(y: &mut f32, x: &f32) {
            *y = (x * x + 1.0).sqrt() / (x + 2.0) + x.exp();
        }
        let x: Vec<f32> = (0..999).map(|step| step as f32 / 500.0).collect();
        let mut y = Buffer::zeros(device, x.len())?;
        blend::launch(&mut y, &Buffer::from_slice(device, &x)?)?;
        for (x, y) in x.into_iter().zip(y.into_vec()?) {
            assert!((y / ((x * x + 1.0).sqrt() / (x + 2.0) + x.exp()) - 1.0).abs() < 1e-5, "{x}: {y}");
        }
    }
}
