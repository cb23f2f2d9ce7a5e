//! What every fake driver keeps: its live objects, its queued work and the calls that it got.
//!
//! A C function has no `self`, so there is one ledger, and tests take turns with it. A panic there
//! would abort, so a broken rule is noted, and fails the test when its turn ends.
#![allow(dead_code, reason = "each fake uses a part of it")]

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{mem, ptr, thread};

/// What memory holds until something writes it.
const STALE: u8 = 0xcd;

static LEDGER: LazyLock<Mutex<Ledger>> = LazyLock::new(Mutex::default);
static TURN: Mutex<()> = Mutex::new(());

/// What a fake call gives, or the code that it fails with.
pub type Outcome<T = ()> = Result<T, i32>;

/// Queued work, on host addresses.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Copy {
        to: usize,
        from: usize,
        len: usize,
    },
    Fill {
        to: usize,
        byte: u8,
        len: usize,
    },
    /// Does nothing but need an object, such as an event that completes here.
    Reach(usize),
}

#[derive(Default)]
pub struct Ledger {
    /// Work runs when it is queued. Otherwise it runs as late as it may, at a wait.
    pub eager: bool,
    /// The position in `calls` of one that is to fail, and its code.
    pub failure: Option<(usize, i32)>,
    /// A function that always fails, and its code.
    pub broken: Option<(&'static str, i32)>,
    pub calls: Vec<&'static str>,
    /// The device's name and the compiler's log, byte for byte.
    pub name: Vec<u8>,
    pub log: Vec<u8>,
    /// Binaries start with this, and the driver rejects those that start otherwise.
    pub binary_format: u8,
    pub shares_host_memory: bool,
    /// The code that every call in a context fails with, once the device is lost.
    pub lost: Option<i32>,
    /// Each object's kind and bytes. Its handle is their address.
    objects: BTreeMap<usize, (&'static str, Vec<u8>)>,
    /// Kept, so that no handle comes twice and late work does no harm.
    released: Vec<Vec<u8>>,
    /// Work, after the handle of its queue.
    pending: Vec<(usize, Work)>,
    complaints: Vec<String>,
}

pub fn ledger() -> MutexGuard<'static, Ledger> {
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `test` on a fresh ledger, and checks that it broke no rule and left nothing live.
pub fn with_ledger<T>(test: impl FnOnce() -> T) -> T {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    *ledger() = Ledger::default();
    let result = test();
    let Ledger { complaints, objects, calls, failure, .. } = mem::take(&mut *ledger());
    let live: Vec<&str> = objects.values().map(|&(kind, _)| kind).collect();
    let failed = failure.and_then(|(position, _)| calls.get(position));
    assert!(complaints.is_empty() && live.is_empty(), "{complaints:?}; live: {live:?}; failed: {failed:?}");
    result
}

/// One call to a fake. A function that frees or drains does so even when it is told to fail, since
/// its caller could do nothing about it otherwise.
pub fn call<T>(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome<T>) -> Outcome<T> {
    const FINAL: [&str; 6] = ["Release", "Destroy", "Free", "Unload", "Pop", "StreamSynchronize"];
    // This lets another thread in between any two calls.
    thread::yield_now();
    let mut ledger = ledger();
    let failure =
        ledger.failure.filter(|&(position, _)| position == ledger.calls.len()).map(|(_, code)| code);
    let broken = ledger.broken.filter(|&(broken, _)| broken == name).map(|(_, code)| code);
    ledger.calls.push(name);
    match failure.or(broken) {
        Some(code) if FINAL.iter().any(|part| name.contains(part)) => body(&mut ledger).and(Err(code)),
        Some(code) => Err(code),
        None => body(&mut ledger),
    }
}

impl Ledger {
    /// Notes a rule that the caller broke, and fails its call.
    pub fn require(&mut self, holds: bool, rule: &str) -> Outcome {
        if !holds {
            self.complaints.push(format!("{}: {rule}", self.calls.last().unwrap_or(&"the test")));
        }
        holds.then_some(()).ok_or(-1)
    }

    pub fn count_calls(&self, name: &str) -> usize {
        self.calls.iter().filter(|&&call| call == name).count()
    }

    /// Makes an object that holds `bytes`.
    pub fn create<T>(&mut self, kind: &'static str, mut bytes: Vec<u8>) -> *mut T {
        bytes.reserve_exact(usize::from(bytes.is_empty()));
        let handle = bytes.as_mut_ptr();
        self.objects.insert(handle.expose_provenance(), (kind, bytes));
        handle.cast()
    }

    pub fn allocate<T>(&mut self, kind: &'static str, size: usize) -> Outcome<*mut T> {
        self.require(size > 0, "a size is not zero")?;
        Ok(self.create(kind, vec![STALE; size]))
    }

    /// The bytes of a live object.
    pub fn get(&mut self, kind: &str, handle: usize) -> Outcome<&mut Vec<u8>> {
        let is_live = self.objects.get(&handle).is_some_and(|&(own, _)| own == kind);
        self.require(is_live, &format!("the {kind} is live"))?;
        self.objects.get_mut(&handle).map(|(_, bytes)| bytes).ok_or(-1)
    }

    pub fn live(&self, kind: &str) -> Vec<usize> {
        self.objects.iter().filter(|(_, (own, _))| *own == kind).map(|(&handle, _)| handle).collect()
    }

    /// The handle of the object that holds all these bytes.
    pub fn containing(&mut self, kind: &str, address: usize, len: usize) -> Outcome<usize> {
        let handle = self.objects.range(..=address).next_back().map_or(0, |(&handle, _)| handle);
        let end = handle + self.get(kind, handle)?.len();
        self.require(len > 0 && address + len <= end, "a range is inside its memory, and not empty")?;
        Ok(handle)
    }

    pub fn release(&mut self, kind: &str, handle: usize) -> Outcome {
        self.get(kind, handle)?;
        self.released.extend(self.objects.remove(&handle).map(|(_, bytes)| bytes));
        Ok(())
    }

    /// Releases an object that the driver would not keep for the work that needs it.
    pub fn release_idle(&mut self, kind: &str, handle: usize) -> Outcome {
        let bytes = handle..handle + self.get(kind, handle)?.len().max(1);
        let is_needed = self.pending.iter().any(|&(queue, work)| {
            let addresses = match work {
                Work::Copy { to, from, .. } => [queue, to, from],
                Work::Fill { to, .. } | Work::Reach(to) => [queue, to, to],
            };
            addresses.iter().any(|address| bytes.contains(address))
        });
        self.require(!is_needed, &format!("no queued work needs the {kind}"))?;
        self.release(kind, handle)
    }

    /// Drops every object and all work, as the end of a context does.
    pub fn reset(&mut self) {
        self.pending.clear();
        self.released.extend(mem::take(&mut self.objects).into_values().map(|(_, bytes)| bytes));
    }

    /// # Safety
    ///
    /// Any memory of the caller's that `work` names stays valid until it has run.
    pub unsafe fn enqueue(&mut self, queue: usize, work: Work) -> Outcome {
        self.get("queue", queue)?;
        self.pending.push((queue, work));
        if self.eager { self.finish(queue) } else { Ok(()) }
    }

    pub fn finish(&mut self, queue: usize) -> Outcome {
        self.get("queue", queue)?;
        self.run(queue, self.pending.len());
        Ok(())
    }

    /// Runs what comes before an event in its queue, and no more.
    pub fn wait(&mut self, kind: &str, event: usize) -> Outcome {
        self.get(kind, event)?;
        if let Some(position) = self.pending.iter().rposition(|&(_, work)| work == Work::Reach(event)) {
            self.run(self.pending[position].0, position + 1);
        }
        Ok(())
    }

    fn run(&mut self, queue: usize, end: usize) {
        let at = ptr::with_exposed_provenance_mut::<u8>;
        for (_, work) in self.pending.extract_if(..end, |&mut (own, _)| own == queue) {
            // SAFETY: the ledger's memory is never freed in a test, and `enqueue` covers the rest.
            unsafe {
                match work {
                    Work::Copy { to, from, len } => at(to).copy_from(at(from), len),
                    Work::Fill { to, byte, len } => at(to).write_bytes(byte, len),
                    Work::Reach(_) => {}
                }
            }
        }
    }
}
