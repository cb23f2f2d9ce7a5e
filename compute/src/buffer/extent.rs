//! Some elements of a buffer, with their type erased. All that moves data is here.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr::NonNull;

use compute_core::{Byte, Region};

use super::Storage;
use super::mirror::Locked;
use crate::{Device, Error, Result};

/// A copy between two GPUs goes through the host in pieces of this size.
const RELAY_SIZE: usize = 64 << 20;

/// Some elements of a buffer. They are always inside it.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    storage: &'a Storage,
    /// In bytes.
    offset: usize,
    len: usize,
    element_size: usize,
}

impl<'a> Extent<'a> {
    #[inline]
    pub(super) fn whole<T>(storage: &'a Storage) -> Self {
        Self { storage, offset: 0, len: storage.size() / size_of::<T>(), element_size: size_of::<T>() }
    }

    #[inline]
    pub(crate) fn device(self) -> &'a Device {
        self.storage.device()
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// Panics unless the range is within the length.
    #[inline]
    pub(super) fn part(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len);
        Self { offset: self.offset + range.start * self.element_size, len: range.len(), ..self }
    }

    /// The same bytes as larger elements, if they divide evenly.
    #[inline]
    pub(super) fn regrouped(self, element_size: usize) -> Option<Self> {
        let size = self.region().len;
        (size.checked_rem(element_size)? == 0).then(|| Self {
            len: size / element_size,
            element_size,
            ..self
        })
    }

    #[inline]
    pub(crate) fn region(self) -> Region<'a> {
        Region { memory: self.storage.memory(), offset: self.offset, len: self.len * self.element_size }
    }

    /// Where the elements are, if that is the host. They may be stale.
    #[inline]
    pub(crate) fn host_address(self) -> Option<NonNull<u8>> {
        // SAFETY: the offset is inside the allocation, or at its end.
        self.storage.memory().host_address().map(|start| unsafe { start.add(self.offset) })
    }

    /// Where the elements are on the host, all of them written.
    #[inline]
    pub(super) fn settled_on_host(self) -> Result<NonNull<u8>> {
        let elsewhere = || {
            Error::invalid(
                "borrow a buffer's elements",
                format!("they are on {}; read them instead", self.device()),
            )
        };
        let address = self.host_address().ok_or_else(elsewhere)?;
        self.storage.settle().map(|()| address)
    }

    /// Comes before work that uses these elements. `overwrites` says that it writes all, and reads none.
    #[inline]
    pub(crate) fn settle(self, overwrites: bool) -> Result<()> {
        // An empty slice may be in use beside a mutable one of all the buffer, and must not zero it.
        if self.len == 0 || overwrites && self.is_whole() { Ok(()) } else { self.storage.settle() }
    }

    #[inline]
    pub(crate) fn has_mirror(self) -> bool {
        self.storage.mirror.get().is_some() && self.len > 0
    }

    /// Where a kernel finds these elements, if not in their [`region`](Self::region). `streams`
    /// says whether it touches each just once when they are at some offset.
    pub(crate) fn place<'m>(
        self,
        mirrors: &mut Locked<'m>,
        writes: bool,
        streams: impl Fn(usize) -> bool,
    ) -> Result<Option<Region<'m>>> {
        if self.has_mirror() {
            mirrors.place(self.storage, writes, |offset| self.is_whole() && streams(offset))
        } else {
            Ok(None)
        }
    }

    #[inline]
    fn is_whole(self) -> bool {
        self.region().len == self.storage.size()
    }

    /// Like [`settle`](Self::settle), for work on the device's own memory.
    fn prepare(self, overwrites: bool) -> Result<()> {
        self.settle(overwrites)?;
        self.storage
            .mirrors()
            .filter(|_| self.len > 0)
            .map_or(Ok(()), |mut mirrors| mirrors.evict(self.storage))
    }

    /// Comes after that work has been queued.
    #[inline]
    pub(crate) fn mark_written(self) {
        self.storage.mark_written();
    }

    /// Runs `write`, which queues the writing of every element, unless there is none.
    pub(super) fn overwrite(self, mut write: impl FnMut(Region<'_>) -> Result<()>) -> Result<()> {
        if self.len > 0 {
            self.prepare(true)?;
            self.device().engine.pool.retrying(|| write(self.region()))?;
            self.mark_written();
        }
        Ok(())
    }

    /// # Safety
    ///
    /// `to` has the size of the elements, and nothing else writes them meanwhile.
    pub(super) unsafe fn download(self, to: &mut [Byte]) -> Result<()> {
        let engine = &self.device().engine;
        self.settle(false)?;
        if self.len > 0 && !(self.is_whole() && engine.mirrors.read(self.storage, to)?) {
            self.prepare(false)?;
            // SAFETY: the caller's promise.
            engine.pool.retrying(|| unsafe { engine.backend.download(self.region(), to) })?;
        }
        self.device().report_faults()
    }

    /// # Safety
    ///
    /// `from` is as many valid elements as these, and nothing else uses these meanwhile.
    pub(super) unsafe fn upload(self, from: &[Byte]) -> Result<()> {
        if self.len > 0 && self.is_whole() && self.device().engine.mirrors.write(self.storage, from) {
            self.mark_written();
            return Ok(());
        }
        // SAFETY: the caller's promise.
        self.overwrite(|region| unsafe { self.device().engine.backend.upload(from, region) })
    }

    /// # Safety
    ///
    /// The two have one type and length. Nothing else uses these or writes `source` meanwhile.
    pub(super) unsafe fn copy_from(self, source: Extent<'_>) -> Result<()> {
        let (backend, from) = (&self.device().engine.backend, source.region());
        source.prepare(false)?;
        if self.device() == source.device() {
            // SAFETY: the caller's promise, by which the two do not overlap either.
            return self.overwrite(|to| unsafe { backend.copy(from, to) });
        }
        // Faults come first, so that a wrong result cannot escape to a device that knows nothing of them.
        source.device().report_faults()?;
        let bytes = |address: NonNull<u8>| NonNull::slice_from_raw_parts(address.cast::<Byte>(), from.len);
        let source_backend = &source.device().engine.backend;
        // SAFETY: the caller's promise, and host memory has `from.len` bytes at its address.
        self.overwrite(|to| unsafe {
            match (source.host_address(), self.host_address()) {
                (Some(address), _) => backend.upload(bytes(address).as_ref(), to),
                (None, Some(address)) => source_backend.download(from, bytes(address).as_mut()),
                (None, None) => {
                    let mut relay = Box::new_uninit_slice(from.len.min(RELAY_SIZE));
                    compute_core::advise_huge_pages(&mut relay);
                    (0..from.len).step_by(RELAY_SIZE).try_for_each(|done| {
                        let len = (from.len - done).min(RELAY_SIZE);
                        source_backend.download(
                            Region { offset: from.offset + done, len, ..from },
                            &mut relay[..len],
                        )?;
                        backend.upload(&relay[..len], Region { offset: to.offset + done, len, ..to })
                    })
                }
            }
        })
    }
}
