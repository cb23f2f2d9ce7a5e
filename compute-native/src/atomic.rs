//! Elements that many items update at once.
#![allow(unsafe_code)]

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicIsize, AtomicU32, AtomicU64, AtomicUsize};

use crate::{Integer, Number};

/// A number of 32 or 64 bits that any item may update.
///
/// A kernel takes `&[Atomic<T>]`, for which the caller passes a buffer of `T` by `&mut`. Each
/// access is indivisible, but orders no other access. Each but `store` gives the previous value.
#[repr(transparent)]
pub struct Atomic<T: AtomicElement>(T::Cell);

/// A number that an [`Atomic`] can hold: an integer or a float of 32 or 64 bits.
#[diagnostic::on_unimplemented(
    message = "an `Atomic` holds an integer or a float of 32 or 64 bits, not `{Self}`"
)]
pub trait AtomicElement: Number + Access {}

/// Cannot be named outside this crate, so `Cell` always has the size of `Self`.
pub trait Access: Sized {
    type Cell: Send + Sync;

    fn cell(value: Self) -> Self::Cell;
    fn load(cell: &Self::Cell) -> Self;
    fn swap(cell: &Self::Cell, value: Self) -> Self;
    fn compare_and_swap(cell: &Self::Cell, current: Self, new: Self) -> Self;
    fn fetch_add(cell: &Self::Cell, value: Self) -> Self;
    fn update(cell: &Self::Cell, change: impl Fn(Self) -> Self) -> Self;
}

macro_rules! updates {
    ($($name:ident $operation:ident $doc:literal),*) => {$(
        #[doc = $doc]
        #[inline(always)]
        pub fn $name(&self, value: T) -> T {
            T::update(&self.0, |old| T::$operation(old, value))
        }
    )*};
}

impl<T: AtomicElement> Atomic<T> {
    /// An atomic on the host, for calling a kernel as a plain function.
    pub fn new(value: T) -> Self {
        Self(T::cell(value))
    }

    /// Host elements as atomics, for calling a kernel as a plain function.
    pub fn from_mut_slice(elements: &mut [T]) -> &[Self] {
        const {
            assert!(
                align_of::<Self>() == align_of::<T>(),
                "this target cannot use the type atomically in place"
            )
        };
        // SAFETY: size, alignment and valid values are the same, and the borrow is exclusive.
        unsafe { &*(std::ptr::from_mut(elements) as *const [Self]) }
    }

    /// Reads.
    #[inline(always)]
    pub fn load(&self) -> T {
        T::load(&self.0)
    }

    /// Writes.
    #[inline(always)]
    pub fn store(&self, value: T) {
        self.swap(value);
    }

    /// Writes, and gives what was there.
    #[inline(always)]
    pub fn swap(&self, value: T) -> T {
        T::swap(&self.0, value)
    }

    /// Writes `new` if the bits there are those of `current`.
    #[inline(always)]
    pub fn compare_and_swap(&self, current: T, new: T) -> T {
        T::compare_and_swap(&self.0, current, new)
    }

    /// Adds. A sum of floats depends on the order of the items, which is not fixed.
    #[inline(always)]
    pub fn fetch_add(&self, value: T) -> T {
        T::fetch_add(&self.0, value)
    }

    /// Subtracts.
    #[inline(always)]
    pub fn fetch_sub(&self, value: T) -> T {
        self.fetch_add(T::times(value, T::from_i32(-1)))
    }

    updates!(fetch_min min "Keeps the lesser.", fetch_max max "Keeps the greater.");
}

impl<T: AtomicElement + Integer> Atomic<T> {
    updates!(fetch_and and "Applies `&`.", fetch_or or "Applies `|`.", fetch_xor xor "Applies `^`.");
}

impl<T: AtomicElement> fmt::Debug for Atomic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.load(), f)
    }
}

macro_rules! elements {
    ($($($ty:ty: $cell:ty),* => $encode:expr, $decode:expr, $fetch_add:expr;)*) => {$($(
        impl AtomicElement for $ty {}

        impl Access for $ty {
            type Cell = $cell;

            fn cell(value: Self) -> $cell {
                <$cell>::new($encode(value))
            }

            #[inline(always)]
            fn load(cell: &$cell) -> Self {
                $decode(cell.load(Relaxed))
            }

            #[inline(always)]
            fn swap(cell: &$cell, value: Self) -> Self {
                $decode(cell.swap($encode(value), Relaxed))
            }

            #[inline(always)]
            fn compare_and_swap(cell: &$cell, current: Self, new: Self) -> Self {
                let (Ok(found) | Err(found)) = cell.compare_exchange($encode(current), $encode(new), Relaxed, Relaxed);
                $decode(found)
            }

            #[inline(always)]
            fn fetch_add(cell: &$cell, value: Self) -> Self {
                let fetch_add: fn(&$cell, Self) -> Self = $fetch_add;
                fetch_add(cell, value)
            }

            /// Writes nothing where nothing changes, which keeps a settled minimum in every cache.
            #[inline(always)]
            fn update(cell: &$cell, change: impl Fn(Self) -> Self) -> Self {
                let changed = |old| Some($encode(change($decode(old)))).filter(|&new| new != old);
                let (Ok(found) | Err(found)) = cell.fetch_update(Relaxed, Relaxed, changed);
                $decode(found)
            }
        }
    )*)*};
}

elements! {
    u32: AtomicU32, u64: AtomicU64, usize: AtomicUsize, i32: AtomicI32, i64: AtomicI64, isize: AtomicIsize
        => Self::from, Self::from, |cell, value| cell.fetch_add(value, Relaxed);
    f32: AtomicU32, f64: AtomicU64
        => Self::to_bits, Self::from_bits, |cell, value| Self::update(cell, |old| old + value);
}
