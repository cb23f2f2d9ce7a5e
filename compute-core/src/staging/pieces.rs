//! Hands out the pieces of a host slice to the threads of a transfer.

use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::SLOT_SIZE;
use crate::Byte;

/// Below this, the driver's cost for each copy outweighs the overlap that more pieces give.
const SMALLEST_PIECE: usize = 256 << 10;
const PAGE: usize = 4096;

/// A shared or a mutable slice of bytes.
pub(super) trait Bytes: Default + AsRef<[Byte]> {
    fn split(self, at: usize) -> (Self, Self);
}

impl Bytes for &[Byte] {
    fn split(self, at: usize) -> (Self, Self) {
        self.split_at(at)
    }
}

impl Bytes for &mut [Byte] {
    fn split(self, at: usize) -> (Self, Self) {
        self.split_at_mut(at)
    }
}

pub(super) struct Pieces<B> {
    /// What is left, and its offset in the transfer.
    rest: Mutex<(B, usize)>,
    size: usize,
}

impl<B: Bytes> Pieces<B> {
    pub(super) fn new(bytes: B, lanes: usize) -> Self {
        let size = (bytes.as_ref().len() / (2 * lanes)).next_power_of_two().clamp(SMALLEST_PIECE, SLOT_SIZE);
        Self { rest: Mutex::new((bytes, 0)), size }
    }

    /// The next piece, which fits in a slot, and its range in the transfer.
    pub(super) fn next(&self) -> Option<(B, Range<usize>)> {
        let mut guard = self.rest.lock().unwrap_or_else(PoisonError::into_inner);
        let (rest, offset) = mem::take(&mut *guard);
        let (address, left) = (rest.as_ref().as_ptr().addr(), rest.as_ref().len());
        // Pieces end where huge pages do, so that two threads do not fault the same page in.
        let to_boundary = self.size - address % self.size / PAGE * PAGE;
        let len = if left <= self.size { left } else { to_boundary };
        let (piece, rest) = rest.split(len);
        *guard = (rest, offset + len);
        (len > 0).then_some((piece, offset..offset + len))
    }
}
