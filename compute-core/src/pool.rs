//! A cache of freed allocations.
//!
//! A device's queue is in order, so a block can be handed out again at once: whatever its next
//! owner queues runs after all that its last owner queued.

use std::alloc::Layout;
use std::mem;
use std::sync::Arc;

use spin::mutex::{SpinMutex, SpinMutexGuard};
use spin::relax::Yield;

use crate::{Backend, ByteSize, Error, Memory, Result};

const SMALLEST_BLOCK: usize = 256;
/// Sizes are rounded up to one of 2^3 steps between powers of two, which wastes under 12.5%.
const STEP_BITS: u32 = 3;

/// An allocation that a [`Pool`] counts as in use until it is [released](Pool::release).
pub struct Block {
    /// The memory.
    pub memory: Box<dyn Memory>,
    /// Its size, which may be more than was asked for, and its alignment.
    pub layout: Layout,
}

/// How much memory a device's pool holds, and how often it saved a call to the driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolStatistics {
    /// Held by live buffers, rounding included.
    pub in_use: ByteSize,
    /// The most that `in_use` has been.
    pub peak_in_use: ByteSize,
    /// Freed, and kept for reuse.
    pub cached: ByteSize,
    /// Allocations that reused a cached block.
    pub hits: u64,
    /// Allocations that went to the backend.
    pub misses: u64,
}

/// Allocates from a backend, and keeps freed blocks for reuse.
pub struct Pool {
    backend: Arc<dyn Backend>,
    most_cached: usize,
    /// It is held for a few instructions, and unlocking it takes no atomic exchange.
    state: SpinMutex<State, Yield>,
}

#[derive(Default)]
struct State {
    /// The cached blocks of each size class.
    classes: Vec<Vec<Block>>,
    statistics: PoolStatistics,
}

impl Pool {
    /// An empty pool.
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        // The host's memory is also needed by the rest of the program.
        let share = if backend.info().shares_host_memory { 16 } else { 2 };
        Self { most_cached: backend.info().memory.0 / share, backend, state: SpinMutex::default() }
    }

    /// A block of at least this size, which is not zero. Its contents are stale.
    pub fn allocate(&self, layout: Layout) -> Result<Block> {
        let (class, rounded) = size_class(layout.size());
        if let Some(block) = self.state().reuse(class, layout.align()) {
            return Ok(block);
        }
        let rounded = Layout::from_size_align(rounded, layout.align()).unwrap_or(layout);
        // Rounding up must not be what makes an allocation fail.
        let mut attempts = [rounded, layout].into_iter();
        self.retrying(|| self.allocate_new(attempts.next().unwrap_or(layout)))
            .map_err(|error| if error.is_out_of_memory() { self.out_of_memory(layout.size()) } else { error })
    }

    /// Runs `attempt`, and once more with the cache emptied if memory ran out.
    #[inline]
    pub fn retrying<T>(&self, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
        match attempt() {
            Err(error) if error.is_out_of_memory() => {
                self.trim()?;
                attempt()
            }
            result => result,
        }
    }

    /// Takes a block back, to cache or to free.
    pub fn release(&self, block: Block) {
        let size = block.layout.size();
        let (class, rounded) = size_class(size);
        let mut state = self.state();
        state.statistics.in_use.0 -= size;
        if size != rounded || size > self.most_cached {
            // Freeing may wait for the device, so it happens after the lock is gone.
            return drop((state, block));
        }
        let evicted = (state.statistics.cached.0 + size > self.most_cached).then(|| state.take_cached());
        if state.classes.len() <= class {
            state.classes.resize_with(class + 1, Vec::new);
        }
        state.classes[class].push(block);
        state.statistics.cached.0 += size;
        drop((state, evicted));
    }

    /// Counts memory that was allocated elsewhere as in use.
    pub fn adopt(&self, block: &Block) {
        self.state().count_in_use(block.layout.size());
    }

    /// Stops counting a block that its owner frees in some other way.
    pub fn disown(&self, block: &Block) {
        self.state().statistics.in_use.0 -= block.layout.size();
    }

    /// Gives every cached block back to the backend.
    pub fn trim(&self) -> Result<()> {
        let cached = self.state().take_cached();
        drop(cached);
        // A driver frees memory only when the work that uses it is done.
        self.backend.synchronize()
    }

    /// The figures as they are now.
    pub fn statistics(&self) -> PoolStatistics {
        self.state().statistics
    }

    fn allocate_new(&self, layout: Layout) -> Result<Block> {
        // Some drivers and most operating systems promise memory that they do not have.
        let (info, held) = (self.backend.info(), self.statistics());
        let total = layout.size().saturating_add(held.in_use.0 + held.cached.0);
        if layout.size() > info.limits.max_allocation.0 || total > info.memory.0 {
            return Err(self.out_of_memory(layout.size()));
        }
        let memory = self.backend.allocate(layout)?;
        let mut state = self.state();
        state.statistics.misses += 1;
        state.count_in_use(layout.size());
        Ok(Block { memory, layout })
    }

    fn out_of_memory(&self, requested: usize) -> Error {
        let (info, requested) = (self.backend.info(), ByteSize(requested));
        let limit =
            if requested > info.limits.max_allocation { info.limits.max_allocation } else { info.memory };
        Error::OutOfMemory { device: info.id(), requested, in_use: self.statistics().in_use, limit }
    }

    fn state(&self) -> SpinMutexGuard<'_, State, Yield> {
        self.state.lock()
    }
}

impl State {
    fn reuse(&mut self, class: usize, align: usize) -> Option<Block> {
        let blocks = self.classes.get_mut(class)?;
        let block = blocks.swap_remove(blocks.iter().rposition(|block| block.layout.align() == align)?);
        self.statistics.hits += 1;
        self.statistics.cached.0 -= block.layout.size();
        self.count_in_use(block.layout.size());
        Some(block)
    }

    fn count_in_use(&mut self, size: usize) {
        self.statistics.in_use.0 += size;
        self.statistics.peak_in_use = self.statistics.peak_in_use.max(self.statistics.in_use);
    }

    fn take_cached(&mut self) -> Vec<Vec<Block>> {
        self.statistics.cached = ByteSize(0);
        mem::take(&mut self.classes)
    }
}

/// The number of the smallest class that holds `size`, and the size of its blocks.
fn size_class(size: usize) -> (usize, usize) {
    let below = size.max(SMALLEST_BLOCK) - 1;
    let step = below.ilog2() - STEP_BITS;
    let steps = (below >> step) + 1;
    (((step as usize) << STEP_BITS) + steps, steps << step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_round_up_by_less_than_an_eighth_and_never_collide() {
        let sizes = (1..5000).chain(
            (12..62).flat_map(|power| [-1, 0, 1, 99].map(|off| (1usize << power).wrapping_add_signed(off))),
        );
        let mut seen = std::collections::HashMap::new();
        for size in sizes {
            let (class, rounded) = size_class(size);
            assert!(rounded >= size && rounded <= SMALLEST_BLOCK.max(size + size / 8), "{size}: {rounded}");
            assert_eq!(size_class(rounded), (class, rounded));
            assert_eq!(*seen.entry(class).or_insert(rounded), rounded);
        }
    }
}
