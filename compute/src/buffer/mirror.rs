//! Keeps a small buffer in host memory while host and device take turns with it.
//!
//! A small round trip costs what its driver calls cost, about 3 µs each. So a small buffer that the
//! host has just written or read gets a *mirror*: a slot of host memory that the device can reach.
//! One streaming kernel, which touches each byte once, may use the mirror in place. Any other use,
//! a second kernel included, first moves the bytes back to the device.
//!
//! Only operations on a whole buffer use its mirror, so none can run beside a write to a part of it.
//! Each holds the device's lock from its choice of memory until its work is queued.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use compute_core::{Backend, Byte, Mapped, Memory, Region};

use super::Storage;
use crate::{ByteSize, Result};

const SLOT_SIZE: usize = 16 << 10;
const SLOTS: usize = 128;

/// The slot that a buffer has, if any. It changes only under the lock.
#[derive(Default)]
pub(super) struct MirrorId(AtomicUsize);

impl MirrorId {
    /// Slot 0 is never used, so that no mirror looks like a buffer at offset zero.
    #[inline]
    pub(super) fn get(&self) -> Option<usize> {
        Some(self.0.load(Ordering::Acquire)).filter(|&slot| slot != 0)
    }

    fn set(&self, slot: Option<usize>) {
        self.0.store(slot.unwrap_or(0), Ordering::Release);
    }
}

/// The mirrors of one device.
#[derive(Default)]
pub(crate) struct Mirrors {
    /// Allocated at the first need. Most backends have no such memory.
    arena: OnceLock<Option<Mapped>>,
    slots: Mutex<Slots>,
}

struct Slots {
    states: [Slot; SLOTS],
    /// The one that was freed longest ago comes first.
    free: VecDeque<usize>,
    /// How many uses of slots have been queued, and how many of those are known to be done.
    queued: u64,
    done: u64,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    last_use: u64,
    /// Whether the device's own copy is out of date.
    is_ahead: bool,
    /// Whether no kernel has used it since the host did.
    is_fresh: bool,
}

impl Default for Slots {
    fn default() -> Self {
        Self { states: [Slot::default(); SLOTS], free: (1..SLOTS).collect(), queued: 0, done: 0 }
    }
}

/// The mirrors of one device, locked.
pub(crate) struct Locked<'a> {
    arena: &'a Mapped,
    slots: MutexGuard<'a, Slots>,
}

