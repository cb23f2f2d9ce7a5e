//! A stream, with the pinned memory that its transfers go through.

use std::sync::Arc;
use std::{fmt, ptr};

use compute_core::Staging;
use cuda_sys::driver::{CUstream, CUstream_flags, CUstream_st};

use crate::context::Handle;
use crate::driver::call;
use crate::transfer::PinnedSlot;
use crate::{Context, Result};

/// A stream: its work runs in order, and is not ordered with the null stream. Clones share it.
#[derive(Clone)]
pub struct Queue(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) stream: Arc<Stream>,
    pub(crate) staging: Staging<PinnedSlot>,
}

#[derive(Debug)]
pub(crate) struct Stream {
    pub(crate) context: Context,
    raw: Handle<CUstream_st>,
}

impl Queue {
    /// Creates a stream (`cuStreamCreate`).
    pub fn new(context: &Context) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the output outlives the call.
        unsafe { call!(context, cuStreamCreate(&mut raw, CUstream_flags::CU_STREAM_NON_BLOCKING.0))? };
        let stream = Arc::new(Stream { context: context.clone(), raw: Handle(raw) });
        Ok(Self(Arc::new(Shared { stream, staging: Staging::default() })))
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.0.stream.context
    }

    /// Waits for all that is queued (`cuStreamSynchronize`).
    pub fn synchronize(&self) -> Result<()> {
        self.0.stream.synchronize()
    }

    #[inline]
    pub(crate) fn raw(&self) -> CUstream {
        self.0.stream.raw.0
    }
}

impl PartialEq for Queue {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Queue").field(&self.raw()).finish()
    }
}

impl Stream {
    pub(crate) fn synchronize(&self) -> Result<()> {
        // SAFETY: the stream lives as long as this value.
        unsafe { call!(self.context, cuStreamSynchronize(self.raw.0)) }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: nothing uses the handle after this, and the driver lets queued work finish.
        let _ = unsafe { call!(self.context, cuStreamDestroy_v2(self.raw.0)) };
    }
}
