//! The entry point of an item kernel: which items a thread takes, and how it moves their elements.

use super::arguments::{Arguments, as_size};
use super::plan::{Plan, own_type};
use super::{Role, Variant};
use crate::kernel::Statement;
use crate::operation::{BinaryOp, Coordinate};
use crate::{Builder, Kernel, Place, Scalar, Type, Value};

/// The body alone, traced to learn about it.
pub(super) struct Probe {
    pub(super) kernel: Kernel,
    pub(super) cost: u64,
    /// For each parameter, the variable that stood for the item's own element.
    pub(super) own: Vec<Option<Place>>,
}

pub(super) fn probe(plan: &Plan) -> Probe {
    // The wide variant has every check that any variant has.
    let arguments = Arguments::declare(plan, Variant { narrow: false, aligned: false });
    let variable = |(name, role): &(&str, Role)| {
        own_type(role).map(|ty| arguments.build(|b| b.variable(name, ty.clone())))
    };
    let own: Vec<Option<Place>> = plan.definition.parameters.iter().map(variable).collect();
    let before = arguments.build(|b| b.cost());
    arguments.run_item(arguments.count, &arguments.shape, &own);
    let builder = arguments.into_builder();
    Probe { cost: builder.cost() - before, kernel: builder.finish(), own }
}

pub(super) fn build(plan: &Plan, variant: Variant) -> Kernel {
    let arguments = Arguments::declare(plan, variant);
    if plan.rank == 1 {
        arguments.flat_entry()
    } else {
        arguments.entry_by_rows()
    }
    arguments.into_builder().finish()
}

