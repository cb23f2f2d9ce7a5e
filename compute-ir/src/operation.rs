//! The operations that the IR is made of.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    /// Floats only: an integer is subtracted from zero.
    Negate,
    Not,
    /// `u32` and `u64` only, as is the next.
    LeadingZeros,
    CountOnes,
    /// C's conversion. The builder keeps values that are out of range from being used.
    Convert,
    /// Between `f32` or `f64` and the unsigned integer of the same width.
    Bitcast,
    HalfToFloat,
    FloatToHalf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// For integers the builder has excluded zero and overflow, as for the next.
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// The count is a `u32` below the width, as for the next.
    Shl,
    Shr,
    /// The upper half of a product of two `u64`.
    MulHigh,
    Eq,
    Ne,
    Lt,
    Le,
}

impl BinaryOp {
    pub(crate) fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le)
    }
}

/// A floating-point function that both dialects have, under C's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the C function of the same name")]
pub enum Function {
    Acos,
    Acosh,
    Asin,
    Asinh,
    Atan,
    Atan2,
    Atanh,
    Cbrt,
    Ceil,
    Copysign,
    Cos,
    Cosh,
    Erf,
    Exp,
    Exp2,
    Expm1,
    Fabs,
    Floor,
    Fma,
    /// Orders −0 below +0, as does the next.
    Fmax,
    Fmin,
    Fmod,
    Hypot,
    Log,
    Log10,
    Log1p,
    Log2,
    Pow,
    Rint,
    Round,
    Sin,
    Sinh,
    Sqrt,
    Tan,
    Tanh,
    Trunc,
}

/// An atomic access with relaxed ordering. Each gives the value that was there before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the operation of the same name on std's atomics")]
pub enum AtomicOp {
    Load,
    Swap,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Min,
    Max,
    CompareAndSwap,
}

/// Where an item's thread is in its launch, along one axis. Each is a `u32`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Coordinate {
    Group,
    GroupCount,
    GroupSize,
    Thread,
}
