//! Which vector instructions this processor has.

use std::fmt;
use std::sync::LazyLock;

/// A set of vector instructions that kernels are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SimdLevel {
    /// What the program itself is compiled for: SSE2 on x86-64, and NEON on 64-bit Arm.
    Baseline,
    /// AVX2 with FMA and the bit manipulation instructions.
    Avx2,
    /// AVX-512 F, BW, CD, DQ and VL.
    Avx512,
}

impl SimdLevel {
    /// The highest level that this processor has, or a lower one that `COMPUTE_SIMD` names.
    #[inline]
    pub fn current() -> Self {
        static CURRENT: LazyLock<SimdLevel> = LazyLock::new(|| {
            let cap = match std::env::var("COMPUTE_SIMD").as_deref() {
                Ok("baseline") => SimdLevel::Baseline,
                Ok("avx2") => SimdLevel::Avx2,
                _ => SimdLevel::Avx512,
            };
            SimdLevel::detect().min(cap)
        });
        *CURRENT
    }

    fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt)*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt") {
                return if has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl") {
                    Self::Avx512
                } else {
                    Self::Avx2
                };
            }
        }
        Self::Baseline
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Baseline if cfg!(target_arch = "aarch64") => "NEON",
            Self::Baseline => "baseline",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}
