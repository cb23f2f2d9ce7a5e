//! The element types that every library accepts, and how results are compared.

use anyhow::{Result, bail};
use rayon::prelude::*;

pub trait Value:
    bytemuck::Pod + compute::Element + cudarc::driver::DeviceRepr + ocl::OclPrm + Into<f64>
{
    /// A value made from random bits. Floats lie between 0.5 and 1.5, and none is zero.
    fn from_random(bits: u64) -> Self;
}

impl Value for u8 {
    fn from_random(bits: u64) -> Self {
        (bits as u8).max(1)
    }
}

impl Value for u32 {
    fn from_random(bits: u64) -> Self {
        (bits as u32).max(1)
    }
}

impl Value for f32 {
    fn from_random(bits: u64) -> Self {
        f32::from_bits(1f32.to_bits() | (bits >> 41) as u32) - 0.5
    }
}

impl Value for f64 {
    fn from_random(bits: u64) -> Self {
        f64::from_bits(1f64.to_bits() | bits >> 12) - 0.5
    }
}

/// The largest error allowed: relative above 1, absolute below.
#[derive(Clone, Copy)]
pub struct Tolerance(pub f64);

impl Tolerance {
    pub const EXACT: Self = Self(0.0);
}

/// Compares every element.
pub fn check_equal<T: Value>(actual: &[T], expected: &[T]) -> Result<()> {
    const CHUNK: usize = 1 << 16;
    if actual.len() != expected.len() {
        bail!("{} elements, not {}", actual.len(), expected.len());
    }
    let chunks = actual.par_chunks(CHUNK).zip(expected.par_chunks(CHUNK));
    let Some(chunk) = chunks.position_first(|(actual, expected)| actual != expected) else {
        return Ok(());
    };
    let suspects = chunk * CHUNK..actual.len();
    check_at(suspects, actual, |index| expected[index], Tolerance::EXACT)
}

/// Compares both ends, where heads and tails go wrong, and some thousands of elements between.
pub fn check_sample<T: Value>(
    actual: &[T],
    expected: impl Fn(usize) -> T,
    tolerance: Tolerance,
) -> Result<()> {
    let len = actual.len();
    let end = len.min(512);
    // An odd step visits every lane of a vector, and every column of a grid up to 8,192 wide.
    let between = (0..len).step_by((len / 16_384) | 1);
    let indices = (0..end).chain(between).chain(len - end..len);
    check_at(indices, actual, expected, tolerance)
}

fn check_at<T: Value>(
    indices: impl Iterator<Item = usize>,
    actual: &[T],
    expected: impl Fn(usize) -> T,
    tolerance: Tolerance,
) -> Result<()> {
    for index in indices {
        let (actual, expected): (f64, f64) = (actual[index].into(), expected(index).into());
        let error = (actual - expected).abs();
        if error.is_nan() || error > tolerance.0 * expected.abs().max(1.0) {
            bail!("wrong result: element {index} is {actual}, not {expected}");
        }
    }
    Ok(())
}
