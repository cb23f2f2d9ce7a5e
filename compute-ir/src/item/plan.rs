//! How a kernel's arguments are passed, and how its items are shared among threads.

use super::{Definition, Role, Variant, entry, overwrite};
use crate::{Kernel, Scalar, Type};

/// The widest access that a GPU thread can make, in bytes.
const WIDEST_ACCESS: usize = 16;
/// The most bytes of one buffer that a thread holds in registers.
const MOST_HELD: usize = 128;
/// A costlier item keeps a thread busy on its own, and more of them only take registers.
const MOST_LIGHT_COST: u64 = 400;
/// The items of a thread that indexes by position. More of them overlap more loads.
const STENCIL_LANES: usize = 4;
/// A second copy of a longer body costs more to compile than its checks cost to run.
const MOST_REPEATED_VALUES: usize = 5000;
/// A second copy of larger arrays would take memory in every thread.
const MOST_REPEATED_BYTES: usize = 4096;

/// How one parameter is passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    /// Where in the uniforms it starts. A buffer has its offset in bytes there, followed by the
    /// extents of a [`Role::Whole`] or the length of a [`Role::Atomics`], each as a `u64`.
    pub offset: usize,
    /// The bytes that an aligned [`Variant`] moves at once. It is a power of two.
    pub(super) access_width: usize,
    /// Whether an aligned [`Variant`] leaves the buffer's offset out. That is worth a second
    /// compilation for views only where threads do not stream, and so are short of instructions.
    pub(super) starts_at_zero: bool,
    /// Whether it is a buffer that the kernel may write.
    pub is_written: bool,
    /// Whether each item writes all of its element before it reads any, and cannot fail.
    pub overwritten: bool,
}

impl Slot {
    /// Whether a buffer that starts at this offset in bytes suits an aligned [`Variant`].
    #[inline]
    pub fn is_aligned(&self, offset: usize) -> bool {
        if self.starts_at_zero { offset == 0 } else { offset & (self.access_width - 1) == 0 }
    }
}

/// How a kernel's arguments are passed, and how its items are shared among threads.
///
/// The uniforms start with a `u64` that holds the number of the launch's fault record, and one for the extent of
/// each axis of the launch. The [`Slot`]s follow.
#[derive(Debug)]
pub struct Plan {
    pub(super) definition: Definition,
    pub(super) uniforms: Type,
    pub(super) slots: Vec<Slot>,
    /// How many items a thread takes.
    pub(super) lanes: usize,
    /// Whether those are adjacent in an aligned variant, and move through wide accesses.
    pub(super) streams: bool,
    pub(super) rank: usize,
    /// Whether a narrow variant defers its checks.
    pub(super) defers_checks: bool,
}

impl Plan {
    /// Studies a kernel.
    pub fn new(definition: Definition) -> Self {
        let roles = || definition.parameters.iter().map(|(_, role)| role);
        let rank = roles()
            .find_map(|role| if let Role::Item(rank) = role { Some(*rank) } else { None })
            .unwrap_or(1);
        let words = |count: usize| Type::array(Scalar::U64.into(), count);
        let fields = roles().map(|role| match role {
            Role::Item(_) => Type::tuple([]),
            Role::Each(_) | Role::EachMut(_) | Role::Size => words(1),
            Role::Whole(_, rank) => words(1 + rank),
            Role::Atomics(_) => words(2),
            Role::Value(ty) => ty.clone(),
        });
        let uniforms = Type::tuple([words(1 + rank)].into_iter().chain(fields));
        let Type::Record(record) = &uniforms else { unreachable!("a tuple is a record") };
        let slot = |field: &crate::Field| Slot { offset: field.offset, access_width: 1, ..Slot::default() };
        let slots = record.fields[1..].iter().map(slot).collect();

        let mut plan =
            Self { definition, uniforms, slots, lanes: 1, streams: false, rank, defers_checks: false };
        let probe = entry::probe(&plan);
        if probe.cost <= MOST_LIGHT_COST {
            (plan.lanes, plan.streams) = plan.share();
        }
        plan.defers_checks = !probe.kernel.checks.is_empty()
            && probe.kernel.values.len() <= MOST_REPEATED_VALUES
            && probe.kernel.private_size() <= MOST_REPEATED_BYTES
            && plan.can_run_twice();
        for ((slot, (_, role)), own) in plan.slots.iter_mut().zip(&plan.definition.parameters).zip(probe.own)
        {
            slot.access_width =
                own_type(role).map_or(1, |ty| access_width(ty, if plan.streams { plan.lanes } else { 1 }));
            slot.starts_at_zero = !plan.streams && slot.access_width == 1;
            slot.is_written = matches!(role, Role::EachMut(_) | Role::Atomics(_));
            slot.overwritten = own.is_some_and(|own| overwrite::is_certain(&probe.kernel, own.root));
        }
        plan
    }

    /// How each parameter is passed.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The size in bytes of the uniforms.
    pub fn uniforms_size(&self) -> usize {
        self.uniforms.size()
    }

    /// The IR of one variant.
    pub fn build(&self, variant: Variant) -> Kernel {
        entry::build(self, variant)
    }

    /// Whether an item can do all its work in registers, and so leave no trace of a first attempt.
    fn can_run_twice(&self) -> bool {
        self.definition.parameters.iter().all(|(_, role)| match role {
            Role::EachMut(ty) => ty.size() <= MOST_HELD,
            role => !matches!(role, Role::Atomics(_)),
        })
    }

    /// How many light items a thread should take, and whether it streams through them.
    fn share(&self) -> (usize, bool) {
        let roles = || self.definition.parameters.iter().map(|(_, role)| role);
        let sizes = || roles().filter_map(own_type).map(Type::size);
        // Neighbouring threads must keep neighbouring items if those index by their position.
        let has_position = roles().any(|role| matches!(role, Role::Item(_)));
        let has_whole = roles().any(|role| matches!(role, Role::Whole(..) | Role::Atomics(_)));
        let streams = self.rank == 1 && !(has_position && has_whole);
        // A stream takes enough items for the widest element to fill the widest access.
        let lanes = if streams {
            sizes().map(|size| WIDEST_ACCESS / largest_access(size)).min().unwrap_or(1)
        } else {
            STENCIL_LANES
        };
        if lanes > 1 && sizes().all(|size| size * lanes <= MOST_HELD) { (lanes, streams) } else { (1, false) }
    }
}

pub(super) fn own_type(role: &Role) -> Option<&Type> {
    if let Role::Each(ty) | Role::EachMut(ty) = role { Some(ty) } else { None }
}

fn largest_access(bytes: usize) -> usize {
    (1 << bytes.trailing_zeros()).min(WIDEST_ACCESS)
}

/// The width to copy a thread's elements in, or 1 where they are best used in place.
fn access_width(ty: &Type, lanes: usize) -> usize {
    let bytes = ty.size() * lanes;
    let width = largest_access(bytes);
    if bytes <= MOST_HELD && width > ty.align() { width } else { 1 }
}
