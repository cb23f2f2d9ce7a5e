//! The pool, on a backend with little memory.

use std::alloc::Layout;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use compute_core::{
    Backend, Block, Byte, ByteSize, DeviceInfo, DeviceKind, DriverError, Error, Limits, Memory, Pool, Region,
    Result,
};

const CAPACITY: usize = 1 << 20;

/// It has no bytes, and only counts them. Like a driver, it frees them once its queue is idle.
struct Mock {
    info: DeviceInfo,
    taken: AtomicUsize,
    dropped: Arc<AtomicUsize>,
}

struct Counted {
    size: usize,
    dropped: Arc<AtomicUsize>,
}

impl Memory for Counted {}

impl Drop for Counted {
    fn drop(&mut self) {
        self.dropped.fetch_add(self.size, SeqCst);
    }
}

impl Mock {
    fn held(&self) -> usize {
        self.taken.load(SeqCst) - self.dropped.load(SeqCst)
    }

    fn has_no_bytes(&self) -> Result<()> {
        Err(self.info.lacks("bytes".into()))
    }
}

// SAFETY: every method that would touch memory fails.
unsafe impl Backend for Mock {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn allocate(&self, layout: Layout) -> Result<Box<dyn Memory>> {
        let size = layout.size();
        let full = DriverError { call: "allocate", code: 2, description: "full".into(), out_of_memory: true };
        let take = |taken: usize| Some(taken + size).filter(|&total| total <= CAPACITY);
        self.taken.fetch_update(SeqCst, SeqCst, take).map_err(|_| Error::Driver(full))?;
        Ok(Box::new(Counted { size, dropped: Arc::clone(&self.dropped) }))
    }

    unsafe fn zero(&self, _: Region<'_>) -> Result<()> {
        self.has_no_bytes()
    }

    unsafe fn copy(&self, _: Region<'_>, _: Region<'_>) -> Result<()> {
        self.has_no_bytes()
    }

    unsafe fn upload(&self, _: &[Byte], _: Region<'_>) -> Result<()> {
        self.has_no_bytes()
    }

    unsafe fn download(&self, _: Region<'_>, _: &mut [Byte]) -> Result<()> {
        self.has_no_bytes()
    }

    fn synchronize(&self) -> Result<()> {
        self.taken.fetch_sub(self.dropped.swap(0, SeqCst), SeqCst);
        Ok(())
    }
}

/// A pool on a device that reports `memory`. Only `CAPACITY` of it is free.
fn pool(memory: usize) -> (Pool, Arc<Mock>) {
    let memory = ByteSize(memory);
    let info = DeviceInfo {
        backend: "mock",
        ordinal: 0,
        name: "Mock".into(),
        kind: DeviceKind::Gpu,
        compute_units: 1,
        memory,
        shares_host_memory: false,
        limits: Limits {
            max_allocation: memory,
            max_arguments: ByteSize(4096),
            max_group_size: 1,
            f64: false,
            atomics_64: false,
        },
        uuid: None,
    };
    let mock = Arc::new(Mock { info, taken: AtomicUsize::new(0), dropped: Arc::default() });
    (Pool::new(mock.clone()), mock)
}

fn allocate(pool: &Pool, size: usize) -> Result<Block> {
    pool.allocate(Layout::from_size_align(size, 4).unwrap())
}

#[test]
fn a_freed_block_serves_a_similar_size_of_the_same_alignment() -> Result<()> {
    let (pool, mock) = pool(CAPACITY);
    pool.release(allocate(&pool, 1000)?);
    let _other_alignment = pool.allocate(Layout::from_size_align(1000, 64).unwrap())?;
    let _other_size = allocate(&pool, 2000)?;
    assert_eq!(pool.statistics().hits, 0);
    assert_eq!(allocate(&pool, 990)?.layout.size(), 1024);
    assert_eq!((pool.statistics().hits, pool.statistics().misses, mock.taken.load(SeqCst)), (1, 3, 4096));
    Ok(())
}

