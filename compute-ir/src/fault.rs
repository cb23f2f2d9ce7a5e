//! What a kernel reports where Rust would panic.

/// A line of the user's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The file, as `file!()` gives it.
    pub file: &'static str,
    /// The line, counted from 1.
    pub line: u32,
}

/// The rule that an item broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A whole word, or a `Result` that may hold one is copied in odd pieces, which halves a CPU helper's speed.
#[repr(u64)]
pub enum FaultKind {
    /// An index was not below the length.
    IndexOutOfRange,
    /// An integer was divided by zero.
    DivisionByZero,
    /// `step_by` was given zero.
    ZeroStep,
    /// `ilog2` was given a number that is not positive.
    LogarithmOfNonPositive,
}

/// One check that a kernel makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// What it guards against.
    pub kind: FaultKind,
    /// Where the user wrote the operation.
    pub site: &'static Site,
}

/// What the first item to fail a check leaves in the kernel's last buffer.
///
/// That buffer is an array of records, and each launch is told which one is its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultRecord {
    /// The position in [`Kernel::checks`](crate::Kernel::checks).
    pub check: usize,
    /// The offending index, for [`FaultKind::IndexOutOfRange`].
    pub index: u64,
    /// The length that it had to be below.
    pub len: u64,
}

impl FaultRecord {
    /// The size of a record in 32-bit words. A record of zeros holds no fault.
    pub const WORDS: usize = 5;

    /// Reads the record, if an item wrote one.
    pub fn decode(words: [u32; Self::WORDS]) -> Option<Self> {
        let join = |at: usize| u64::from(words[at]) | u64::from(words[at + 1]) << 32;
        Some(Self { check: words[0].checked_sub(1)? as usize, index: join(1), len: join(3) })
    }
}
