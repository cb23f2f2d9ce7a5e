//! Drops the values that nothing uses, which lowering leaves many of.

use crate::kernel::{Block, Expression, Root, Statement, Step};
use crate::{Kernel, Place, Value};

pub(crate) fn prune(kernel: &mut Kernel) {
    let mut body = std::mem::take(&mut kernel.body);
    Uses { kernel, is_used: vec![false; kernel.values.len()] }.block(&mut body);
    kernel.body = body;
}

struct Uses<'a> {
    kernel: &'a Kernel,
    is_used: Vec<bool>,
}

impl Uses<'_> {
    /// A value is defined before all its uses, so one pass from the end is enough.
    fn block(&mut self, block: &mut Block) {
        block.reverse();
        block.retain_mut(|statement| self.keeps(statement));
        block.reverse();
    }

    fn keeps(&mut self, statement: &mut Statement) -> bool {
        match statement {
            Statement::Let(value) if !self.is_used[value.0] => return false,
            Statement::Let(value) => match self.kernel.original(*value) {
                // The printer names the original in its place.
                Some(original) => {
                    self.values(&[original]);
                    return false;
                }
                None => self.expression(*value),
            },
            Statement::Store(place, value) => self.place_and(place, &[*value]),
            Statement::If(condition, then, otherwise) => {
                self.block(otherwise);
                self.block(then);
                self.values(&[*condition]);
            }
            Statement::Loop(body) | Statement::Labelled(_, body) => self.block(body),
            Statement::Atomic { place, operands, .. } => self.place_and(place, operands),
            Statement::Advance(_, bytes) => self.values(&[*bytes]),
            Statement::WideCopy { local, global, .. } => {
                [local, global].into_iter().for_each(|place| self.place_and(place, &[]))
            }
            Statement::Fault(words) => self.values(words),
            Statement::Exit(_) | Statement::Return => {}
        }
        true
    }

    fn expression(&mut self, value: Value) {
        match &self.kernel.values[value.0].0 {
            Expression::Unary(_, a) => self.values(&[*a]),
            Expression::Binary(_, a, b) => self.values(&[*a, *b]),
            Expression::Select(condition, a, b) => self.values(&[*condition, *a, *b]),
            Expression::Call(_, operands) => self.values(operands),
            Expression::Load(place) => self.place_and(place, &[]),
            Expression::Literal(_) | Expression::Coordinate(..) | Expression::Previous => {}
        }
    }

    fn place_and(&mut self, place: &Place, values: &[Value]) {
        if let Root::Value(value) | Root::Element(_, value) = place.root {
            self.values(&[value]);
        }
        for step in &place.path {
            if let Step::Index(index) = step {
                self.values(&[*index]);
            }
        }
        self.values(values);
    }

    fn values(&mut self, values: &[Value]) {
        values.iter().for_each(|value| self.is_used[value.0] = true);
    }
}
