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

tests! {
    fn f32_keeps_to_its_bounds(device: &Device) { within_bounds(device, |x| x as f32, f32::MIN_POSITIVE.into(), 0.0)? }
    fn f64_keeps_to_its_bounds(device: &Device) { within_bounds(device, |x| x, f64::MIN_POSITIVE, 1.0)? }
}
