//! Kernels that call math functions, in both precisions.

macro_rules! in_precision {
    ($module:ident, $F:ident) => {
        pub mod $module {
            use crate::value::Tolerance;
            use crate::workloads::{Workload, element_wise};

            const A_FEW_ULPS: Tolerance = Tolerance(8.0 * $F::EPSILON as f64);

            /// The density of a normal distribution around 1.
            pub fn gaussian(len: usize) -> Workload<$F, $F, $F> {
                element_wise!(len, fn gaussian(out: &mut $F, x: &$F; deviation: $F = 0.25) {
                    let z = (*x - 1.0) / deviation;
                    *out = (-0.5 * z * z).exp() / (deviation * 2.5066283);
                })
                .within(A_FEW_ULPS)
            }

            /// Over several periods, so that the argument has to be reduced.
            pub fn sin_cos(len: usize) -> Workload<$F, $F, $F> {
                element_wise!(len, fn sin_cos(out: &mut $F, x: &$F; frequency: $F = 20.0) {
                    let angle = *x * frequency;
                    *out = angle.sin() * angle.cos();
                })
                .within(A_FEW_ULPS)
            }

            /// A loop around a math function, which vectorises only if it is unrolled.
            pub fn mixture(len: usize) -> Workload<$F, $F, $F> {
                element_wise!(len, fn mixture(out: &mut $F, x: &$F; spacing: $F = 0.125) {
                    let mut sum = 0.0;
                    for component in 0..9 {
                        let z = *x - spacing * component as $F;
                        sum += (-0.5 * z * z).exp();
                    }
                    *out = sum;
                })
                .within(A_FEW_ULPS)
            }

            pub fn powf(len: usize) -> Workload<$F, $F, $F> {
                element_wise!(len, fn powf(out: &mut $F, x: &$F; gamma: $F = 2.2) {
                    *out = (*x).powf(gamma);
                })
                .within(A_FEW_ULPS)
            }
        }
    };
}

in_precision!(single, f32);
in_precision!(double, f64);
