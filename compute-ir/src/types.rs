//! The types of kernel values, with Rust's layout.

use std::sync::Arc;

/// A number or a truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the Rust type of the same name")]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    U128,
    I8,
    I16,
    I32,
    I64,
    I128,
    F16,
    BF16,
    F32,
    F64,
}

impl Scalar {
    /// The host's `usize`, which kernels keep on every device.
    pub const USIZE: Self = Self::integer(usize::BITS, false);

    /// The integer type of this width. Panics on a width that Rust has no type for.
    pub const fn integer(bits: u32, signed: bool) -> Self {
        let (unsigned_type, signed_type) = match bits {
            8 => (Self::U8, Self::I8),
            16 => (Self::U16, Self::I16),
            32 => (Self::U32, Self::I32),
            64 => (Self::U64, Self::I64),
            128 => (Self::U128, Self::I128),
            _ => panic!("no integer type has this width"),
        };
        if signed { signed_type } else { unsigned_type }
    }

    /// The width in memory.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Bool | Self::U8 | Self::I8 => 8,
            Self::U16 | Self::I16 | Self::F16 | Self::BF16 => 16,
            Self::U32 | Self::I32 | Self::F32 => 32,
            Self::U64 | Self::I64 | Self::F64 => 64,
            Self::U128 | Self::I128 => 128,
        }
    }

    /// Whether this is a floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::BF16 | Self::F32 | Self::F64)
    }

    /// Whether this is a signed integer type.
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128)
    }

    /// Whether this float is stored in 16 bits and computed in `f32`.
    pub(crate) const fn is_half(self) -> bool {
        matches!(self, Self::F16 | Self::BF16)
    }

    /// Whether this integer is computed as two 64-bit words.
    pub(crate) const fn is_wide(self) -> bool {
        self.bits() == 128
    }

    /// The unsigned integer type of the same width.
    pub(crate) const fn unsigned(self) -> Self {
        Self::integer(self.bits(), false)
    }
}

/// The type of a value, a variable or a buffer's element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A number or a truth value.
    Scalar(Scalar),
    /// A fixed number of elements.
    Array(Arc<Type>, usize),
    /// A struct or a tuple.
    Record(Arc<Record>),
}

/// The layout of a struct or a tuple.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The fields in the order of their declaration, which need not be that of their offsets.
    pub fields: Vec<Field>,
    /// The size in bytes, padding included.
    pub size: usize,
}

/// One field of a [`Record`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The field's name, or its number in a tuple.
    pub name: String,
    /// The field's type.
    pub ty: Type,
    /// The distance in bytes from the start of the record.
    pub offset: usize,
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl Type {
    /// `[element; len]`.
    pub fn array(element: Type, len: usize) -> Self {
        Self::Array(Arc::new(element), len)
    }

    /// A struct whose layout Rust has chosen.
    pub fn record(fields: Vec<Field>, size: usize) -> Self {
        Self::Record(Arc::new(Record { fields, size }))
    }

    /// A tuple, laid out in order. Rust's own layout does not matter, as no buffer holds one.
    pub fn tuple(types: impl IntoIterator<Item = Type>) -> Self {
        let (mut end, mut align) = (0usize, 1);
        let mut fields = Vec::new();
        for ty in types {
            let offset = end.next_multiple_of(ty.align());
            (end, align) = (offset + ty.size(), align.max(ty.align()));
            fields.push(Field { name: fields.len().to_string(), ty, offset });
        }
        Self::record(fields, end.next_multiple_of(align).max(1))
    }

    /// The size in bytes. C has no empty type, so it is never zero.
    pub fn size(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.bits() as usize / 8,
            Self::Array(element, len) => element.size() * (*len).max(1),
            Self::Record(record) => record.size,
        }
    }

    /// The alignment that the type has in C, which divides the one it has in Rust.
    pub fn align(&self) -> usize {
        match self {
            Self::Scalar(_) => self.size().min(8),
            Self::Array(element, _) => element.align(),
            Self::Record(record) => record.fields.iter().map(|f| f.ty.align()).max().unwrap_or(1),
        }
    }

    /// Calls `visit` with each scalar inside, in order of declaration, and its offset.
    pub(crate) fn for_each_scalar(&self, base: usize, visit: &mut dyn FnMut(Scalar, usize)) {
        match self {
            Self::Scalar(scalar) => visit(*scalar, base),
            Self::Array(element, len) => {
                (0..*len).for_each(|i| element.for_each_scalar(base + i * element.size(), visit));
            }
            Self::Record(record) => {
                record.fields.iter().for_each(|f| f.ty.for_each_scalar(base + f.offset, visit));
            }
        }
    }

    /// Whether a value of this type has a `wanted` inside.
    pub fn contains(&self, wanted: Scalar) -> bool {
        match self {
            Self::Scalar(scalar) => *scalar == wanted,
            Self::Array(element, _) => element.contains(wanted),
            Self::Record(record) => record.fields.iter().any(|f| f.ty.contains(wanted)),
        }
    }
}
