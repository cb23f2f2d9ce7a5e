//! Turns what failed items left on a device into errors.
//!
//! A launch that can fail gets a record in a small buffer. The next read or `synchronize` fetches
//! the buffer, so a program whose kernels cannot fail pays nothing. A failure is reported to the
//! thread that launched, and through the [`Device`](crate::Device) value of each buffer that the
//! launch wrote: one asking first must not leave another with a silent wrong result.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use compute_core::{Memory, Region, bytes_of_mut};
use compute_ir::{Check, FaultRecord};
use smallvec::SmallVec;

use super::Engine;
use crate::{Error, Fault, Result};

/// With more kinds of launch than this between two reads, a launch fetches the records itself.
const RECORDS: usize = 256;

/// A thread or a handle may be gone, so past this many, failures that have been reported are dropped.
const MOST_FAILURES: usize = 256;

type Record = [u32; FaultRecord::WORDS];

/// Tells a `Device` value and its clones from other values for the same device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HandleId(u64);

impl HandleId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a compiled kernel can fail at.
#[derive(Debug)]
pub(crate) struct Checks {
    pub(crate) kernel: &'static str,
    pub(crate) list: Vec<Check>,
}

#[derive(Default)]
pub(crate) struct FaultLog {
    /// False only while there is neither a launch to look at nor a failure to report.
    active: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// All zero, but for the records of `launches`.
    records: Option<Box<dyn Memory>>,
    /// The owner of each record. Launches that are alike share one.
    launches: Vec<(Arc<Checks>, Audience)>,
    failures: Vec<Failure>,
}

struct Failure {
    error: Error,
    audience: Audience,
    is_reported: bool,
}

/// Who is still to be told of a failure.
#[derive(PartialEq, Eq)]
struct Audience {
    thread: Option<ThreadId>,
    handles: SmallVec<[HandleId; 2]>,
}

impl FaultLog {
    /// Calls `launch` with the buffer of records, and the number of the one that it may write.
    pub(crate) fn watch(
        &self,
        engine: &Engine,
        handles: impl Iterator<Item = HandleId>,
        checks: &Arc<Checks>,
        launch: impl FnOnce(&dyn Memory, usize) -> Result<()>,
    ) -> Result<()> {
        let mut audience = Audience { thread: Some(thread::current().id()), handles: handles.collect() };
        audience.handles.dedup();
        // The lock keeps a fetch from clearing the record between here and the launch.
        let mut state = self.state();
        if state.launches.len() == RECORDS {
            state.fetch(engine)?;
        }
        let known =
            state.launches.iter().rposition(|(own, theirs)| Arc::ptr_eq(own, checks) && *theirs == audience);
        let record = known.unwrap_or(state.launches.len());
        launch(state.records(engine)?, record)?;
        if known.is_none() {
            state.launches.push((Arc::clone(checks), audience));
        }
        self.active.store(true, Ordering::Release);
        Ok(())
    }

    /// The earliest failure that this handle, or else this thread, has not been told of.
    #[inline]
    pub(super) fn report(&self, engine: &Engine, handle: HandleId) -> Result<()> {
        if self.active.load(Ordering::Acquire) { self.fetch_and_report(engine, handle) } else { Ok(()) }
    }

    fn fetch_and_report(&self, engine: &Engine, handle: HandleId) -> Result<()> {
        let (mut state, thread) = (self.state(), thread::current().id());
        let (mut for_handle, mut for_thread) = (None, None);
        state.fetch(engine)?;
        state.failures.retain_mut(|Failure { error, audience, is_reported }| {
            let is_threads = audience.thread.take_if(|own| *own == thread).is_some();
            let is_handles = audience.handles.contains(&handle);
            if is_threads || is_handles {
                let earliest = if is_handles { &mut for_handle } else { &mut for_thread };
                earliest.get_or_insert_with(|| error.clone());
                audience.handles.retain(|own| *own != handle);
                *is_reported = true;
            }
            audience.thread.is_some() || !audience.handles.is_empty()
        });
        self.active.store(!state.failures.is_empty(), Ordering::Release);
        for_handle.or(for_thread).map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn records(&mut self, engine: &Engine) -> Result<&dyn Memory> {
        let memory = match self.records.take() {
            Some(memory) => memory,
            None => engine.pool.retrying(|| {
                let layout = Layout::new::<[Record; RECORDS]>();
                let memory = engine.backend.allocate(layout)?;
                // SAFETY: the range is all of a new allocation.
                unsafe { engine.backend.zero(Region { memory: &*memory, offset: 0, len: layout.size() }) }
                    .map(|()| memory)
            })?,
        };
        Ok(&**self.records.insert(memory))
    }

    /// Waits for the launches, and moves those that failed to `failures`.
    fn fetch(&mut self, engine: &Engine) -> Result<()> {
        let Some(memory) = self.records.as_deref().filter(|_| !self.launches.is_empty()) else {
            return Ok(());
        };
        let mut records = vec![Record::default(); self.launches.len()];
        let region = Region { memory, offset: 0, len: size_of_val(&*records) };
        // SAFETY: the range is inside the buffer, which the lock guards, and any bytes are a record.
        unsafe {
            engine.backend.download(region, bytes_of_mut(&mut records))?;
            if records.iter().any(|record| *record != Record::default()) {
                engine.backend.zero(region)?;
            }
        }
        for ((checks, audience), record) in self.launches.drain(..).zip(records) {
            let Some(FaultRecord { check, index, len }) = FaultRecord::decode(record) else { continue };
            if self.failures.iter().all(|waiting| waiting.is_reported || waiting.audience != audience) {
                let Check { kind, site } = checks.list[check];
                let error = Error::Kernel { kernel: checks.kernel, fault: Fault { kind, site, index, len } };
                self.failures.push(Failure { error, audience, is_reported: false });
            }
        }
        let excess = self.failures.len().saturating_sub(MOST_FAILURES);
        self.failures.extract_if(.., |failure| failure.is_reported).take(excess).for_each(drop);
        Ok(())
    }
}
