//! How a kernel is compiled for the CPU, given what it does.
//!
//! The functions of [`math`](crate::math) are several times faster than the system's in a loop that
//! vectorises, and slower in one that does not. So a kernel that cannot vectorise calls the system's,
//! and one that only its bounds checks hold back defers those.

use std::cell::Cell;

// Past these, code takes too long to compile or, where it is not optimised, too much stack.
/// A window of 11 by 11.
const MOST_COPIES: i128 = if cfg!(debug_assertions) { 16 } else { 121 };
/// About two dozen big-number multiplications.
const MOST_INLINED_LOOPS: u32 = if cfg!(debug_assertions) { 8 } else { 96 };

/// What a function does, itself or in the functions that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    flags: u8,
    /// How many it would have with every call inlined.
    loops: u32,
}

impl Traits {
    pub const NONE: Self = Self { flags: 0, loops: 0 };
    /// It has what is a library call unless it is inlined where the processor's features are known.
    pub const NEEDS_FEATURES: Self = Self { flags: 1, loops: 0 };
    pub const HAS_MATH: Self = Self { flags: 2 | Self::NEEDS_FEATURES.flags, loops: 0 };
    pub const INDEXES: Self = Self { flags: 4, loops: 0 };
    /// It has an index that does not just follow the item's position.
    pub const GATHERS: Self = Self { flags: 8 | Self::INDEXES.flags, loops: 0 };
    pub const BRANCHES: Self = Self { flags: 16, loops: 0 };
    /// It has an atomic, or a loop that is not unrolled.
    pub const STAYS_SCALAR: Self = Self { flags: 32, loops: 0 };

    pub const ONE_LOOP: Self = Self { flags: 0, loops: 1 };

    pub const fn and(self, other: Self) -> Self {
        Self { flags: self.flags | other.flags, loops: self.loops.saturating_add(other.loops) }
    }

    pub const fn has(self, other: Self) -> bool {
        self.flags & other.flags == other.flags
    }

    /// Whether to run items on copies of their outputs, which have this size, with checks deferred.
    pub const fn should_defer(self, output_size: usize) -> bool {
        // The optimiser itself takes any other check out of the loop.
        let may_leave_early = self.has(Self::GATHERS) || self.has(Self::INDEXES.and(Self::BRANCHES));
        may_leave_early && self.has(Self::HAS_MATH) && !self.has(Self::STAYS_SCALAR) && output_size <= 128
    }

    /// Whether a function with these traits is too large to force `callee` inline.
    pub const fn calls_out_to(self, callee: Self) -> bool {
        self.loops > MOST_INLINED_LOOPS && callee.loops > 0 && !callee.has(Self::NEEDS_FEATURES)
    }

    /// How many rounds of a loop to unroll: all or none. It would make `copies` of the innermost body.
    pub const fn unrolled(self, rounds: i128, copies: i128) -> usize {
        let pays = self.has(Self::HAS_MATH) && !self.has(Self::STAYS_SCALAR) && copies <= MOST_COPIES;
        if pays && matches!(rounds, 0..32) { rounds as usize } else { 0 }
    }

    /// What a call of the function counts as among those copies.
    pub const fn copies(self) -> i128 {
        if self.loops > 0 { 16 } else { 0 }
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
