//! Error bounds and special values, against `f64` functions of the standard library and `libm`.

mod exact;
mod half;
mod samples;

use self::samples::{Precision, Random, near_quarter_turns, special_values};
use super::Transcendental;

const RANDOM_SAMPLES: usize = 3000;

/// A function's name, its bound in ULP, the function, and its reference.
type Unary<F> = (&'static str, f64, fn(F) -> F, fn(f64) -> f64);
type Binary<F> = (&'static str, f64, fn(F, F) -> F, fn(f64, f64) -> f64);

/// `libm` stands in where the standard library has no function, or one that loses digits.
fn unary<F: Transcendental>() -> [Unary<F>; 21] {
    [
        ("exp", 2.0, F::exp, f64::exp),
        ("exp2", 2.0, F::exp2, f64::exp2),
        ("exp_m1", 2.0, F::exp_m1, f64::exp_m1),
        ("ln", 2.0, F::ln, f64::ln),
        ("log2", 2.0, F::log2, f64::log2),
        ("log10", 2.0, F::log10, libm::log10),
        ("ln_1p", 2.0, F::ln_1p, f64::ln_1p),
        ("sin", 2.0, F::sin, libm::sin),
        ("cos", 2.0, F::cos, libm::cos),
        ("tan", 4.0, F::tan, libm::tan),
        ("asin", 4.0, F::asin, f64::asin),
        ("acos", 4.0, F::acos, f64::acos),
        ("atan", 4.0, F::atan, f64::atan),
        ("sinh", 4.0, F::sinh, f64::sinh),
        ("cosh", 4.0, F::cosh, f64::cosh),
        ("tanh", 4.0, F::tanh, f64::tanh),
        ("asinh", 4.0, F::asinh, libm::asinh),
        ("acosh", 4.0, F::acosh, reference_acosh),
        ("atanh", 4.0, F::atanh, libm::atanh),
        ("cbrt", 2.0, F::cbrt, libm::cbrt),
        ("erf", 4.0, F::erf, libm::erf),
    ]
}

fn binary<F: Transcendental>() -> [Binary<F>; 3] {
    [
        ("atan2", 4.0, F::atan2, f64::atan2),
        ("hypot", 2.0, F::hypot, f64::hypot),
        ("powf", 2.0, F::powf, f64::powf),
    ]
}

/// `libm::acosh` returns numbers for some negative arguments.
fn reference_acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

/// The error in ULP. A wrong sign, even of zero, or a NaN on one side only, is infinitely wrong.
fn ulp_error<F: Precision>(actual: F, expected: f64) -> f64 {
    let (actual, rounded) = (actual.into(), F::of(expected).into());
    if actual.is_nan() && expected.is_nan() {
        return 0.0;
    }
    if actual.is_nan() || expected.is_nan() || actual.signum() != expected.signum() {
        return f64::INFINITY;
    }
    if expected == 0.0 || rounded.is_infinite() {
        return if actual == rounded { 0.0 } else { f64::INFINITY };
    }
    let binade = f64::from_bits(expected.to_bits() & f64::INFINITY.to_bits());
    (actual - expected).abs() / (binade.max(F::MIN_POSITIVE.into()) * F::EPSILON.into())
}

#[track_caller]
fn assert_within<F: Precision>(bound: f64, name: &str, arguments: &[F], actual: F, expected: f64) {
    let error = ulp_error(actual, expected);
    assert!(
        error <= bound + F::REFERENCE_ERROR,
        "{name}{arguments:?} is {actual:?}, which is {error} ULP from {expected:?}"
    );
}

fn check_unary<F: Precision>() {
    let mut random = Random::default();
    let mut arguments = special_values::<F>();
    arguments.extend(near_quarter_turns::<F>());
    arguments.extend((0..RANDOM_SAMPLES).map(|_| random.argument::<F>()));
    for (name, bound, function, reference) in unary::<F>() {
        for &x in &arguments {
            assert_within(bound, name, &[x], function(x), reference(x.into()));
        }
    }
}

fn check_binary<F: Precision>() {
    let mut random = Random::default();
    let special = special_values::<F>();
    let mut pairs = Vec::new();
    for &x in &special {
        pairs.extend(special.iter().map(|&y| [x, y]));
    }
    for _ in 0..RANDOM_SAMPLES {
        pairs.extend([[random.argument(), random.argument()], random.finite_power()]);
    }
    for (name, bound, function, reference) in binary::<F>() {
        for &[x, y] in &pairs {
            assert_within(bound, name, &[x, y], function(x, y), reference(x.into(), y.into()));
        }
    }
}

#[test]
fn unary_f32_functions_keep_their_bounds() {
    check_unary::<f32>();
}

#[test]
fn unary_f64_functions_keep_their_bounds() {
    check_unary::<f64>();
}

#[test]
fn binary_f32_functions_keep_their_bounds() {
    check_binary::<f32>();
}

#[test]
fn binary_f64_functions_keep_their_bounds() {
    check_binary::<f64>();
}
