//! The slices of a launch in which each item has its own element.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr::NonNull;
use std::slice;

/// A slice with one element for each item, nothing, or a pair of those.
pub trait Column: sealed::Parts {}

impl<T: sealed::Parts> Column for T {}

pub(crate) mod sealed {
    use std::ops::Range;

    pub trait Parts {
        /// What one item gets.
        type Element;
        /// The whole column, which threads take parts of.
        type Whole: Copy + Sync;

        /// Panics unless the column has `count` elements.
        fn into_whole(self, count: usize) -> Self::Whole;

        /// # Safety
        ///
        /// The range is within the count and overlaps no other that is taken, and the borrow that
        /// `whole` was made from is still live.
        unsafe fn part(whole: Self::Whole, items: Range<usize>) -> Self;

        /// # Safety
        ///
        /// The position is inside the part, and no element taken from it before is still in use.
        unsafe fn element(&mut self, position: usize) -> Self::Element;
    }
}

/// The start of a slice whose elements may be used from any thread.
pub struct Start<T>(NonNull<T>);

impl<T> Clone for Start<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Start<T> {}

// SAFETY: threads reach only elements of their own through it, which are `Send` and `Sync`.
unsafe impl<T: Send + Sync> Sync for Start<T> {}

macro_rules! slices {
    ($([$($mutable:tt)?] $from_parts:ident $as_pointer:ident),*) => {$(
        impl<'a, T: Send + Sync> sealed::Parts for &'a $($mutable)? [T] {
            type Element = &'a $($mutable)? T;
            type Whole = Start<T>;

            fn into_whole(self, count: usize) -> Start<T> {
                assert_eq!(self.len(), count, "a column has one element for each item");
                Start(NonNull::from(self).cast())
            }

            #[inline(always)]
            unsafe fn part(whole: Start<T>, items: Range<usize>) -> Self {
                // SAFETY: the caller keeps the range inside the slice and apart from all others.
                unsafe { slice::$from_parts(whole.0.add(items.start).as_ptr(), items.len()) }
            }

            #[inline(always)]
            unsafe fn element(&mut self, position: usize) -> Self::Element {
                // SAFETY: the caller keeps the position inside, and makes no second reference.
                unsafe { &$($mutable)? *self.$as_pointer().add(position) }
            }
        }
    )*};
}

slices!([] from_raw_parts as_ptr, [mut] from_raw_parts_mut as_mut_ptr);

impl sealed::Parts for () {
    type Element = ();
    type Whole = ();

    fn into_whole(self, _: usize) {}

    #[inline(always)]
    unsafe fn part((): (), _: Range<usize>) {}

    #[inline(always)]
    unsafe fn element(&mut self, _: usize) {}
}

impl<A: Column, B: Column> sealed::Parts for (A, B) {
    type Element = (A::Element, B::Element);
    type Whole = (A::Whole, B::Whole);

    fn into_whole(self, count: usize) -> Self::Whole {
        (self.0.into_whole(count), self.1.into_whole(count))
    }

    #[inline(always)]
    unsafe fn part(whole: Self::Whole, items: Range<usize>) -> Self {
        // SAFETY: the caller's promise holds for both.
        unsafe { (A::part(whole.0, items.clone()), B::part(whole.1, items)) }
    }

    #[inline(always)]
    unsafe fn element(&mut self, position: usize) -> Self::Element {
        // SAFETY: the caller's promise holds for both.
        unsafe { (self.0.element(position), self.1.element(position)) }
    }
}
