//! A mock link, whose copies happen only when they are waited for.

use std::ops::Range;
use std::ptr::NonNull;

use compute_core::{Byte, ByteSize, DriverError, Error, Link, Result, Slot};

use crate::ledger::{Ledger, Outcome, Work, call, ledger};

/// A queue, and device memory for one transfer.
pub struct MockLink {
    queue: usize,
    memory: usize,
    len: usize,
}

pub struct MockSlot(usize);

fn driver<T>(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome<T>) -> Result<T> {
    let error = |code| DriverError { call: name, code, description: "mock".into(), out_of_memory: false };
    call(name, body).map_err(|code| Error::Driver(error(code)))
}

impl MockLink {
    pub fn new(len: usize) -> Self {
        let mut ledger = ledger();
        let queue = ledger.create::<u8>("queue", Vec::new()).addr();
        Self { queue, memory: ledger.allocate::<u8>("memory", len).unwrap().addr(), len }
    }

    /// What the device holds once its queue is idle.
    pub fn contents(&self) -> Vec<u8> {
        let mut ledger = ledger();
        ledger.finish(self.queue).unwrap();
        ledger.get("memory", self.memory).unwrap().clone()
    }

    fn start(&self, slot: &MockSlot, range: Range<usize>, to_host: bool) -> Result<()> {
        let (device, len) = (self.memory + range.start, range.len());
        let (to, from) = if to_host { (slot.0, device) } else { (device, slot.0) };
        driver("start", |ledger| {
            ledger.containing("memory", device, len)?;
            ledger.containing("slot", slot.0, len)?;
            // SAFETY: both sides are the ledger's.
            unsafe {
                ledger.enqueue(self.queue, Work::Copy { to, from, len })?;
                ledger.enqueue(self.queue, Work::Reach(slot.0))
            }
        })
    }

    fn copy_directly(&self, to: usize, from: usize, len: usize) -> Result<()> {
        assert_eq!(len, self.len);
        // SAFETY: the host's side is a slice of that length, and the copy is done on return.
        driver("directly", |ledger| unsafe {
            ledger.enqueue(self.queue, Work::Copy { to, from, len })?;
            ledger.finish(self.queue)
        })
    }
}

// SAFETY: each copy has the length of its range, and the direct ones are done on return.
unsafe impl Link for MockLink {
    type Slot = MockSlot;

    fn new_slot(&self, size: ByteSize) -> Result<MockSlot> {
        driver("new_slot", |ledger| ledger.allocate::<u8>("slot", size.0)).map(|bytes| MockSlot(bytes.addr()))
    }

    unsafe fn start_upload(&self, from: &mut MockSlot, to: Range<usize>) -> Result<()> {
        self.start(from, to, false)
    }

    unsafe fn start_download(&self, from: Range<usize>, to: &mut MockSlot) -> Result<()> {
        self.start(to, from, true)
    }

    fn upload_directly(&self, from: &[Byte]) -> Result<()> {
        self.copy_directly(self.memory, from.as_ptr().expose_provenance(), from.len())
    }

    fn download_directly(&self, to: &mut [Byte]) -> Result<()> {
        self.copy_directly(to.as_mut_ptr().expose_provenance(), self.memory, to.len())
    }

    fn synchronize(&self) -> Result<()> {
        driver("synchronize", |ledger| ledger.finish(self.queue))
    }
}

impl Drop for MockLink {
    fn drop(&mut self) {
        let mut ledger = ledger();
        let _ = ledger.finish(self.queue);
        let _ = ledger.release("memory", self.memory).and(ledger.release("queue", self.queue));
    }
}

// SAFETY: the ledger keeps the memory, and a wait runs the slot's copy.
unsafe impl Slot for MockSlot {
    fn address(&self) -> NonNull<Byte> {
        NonNull::new(std::ptr::with_exposed_provenance_mut(self.0)).unwrap()
    }

    fn wait(&mut self) -> Result<()> {
        driver("wait", |ledger| ledger.wait("slot", self.0))
    }
}

impl Drop for MockSlot {
    fn drop(&mut self) {
        let mut ledger = ledger();
        let _ = ledger.wait("slot", self.0).and(ledger.release_idle("slot", self.0));
    }
}
