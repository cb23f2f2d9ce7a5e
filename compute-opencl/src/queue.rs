//! A command queue, with the pinned memory that its transfers go through.

use std::fmt;
use std::sync::Arc;

use compute_core::Staging;
use opencl_sys::{_cl_command_queue, cl_command_queue};

use crate::driver::{call, create};
use crate::handle::Owned;
use crate::transfer::PinnedSlot;
use crate::{Context, Driver, Result};

/// An in-order command queue. Clones share it.
#[derive(Clone)]
pub struct Queue(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    /// Absent where the device uses the host's memory, and a second copy would be a loss.
    pub(crate) staging: Option<Staging<PinnedSlot>>,
    pub(crate) commands: Arc<Commands>,
}

pub(crate) struct Commands {
    pub(crate) handle: Owned<_cl_command_queue>,
    pub(crate) context: Context,
}

impl Queue {
    /// Creates a queue (`clCreateCommandQueue`).
    pub fn new(context: &Context) -> Result<Self> {
        let (driver, device) = (context.driver(), context.device());
        // SAFETY: the device is the context's, and the new reference is ours.
        let handle = unsafe {
            Owned::new(driver, create!(driver, clCreateCommandQueue(context.raw(), device.raw, 0))?)
        };
        let commands = Arc::new(Commands { handle, context: context.clone() });
        Ok(Self(Arc::new(Shared {
            staging: (!device.shares_host_memory()).then(Staging::default),
            commands,
        })))
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.0.commands.context
    }

    /// Waits for all that is queued (`clFinish`).
    pub fn synchronize(&self) -> Result<()> {
        self.0.commands.finish()
    }

    #[inline]
    pub(crate) fn driver(&self) -> Driver {
        self.0.commands.handle.driver
    }

    #[inline]
    pub(crate) fn raw(&self) -> cl_command_queue {
        self.0.commands.handle.raw
    }
}

impl PartialEq for Queue {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.raw() == other.raw()
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Queue({:p})", self.raw())
    }
}

impl Commands {
    pub(crate) fn finish(&self) -> Result<()> {
        // SAFETY: the queue lives as long as this value.
        unsafe { call!(self.handle.driver, clFinish(self.handle.raw)) }
    }
}

impl Drop for Commands {
    /// Releasing a queue does not wait, and some drivers crash if the process ends under their work.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
