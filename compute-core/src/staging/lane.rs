//! One thread's share of a transfer: it works on one slot while the other is in flight.

use std::ptr;

use super::bypass::copy_past_caches;
use super::pieces::Pieces;
use super::{Link, SLOT_SIZE, Slot};
use crate::{Byte, ByteSize, Result};

pub(super) struct Lane<S> {
    /// The one that was used longer ago comes first.
    slots: [S; 2],
}

impl<S: Slot> Lane<S> {
    pub(super) fn new(link: &impl Link<Slot = S>) -> Result<Self> {
        let size = ByteSize(SLOT_SIZE);
        Ok(Self { slots: [link.new_slot(size)?, link.new_slot(size)?] })
    }

    pub(super) fn upload(&mut self, link: &impl Link<Slot = S>, pieces: &Pieces<&[Byte]>) -> Result<()> {
        while let Some((piece, range)) = pieces.next() {
            let slot = self.next_idle()?;
            // SAFETY: the slot is idle and a piece fits in it. Its next use waits for it first.
            unsafe {
                copy_past_caches(piece, slot.address().as_ptr());
                link.start_upload(slot, range)?;
            }
        }
        Ok(())
    }

    pub(super) fn download(
        &mut self,
        link: &impl Link<Slot = S>,
        pieces: &Pieces<&mut [Byte]>,
    ) -> Result<()> {
        let mut in_flight: Option<&mut [Byte]> = None;
        loop {
            let (next, range) = pieces.next().unzip();
            match range {
                // SAFETY: the slot is idle and a piece fits in it. The next round waits for it.
                Some(range) => unsafe { link.start_download(range, self.next_idle()?)? },
                None => self.slots.swap(0, 1),
            }
            if let Some(piece) = in_flight {
                let arrived = &mut self.slots[0];
                arrived.wait()?;
                // SAFETY: the device has written this many bytes to the slot, and is done with it.
                unsafe {
                    ptr::copy_nonoverlapping(arrived.address().as_ptr(), piece.as_mut_ptr(), piece.len())
                };
            }
            in_flight = next;
            if in_flight.is_none() {
                return Ok(());
            }
        }
    }

    /// Waits for the older slot, and makes it the newer one.
    fn next_idle(&mut self) -> Result<&mut S> {
        self.slots[0].wait()?;
        self.slots.swap(0, 1);
        Ok(&mut self.slots[1])
    }
}
