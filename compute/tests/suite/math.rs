//! Math functions keep to the bounds in `docs/kernels.md`.

use compute::prelude::*;

use crate::reference::{random, triples};

macro_rules! functions {
    (|$a:ident, $b:ident| $($call:expr $(=> $reference:expr)?, $ulps:literal;)*) => {
        const BOUNDS: &[(&str, f64)] = &[$((stringify!($call), $ulps)),*];

        #[kernel]
        fn evaluate<T: Float>(out: &mut [T; BOUNDS.len()], input: &[T; 2]) {
            let [$a, $b] = *input;
            *out = [$($call),*];
        }

        fn reference([$a, $b]: [f64; 2]) -> [f64; BOUNDS.len()] {
            [$(crate::reference::same_as_rust!(@last $call $(, $reference)?)),*]
        }
    };
}

functions! { |a, b|
    a.exp(), 3.0; a.exp2(), 3.0; a.exp_m1(), 3.0; a.ln(), 3.0; a.log2(), 3.0; a.log10(), 3.0; a.ln_1p(), 2.0;
    a.sin(), 4.0; a.cos(), 4.0; a.sin_cos().1, 4.0; a.tan(), 5.0; a.asin(), 4.0; a.acos(), 4.0; a.atan(), 5.0; a.atan2(b), 6.0;
    a.sinh(), 4.0; a.cosh(), 4.0; a.tanh(), 5.0; a.asinh() => libm::asinh(a), 4.0; a.acosh() => libm::acosh(if a < 1.0 { f64::NAN } else { a }), 4.0;
    a.atanh() => libm::atanh(a), 5.0; a.cbrt(), 2.0; a.hypot(b), 4.0; a.powf(b), 16.0; a.erf() => libm::erf(a), 16.0; a.log(b), 8.0;
}

/// `slack` allows for the error of the reference itself.
fn within_bounds<T: Float + Into<f64>>(
    device: &Device,
    round: fn(f64) -> T,
    least_normal: f64,
    slack: f64,
) -> crate::Outcome {
    let edges = [0.0, 1e-40, 1e-10, 0.5, 1.0, 2.0, 3.0, 88.0, 1e4, 1e22, f64::INFINITY]
        .into_iter()
        .flat_map(|edge| [edge, -edge]);
    let spread = random().map(|bits| f64::from(bits as i32) / 2f64.powi(24 + (bits >> 60) as i32));
    let edges: Vec<f64> = edges.chain([f64::NAN]).collect();
    let inputs: Vec<[T; 2]> = triples(&edges, spread)
        .into_iter()
        .flat_map(|[a, b, c]| [[a, b], [c, a]])
        .map(|pair| pair.map(round))
        .collect();

    let mut outputs = Buffer::<[T; BOUNDS.len()]>::zeros(device, inputs.len())?;
    evaluate::launch::<T>(&mut outputs, &Buffer::from_slice(device, &inputs)?)?;
    let mut misses = Vec::new();
    for (input, output) in inputs.into_iter().zip(outputs.into_vec()?) {
        for ((found, exact), (call, bound)) in
            output.into_iter().zip(reference(input.map(T::into))).zip(BOUNDS)
        {
            let (found, rounded): (f64, f64) = (found.into(), round(exact).into());
            let ulp = exact.abs().max(least_normal).log2().floor().exp2() * T::EPSILON.into();
            let is_close = (found - exact).abs() <= (bound + slack) * ulp && rounded.is_finite();
            if !(is_close || found == rounded || found.is_nan() && exact.is_nan()) {
                misses.push(format!("{call} of {input:?} is {found:e}, not {exact:e}"));
            }
        }
    }
    assert!(misses.is_empty(), "{} misses: {:#?}", misses.len(), &misses[..misses.len().min(12)]);
    Ok(())
}

/// `exp2(0)` is exact everywhere, and makes the CPU unroll the loops around it.
#[kernel]
fn one(zero: f32) -> u32 {
    zero.exp2() as u32
}

/// A digest of the order in which loops of every kind ran their rounds.
#[kernel]
fn visit<const N: usize, T: Unsigned>(digest: &mut u32, zero: &f32, mark: T) {
    const RADIUS: i32 = 2;
    for row in -RADIUS..=RADIUS {
        for column in 0..N + 1 {
            *digest = *digest * 31 + one(*zero) + (row * 7) as u32 + column as u32;
        }
    }
    for step in 1..=3 {
        const INNER: u32 = 2;
        for inner in 0..INNER {
            *digest = *digest * 31 + zero.exp2() as u32 + step * inner;
        }
    }
    for step in 0..T::ONE as u32 {
        *digest = *digest * 31 + one(*zero) + step + mark as u32;
    }
}

fn visits_in_order<const N: usize>(device: &Device) -> crate::Outcome {
    let window =
        (-2..=2i32).flat_map(|row| (0..=N as u32).map(move |column| column.wrapping_add_signed(row * 7)));
    let steps = window.chain([0, 1, 0, 2, 0, 3, 9]);
    let expected =
        steps.fold(0u32, |digest, step| digest.wrapping_mul(31).wrapping_add(1).wrapping_add(step));
    let mut digests = Buffer::zeros(device, 100)?;
    visit::launch::<N, u8>(&mut digests, &Buffer::zeros(device, 100)?, 9)?;
    assert_eq!(digests.to_vec()?, [expected; 100], "with {N} columns");
    Ok(())
}

tests! {
    fn loops_around_math_run_each_round_in_order(device: &Device) {
        visits_in_order::<2>(device)?;
        visits_in_order::<30>(device)?;
        visits_in_order::<40>(device)?;
    }
    fn f32_keeps_to_its_bounds(device: &Device) { within_bounds(device, |x| x as f32, f32::MIN_POSITIVE.into(), 0.0)? }
    fn f64_keeps_to_its_bounds(device: &Device) { within_bounds(device, |x| x, f64::MIN_POSITIVE, 1.0)? }
}