#[test]
fn statistics_follow_blocks_and_a_trim_frees_only_cached_ones() -> Result<()> {
    let (pool, mock) = pool(CAPACITY);
    let figures = || {
        let statistics = pool.statistics();
        [statistics.in_use.0, statistics.peak_in_use.0, statistics.cached.0, mock.held()]
    };
    let (kept, freed) = (allocate(&pool, 1024)?, allocate(&pool, 4096)?);
    assert_eq!(figures(), [5120, 5120, 0, 5120]);
    pool.release(freed);
    assert_eq!(figures(), [1024, 5120, 4096, 5120]);
    pool.trim()?;
    assert_eq!(figures(), [1024, 5120, 0, 1024]);
    pool.disown(&kept);
    assert_eq!(figures(), [0, 5120, 0, 1024]);
    pool.adopt(&kept);
    assert_eq!(figures(), [1024, 5120, 0, 1024]);
    Ok(())
}

#[test]
fn freed_memory_makes_room_for_a_larger_block() -> Result<()> {
    // The first device frees the block late, and the second is large enough to cache it.
    for memory in [CAPACITY, 4 * CAPACITY] {
        let (pool, mock) = pool(memory);
        pool.release(allocate(&pool, CAPACITY * 6 / 10)?);
        let block = allocate(&pool, CAPACITY * 8 / 10)?;
        assert_eq!((mock.held(), pool.statistics().cached.0), (block.layout.size(), 0));
    }
    Ok(())
}

#[test]
fn rounding_up_is_not_what_makes_an_allocation_fail() -> Result<()> {
    let (pool, mock) = pool(4 * CAPACITY);
    let _small = allocate(&pool, 1024)?;
    let rest = allocate(&pool, CAPACITY - 1024)?;
    assert_eq!(rest.layout.size(), CAPACITY - 1024);
    // It is smaller than the others of its class, so it cannot stand in for one.
    pool.release(rest);
    assert_eq!((mock.held(), pool.statistics().cached.0), (1024, 0));
    Ok(())
}

#[test]
fn an_oversized_request_gives_its_size_and_the_device_still_works() -> Result<()> {
    let (pool, _mock) = pool(2 * CAPACITY);
    for size in [CAPACITY + 1, 2 * CAPACITY + 1, isize::MAX as usize - 3] {
        let error = allocate(&pool, size).err().unwrap();
        assert!(matches!(error, Error::OutOfMemory { requested, .. } if requested.0 == size), "{error}");
        pool.release(allocate(&pool, CAPACITY)?);
    }
    Ok(())
}

#[test]
fn at_most_half_of_the_memory_is_cached() -> Result<()> {
    let (pool, mock) = pool(CAPACITY);
    let blocks: Result<Vec<Block>> = (0..16).map(|_| allocate(&pool, CAPACITY / 16)).collect();
    for block in blocks? {
        pool.release(block);
        let statistics = pool.statistics();
        assert!((1..=CAPACITY / 2).contains(&statistics.cached.0));
        assert_eq!(mock.held(), statistics.cached.0 + statistics.in_use.0);
    }
    Ok(())
}

#[test]
fn other_work_is_retried_once_and_only_for_want_of_memory() -> Result<()> {
    let (pool, mock) = pool(4 * CAPACITY);
    let attempts = |work: &dyn Fn() -> Result<()>| {
        let mut count = 0;
        let result = pool.retrying(|| {
            count += 1;
            work()
        });
        (count, result.is_ok())
    };
    let take = |size: usize| mock.allocate(Layout::array::<u8>(size).unwrap()).map(drop);
    pool.release(allocate(&pool, CAPACITY)?);
    assert_eq!(attempts(&|| mock.has_no_bytes()), (1, false));
    assert_eq!(attempts(&|| take(1)), (2, true));
    assert_eq!(attempts(&|| take(CAPACITY + 1)), (2, false));
    Ok(())
}
