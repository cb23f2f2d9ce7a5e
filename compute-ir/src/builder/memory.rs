//! Places: buffers, variables, constant tables, and the parts of aggregates.

use super::Builder;
use crate::kernel::{
    BufferParameter, Expression, Root, Statement, Step, Table, TableId, Variable, VariableId,
};
use crate::{BufferId, Place, Scalar, Type, Value};

impl Place {
    fn new(root: Root, ty: Type) -> Self {
        Self { root, path: Vec::new(), ty }
    }

    /// The field at this position of a record, or a word of a 128-bit integer.
    pub fn field(&self, position: usize) -> Place {
        let ty = match &self.ty {
            Type::Record(record) => record.fields[position].ty.clone(),
            Type::Scalar(scalar) if scalar.is_wide() => Scalar::U64.into(),
            other => panic!("{other:?} has no fields"),
        };
        self.then(Step::Field(position), ty)
    }

    /// An element of an array. The index is not checked.
    pub fn index(&self, index: Value) -> Place {
        let Type::Array(element, _) = &self.ty else { panic!("{:?} is not an array", self.ty) };
        self.then(Step::Index(index), Type::clone(element))
    }

    fn then(&self, step: Step, ty: Type) -> Place {
        Place { root: self.root, path: [&self.path[..], &[step]].concat(), ty }
    }
}

impl Builder {
    /// Adds a buffer parameter. No two may give access to one element, unless both only read.
    pub fn buffer(&mut self, name: &str, element: Type, writable: bool) -> BufferId {
        self.kernel.buffers.push(BufferParameter { name: name.to_owned(), element, writable });
        BufferId(self.kernel.buffers.len() - 1)
    }

    /// Sets the type of the parameter that holds all that is passed by value.
    pub fn uniforms(&mut self, ty: Type) -> Place {
        self.kernel.uniforms = Some(ty.clone());
        Place::new(Root::Uniforms, ty)
    }

    /// Moves the start of a buffer forward, for all accesses that follow.
    pub fn advance(&mut self, buffer: BufferId, bytes: Value) {
        self.push(Statement::Advance(buffer, bytes));
    }

    /// An element of a buffer. The index is not checked.
    pub fn element(&self, buffer: BufferId, index: Value) -> Place {
        Place::new(Root::Element(buffer, index), self.kernel.buffers[buffer.0].element.clone())
    }

    /// A new variable, which must be stored to before it is loaded.
    pub fn variable(&mut self, name: &str, ty: Type) -> Place {
        self.kernel.variables.push(Variable { name: name.to_owned(), ty: ty.clone() });
        Place::new(Root::Variable(VariableId(self.kernel.variables.len() - 1)), ty)
    }

    /// A new variable that holds `value`.
    pub fn variable_from(&mut self, name: &str, value: Value) -> Place {
        let variable = self.variable(name, self.ty(value).clone());
        self.store(&variable, value);
        variable
    }

    /// A constant aggregate, from the bits of its scalars in order of declaration.
    pub fn table(&mut self, ty: Type, scalars: &[u128]) -> Place {
        let mut bytes = vec![0; ty.size().next_multiple_of(4)];
        let mut scalars = scalars.iter();
        ty.for_each_scalar(0, &mut |scalar, offset| {
            let size = scalar.bits() as usize / 8;
            let bits = scalars.next().expect("a constant has a value for each scalar of its type");
            bytes[offset..offset + size].copy_from_slice(&bits.to_le_bytes()[..size]);
        });
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let (table, tables) = (Table { ty: ty.clone(), words }, &mut self.kernel.tables);
        let position = tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            tables.push(table);
            tables.len() - 1
        });
        Place::new(Root::Table(TableId(position)), ty)
    }

    /// What is at `place` now.
    pub fn load(&mut self, place: &Place) -> Value {
        match place.root {
            Root::Value(value) if place.path.is_empty() => value,
            _ => self.emit(Expression::Load(place.clone()), place.ty.clone()),
        }
    }

    /// Writes `value` to `place`.
    pub fn store(&mut self, place: &Place, value: Value) {
        self.push(Statement::Store(place.clone(), value));
    }

    /// An aggregate, from all its fields or elements in order.
    pub fn compose(&mut self, ty: Type, parts: &[Value]) -> Value {
        let whole = self.variable("", ty);
        for (position, &part) in parts.iter().enumerate() {
            let place = self.part_of(&whole, position);
            self.store(&place, part);
        }
        self.load(&whole)
    }

    /// A tuple of `parts`.
    pub fn tuple(&mut self, parts: &[Value]) -> Value {
        self.compose(Type::tuple(parts.iter().map(|&part| self.ty(part).clone())), parts)
    }

    /// A new variable that holds `[element; len]`.
    pub fn splat(&mut self, element: Value, len: usize) -> Place {
        let (whole, first) =
            (self.variable("", Type::array(self.ty(element).clone(), len)), self.integer(Scalar::U32, 0));
        self.fold(len as u32, [first], |b, [position]| {
            b.store(&whole.index(position), element);
            ([b.with(Self::add, position, 1)], None)
        });
        whole
    }

    /// The field or element at `position` of an aggregate value.
    pub fn part(&mut self, whole: Value, position: usize) -> Value {
        let place = self.part_of(&self.place_of(whole), position);
        self.load(&place)
    }

    /// The field or element at `position`.
    pub(crate) fn part_of(&mut self, whole: &Place, position: usize) -> Place {
        match whole.ty {
            Type::Array(..) => whole.index(self.integer(Scalar::U32, position as i128)),
            _ => whole.field(position),
        }
    }

    /// A value as something whose parts can be loaded.
    pub(crate) fn place_of(&self, value: Value) -> Place {
        Place::new(Root::Value(value), self.ty(value).clone())
    }
}
