//! Item kernels: a body that runs once for each item, wrapped in an entry point for a GPU.
//!
//! A [`Definition`] is what `#[kernel]` knows. Its [`Plan`] says how arguments are passed and how
//! many items a thread takes. Each launch picks the [`Variant`] that its arguments allow, and the
//! plan builds that variant's IR and sizes its [`Grid`].

mod arguments;
mod entry;
mod grid;
mod lanes;
mod overwrite;
mod plan;

use crate::Type;
use crate::trace::{Term, Tracer};
pub use grid::{Grid, GroupLimits};
pub use plan::{Plan, Slot};

/// A kernel function, with its generics resolved.
#[derive(Debug)]
pub struct Definition {
    /// The function's name.
    pub name: &'static str,
    /// Whether the compiler may fuse, flush and approximate floating-point operations.
    pub fast_math: bool,
    /// The name and the role of each parameter.
    pub parameters: Vec<(&'static str, Role)>,
    /// Traces the function for one item.
    pub body: fn(&Tracer, &[Term]) -> Term,
}

/// What an item gets for one parameter.
#[derive(Clone, Debug)]
pub enum Role {
    /// Its position in a launch with this many axes.
    Item(usize),
    /// Its own element or chunk, to read.
    Each(Type),
    /// Its own element or chunk, to read and write.
    EachMut(Type),
    /// All of a buffer, to read, with this many axes.
    Whole(Type, usize),
    /// All of a buffer, through atomics.
    Atomics(Type),
    /// A copy.
    Value(Type),
    /// A copy of a `usize`, which is likely to take part in indexing.
    Size,
}

/// What the code of a kernel may assume about a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The item count, every length and every [`Role::Size`] is at most [`Self::NARROW_LIMIT`],
    /// so that most indices can be computed in 32 bits. No buffer is empty.
    pub narrow: bool,
    /// Every buffer starts where its [`Slot::is_aligned`] says.
    pub aligned: bool,
}

impl Variant {
    /// The largest size in a narrow launch. Four of them can be added in 32 bits.
    pub const NARROW_LIMIT: usize = (1 << 30) - 1;

    /// Every variant, the fastest first.
    pub const ALL: [Self; 4] = [
        Self { narrow: true, aligned: true },
        Self { narrow: true, aligned: false },
        Self { narrow: false, aligned: true },
        Self { narrow: false, aligned: false },
    ];

    /// The position in [`Self::ALL`].
    pub fn position(self) -> usize {
        usize::from(!self.narrow) * 2 + usize::from(!self.aligned)
    }
}
