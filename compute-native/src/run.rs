//! The loop over a kernel's items, compiled once for each SIMD level.
#![allow(unsafe_code)]

use std::ops::Range;

use crate::column::sealed::Parts;
use crate::ops::Checked;
use crate::{Column, Cost, Item, SimdLevel, schedule};

/// The columns of a launch, nested so that the first four can be passed on their own.
type Columns<A, B, C, D, Rest> = (A, (B, (C, (D, Rest))));
type Elements<A, B, C, D, Rest> = <Columns<A, B, C, D, Rest> as Parts>::Element;

/// An item's fault, and whether it passed its deferred checks. In one `Result`, the `bool` would
/// make the optimiser copy every helper's value in odd pieces.
type Verdict = (Checked<()>, bool);

/// Calls `body` once for each item of `shape`, on as many threads as its `cost` deserves.
///
/// Put the mutable columns first. The first four become parameters of the loop's function, which
/// is what tells the compiler that no other access aliases them. `body` must be `#[inline(always)]`
/// to take on the loop's SIMD level. It gives the fault of the first item that has one.
///
/// # Panics
///
/// If a column does not have one element for each item.
pub fn run_items<const N: usize, A: Column, B: Column, C: Column, D: Column, Rest: Column, Body>(
    shape: [usize; N],
    columns: Columns<A, B, C, D, Rest>,
    cost: &Cost,
    body: Body,
) -> Checked<()>
where
    Body: Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Checked<()> + Sync,
{
    dispatch(
        shape,
        columns,
        cost,
        #[inline(always)]
        move |item, elements| (body(item, elements), true),
        |_, _| Ok(()),
    )
}

/// Like [`run_items`], for an `attempt` that cannot leave its loop, and so vectorises more often.
///
/// It gives whether it succeeded, and if not has changed nothing. `explain` then runs the first
/// such item, and must give its fault.
///
/// # Safety
///
/// `attempt` keeps none of its elements after it returns, since `explain` gets them again.
pub unsafe fn attempt_items<const N: usize, A: Column, B: Column, C: Column, D: Column, Rest: Column>(
    shape: [usize; N],
    columns: Columns<A, B, C, D, Rest>,
    cost: &Cost,
    attempt: impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> bool + Sync,
    explain: impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Checked<()> + Sync,
) -> Checked<()> {
    dispatch(
        shape,
        columns,
        cost,
        #[inline(always)]
        move |item, elements| (Ok(()), attempt(item, elements)),
        explain,
    )
}

fn dispatch<const N: usize, A: Column, B: Column, C: Column, D: Column, Rest: Column>(
    shape: [usize; N],
    columns: Columns<A, B, C, D, Rest>,
    cost: &Cost,
    attempt: impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Verdict + Sync,
    explain: impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Checked<()> + Sync,
) -> Checked<()> {
    let (count, level) = (Item::count_of(shape), SimdLevel::current());
    let whole = columns.into_whole(count);
    schedule::share(count, cost, &|items: Range<usize>| {
        let (first, len) = (Item::at(items.start, shape), items.len());
        // SAFETY: the scheduler gives each item below the count to one call, and outlives them all.
        let (a, (b, (c, (d, rest)))) = unsafe { Columns::<A, B, C, D, Rest>::part(whole, items) };
        // SAFETY: this processor has the level, and the parts hold the `len` items from `first` on.
        unsafe {
            match level {
                #[cfg(target_arch = "x86_64")]
                SimdLevel::Avx512 => avx512(a, b, c, d, rest, first, len, &attempt, &explain),
                #[cfg(target_arch = "x86_64")]
                SimdLevel::Avx2 => avx2(a, b, c, d, rest, first, len, &attempt, &explain),
                _ => baseline(a, b, c, d, rest, first, len, &attempt, &explain),
            }
        }
    })
}

macro_rules! loops {
    ($($(#[$attribute:meta])* $name:ident)*) => {$(
        /// # Safety
        ///
        /// The processor has the function's features, and each column has `len` elements.
        $(#[$attribute])*
        #[inline(never)]
        #[allow(clippy::too_many_arguments)]
        unsafe fn $name<const N: usize, A: Column, B: Column, C: Column, D: Column, Rest: Column>(
            a: A, b: B, c: C, d: D, rest: Rest,
            mut row: Item<N>,
            len: usize,
            attempt: &impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Verdict,
            // Behind `dyn` it would be compiled once, but the loop would no longer vectorise.
            explain: &impl Fn(Item<N>, Elements<A, B, C, D, Rest>) -> Checked<()>,
        ) -> Checked<()> {
            let (mut columns, mut done) = ((a, (b, (c, (d, rest)))), 0);
            loop {
                let left = len - done;
                let in_row = if N == 1 { left } else { left.min(row.shape[N - 1] - row.position[N - 1]) };
                let mut first_failed = usize::MAX;
                for step in 0..in_row {
                    // SAFETY: `done + step` takes each value below `len` once.
                    let (outcome, succeeded) = (*attempt)(row.along_row(step), unsafe { columns.element(done + step) });
                    outcome?;
                    first_failed = first_failed.min(if succeeded { usize::MAX } else { step });
                }
                if first_failed < in_row {
                    // SAFETY: the item is in the row, and an attempt that can fail has kept nothing.
                    let elements = unsafe { columns.element(done + first_failed) };
                    return Err((*explain)(row.along_row(first_failed), elements).expect_err("it failed before"));
                }
                done += in_row;
                if done == len {
                    return Ok(());
                }
                row.next_row();
            }
        }
    )*};
}

loops! {
    baseline

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
    avx2

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
    avx512
}
