//! Results that users expect to be exact.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::samples::{Precision, Random};

/// Makes a test for each precision from a generic check.
macro_rules! in_both_precisions {
    ($($check:ident),+) => {$(
        #[test]
        fn $check() {
            super::$check::<f32>();
            super::$check::<f64>();
        }
    )+};
}

mod hold {
    in_both_precisions!(landmarks, powers_of_two, powers_of_ten, powers_of_integers, identities);
}

fn landmarks<F: Precision>() {
    for one in [F::exp(F::ZERO), F::cos(F::ZERO), F::cosh(F::ZERO)] {
        assert_eq!(one, F::ONE);
    }
    for limit in [F::tanh(F::INFINITY), F::erf(F::INFINITY), -F::exp_m1(-F::INFINITY)] {
        assert_eq!(limit, F::ONE);
    }
    assert_eq!(F::asin(F::ONE), F::of(FRAC_PI_2));
    assert_eq!(F::acos(-F::ONE), F::of(PI));
    assert_eq!(F::atan(F::ONE), F::of(FRAC_PI_4));
    assert_eq!(F::atan(F::INFINITY), F::of(FRAC_PI_2));
    assert_eq!(F::atan2(F::ZERO, -F::ZERO), F::of(PI));
    assert_eq!(F::atan2(F::INFINITY, F::INFINITY), F::of(FRAC_PI_4));
    assert_eq!(F::powf(F::ONE, F::NAN), F::ONE);
    assert_eq!(F::powf(F::NAN, F::ZERO), F::ONE);
    assert_eq!(F::powf(-F::ONE, F::INFINITY), F::ONE);
}

fn powers_of_two<F: Precision>() {
    let greatest = F::EXPONENT_BIAS as i32;
    for integer in 1 - greatest - F::FRACTION_BITS as i32..=greatest {
        let (exponent, power) = (F::of(integer.into()), F::of(libm::scalbn(1.0, integer)));
        assert_eq!(F::exp2(exponent), power);
        assert_eq!(F::powf(F::TWO, exponent), power);
        assert_eq!(F::log2(power), exponent);
    }
}

fn powers_of_ten<F: Precision>() {
    let greatest = F::MAX.into().log10() as i32;
    for integer in -greatest..=greatest {
        let power = format!("1e{integer}").parse().expect("a decimal number");
        assert_eq!(F::log10(F::of(power)), F::of(integer.into()));
    }
}

fn powers_of_integers<F: Precision>() {
    for base in (2..200).map(|integer| F::of(integer.into())) {
        let (mut exponent, mut power) = (F::ONE, base);
        while power < F::ONE / F::EPSILON {
            assert_eq!(F::powf(base, exponent), power);
            (exponent, power) = (exponent + F::ONE, power * base);
        }
        assert_eq!(F::cbrt(-base * base * base), -base);
        assert_eq!(F::hypot(F::of(3.0) * base, F::of(4.0) * base), F::of(5.0) * base);
    }
}

fn identities<F: Precision>() {
    let mut random = Random::default();
    for _ in 0..2000 {
        let (x, y) = (random.argument::<F>(), random.argument::<F>());
        assert_eq!(F::powf(x, F::ONE), x);
        assert_eq!(F::hypot(x, F::ZERO), x.abs());
        assert_eq!(F::hypot(x, y), F::hypot(y, x));
    }
}