impl Arguments<'_> {
    /// A thread's items are adjacent where they move as one wide access. Elsewhere they are a
    /// group apart, so that each access of a group is still contiguous.
    fn flat_entry(&self) {
        let lanes = self.plan.lanes as i128;
        let indices: Vec<Value> = self.build(|b| {
            let group = if self.variant.narrow {
                self.coordinate(b, Coordinate::Group, 0)
            } else {
                self.folded_group(b, 0)
            };
            let [size, thread] =
                [Coordinate::GroupSize, Coordinate::Thread].map(|c| self.coordinate(b, c, 0));
            let (earlier_threads, one) = (b.mul(group, size), b.integer(self.counter_type(), 1));
            let earlier_items = b.with(Builder::mul, earlier_threads, lanes);
            let (offset, stride) = if self.variant.aligned {
                (b.with(Builder::mul, thread, lanes), one)
            } else {
                (thread, size)
            };
            let first = b.add(earlier_items, offset);
            std::iter::successors(Some(first), |&index| Some(b.add(index, stride)))
                .take(self.plan.lanes)
                .collect()
        });
        let last = indices[indices.len() - 1];
        if indices.len() == 1 {
            self.build(|b| return_unless_below(b, last, self.count));
        } else {
            self.ragged_end(&indices);
        }
        let indices: Vec<Value> =
            self.build(|b| indices.iter().map(|&index| as_size(b, self.variant, index)).collect());
        self.run_lanes(&indices, None);
    }

    /// A thread with fewer items than lanes takes them one at a time, and returns.
    fn ragged_end(&self, indices: &[Value]) {
        let (short, next, stride, open) = self.build(|b| {
            let short = reaches(b, indices[indices.len() - 1], self.count);
            b.open();
            (short, b.variable_from("index", indices[0]), b.sub(indices[1], indices[0]), b.open_loop(1))
        });
        let index = self.build(|b| {
            let index = b.load(&next);
            return_unless_below(b, index, self.count);
            let following = b.add(index, stride);
            b.store(&next, following);
            as_size(b, self.variant, index)
        });
        let in_place = |buffer: &Option<_>| buffer.map(|buffer| self.build(|b| b.element(buffer, index)));
        self.run_item(index, &[index], &self.own_buffers.iter().map(in_place).collect::<Vec<_>>());
        self.build(|b| {
            b.close_loop(open);
            let block = b.close();
            b.push(Statement::If(short, block, Vec::new()));
        });
    }

    /// The last axis runs along the first axis of the grid, and all others along the rest.
    fn entry_by_rows(&self) {
        let (index, position) = self.build(|b| {
            let groups = [self.coordinate(b, Coordinate::Group, 0), self.folded_group(b, 1)];
            let [column, row] = [0, 1].map(|axis| {
                let [size, thread] =
                    [Coordinate::GroupSize, Coordinate::Thread].map(|c| self.coordinate(b, c, axis));
                let earlier = b.mul(groups[axis], size);
                b.add(earlier, thread)
            });
            let (&width, outer) = self.shape.split_last().expect("a launch has an axis");
            let rows = outer[1..].iter().fold(outer[0], |rows, &extent| b.mul(rows, extent));
            return_unless_below(b, column, width);
            return_unless_below(b, row, rows);

            let [column, mut row] = [column, row].map(|value| as_size(b, self.variant, value));
            let row_start = b.mul(row, width);
            let index = b.add(row_start, column);
            let mut position = vec![column];
            for &extent in outer[1..].iter().rev() {
                position.push(b.binary(BinaryOp::Rem, row, extent));
                row = b.binary(BinaryOp::Div, row, extent);
            }
            position.push(row);
            position.reverse();
            (as_size(b, self.variant, index), position)
        });
        self.run_lanes(&[index], Some(&position));
    }

    /// Loads the elements of all lanes, so that the loads overlap, then runs each lane and stores.
    fn run_lanes(&self, indices: &[Value], position: Option<&[Value]>) {
        let parameters = 0..self.own_buffers.len();
        let held: Vec<Option<Place>> =
            parameters.clone().map(|parameter| self.hold(parameter, indices)).collect();
        for (lane, &index) in indices.iter().enumerate() {
            let own = |parameter: usize| {
                self.build(|b| match &held[parameter] {
                    Some(held) => Some(b.part_of(held, lane)),
                    None => self.own_buffers[parameter].map(|buffer| b.element(buffer, index)),
                })
            };
            self.run_item(
                index,
                position.unwrap_or(&[index]),
                &parameters.clone().map(own).collect::<Vec<_>>(),
            );
        }
        for (parameter, held) in held.iter().enumerate() {
            if let (Some(held), (_, Role::EachMut(_))) = (held, &self.plan.definition.parameters[parameter]) {
                self.transfer(parameter, held, indices, true);
            }
        }
    }

    /// Copies a thread's own elements of one parameter into registers, if that gains anything.
    fn hold(&self, parameter: usize, indices: &[Value]) -> Option<Place> {
        let (name, role) = &self.plan.definition.parameters[parameter];
        let ty = own_type(role).filter(|_| indices.len() > 1 || self.access_width(parameter) > 1)?;
        let held = self.build(|b| b.variable(name, Type::array(ty.clone(), indices.len())));
        if !self.plan.slots[parameter].overwritten {
            self.transfer(parameter, &held, indices, false);
        }
        Some(held)
    }

    fn transfer(&self, parameter: usize, held: &Place, indices: &[Value], to_global: bool) {
        let (Some(buffer), width) = (self.own_buffers[parameter], self.access_width(parameter)) else {
            return;
        };
        self.build(|b| {
            if width > 1 {
                let (local, global) = (held.clone(), b.element(buffer, indices[0]));
                return b.push(Statement::WideCopy { local, global, width, to_global });
            }
            for (lane, &index) in indices.iter().enumerate() {
                let (local, global) = (b.part_of(held, lane), b.element(buffer, index));
                let (from, to) = if to_global { (local, global) } else { (global, local) };
                let value = b.load(&from);
                b.store(&to, value);
            }
        });
    }

    fn access_width(&self, parameter: usize) -> usize {
        if self.variant.aligned { self.plan.slots[parameter].access_width } else { 1 }
    }

    fn counter_type(&self) -> Scalar {
        if self.variant.narrow { Scalar::U32 } else { Scalar::U64 }
    }

    fn coordinate(&self, b: &mut Builder, coordinate: Coordinate, axis: usize) -> Value {
        let value = b.coordinate(coordinate, axis);
        b.cast(value, self.counter_type())
    }

    /// The number of a group among those that were spread over `axis` and the next.
    fn folded_group(&self, b: &mut Builder, axis: usize) -> Value {
        let [inner, count] = [Coordinate::Group, Coordinate::GroupCount].map(|c| self.coordinate(b, c, axis));
        let outer = self.coordinate(b, Coordinate::Group, axis + 1);
        let earlier = b.mul(outer, count);
        b.add(earlier, inner)
    }
}

fn reaches(b: &mut Builder, index: Value, end: Value) -> Value {
    let end = b.cast(end, b.scalar(index));
    b.ge(index, end)
}

fn return_unless_below(b: &mut Builder, index: Value, end: Value) {
    let outside = reaches(b, index, end);
    b.return_if(outside);
}
