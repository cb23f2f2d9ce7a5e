//! Shares items among threads, where there is enough work to pay for waking them.
//!
//! A count says little about the work, so it is timed: the first few items tell how long the rest
//! will take, and a kernel that was slow last time skips even that.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use compute_core::Fault;

use crate::ops::Checked;

/// In nanoseconds, as is the next. Waking a thread and waiting for it takes about half of this.
const LEAST_SHARED_WORK: f32 = 40_000.0;
const LEAST_CHUNK_WORK: f32 = 4_000.0;
const LONGEST_SAMPLE: usize = 2048;
/// Chunks of a multiple of this keep vectors aligned, and threads off each other's cache lines.
const CHUNK_MULTIPLE: usize = 64;

type Work<'a> = &'a (dyn Fn(Range<usize>) -> Checked<()> + Sync);

/// How long one item of a kernel took when it last ran.
#[derive(Debug, Default)]
pub struct Cost(AtomicU32);

impl Cost {
    /// The cost of a kernel that has not run.
    pub const fn unknown() -> Self {
        Self(AtomicU32::new(0))
    }

    fn nanoseconds(&self, items: usize) -> f32 {
        f32::from_bits(self.0.load(Relaxed)) * items as f32
    }

    fn record(&self, items: usize, since: Instant) {
        self.0.store((since.elapsed().as_nanos() as u64 as f32 / items as f32).to_bits(), Relaxed);
    }
}

/// Calls `work` on ranges that are not empty, and that hold each of `0..count` at most once: all
/// of them, unless a call fails. Gives the failure of the earliest range.
pub(crate) fn share(count: usize, cost: &Cost, work: Work<'_>) -> Checked<()> {
    if count <= 1 {
        return if count == 0 { Ok(()) } else { work(0..1) };
    }
    let mut next = 0;
    if cost.nanoseconds(count) < LEAST_SHARED_WORK {
        next = rounded((count / 16).clamp(1, LONGEST_SAMPLE));
        let start = Instant::now();
        work(0..next)?;
        cost.record(next, start);
    }
    if cost.nanoseconds(count - next) < LEAST_SHARED_WORK {
        work(next..count)
    } else {
        in_parallel(next..count, cost, work)
    }
}

/// Chunks shrink as the work runs out, so that threads end together even where items differ.
fn in_parallel(items: Range<usize>, cost: &Cost, work: Work<'_>) -> Checked<()> {
    let worth = (2.0 * cost.nanoseconds(items.len()) / LEAST_SHARED_WORK) as usize;
    let threads = rayon_core::current_num_threads().min(items.len()).min(worth).max(1);
    let least = ((LEAST_CHUNK_WORK / cost.nanoseconds(1)) as usize).min(items.len() / threads).max(1);
    let end_of = |start: usize| {
        start + rounded(((items.end - start) / (4 * threads)).max(least)).min(items.end - start)
    };

    let next = AtomicUsize::new(items.start);
    let earliest: Mutex<Option<(usize, Fault)>> = Mutex::new(None);
    let take_chunks = || {
        let mut done = 0;
        while let Ok(start) =
            next.fetch_update(Relaxed, Relaxed, |start| (start < items.end).then(|| end_of(start)))
        {
            done += end_of(start) - start;
            if let Err(fault) = work(start..end_of(start)) {
                next.store(items.end, Relaxed);
                let mut earliest = earliest.lock().unwrap_or_else(PoisonError::into_inner);
                *earliest = earliest.filter(|(earlier, _)| *earlier < start).or(Some((start, fault)));
            }
        }
        done
    };
    rayon_core::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| _ = take_chunks()));
        let start = Instant::now();
        let done = take_chunks();
        if done > 0 {
            cost.record(done, start);
        }
    });
    earliest.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), |(_, fault)| Err(fault))
}

fn rounded(items: usize) -> usize {
    if items < CHUNK_MULTIPLE { items } else { items - items % CHUNK_MULTIPLE }
}

#[cfg(test)]
mod tests {
    use compute_ir::{FaultKind, Site};

    use super::*;

    fn costs() -> [Cost; 3] {
        [0.0f32, 50.0, 1e9].map(|nanoseconds| Cost(AtomicU32::new(nanoseconds.to_bits())))
    }

    #[test]
    fn each_item_is_taken_once_whatever_the_cost() {
        for (count, cost) in
            [0, 1, 2, 3, 63, 64, 65, 1000, 100_001].into_iter().flat_map(|n| costs().map(|cost| (n, cost)))
        {
            let taken = Mutex::new(Vec::new());
            let record = |range: Range<usize>| {
                assert!(!range.is_empty());
                taken.lock().unwrap().extend(range);
                Ok(())
            };
            share(count, &cost, &record).unwrap();
            let mut taken = taken.into_inner().unwrap();
            taken.sort_unstable();
            assert!(taken.into_iter().eq(0..count), "{count} items");
        }
    }

    #[test]
    fn the_first_failing_item_is_the_one_reported() {
        let fault = |index| Fault {
            kind: FaultKind::IndexOutOfRange,
            site: &Site { file: "", line: 0 },
            index,
            len: 0,
        };
        let work = |mut range: Range<usize>| {
            range.find(|item| *item >= 30_000).map_or(Ok(()), |item| Err(fault(item as u64)))
        };
        for cost in costs() {
            assert_eq!(share(100_000, &cost, &work), Err(fault(30_000)));
        }
    }
}
