//! A kernel as data: pure expressions and effectful statements, in typed arenas.

use crate::operation::{BinaryOp, Coordinate, UnaryOp};
use crate::{AtomicOp, Check, Function, Scalar, Type};

/// The result of an expression. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) usize);

/// One of a kernel's buffer parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VariableId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableId(pub(crate) usize);

/// The end of a [`Statement::Labelled`] block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub(crate) usize);

/// Somewhere that a value can be loaded from or stored to.
#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) root: Root,
    pub(crate) path: Vec<Step>,
    pub(crate) ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    Value(Value),
    Variable(VariableId),
    Element(BufferId, Value),
    Table(TableId),
    Uniforms,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Field(usize),
    Index(Value),
}

#[derive(Debug)]
pub(crate) enum Expression {
    /// The bits of a scalar of at most 64 bits. It needs no [`Statement::Let`].
    Literal(u64),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Call(Function, Vec<Value>),
    Select(Value, Value, Value),
    Load(Place),
    Coordinate(Coordinate, usize),
    /// Given by a [`Statement::Atomic`].
    Previous,
}

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub(crate) enum Statement {
    Let(Value),
    Store(Place, Value),
    If(Value, Block, Block),
    /// Repeats until an `Exit` or a `Return`.
    Loop(Block),
    Labelled(Label, Block),
    Exit(Label),
    Return,
    Atomic {
        previous: Value,
        op: AtomicOp,
        place: Place,
        operands: Vec<Value>,
    },
    /// Moves a buffer's start forward by a number of bytes.
    Advance(BufferId, Value),
    /// Copies all of `local` from or to the memory at `global`, `width` bytes at a time.
    WideCopy {
        local: Place,
        global: Place,
        width: usize,
        to_global: bool,
    },
    /// To the record of this number, writes a position in `checks`, an index and a length. Returns.
    Fault([Value; 4]),
}

#[derive(Debug)]
pub(crate) struct BufferParameter {
    pub(crate) name: String,
    pub(crate) element: Type,
    pub(crate) writable: bool,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) ty: Type,
}

/// A constant array or struct.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub(crate) ty: Type,
    pub(crate) words: Vec<u32>,
}

/// A whole kernel, ready to [`print`](crate::print()).
///
/// Its parameters are its buffers, then a [`FaultRecord`](crate::FaultRecord) buffer if it has
/// [`checks`](Self::checks), then one struct that holds every argument passed by value.
#[derive(Debug, Default)]
pub struct Kernel {
    pub(crate) name: String,
    pub(crate) fast_math: bool,
    pub(crate) buffers: Vec<BufferParameter>,
    pub(crate) uniforms: Option<Type>,
    pub(crate) values: Vec<(Expression, Type)>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) tables: Vec<Table>,
    pub(crate) checks: Vec<Check>,
    pub(crate) has_wide_atomics: bool,
    pub(crate) body: Block,
}

impl Kernel {
    /// The name that the user gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its function in the printed source.
    pub fn entry_name(&self) -> String {
        format!("{}_kernel", crate::print::identifier("k", &self.name))
    }

    /// Whether the compiler may fuse, flush and approximate floating-point operations.
    pub fn fast_math(&self) -> bool {
        self.fast_math
    }

    /// The checks that could not be proved to pass.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// The size in bytes of all its parameters, with addresses of 64 bits.
    pub fn argument_size(&self) -> usize {
        8 * (self.buffers.len() + usize::from(!self.checks.is_empty()))
            + self.uniforms.as_ref().map_or(0, Type::size)
    }

    /// The size in bytes of one thread's arrays and structs, if a compiler overlays none of them.
    pub fn private_size(&self) -> usize {
        let types =
            self.values.iter().map(|(_, ty)| ty).chain(self.variables.iter().map(|variable| &variable.ty));
        types.filter(|ty| !matches!(ty, Type::Scalar(_))).map(Type::size).sum()
    }

    /// Whether it needs a device with `f64`.
    pub fn needs_f64(&self) -> bool {
        // A literal counts only where it is used, so that `0.5 as T` does not.
        let values = self.values.iter().flat_map(|(expression, ty)| match expression {
            Expression::Literal(_) => Vec::new(),
            Expression::Unary(_, operand) | Expression::Binary(_, operand, _) => vec![ty, self.ty(*operand)],
            _ => vec![ty],
        });
        let variables = self.variables.iter().map(|variable| &variable.ty);
        let elements = self.buffers.iter().map(|buffer| &buffer.element);
        let tables = self.tables.iter().map(|table| &table.ty);
        values
            .chain(variables)
            .chain(elements)
            .chain(tables)
            .chain(&self.uniforms)
            .any(|ty| ty.contains(Scalar::F64))
    }

    /// Whether it needs a device with 64-bit atomics.
    pub fn needs_wide_atomics(&self) -> bool {
        self.has_wide_atomics
    }

    /// Whether it needs `f32` division or square root to be correctly rounded.
    pub fn needs_exact_division(&self) -> bool {
        let divides = |(expression, ty): &(Expression, Type)| {
            *ty == Type::Scalar(Scalar::F32)
                && matches!(
                    expression,
                    Expression::Binary(BinaryOp::Div, ..) | Expression::Call(Function::Sqrt, _)
                )
        };
        !self.fast_math && self.values.iter().any(divides)
    }

    /// The value that this one only repeats, as a conversion to its own type or there and back does.
    pub(crate) fn original(&self, value: Value) -> Option<Value> {
        let converted = |value: Value| match self.values[value.0].0 {
            Expression::Unary(UnaryOp::Convert, source) => Some(source),
            _ => None,
        };
        let mut source = converted(value)?;
        while self.ty(source) != self.ty(value) {
            source = converted(source)
                .filter(|_| (self.scalar(value), self.scalar(source)) == (Scalar::U32, Scalar::U64))?;
        }
        Some(source)
    }

    pub(crate) fn ty(&self, value: Value) -> &Type {
        &self.values[value.0].1
    }

    pub(crate) fn scalar(&self, value: Value) -> Scalar {
        match self.ty(value) {
            Type::Scalar(scalar) => *scalar,
            other => panic!("a scalar operation was given a value of type {other:?}"),
        }
    }
}
