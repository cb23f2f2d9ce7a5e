//! Random host arrays on recycled memory.
//!
//! Fresh pages can take longer to fault in than a whole row takes to measure.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use rayon::prelude::*;

use crate::units::Bytes;
use crate::value::Value;

thread_local! {
    static SPARE: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
    static VALUES_DRAWN: Cell<u64> = const { Cell::new(0) };
}

/// Ordinary pageable memory, as a user's slice would be.
pub struct HostArray<T> {
    words: Vec<u64>,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Value> HostArray<T> {
    /// Values unlike those of any other array, so that it also serves as a poisoned output.
    pub fn random(len: usize) -> Self {
        let first = VALUES_DRAWN.replace(VALUES_DRAWN.get() + len as u64);
        let mut array = Self::recycled(len);
        (array.par_iter_mut().enumerate())
            .for_each(|(index, value)| *value = T::from_random(split_mix(first + index as u64)));
        array
    }

    /// Whatever an earlier array left behind.
    pub fn recycled(len: usize) -> Self {
        let needed = Bytes::of::<T>(len).0.div_ceil(size_of::<u64>());
        let spare = SPARE.with_borrow_mut(|spare| {
            let fits = |words: &Vec<u64>| (needed..=2 * needed).contains(&words.len());
            Some(spare.swap_remove(spare.iter().position(fits)?))
        });
        Self { words: spare.unwrap_or_else(|| vec![0; needed]), len, element: PhantomData }
    }
}

impl<T: Value> Deref for HostArray<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }
}

impl<T: Value> DerefMut for HostArray<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}

impl<T> Drop for HostArray<T> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.words)));
    }
}

/// The output of SplitMix64 at `position`.
fn split_mix(position: u64) -> u64 {
    let mut bits = (position + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
