//! Sizes and ranges that cannot wrap.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

use crate::{Error, Result};

/// An amount of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(pub usize);

impl ByteSize {
    /// So many times 2^20 bytes.
    pub const fn mebibytes(count: usize) -> Self {
        Self(count << 20)
    }

    /// The size of `len` values of `T`, or an error where no allocation can be that large.
    #[inline]
    pub fn of<T>(len: usize) -> Result<Self> {
        let (value, limit) = (len as u128 * size_of::<T>() as u128, isize::MAX as u128);
        if value > limit {
            let operation = format!("allocate {len} elements");
            return Err(Error::TooLarge { operation, what: "the size in bytes", value, limit });
        }
        Ok(Self(value as usize))
    }

    /// A size that a driver reported, capped at what the host can address.
    pub fn saturating(bytes: u64) -> Self {
        Self(bytes.try_into().unwrap_or(usize::MAX))
    }
}

/// Prints `1.5 MiB (1572864 bytes)`, or with `{:#}` just `1.5 MiB`.
impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog2() / 10;
        if power == 0 {
            return write!(f, "{} bytes", self.0);
        }
        let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
        write!(f, "{:.1} {unit}", self.0 as f64 / 1024f64.powi(power as i32))?;
        if f.alternate() { Ok(()) } else { write!(f, " ({} bytes)", self.0) }
    }
}

/// Any form of range as `start..end`, or an error unless it is within `len`.
#[inline]
pub fn checked_range(
    operation: &'static str,
    range: impl RangeBounds<usize>,
    len: usize,
) -> Result<Range<usize>> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start as u128,
        Bound::Excluded(&before) => before as u128 + 1,
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last as u128 + 1,
        Bound::Excluded(&end) => end as u128,
        Bound::Unbounded => len as u128,
    };
    within(operation, start, end, len)
}

/// The range of `count` things from `start` on, or an error unless it is within `len`.
#[inline]
pub fn checked_span(operation: &'static str, start: usize, count: usize, len: usize) -> Result<Range<usize>> {
    within(operation, start as u128, start as u128 + count as u128, len)
}

#[inline]
fn within(operation: &'static str, start: u128, end: u128, len: usize) -> Result<Range<usize>> {
    if start > end || end > len as u128 {
        return Err(Error::OutOfRange { operation, start, end, len });
    }
    Ok(start as usize..end as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_would_wrap_is_an_error() {
        assert_eq!(ByteSize::of::<u32>(3), Ok(ByteSize(12)));
        assert!(matches!(ByteSize::of::<u64>(usize::MAX / 8 + 2), Err(Error::TooLarge { .. })));
    }

    #[test]
    fn ranges_are_checked_without_wrapping() {
        assert_eq!(checked_range("slice", 1..=2, 3), Ok(1..3));
        assert_eq!(checked_range("slice", 3.., 3), Ok(3..3));
        assert!(checked_range("slice", ..=usize::MAX, usize::MAX).is_err());
        let error = checked_range("slice", 4.., 3).unwrap_err();
        assert_eq!(error.to_string(), "cannot slice: the range 4..3 is not within a length of 3");
    }

    #[test]
    fn sizes_print_in_units() {
        assert_eq!(ByteSize(0).to_string(), "0 bytes");
        assert_eq!(ByteSize(3 << 19).to_string(), "1.5 MiB (1572864 bytes)");
        assert_eq!(format!("{:#}", ByteSize(1 << 30)), "1.0 GiB");
    }
}