impl Mirrors {
    pub(crate) fn lock(&self) -> Option<Locked<'_>> {
        let arena = self.arena.get()?.as_ref()?;
        Some(Locked { arena, slots: self.slots.lock().unwrap_or_else(PoisonError::into_inner) })
    }

    /// Waits for the device, after which the host may touch every slot that was in use.
    pub(crate) fn synchronize(&self, backend: &dyn Backend) -> Result<()> {
        let queued = self.lock().map(|locked| locked.slots.queued);
        backend.synchronize()?;
        if let Some((queued, mut locked)) = queued.zip(self.lock()) {
            locked.slots.done = locked.slots.done.max(queued);
        }
        Ok(())
    }

    /// Overwrites a whole buffer with no call to the driver. Gives whether it could.
    pub(super) fn write(&self, storage: &Storage, from: &[Byte]) -> bool {
        let Some(mut locked) = self.lock_for(storage) else { return false };
        let Slots { states, free, done, .. } = &mut *locked.slots;
        let is_idle = |slot: &usize| states[*slot].last_use <= *done;
        let own = storage.mirror.get().filter(is_idle);
        let Some(slot) = own.or_else(|| free.front().copied().filter(is_idle)) else { return false };
        states[slot] = Slot { is_ahead: true, is_fresh: true, ..states[slot] };
        if own.is_none() {
            free.pop_front();
            locked.release(storage);
        }
        // SAFETY: the slot has room, the device is done with it, and the lock keeps others out.
        unsafe { locked.host(slot).copy_from_nonoverlapping(from.as_ptr(), from.len().min(SLOT_SIZE)) };
        storage.mirror.set(Some(slot));
        true
    }

    /// Reads a whole buffer, after all earlier work. Gives whether it could.
    pub(super) fn read(&self, storage: &Storage, to: &mut [Byte]) -> Result<bool> {
        let (backend, Some(mut locked)) = (&*storage.device().engine.backend, self.lock_for(storage)) else {
            return Ok(false);
        };
        if storage.mirror.get().is_none() {
            let Some(&slot) = locked.slots.free.front() else { return Ok(false) };
            let mirror = locked.queue_use(slot, storage);
            // SAFETY: both have the buffer's size, the slot is free, and a read bars writers.
            unsafe { backend.copy(storage.region(), mirror)? };
            locked.slots.states[slot].is_ahead = false;
            storage.mirror.set(locked.slots.free.pop_front());
        }
        drop(locked);
        self.synchronize(backend)?;

        // Another reader may have moved the bytes meanwhile.
        let Some((mut locked, slot)) = self.lock().and_then(|locked| Some((locked, storage.mirror.get()?)))
        else {
            return Ok(false);
        };
        if locked.slots.states[slot].last_use > locked.slots.done {
            return Ok(false);
        }
        locked.slots.states[slot].is_fresh = true;
        // SAFETY: the slot holds the buffer, the device is done with it, and the lock keeps others out.
        unsafe { locked.host(slot).copy_to_nonoverlapping(to.as_mut_ptr(), to.len().min(SLOT_SIZE)) };
        Ok(true)
    }

    fn lock_for(&self, storage: &Storage) -> Option<Locked<'_>> {
        let allocate = || storage.device().engine.backend.allocate_mapped(ByteSize(SLOTS * SLOT_SIZE)).ok();
        (storage.size() <= SLOT_SIZE).then(|| self.arena.get_or_init(allocate))?;
        self.lock()
    }
}

impl<'a> Locked<'a> {
    /// Where a kernel finds a buffer. `streams` says whether it could use a mirror at some offset.
    pub(super) fn place(
        &mut self,
        storage: &Storage,
        writes: bool,
        streams: impl Fn(usize) -> bool,
    ) -> Result<Option<Region<'a>>> {
        let Some(slot) = storage.mirror.get() else { return Ok(None) };
        let state = &mut self.slots.states[slot];
        if !(state.is_fresh && (writes || state.is_ahead) && streams(slot * SLOT_SIZE)) {
            return self.evict(storage).map(|()| None);
        }
        (state.is_ahead, state.is_fresh) = (true, false);
        Ok(Some(self.queue_use(slot, storage)))
    }

    /// Makes the device's own copy the only one.
    pub(super) fn evict(&mut self, storage: &Storage) -> Result<()> {
        if let Some(slot) = storage.mirror.get().filter(|&slot| self.slots.states[slot].is_ahead) {
            // SAFETY: both have the buffer's size, and nothing uses the device's copy while it is behind.
            unsafe { storage.device().engine.backend.copy(self.queue_use(slot, storage), storage.region())? };
        }
        self.release(storage);
        Ok(())
    }

    /// Frees a buffer's slot, whatever it holds.
    pub(super) fn release(&mut self, storage: &Storage) {
        self.slots.free.extend(storage.mirror.get());
        storage.mirror.set(None);
    }

    fn queue_use(&mut self, slot: usize, storage: &Storage) -> Region<'a> {
        self.slots.queued += 1;
        self.slots.states[slot].last_use = self.slots.queued;
        let memory: &dyn Memory = &*self.arena.memory;
        Region { memory, offset: slot * SLOT_SIZE, len: storage.size() }
    }

    fn host(&self, slot: usize) -> *mut Byte {
        self.arena.host.as_ptr().wrapping_add(slot * SLOT_SIZE)
    }
}
