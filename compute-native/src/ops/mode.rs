//! How a kernel is compiled for the CPU, given what it does.
//!
//! The functions of [`math`](crate::math) are several times faster than the system's in a loop that
//! vectorises, and slower in one that does not. So a kernel that cannot vectorise calls the system's,
//! and one that only its bounds checks hold back defers those.

use std::cell::Cell;

/// A window of 11 by 11. More copies of a loop's body take too long to compile.
const MOST_COPIES: i128 = 121;

/// What a function does, itself or in the functions that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(u8);

impl Traits {
    pub const NONE: Self = Self(0);
    /// It has what is a library call unless it is inlined where the processor's features are known.
    pub const NEEDS_FEATURES: Self = Self(1);
    pub const HAS_MATH: Self = Self(2 | Self::NEEDS_FEATURES.0);
    pub const INDEXES: Self = Self(4);
    /// It has an index that does not just follow the item's position.
    pub const GATHERS: Self = Self(8 | Self::INDEXES.0);
    pub const BRANCHES: Self = Self(16);
    /// It has a loop that may be unrolled.
    pub const LOOPS: Self = Self(64);
    /// It has an atomic, or a loop that is not unrolled.
    pub const STAYS_SCALAR: Self = Self(32);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether to run items on copies of their outputs, which have this size, with checks deferred.
    pub const fn should_defer(self, output_size: usize) -> bool {
        // The optimiser itself takes any other check out of the loop.
        let may_leave_early = self.has(Self::GATHERS) || self.has(Self::INDEXES.and(Self::BRANCHES));
        may_leave_early && self.has(Self::HAS_MATH) && !self.has(Self::STAYS_SCALAR) && output_size <= 128
    }

    /// How many rounds of a loop to unroll: all or none. It would make `copies` of the innermost body.
    pub const fn unrolled(self, rounds: i128, copies: i128) -> usize {
        let pays = self.has(Self::HAS_MATH) && !self.has(Self::STAYS_SCALAR) && copies <= MOST_COPIES;
        if pays && matches!(rounds, 0..32) { rounds as usize } else { 0 }
    }

    /// What a call of the function counts as among those copies.
    pub const fn copies(self) -> i128 {
        if self.has(Self::LOOPS) { 16 } else { 0 }
    }

    #[inline(always)]
    pub const fn mode(self) -> Mode<'static> {
        Mode { system_math: self.has(Self::STAYS_SCALAR), failed: None }
    }
}

/// It is passed down from the launch, and is a constant once everything is inlined.
#[derive(Clone, Copy, Debug)]
pub struct Mode<'a> {
    pub(super) system_math: bool,
    /// If present, a bad index sets it, and is replaced by a good one.
    pub(super) failed: Option<&'a Cell<bool>>,
}

impl<'a> Mode<'a> {
    #[inline(always)]
    pub fn deferring_to(failed: &'a Cell<bool>) -> Self {
        Self { system_math: false, failed: Some(failed) }
    }

    /// The mode inside a loop of this many rounds, which the optimiser unrolls only if they are few.
    #[inline(always)]
    pub fn in_loop(self, rounds: usize) -> Self {
        Self { system_math: self.system_math || rounds > 4, ..self }
    }

    /// Whether a loop of this many rounds must end, since a replaced index could keep it going for ever.
    #[inline(always)]
    pub fn gives_up(self, rounds: usize) -> bool {
        rounds > 64 && matches!(self.failed, Some(failed) if failed.get())
    }
}
