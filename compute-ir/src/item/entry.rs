//! The entry point of an item kernel: which items a thread takes.

use super::arguments::{Arguments, Located, as_size, product};
use super::plan::{Plan, own_type};
use super::{Role, Variant};
use crate::kernel::Statement;
use crate::operation::{BinaryOp, Coordinate};
use crate::{Builder, Kernel, Place, Scalar, Value};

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
    arguments.run_item(&Located { index: arguments.count, position: arguments.shape.clone() }, &own);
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

/// Gives the item that a thread's counter stands for. The counter is below its end.
type Locate<'a> = &'a dyn Fn(&mut Builder, Value) -> Located;

impl Arguments<'_> {
    /// A thread's items are adjacent where they move as one wide access. Elsewhere they are a
    /// group apart, so that each access of a group is still contiguous.
    fn flat_entry(&self) {
        let (first, stride) = self.build(|b| {
            let group = if self.variant.narrow {
                self.coordinate(b, Coordinate::Group, 0)
            } else {
                self.folded_group(b, 0)
            };
            self.first_and_stride(b, group, 0, self.plan.lanes, self.moves_lanes_together())
        });
        self.run_thread(first, stride, self.count, &|b, index| {
            let index = as_size(b, self.variant, index);
            Located { index, position: vec![index] }
        });
    }

    /// The last axis runs along the first axis of the grid, and all others along the rest. A
    /// thread takes neighbouring rows, which in a stencil share most of what they load.
    fn entry_by_rows(&self) {
        let (&width, outer) = self.shape.split_last().expect("a launch has an axis");
        let (column, (first, stride), rows) = self.build(|b| {
            let (across, down) = (self.coordinate(b, Coordinate::Group, 0), self.folded_group(b, 1));
            let (column, _) = self.first_and_stride(b, across, 0, 1, true);
            return_unless_below(b, column, width);
            (
                as_size(b, self.variant, column),
                self.first_and_stride(b, down, 1, self.plan.lanes, true),
                product(b, self.variant, outer),
            )
        });
        self.run_thread(first, stride, rows, &|b, row| {
            let mut row = as_size(b, self.variant, row);
            let (index, mut position) = (b.flatten(row, width, column, self.count), vec![column]);
            for &extent in outer[1..].iter().rev() {
                position.push(b.binary(BinaryOp::Rem, row, extent));
                row = b.binary(BinaryOp::Div, row, extent);
            }
            position.push(row);
            position.reverse();
            Located { index, position }
        });
    }

    /// Runs the items of the counters `first`, `first + stride` and so on that are below `end`.
    fn run_thread(&self, first: Value, stride: Value, end: Value, locate: Locate<'_>) {
        let counters: Vec<Value> = self.build(|b| {
            return_unless_below(b, first, end);
            let following = (1..self.plan.lanes).scan(first, |counter, _| {
                *counter = b.add(*counter, stride);
                Some(*counter)
            });
            [first].into_iter().chain(following).collect()
        });
        let (last, defers) = (counters[counters.len() - 1], self.plan.defers_checks && self.variant.narrow);
        let (give_up, items) = self.build(|b| {
            let give_up = b.label();
            b.open();
            if last != first {
                let short = reaches(b, last, end);
                b.exit_if(short, give_up);
            }
            (give_up, counters.iter().map(|&counter| locate(b, counter)).collect::<Vec<_>>())
        });
        self.run_lanes(&items, defers.then_some(give_up));
        if last == first && !defers {
            return self.build(|b| b.close_labelled(None));
        }

        // A thread with fewer items than lanes, or with a failed check, takes them one at a time.
        let (item, next, open) = self.build(|b| {
            b.push(Statement::Return);
            b.close_labelled(Some(give_up));
            let next = b.variable_from("next", first);
            let (open, counter) = (b.open_loop(1), b.load(&next));
            (locate(b, counter), next, open)
        });
        self.run_in_place(&item);
        self.build(|b| {
            let counter = b.load(&next);
            let (finished, following) = (b.eq(counter, last), b.add(counter, stride));
            b.return_if(finished);
            return_unless_below(b, following, end);
            b.store(&next, following);
            b.close_loop(open);
        });
    }

    /// Where a thread's `lanes` counters start along one axis, and how far apart they are.
    fn first_and_stride(
        &self,
        b: &mut Builder,
        group: Value,
        axis: usize,
        lanes: usize,
        adjacent: bool,
    ) -> (Value, Value) {
        let [size, thread] = [Coordinate::GroupSize, Coordinate::Thread].map(|c| self.coordinate(b, c, axis));
        let earlier_threads = b.mul(group, size);
        if adjacent {
            let own = b.add(earlier_threads, thread);
            return (b.with(Builder::mul, own, lanes as i128), b.integer(self.counter_type(), 1));
        }
        let earlier = b.with(Builder::mul, earlier_threads, lanes as i128);
        (b.add(earlier, thread), size)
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
