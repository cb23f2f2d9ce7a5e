//! The one error type.

use std::fmt;

use compute_ir::{FaultKind, Site};

use crate::ByteSize;

/// The result of anything in `compute` that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed, with the values that made it fail.
///
/// `Debug` prints the same message as `Display`, so that `main` can return it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant explains its fields")]
pub enum Error {
    /// A driver or a compiler is absent or cannot start.
    #[error("{what} is not available: {reason}")]
    Unavailable { what: &'static str, reason: String },

    /// No device has the given name or meets the predicate.
    #[error("no device matches {wanted}; {found}")]
    NoSuchDevice { wanted: String, found: String },

    /// A device or a driver lacks a capability.
    #[error("{by} lacks {what}")]
    Unsupported { by: String, what: String },

    /// The device has no room, even with the pool emptied. It can still be used.
    #[error(
        "{device} is out of memory: {requested} were asked for, with {in_use} in use and {limit} as the limit"
    )]
    OutOfMemory { device: String, requested: ByteSize, in_use: ByteSize, limit: ByteSize },

    /// A size is past a limit.
    #[error("cannot {operation}: {what} is {value}, and the limit is {limit}")]
    TooLarge { operation: String, what: &'static str, value: u128, limit: u128 },

    /// A range is not inside a buffer.
    #[error("cannot {operation}: the range {start}..{end} is not within a length of {len}")]
    OutOfRange { operation: &'static str, start: u128, end: u128, len: usize },

    /// Two lengths that must agree do not.
    #[error("cannot {operation}: {what} has length {found}, where {expected} is needed")]
    LengthMismatch { operation: String, what: String, found: usize, expected: usize },

    /// The arguments of a launch are on two devices.
    #[error("cannot {operation}: {what} is on {found}, and the others are on {expected}")]
    DeviceMismatch { operation: String, what: String, found: String, expected: String },

    /// An argument has no meaning.
    #[error("cannot {operation}: {reason}")]
    InvalidArgument { operation: String, reason: String },

    /// A compiler rejected a program.
    #[error("cannot build {program}:\n{log}")]
    Build { program: String, log: String },

    /// An item of a kernel did what makes Rust panic. The device can still be used.
    #[error("kernel `{kernel}` failed at {fault}")]
    Kernel { kernel: &'static str, fault: Fault },

    /// A driver call failed.
    #[error(transparent)]
    Driver(DriverError),

    /// An earlier failure has left the device unusable.
    #[error("the device is lost, because {0}")]
    DeviceLost(DriverError),
}

impl Error {
    /// An [`Error::InvalidArgument`].
    pub fn invalid(operation: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::InvalidArgument { operation: operation.into(), reason: reason.into() }
    }

    /// Whether freeing memory may let the operation succeed.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self, Self::OutOfMemory { .. } | Self::Driver(DriverError { out_of_memory: true, .. }))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A driver call that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{call} failed with code {code} ({description})")]
pub struct DriverError {
    /// The function.
    pub call: &'static str,
    /// What it returned.
    pub code: i32,
    /// What the code means.
    pub description: String,
    /// Whether the code says that memory ran out.
    pub out_of_memory: bool,
}

/// What an item did that makes Rust panic, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The rule that it broke.
    pub kind: FaultKind,
    /// The line of the operation.
    pub site: &'static Site,
    /// The offending index, for [`FaultKind::IndexOutOfRange`].
    pub index: u64,
    /// The length that it had to be below.
    pub len: u64,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.site.file, self.site.line)?;
        match self.kind {
            FaultKind::IndexOutOfRange => {
                write!(f, "index {} is out of range for length {}", self.index, self.len)
            }
            FaultKind::DivisionByZero => f.write_str("integer division by zero"),
            FaultKind::ZeroStep => f.write_str("`step_by` was given a step of zero"),
            FaultKind::LogarithmOfNonPositive => f.write_str("`ilog2` of a number that is not positive"),
        }
    }
}
