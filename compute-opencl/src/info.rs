//! The pattern of every `clGet…Info`: ask for the size, then for the value.

use std::ffi::c_void;
use std::{ptr, slice};

use compute_core::decode_text;

use crate::{Error, Result};

/// A query's answer, as bytes.
pub(crate) struct Info(Vec<u8>);

impl Info {
    /// `query` gets the last three arguments of the call: the room, its address, and where the
    /// needed size goes.
    pub(crate) fn ask(query: impl Fn(usize, *mut c_void, *mut usize) -> Result<()>) -> Result<Self> {
        let mut size = 0;
        query(0, ptr::null_mut(), &mut size)?;
        // Drivers store numbers through this pointer, so it has to be aligned.
        let mut words = vec![0u64; size.div_ceil(8)];
        if size > 0 {
            query(size, words.as_mut_ptr().cast(), ptr::null_mut())?;
        }
        // SAFETY: the words cover `size` bytes, and have been initialised.
        Ok(Self(unsafe { slice::from_raw_parts(words.as_ptr().cast::<u8>(), size) }.to_vec()))
    }

    pub(crate) fn text(self) -> String {
        decode_text(&self.0)
    }

    pub(crate) fn bytes<const N: usize>(&self) -> Result<[u8; N]> {
        let short = || {
            Error::invalid(
                "read an OpenCL property",
                format!("the driver gave {} bytes, not {N}", self.0.len()),
            )
        };
        self.0.first_chunk().copied().ok_or_else(short)
    }

    pub(crate) fn u32(self) -> Result<u32> {
        self.bytes().map(u32::from_ne_bytes)
    }

    pub(crate) fn u64(self) -> Result<u64> {
        self.bytes().map(u64::from_ne_bytes)
    }

    pub(crate) fn size(self) -> Result<usize> {
        self.bytes().map(usize::from_ne_bytes)
    }

    /// A list of `size_t` limits, each capped at what a [`Grid`](crate::Grid) can hold.
    pub(crate) fn limits<const N: usize>(self) -> [u32; N] {
        let limit = |axis| self.0.as_chunks().0.get(axis).map_or(1, |&size| usize::from_ne_bytes(size));
        std::array::from_fn(|axis| limit(axis).try_into().unwrap_or(u32::MAX).max(1))
    }
}
