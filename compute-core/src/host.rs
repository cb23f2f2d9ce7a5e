//! Host memory as bytes.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::slice;

use crate::{ByteSize, Element, Error, Result};

/// A byte of an element. It may be padding, which has no value.
pub type Byte = MaybeUninit<u8>;

/// The bytes of some elements.
#[inline]
pub fn bytes_of<T: Element>(elements: &[T]) -> &[Byte] {
    // SAFETY: the range is the same, any byte is a `Byte`, and an element has no interior mutability.
    unsafe { slice::from_raw_parts(elements.as_ptr().cast(), size_of_val(elements)) }
}

/// A new `Vec` of `len` elements, whose bytes `download` writes.
///
/// # Safety
///
/// If `download` succeeds, it has written the bytes of `len` valid elements.
pub unsafe fn download_to_vec<T: Element>(
    len: usize,
    download: impl FnOnce(&mut [Byte]) -> Result<()>,
) -> Result<Vec<T>> {
    let (size, mut vec) = (ByteSize::of::<T>(len)?, Vec::<T>::new());
    vec.try_reserve_exact(len)
        .map_err(|error| Error::invalid(format!("read {size} into a `Vec`"), error.to_string()))?;
    // SAFETY: the capacity has these bytes, and a `Byte` needs no value.
    let room = unsafe { slice::from_raw_parts_mut(vec.as_mut_ptr().cast(), size.0) };
    advise_huge_pages(room);
    download(room)?;
    // SAFETY: the caller promises that this many elements are now there.
    unsafe { vec.set_len(len) };
    Ok(vec)
}

/// The bytes of some elements, to overwrite.
///
/// # Safety
///
/// Each byte that is written comes from the same position in a valid `T`.
#[inline]
pub unsafe fn bytes_of_mut<T: Element>(elements: &mut [T]) -> &mut [Byte] {
    // SAFETY: the range is the same, and the caller keeps each field valid.
    unsafe { slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), size_of_val(elements)) }
}

/// Asks for fresh memory to be backed by huge pages, which saves 511 of every 512 page faults.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn advise_huge_pages(fresh: &mut [Byte]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let whole_pages = fresh.as_ptr().align_offset(HUGE_PAGE).min(fresh.len());
        let pages = &mut fresh[whole_pages..];
        if pages.len() >= HUGE_PAGE {
            // SAFETY: the range is ours, and this advice changes no contents. A refusal is harmless.
            unsafe {
                libc::madvise(pages.as_mut_ptr().cast(), pages.len() & !(HUGE_PAGE - 1), libc::MADV_HUGEPAGE)
            };
        }
    }
}
