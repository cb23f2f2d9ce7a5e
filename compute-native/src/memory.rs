//! An allocation of the global allocator, which a `Vec` can move into and out of.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::slice;

use compute_core::{Element, Memory, advise_huge_pages};

/// The memory of a buffer on the CPU.
#[derive(Debug)]
pub struct HostMemory {
    /// From the global allocator, with `layout`, whose size is not zero.
    address: NonNull<u8>,
    layout: Layout,
}

// SAFETY: it owns plain bytes, and gives access to them only as a raw pointer.
unsafe impl Send for HostMemory {}
// SAFETY: as above.
unsafe impl Sync for HostMemory {}

impl HostMemory {
    pub(crate) fn allocate(layout: Layout) -> Option<Self> {
        // SAFETY: the size is not zero.
        let address = (layout.size() > 0).then(|| NonNull::new(unsafe { alloc::alloc(layout) }))??;
        // SAFETY: these bytes were just allocated, and a `Byte` needs no value.
        advise_huge_pages(unsafe { slice::from_raw_parts_mut(address.as_ptr().cast(), layout.size()) });
        Some(Self { address, layout })
    }

    /// Takes over the allocation of a `Vec`, if it has one.
    pub fn from_vec<T: Element>(vec: Vec<T>) -> Option<Self> {
        let layout = Layout::array::<T>(vec.capacity()).ok().filter(|layout| layout.size() > 0)?;
        Some(Self { address: NonNull::new(ManuallyDrop::new(vec).as_mut_ptr())?.cast(), layout })
    }

    pub(crate) fn address(&self) -> NonNull<u8> {
        self.address
    }

    /// The size and the alignment.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Hands the allocation to a `Vec`.
    ///
    /// # Safety
    ///
    /// The alignment is that of `T`, and the memory starts with `len` values, which is not zero.
    pub unsafe fn into_vec<T: Element>(self, len: usize) -> Vec<T> {
        let this = ManuallyDrop::new(self);
        let capacity = this.layout.size() / size_of::<T>();
        let (mut address, size) = (this.address.as_ptr(), capacity * size_of::<T>());
        if size < this.layout.size() {
            // SAFETY: the memory has this layout, and `size` is at least that of one value.
            address = unsafe { alloc::realloc(address, this.layout, size) };
            if address.is_null() {
                alloc::handle_alloc_error(this.layout);
            }
        }
        // SAFETY: the allocation now has the layout of `capacity` values, and nothing else owns it.
        unsafe { Vec::from_raw_parts(address.cast(), len, capacity) }
    }
}

impl Memory for HostMemory {
    fn host_address(&self) -> Option<NonNull<u8>> {
        Some(self.address)
    }
}

impl Drop for HostMemory {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and is freed only here.
        unsafe { alloc::dealloc(self.address.as_ptr(), self.layout) }
    }
}
