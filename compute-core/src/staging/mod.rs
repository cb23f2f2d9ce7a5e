//! Transfers through pinned memory, on several threads.
//!
//! A device reads and writes only pinned host memory at the speed of its bus. Drivers copy
//! ordinary memory through a pinned buffer on one thread, and that copy is what limits them. Here
//! several threads each fill or drain one pinned slot while their other slot is in flight.
#![allow(unsafe_code)]

mod bypass;
mod lane;
mod pieces;

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::{Byte, ByteSize, Result};
use lane::Lane;
use pieces::Pieces;

const SLOT_SIZE: usize = 2 << 20;
/// With two slots each, this pins at most 48 MiB.
const MOST_LANES: usize = 12;
/// A thread with less to copy than this is not worth waking.
const LEAST_PER_LANE: usize = 1 << 20;

/// Threads that block on a driver must not be those that run the user's parallel work.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let helpers = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_LANES) - 1;
    let builder = ThreadPoolBuilder::new().num_threads(helpers).thread_name(|n| format!("compute-copy-{n}"));
    (helpers > 0).then(|| builder.build().ok())?
});

/// Pinned host memory, with at most one transfer in flight. Dropping it waits for that transfer.
///
/// # Safety
///
/// The address is valid for the size that [`Link::new_slot`] was given, and once
/// [`wait`](Self::wait) has succeeded the device is done with it.
pub unsafe trait Slot: Send {
    /// Where the memory is.
    fn address(&self) -> NonNull<Byte>;

    /// Waits for the transfer that is in flight, if any.
    fn wait(&mut self) -> Result<()>;
}

/// The device's side of one transfer: some bytes of a buffer, and an in-order queue.
///
/// Ranges count from the start of the transfer, and are never empty or past its end.
///
/// # Safety
///
/// A transfer touches only the bytes that it names. The direct ones are done with the host's
/// bytes on return, and a download that succeeds has written all of them.
pub unsafe trait Link: Sync {
    /// The driver's pinned memory.
    type Slot: Slot;

    /// Allocates a slot.
    fn new_slot(&self, size: ByteSize) -> Result<Self::Slot>;

    /// Queues a copy from the start of a slot.
    ///
    /// # Safety
    ///
    /// The slot is idle and large enough, and is left alone until it has been waited for.
    unsafe fn start_upload(&self, from: &mut Self::Slot, to: Range<usize>) -> Result<()>;

    /// Queues a copy to the start of a slot.
    ///
    /// # Safety
    ///
    /// As for [`start_upload`](Self::start_upload).
    unsafe fn start_download(&self, from: Range<usize>, to: &mut Self::Slot) -> Result<()>;

    /// The whole upload, left to the driver.
    fn upload_directly(&self, from: &[Byte]) -> Result<()>;

    /// The whole download, left to the driver.
    fn download_directly(&self, to: &mut [Byte]) -> Result<()>;

    /// Waits for all that is queued.
    fn synchronize(&self) -> Result<()>;
}

/// The pinned memory of one queue, allocated as transfers come to need it.
pub struct Staging<S> {
    lanes: Mutex<Lanes<S>>,
}

struct Lanes<S> {
    idle: Vec<Lane<S>>,
    /// How many exist or are being made, the idle ones included.
    count: usize,
}

impl<S> Default for Staging<S> {
    fn default() -> Self {
        Self { lanes: Mutex::new(Lanes { idle: Vec::new(), count: 0 }) }
    }
}

impl<S: Slot> Staging<S> {
    /// Queues an upload. It is done with `from` on return, when the device may not have it yet.
    pub fn upload(&self, link: &impl Link<Slot = S>, from: &[Byte]) -> Result<()> {
        let Some(lane) = self.check_out(link) else {
            return link.upload_directly(from);
        };
        let lanes = lanes_for(from.len());
        let pieces = Pieces::new(from, lanes);
        self.run(link, lane, lanes, |lane| lane.upload(link, &pieces))
    }

    /// Downloads, after all that was queued before.
    pub fn download(&self, link: &impl Link<Slot = S>, to: &mut [Byte]) -> Result<()> {
        let Some(lane) = self.check_out(link) else {
            return link.download_directly(to);
        };
        let lanes = lanes_for(to.len());
        let pieces = Pieces::new(to, lanes);
        self.run(link, lane, lanes, |lane| lane.download(link, &pieces))
    }

    /// Runs `work` on this thread and on up to `lanes - 1` others.
    fn run(
        &self,
        link: &impl Link<Slot = S>,
        own: Lane<S>,
        lanes: usize,
        work: impl Fn(&mut Lane<S>) -> Result<()> + Sync,
    ) -> Result<()> {
        let outcome = Mutex::new(Ok(()));
        let finish = |mut lane: Lane<S>| {
            if let Err(error) = work(&mut lane) {
                *outcome.lock().unwrap_or_else(PoisonError::into_inner) = Err(error);
            }
            self.lanes().idle.push(lane);
        };
        // Waiting first keeps every helper from spinning behind a long kernel.
        if lanes > 1
            && let Err(error) = link.synchronize()
        {
            // A driver may report the failure of earlier work only once.
            self.lanes().idle.push(own);
            return Err(error);
        }
        match (lanes > 1).then(|| HELPERS.as_ref()).flatten() {
            None => finish(own),
            Some(helpers) => outside_rayon(|| {
                helpers.in_place_scope(|scope| {
                    for _ in 1..lanes {
                        scope.spawn(|_| self.check_out(link).into_iter().for_each(finish));
                    }
                    finish(own);
                });
            }),
        }
        outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// A lane, unless all are busy or no more memory can be pinned.
    fn check_out(&self, link: &impl Link<Slot = S>) -> Option<Lane<S>> {
        let mut lanes = self.lanes();
        if !lanes.idle.is_empty() || lanes.count == MOST_LANES {
            return lanes.idle.pop();
        }
        lanes.count += 1;
        drop(lanes);
        Lane::new(link).inspect_err(|_| self.lanes().count -= 1).ok()
    }

    fn lanes(&self) -> MutexGuard<'_, Lanes<S>> {
        self.lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A rayon worker that waits runs the user's other jobs meanwhile, in the middle of this one's call.
fn outside_rayon(waits: impl FnOnce() + Send) {
    match rayon_core::current_thread_index() {
        None => waits(),
        Some(_) => std::thread::scope(|scope| drop(scope.spawn(waits))),
    }
}

fn lanes_for(len: usize) -> usize {
    match len / LEAST_PER_LANE {
        0 | 1 => 1,
        wanted => wanted.min(HELPERS.as_ref().map_or(1, |helpers| helpers.current_num_threads() + 1)),
    }
}
