//! How a thread moves the elements of its items between memory and registers.

use super::Role;
use super::arguments::{Arguments, Located};
use super::plan::own_type;
use crate::kernel::{Label, Statement};
use crate::{Builder, Place, Type};

impl Arguments<'_> {
    /// Runs one item on its elements where they are in memory.
    pub(super) fn run_in_place(&self, item: &Located) {
        self.run_item(item, &self.own_places(item, 0, &vec![None; self.own_buffers.len()]));
    }

    /// Loads the elements of all lanes, so that the loads overlap, then runs each lane and stores.
    ///
    /// With `on_failure`, checks are deferred, and a failed one goes there before anything is stored.
    pub(super) fn run_lanes(&self, items: &[Located], on_failure: Option<Label>) {
        let hold = |parameter| self.hold(parameter, items, on_failure.is_some());
        let held: Vec<Option<Place>> = (0..self.own_buffers.len()).map(hold).collect();
        if let Some(label) = on_failure {
            self.build(|b| b.defer_checks(label));
        }
        for (lane, item) in items.iter().enumerate() {
            self.run_item(item, &self.own_places(item, lane, &held));
        }
        self.build(Builder::stop_deferring);
        for (parameter, held) in held.iter().enumerate() {
            if let (Some(held), (_, Role::EachMut(_))) = (held, &self.plan.definition.parameters[parameter]) {
                self.transfer(parameter, held, items, true);
            }
        }
    }

    /// Whether a thread's items are adjacent, so that their elements move as one.
    pub(super) fn moves_lanes_together(&self) -> bool {
        self.variant.aligned && self.plan.streams
    }

    fn own_places(&self, item: &Located, lane: usize, held: &[Option<Place>]) -> Vec<Option<Place>> {
        let place = |(buffer, held): (&Option<_>, &Option<Place>)| {
            self.build(|b| match held {
                Some(held) => Some(b.part_of(held, lane)),
                None => buffer.map(|buffer| b.element(buffer, item.index)),
            })
        };
        self.own_buffers.iter().zip(held).map(place).collect()
    }

    /// Copies a thread's own elements of one parameter into registers, if that is needed or gains anything.
    fn hold(&self, parameter: usize, items: &[Located], may_be_undone: bool) -> Option<Place> {
        let (name, role) = &self.plan.definition.parameters[parameter];
        let must_hold = may_be_undone && matches!(role, Role::EachMut(_));
        let ty =
            own_type(role).filter(|_| must_hold || items.len() > 1 || self.access_width(parameter) > 1)?;
        let held = self.build(|b| b.variable(name, Type::array(ty.clone(), items.len())));
        if !self.plan.slots[parameter].overwritten {
            self.transfer(parameter, &held, items, false);
        }
        Some(held)
    }

    fn transfer(&self, parameter: usize, held: &Place, items: &[Located], to_global: bool) {
        let (Some(buffer), width) = (self.own_buffers[parameter], self.access_width(parameter)) else {
            return;
        };
        let together = width > 1 && self.moves_lanes_together();
        self.build(|b| {
            for (lane, item) in items.iter().enumerate().take(if together { 1 } else { items.len() }) {
                let (local, global) = (
                    if together { held.clone() } else { b.part_of(held, lane) },
                    b.element(buffer, item.index),
                );
                if width > 1 {
                    b.push(Statement::WideCopy { local, global, width, to_global });
                } else {
                    let (from, to) = if to_global { (local, global) } else { (global, local) };
                    let value = b.load(&from);
                    b.store(&to, value);
                }
            }
        });
    }

    fn access_width(&self, parameter: usize) -> usize {
        if self.variant.aligned { self.plan.slots[parameter].access_width } else { 1 }
    }
}
