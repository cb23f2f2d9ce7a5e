//! `asin`, `acos`, `atan` and `atan2`.

use super::coefficients::Coefficients;
use super::float::select;
use super::polynomial::odd_series;

#[inline(always)]
pub(super) fn asin<F: Coefficients>(x: F) -> F {
    let (steep, angle) = folded_asin(x.abs());
    select(steep, F::TAU.mul_add(F::of(0.25), -angle), angle).copysign(x)
}

#[inline(always)]
pub(super) fn acos<F: Coefficients>(x: F) -> F {
    let (steep, angle) = folded_asin(x.abs());
    let angle = angle.times_sign_of(x);
    let turns = select(steep, select(x < F::ZERO, F::HALF, F::ZERO), F::of(0.25));
    F::TAU.mul_add(turns, select(steep, angle, -angle))
}

/// Whether `x` is above one half; then `acos(x) = 2 asin(sqrt((1 - x) / 2))`, else `asin(x)`.
#[inline(always)]
fn folded_asin<F: Coefficients>(x: F) -> (bool, F) {
    let steep = x > F::HALF;
    let square = select(steep, x.mul_add(-F::HALF, F::HALF), x * x);
    let root = square.sqrt();
    (steep, odd_series(F::ASIN, select(steep, root + root, x), square))
}

#[inline(always)]
pub(super) fn atan<F: Coefficients>(x: F) -> F {
    let slope = x.abs();
    let steep = slope > F::ONE;
    let angle = octant_atan(select(steep, F::ONE / slope, slope));
    select(steep, F::TAU.mul_add(F::of(0.25), -angle), angle).copysign(x)
}

#[inline(always)]
pub(super) fn atan2<F: Coefficients>(y: F, x: F) -> F {
    let (rise, run) = (y.abs(), x.abs());
    let steep = rise > run;
    let slope = select(steep, run, rise) / select(steep, rise, run);
    // Two zeros lie on the axis and two infinities on the diagonal, though both divide to NaN.
    let slope = select(rise == run, select(run == F::ZERO, F::ZERO, F::ONE), slope);
    let angle = octant_atan(slope).times_sign_of(x);
    let quarter = F::of(0.25);
    let turns = select(steep, quarter, quarter - quarter.copysign(x));
    F::TAU.mul_add(turns, select(steep, -angle, angle)).copysign(y)
}

/// The arctangent of a slope from zero to one, correctly rounded on the diagonal.
#[inline(always)]
fn octant_atan<F: Coefficients>(slope: F) -> F {
    let angle = odd_series(F::ATAN, slope, slope * slope);
    select(slope == F::ONE, F::TAU.high * F::of(0.125), angle)
}
