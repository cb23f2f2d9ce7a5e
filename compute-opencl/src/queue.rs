//! A command queue, with the pinned memory that its transfers go through.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use compute_core::{DriverError, Staging};
use opencl_sys::{_cl_command_queue, cl_command_queue};

use crate::driver::{call, create};
use crate::handle::Owned;
use crate::transfer::PinnedSlot;
use crate::{Context, Driver, Error, Result};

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
    /// For commands that are waited for at once and may fail, such as the first use of a buffer.
    /// There they neither wait for the user's work nor take it down with them.
    pub(crate) aside: Owned<_cl_command_queue>,
    pub(crate) context: Context,
    /// Why a wait failed. A driver drops the commands behind one that fails, and says so only once,
    /// so from then on no result can be trusted.
    lost: Mutex<Option<DriverError>>,
}

impl Queue {
    /// Creates a queue (`clCreateCommandQueue`).
    pub fn new(context: &Context) -> Result<Self> {
        let (driver, device) = (context.driver(), context.device());
        // SAFETY: the device is the context's, and the new reference is ours.
        let create = || unsafe {
            create!(driver, clCreateCommandQueue(context.raw(), device.raw, 0))
                .map(|raw| Owned::new(driver, raw))
        };
        let commands = Arc::new(Commands {
            handle: create()?,
            aside: create()?,
            context: context.clone(),
            lost: Mutex::new(None),
        });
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

    /// Waits for all that is queued (`clFinish`). Once a command has failed, every wait and read does.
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
        self.waiting(|| unsafe { call!(self.handle.driver, clFinish(self.handle.raw)) })
    }

    /// Runs a call that waits for the whole queue. Under the lock, no other can succeed between the
    /// driver's report of a failure and our note of it.
    pub(crate) fn waiting(&self, wait: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut lost = self.lost.lock().unwrap_or_else(PoisonError::into_inner);
        match wait() {
            Err(Error::Driver(cause)) => Err(Error::DeviceLost(lost.get_or_insert(cause).clone())),
            waited => waited.and(lost.clone().map_or(Ok(()), |cause| Err(Error::DeviceLost(cause)))),
        }
    }
}

impl Drop for Commands {
    /// Releasing a queue does not wait, and some drivers crash if the process ends under their work.
    fn drop(&mut self) {
        let _ = self.finish();
        // SAFETY: the queue is alive.
        let _ = unsafe { call!(self.aside.driver, clFinish(self.aside.raw)) };
    }
}
